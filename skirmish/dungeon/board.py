"""The known map as a bitboard, on which a whole crowd takes a step in a dozen operations.

Each square is one bit of an integer. The bits run backwards from the foot of the page, where a lair
begins, so the integers stay short. A blank column and row keep the rows and the levels apart.
"""

from collections.abc import Iterable
from functools import lru_cache
from itertools import repeat
from operator import sub
from typing import TypeAlias

from skirmish.dungeon.sight import Line, line_of_sight
from skirmish.model.dungeon import INCHES, LEVEL, ROW, Area, Square, offsets

Patch: TypeAlias = int
"""A set of squares. It means something only on the board that made it."""
_MOST_LINES = 10_000


class Board:
    """An edge or a corner has the bit of the square to its east, south or south-east."""

    def __init__(self, width: int, height: int, diagonals: bool) -> None:
        self.width, self.height = width, height
        self.diagonals = diagonals
        self._row = width + 1
        # Along a row, a square and the place of its bit always add up to the same.
        self._sum_by_squares_row: dict[int, int] = {}
        self._sum_by_bits_row: list[int] = []
        self.areas: dict[int, Patch] = {}
        """By id."""
        self.open_floors: dict[int, Patch] = {}
        """Those that are rectangles with nothing in the way: most of them."""
        self.floor = self.rough = self._solid = self._opaque = 0
        self._unwalled_across = self._unwalled_down = 0
        self._across = self._down = self._corners = 0
        """What can be walked over."""
        self._steps: dict[Square, list[Square]] = {}
        self._lines = _known_lines(self._row)
        self._blind = (0, 0, 0, 0)
        """What cannot be seen over, by its kind in a `Line`."""

    def add(self, area: Area) -> bool:
        """Draw an area, walled all round. Returns False if it is off the board."""
        last = max(area.squares)
        shape, right, oblong = _shape(self._row, tuple(map(sub, area.squares, repeat(last))))
        if last % ROW + right >= self.width or last // ROW % ROW >= self.height:
            return False
        if last // ROW not in self._sum_by_squares_row:
            self._add_level(last // LEVEL)
        patch = self.areas[area.id] = shape << self._place(last)
        self.floor |= patch
        self._unwalled_across |= patch & patch >> 1
        self._unwalled_down |= patch & patch >> self._row
        if oblong and not area.terrain:
            self.open_floors[area.id] = patch
        if area.terrain:
            self._solid |= self.patch(s for s, terrain in area.terrain if terrain.blocks_steps)
            self._opaque |= self.patch(s for s, terrain in area.terrain if terrain.blocks_sight)
            self.rough |= self.patch(s for s, terrain in area.terrain if terrain.hinders)
        return True

    def _add_level(self, level: int) -> None:
        rows = range(level * ROW + self.height, level * ROW - 1, -1)
        first = len(self._sum_by_bits_row) * self._row + self.width + rows[0] * ROW
        sums = range(first, first + len(rows) * (self._row - ROW), self._row - ROW)
        self._sum_by_bits_row += sums
        self._sum_by_squares_row.update(zip(rows, sums, strict=True))

    def open(self, one: Square, other: Square) -> None:
        """Take away the wall between two squares that are side by side."""
        if abs(one - other) == 1:
            self._unwalled_across |= self.bit(max(one, other))
        elif abs(one - other) == ROW:
            self._unwalled_down |= self.bit(max(one, other))

    def settle(self) -> None:
        """Work out steps and sight anew, once the drawing is done."""
        row = self._row
        self._steps.clear()
        across, down = self._across, self._down = self._edges_clear_of(self._solid)
        self._corners = across & across >> row & down & down >> 1 if self.diagonals else 0
        across, down = self._edges_clear_of(self._opaque)
        # Dead on a corner, a line may graze a wall's end, though a figure may not.
        falling = across & down >> 1 | down & across >> row
        rising = across & down | down >> 1 & across >> row
        page = (1 << row * len(self._sum_by_bits_row)) - 1
        self._blind = page ^ across, page ^ down, page ^ falling, page ^ rising

    def _edges_clear_of(self, things: Patch) -> tuple[Patch, Patch]:
        across, down = self._unwalled_across, self._unwalled_down
        if things:
            return across & ~(things | things >> 1), down & ~(things | things >> self._row)
        return across, down

    def _place(self, square: Square) -> int:
        """Which bit it is. `bit`, `patch` and `sees` are too busy to make the call."""
        return self._sum_by_squares_row[square // ROW] - square

    def bit(self, square: Square) -> Patch:
        return 1 << self._sum_by_squares_row[square // ROW] - square

    def patch(self, squares: Iterable[Square]) -> Patch:
        patch, sums = 0, self._sum_by_squares_row
        for square in squares:
            patch |= 1 << sums[square // ROW] - square
        return patch

    def squares(self, patch: Patch) -> list[Square]:
        """Those of each level are in reading order."""
        squares, sums, row = [], self._sum_by_bits_row, self._row
        while patch:
            place = patch.bit_length() - 1
            squares.append(sums[place // row] - place)
            patch ^= 1 << place
        return squares

    def spread(self, patch: Patch) -> Patch:
        """The patch, and all that is one legal step from it. A diagonal step cuts no corner."""
        row = self._row
        pairs = patch | patch >> 1
        corners = (pairs | pairs >> row) & self._corners
        across = pairs & self._across | corners | corners << row
        down = (patch | patch >> row) & self._down
        return patch | across | across << 1 | down | down << row

    def steps(self, square: Square) -> list[Square]:
        """The squares one legal step away, the straight ones first. The list is shared."""
        steps = self._steps.get(square)
        if steps is None:
            place = self._place(square)
            steps = self._steps[square] = []
            for way in _ways(self._row, self.spread(1 << place) >> place - self._row - 1):
                steps.append(square + way)
        return steps

    def sees(self, a: Square, b: Square) -> bool:
        """Whether no wall, closed door or pillar lies between the middles of two squares."""
        line = self._lines.get(b - a)
        if line is None:
            if a // LEVEL != b // LEVEL:
                return False
            if len(self._lines) > _MOST_LINES:
                self._lines.clear()
            line = self._lines[b - a] = line_of_sight(self._row, b - a)
        back, crossings = line
        place, blind = self._sum_by_squares_row[a // ROW] - a - back, self._blind
        for kind, crossed in crossings:  # noqa: SIM110 - a generator costs five times as much
            if crossed << place & blind[kind]:
                return False
        return True

    def within(self, square: Square, inches: int) -> Patch:
        """All that is no farther off than this, walls or no."""
        column = self.width - square % ROW
        left = inches if column > inches else column
        right = inches if column + inches <= self.width else self.width - column
        place = self._place(square) - left - inches * self._row
        box = _box(self._row, left + right + 1, 2 * inches + 1)
        return box << place if place > 0 else box >> -place

    def nearest_seen(self, square: Square, patch: Patch, reach: int) -> Square | None:
        """The nearest of a patch that is in sight within `reach`; of equals, the first to read."""
        row, place = self._row, self._place(square)
        centre, rings = _rings(row, self.height, reach)
        around = patch << centre - place if centre > place else patch >> place - centre
        left = patch.bit_count()
        for inches, ring in rings:
            found = around & ring
            while found:
                bit = found.bit_length() - 1
                there = bit + place - centre
                there = self._sum_by_bits_row[there // row] - there
                # Near the edge of the page, a ring wraps round to the other side.
                if INCHES[there - square] == inches:
                    if self.sees(square, there):
                        return there
                    left -= 1
                    if not left:
                        return None
                found ^= 1 << bit
        return None


@lru_cache(maxsize=8)
def _known_lines(row: int) -> dict[int, Line]:
    """Boards of one width share them."""
    return {}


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


@lru_cache(maxsize=1024)
def _box(row: int, width: int, height: int) -> Patch:
    return sum((1 << width) - 1 << y * row for y in range(height))


_AROUND = ((0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1))


@lru_cache(maxsize=1024)
def _ways(row: int, around: Patch) -> list[int]:
    return [x + y * ROW for x, y in _AROUND if around >> (1 - x) + (1 - y) * row & 1]


@lru_cache(maxsize=64)
def _rings(row: int, height: int, reach: int) -> tuple[int, list[tuple[int, Patch]]]:
    """The place of a bit, and the hollow square at each distance round it, out to `reach`."""
    reach = min(reach, max(row, height))
    centre, rings, upright = reach * (row + 1), [], 1
    for inches in range(1, reach + 1):
        side = 2 * inches
        level = (2 << side) - 1
        upright |= (1 << row | 1) << (side - 1) * row
        ring = level | level << side * row | upright | upright << side
        rings.append((inches, ring << centre - inches * (row + 1)))
    return centre, rings
