"""The known map as a bitboard, on which a whole crowd takes a step in a few integer operations."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import repeat
from operator import sub

from skirmish.dungeon.geometry.bit_layout import Patch, layout_of, masks_of, most_patches
from skirmish.model.dungeon import INCHES, LEVEL, ROW, Area, Heading, Square, offsets

_LONG_WAY = 24
_CROWD = 24
"""More squares than this are quicker to narrow down than to list."""


class Board:
    """An edge or a corner has the bit of the square to its east, south or south-east."""

    bits: dict[Square | None, Patch]
    """The patch of one square. For None, which is off the map, it is empty."""

    def __init__(self, width: int, height: int, diagonals: bool) -> None:
        self.width, self.height, self.diagonals = width, height, diagonals
        self._row, self._masks = width + 1, masks_of(width, height)
        self._lay_out(())

        # What has been drawn.
        self.areas: dict[int, Patch] = {}
        """By id."""
        self.open_floors: dict[int, Patch] = {}
        """Those that are rectangles with nothing in the way: most of them."""
        self.floor = self.rough = self._solid = self._opaque = 0
        self._unwalled_across = self._unwalled_down = 0

        # What can be walked over.
        self._across = self._down = self._corners = 0
        self._narrows = 0
        """The squares with a step that passes no open corner, as through a door; or no step."""

        # What cannot be seen over.
        self._blind_across = self._blind_down = 0
        self._blind_corners = 0, 0
        """To a rising line, and to a falling one."""

        # Steps that have been worked out since the map last changed.
        self._straight_steps: dict[Patch, Patch] = {}
        self._near: dict[Square, Patch] = {}
        self._last_around = 0, 0

    def _lay_out(self, levels: tuple[int, ...]) -> None:
        layout = self._layout = layout_of(self.width, self.height, levels)
        self.bits, self._places, self._squares = layout.bits, layout.places, layout.squares

    def add(self, area: Area) -> bool:
        """Draw an area, walled all round. Returns False if it is off the board."""
        last = max(area.squares)
        shape, right, oblong = _shape(self._row, tuple(map(sub, area.squares, repeat(last))))
        if last % ROW + right >= self.width or last // ROW % ROW >= self.height:
            return False
        if last // LEVEL not in self._layout.levels:
            self._add_level(last // LEVEL)
        patch = self.areas[area.id] = shape << self._places[last]
        self.floor |= patch
        self._unwalled_across |= patch & patch >> 1
        self._unwalled_down |= patch & patch >> self._row
        if oblong and not area.terrain:
            self.open_floors[area.id] = patch
        if area.terrain:
            self._solid |= self.patch([s for s, terrain in area.terrain if terrain.blocks_steps])
            self._opaque |= self.patch([s for s, terrain in area.terrain if terrain.blocks_sight])
            self.rough |= self.patch([s for s, terrain in area.terrain if terrain.hinders])
        return True

    def _add_level(self, level: int) -> None:
        """It takes the lowest bits, since that is where the next fights will be."""
        self._lay_out((level, *self._layout.levels))
        page = self._row * (self.height + 1)
        self.areas = {area: patch << page for area, patch in self.areas.items()}
        self.open_floors = {area: self.areas[area] for area in self.open_floors}
        self.floor <<= page
        self.rough <<= page
        self._solid <<= page
        self._opaque <<= page
        self._unwalled_across <<= page
        self._unwalled_down <<= page

    def open(self, one: Square, other: Square) -> None:
        """Take away the wall between two squares that are side by side."""
        if one < other:
            one, other = other, one
        if one - other == 1:
            self._unwalled_across |= self.bits[one]
        elif one - other == ROW:
            self._unwalled_down |= self.bits[one]

    def settle(self) -> None:
        """Work out steps and sight anew, once the drawing is done."""
        row = self._row
        self._straight_steps, self._near, self._last_around = {}, {}, (0, 0)
        across, down = self._across, self._down = self._edges_clear_of(self._solid)
        self._corners = across & across >> row & down & down >> 1 if self.diagonals else 0
        self._narrows = self._find_narrows()
        if self._opaque != self._solid:
            across, down = self._edges_clear_of(self._opaque)
        # Dead on a corner, a line may graze a wall's end, though a figure may not.
        rising = across & down | down >> 1 & across >> row
        falling = across & down >> 1 | down & across >> row
        page = (1 << self._layout.size) - 1
        self._blind_across, self._blind_down = page ^ across, page ^ down
        self._blind_corners = page ^ rising, page ^ falling

    def _find_narrows(self) -> Patch:
        row, corners = self._row, self._corners
        across, down = corners | corners << row, corners | corners << 1
        cornerless = self.floor ^ (across | across << 1)
        across, down = self._across ^ across, self._down ^ down
        return cornerless | across | across << 1 | down | down << row

    def _edges_clear_of(self, things: Patch) -> tuple[Patch, Patch]:
        across, down = self._unwalled_across, self._unwalled_down
        if things:
            return across & ~(things | things >> 1), down & ~(things | things >> self._row)
        return across, down

    def patch(self, squares: Iterable[Square]) -> Patch:
        patch, bits = 0, self.bits
        for square in squares:
            patch |= bits[square]
        return patch

    def squares(self, patch: Patch) -> list[Square]:
        """Those of each level are in reading order."""
        squares = []
        while patch:
            square = self._squares[patch.bit_length() - 1]
            squares.append(square)
            patch ^= self.bits[square]
        return squares

    def spread(self, patch: Patch) -> Patch:
        """The patch, and all that is one legal step from it. A diagonal step cuts no corner."""
        # The four squares round an open corner are all a step from each other.
        pairs = patch | patch >> 1
        corners = (pairs | pairs >> self._row) & self._corners
        pairs = corners | corners << 1
        wider = pairs | pairs << self._row
        if narrows := patch & self._narrows:
            wider |= self._straight_steps.get(narrows) or self._straight_from(narrows)
        return wider

    def _straight_from(self, patch: Patch) -> Patch:
        if len(self._straight_steps) > most_patches(self._layout.size):
            self._straight_steps.clear()
        across = (patch | patch >> 1) & self._across
        down = (patch | patch >> self._row) & self._down
        wider = patch | across | across << 1 | down | down << self._row
        self._straight_steps[patch] = wider
        return wider

    def around(self, patch: Patch) -> Patch:
        """`spread`, for a patch that is likely to be asked about again, as a side's enemies are."""
        if patch is not self._last_around[0]:
            self._last_around = patch, self.spread(patch)
        return self._last_around[1]

    def ways(self, square: Square, among: Patch = -1) -> list[int]:
        """What to add to a square for each legal step, straight ones first. The list is shared."""
        corner = self._places[square] - self._row - 1
        if not (near := self._near.get(square)):
            near = self._near[square] = self.spread(self.bits[square]) >> corner
        return self._masks.ways[among >> corner & near]

    def may_step(self, square: Square, heading: Heading) -> bool:
        """Whether the edge on that side of a square is open."""
        edges = self._across if -1 <= heading <= 1 else self._down
        return edges & self.bits[square + heading if heading > 0 else square] != 0

    def steps(self, square: Square) -> list[Square]:
        return [square + way for way in self.ways(square)]

    def sees(self, a: Square, b: Square) -> bool:
        """Whether no wall, closed door or pillar lies between the middles of two squares."""
        back, across, down, corners, slope = self._masks.lines[b - a]
        place = self._places[a] - back
        return not (
            across << place & self._blind_across
            or down << place & self._blind_down
            or (corners and corners << place & self._blind_corners[slope])
        )

    def within(self, square: Square, inches: int) -> Patch:
        """All that is no farther off than this, walls or no."""
        return self._laid_on(square, self._masks.boxes[square % ROW, inches])

    def straight_out(self, square: Square, inches: int) -> Patch:
        """The squares that are just so far due north, east, south and west, walls or no."""
        return self._laid_on(square, self._masks.compasses[square % ROW, inches])

    def _laid_on(self, square: Square, shape: tuple[int, Patch]) -> Patch:
        centre, mask = shape
        shift = self._places[square] - centre
        return mask << shift if shift > 0 else mask >> -shift

    def nearest(self, square: Square, patch: Patch, most: int) -> list[Square]:
        """The nearest few of a patch on its level, walls or no; of equals, the first to read."""
        if patch.bit_count() > _CROWD:
            for inches in range(2, _LONG_WAY, 2):
                if (near := patch & self.within(square, inches)).bit_count() >= most:
                    patch = near
                    break
        by_distance = sorted([(INCHES[there - square], there) for there in self.squares(patch)])
        return [there for _, there in by_distance[:most]]

    def nearest_seen(self, square: Square, patch: Patch, reach: int) -> Square | None:
        """The nearest of a patch that is in sight within `reach`; of equals, the first to read."""
        if reach > _LONG_WAY:
            reach = self._far_enough(square, patch, reach)
        centre, box, rings = self._masks.rings[square % ROW, reach]
        shift = self._places[square] - centre
        around = box & (patch >> shift if shift > 0 else patch << -shift)
        for ring in rings:
            if not around:
                break
            while found := around & ring:
                place = found.bit_length() - 1
                there = self._squares[place + shift]
                if self.sees(square, there):
                    return there
                around ^= 1 << place
        return None

    def _far_enough(self, square: Square, patch: Patch, reach: int) -> int:
        """Rings are dear to make for a long reach, and seldom needed beyond where the patch is."""
        inches = _LONG_WAY
        while inches < reach and patch & ~self.within(square, inches):
            inches *= 2
        return min(inches, reach)


@lru_cache(maxsize=1024)
def _shape(row: int, differences: tuple[int, ...]) -> tuple[Patch, int, bool]:
    """A patch from its last square on; how far it reaches to the right; and if it is oblong."""
    places = list(map(offsets, differences))
    columns, rows = zip(*places, strict=True)
    right, height = max(columns), 1 - min(rows)
    lines = [0] * height
    for east, south in places:
        lines[-south] |= 1 << right - east
    patch = sum(line << y * row for y, line in enumerate(lines)) >> right
    return patch, right, len(places) == (right - min(columns) + 1) * height
