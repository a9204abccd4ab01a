"""One level of a dungeon in pen, of which any window can be put on a page."""

import math
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import product
from typing import NamedTuple

from attrs import evolve

from skirmish.model.dungeon import (
    CROW_FLIES,
    Area,
    AreaKind,
    DoorState,
    LinkKind,
    Square,
    Terrain,
    level_of,
    square_at,
    xy,
)
from skirmish.model.plan import Plan
from skirmish.render.maps import pen, symbols
from skirmish.render.maps.dungeon import signs
from skirmish.render.maps.dungeon.floors import Floor, floor_of, grates_on
from skirmish.render.maps.dungeon.key import key_of
from skirmish.render.maps.dungeon.plain import SWATCHES, Lattice, is_large
from skirmish.render.maps.dungeon.walls import is_cave, walls_of, worn_corners
from skirmish.render.maps.lattice import Bounds, Gap, Gate, Point, box_of, ends, point, stretch
from skirmish.render.maps.level_svg import HALF, ground, masonry, ruling, spot
from skirmish.render.maps.pen import BLACK, FLOOR, RULING, SQUARE
from skirmish.render.maps.terrain import terrain_of

WHITE = "#ffffff"

_MOST_HATCHED = 12_000
"""Squares of wall on one level. With more it is drawn plain, or the file would be huge."""
_MOST_FOR_BATTLE = 1_000
"""Squares in an area that is drawn in pen by itself, which is done anew for each sheet."""
_MEANINGS = {
    signs.ARROW_IN: "way in",
    symbols.leaf(): "door",
    symbols.leaf(fill=BLACK): "locked door",
    symbols.SECRET_DOOR: "secret door",
    signs.ONE_SIDED: "plain from this side",
    symbols.DOORS[Gap.FALSE_DOOR]: "false door",
    symbols.STAIRS: "stairs, narrowing down",
    symbols.GRATE: "grate",
    signs.GRATE_ABOVE: "grate overhead",
    symbols.RUBBLE: "cave-in",
    signs.BOUNDARY: "edge of a cavern",
    signs.MONSTERS: "monsters",
    symbols.TRAP: "trap",
    signs.TREASURE: "treasure",
    symbols.FOUNTAIN: "fountain",
    symbols.SPECIAL: "something special",
    signs.WANDERING: "wandering monsters",
    **{terrain_of({0: kind}, 0): str(kind) for kind in Terrain},
    **{swatch: str(kind) for kind, swatch in SWATCHES.items()},
}


class Mark(NamedTuple):
    at: Point
    svg: str
    sign: str = ""
    """How the legend draws it."""


class LevelDrawing:
    """Unless it is `keyed`, it is fit for the table: it tells no secret of a room in sight."""

    def __init__(self, plan: Plan, level: int, keyed: bool, only: Area | None = None) -> None:
        self.floor = floor_of(plan, level, only)
        self._boxes = [box_of(area.squares) for area in self.floor.areas]
        lefts, tops, rights, bottoms = zip(*self._boxes, strict=True)
        self.box = Bounds(min(lefts), min(tops), max(rights), max(bottoms))
        large = len(only.squares) > _MOST_FOR_BATTLE if only else is_large(plan)
        self.plain = large or len(self.floor.walls) > _MOST_HATCHED
        self._plan, self._keyed = plan, keyed
        squares = {square for area in self.floor.areas for square in area.squares}
        self._terrain = {at: kind for at, kind in plan.terrain.items() if at in squares}
        self._grates = {at: way for at, way in grates_on(plan, level).items() if at in squares}
        self._cave = is_cave(plan)
        self._worn = set() if self.plain else worn_corners(self.floor, self._cave)
        self._under = list(self._ground_marks())
        self._over = [mark for gate in self.floor.gates for mark in self._gate_marks(gate)]
        if keyed:
            self._under += self._boundary_marks()
            self._over += self._key_marks()

    @cached_property
    def lattice(self) -> Lattice:
        return Lattice(self.floor, self.box, self._terrain)

    @property
    def signs(self) -> set[str]:
        stairs = any(area.kind is AreaKind.STAIRS for area in self.floor.areas)
        swatches = {SWATCHES[kind] for kind in self._terrain.values() if self.plain}
        marks = {mark.sign for mark in self._under + self._over}
        return marks | swatches | {symbols.STAIRS * stairs}

    def draw(self, window: Bounds) -> str:
        """With the window's top left corner at (0, 0). It spills over, for the caller to clip."""
        rock, ink = self.layers(window)
        left, top, right, bottom = window
        return rock + faint_ruling((right - left) * HALF, (bottom - top) * HALF) + ink

    def layers(self, window: Bounds, hatched: bool = True) -> tuple[str, str]:
        """What goes under the paper's ruling, and what goes over it."""
        left, top, right, bottom = window

        def near(at: Point) -> bool:
            return left - 4 <= at[0] <= right + 4 and top - 4 <= at[1] <= bottom + 4

        areas = tuple(
            area
            for area, box in zip(self.floor.areas, self._boxes, strict=True)
            if box.left - 4 <= right and left <= box.right + 4
            if box.top - 4 <= bottom and top <= box.bottom + 4
        )
        if self.plain:
            rock, walls = self.lattice.svg(window)
            lines = masonry(evolve(self.floor, areas=areas, walls=frozenset()))
        else:
            floor = evolve(self.floor, areas=areas, walls=frozenset(filter(near, self.floor.walls)))
            rock = ground(floor) if hatched else _grey_rock(floor)
            lines, walls = _floor_ruling(floor), walls_of(floor, self._worn)
        under, over = (
            "".join(pen.at(spot(mark.at), mark.svg) for mark in marks if near(mark.at))
            for marks in (self._under, self._over)
        )
        origin = spot((-left, -top))
        return pen.at(origin, rock), pen.at(origin, lines + under + walls + over)

    def _ground_marks(self) -> Iterator[Mark]:
        samples = {kind: terrain_of({0: kind}, 0) for kind in Terrain}
        for square, kind in () if self.plain else sorted(self._terrain.items()):
            yield Mark(point(square), terrain_of(self._terrain, square), samples[kind])
        for square, in_floor in self._grates.items():
            grate = symbols.GRATE if in_floor else signs.GRATE_ABOVE
            yield Mark(point(square), grate, grate)

    def _gate_marks(self, gate: Gate) -> Iterator[Mark]:
        link, way, at, (du, dv) = gate
        facing = math.degrees(math.atan2(du, -dv))

        def turned(svg: str) -> str:
            return pen.at((0, 0), svg, facing)

        if link.kind is LinkKind.SECRET_DOOR:
            if not self._keyed:
                return
            if (seen_from := self._plan.links[link.link].seen_from) is not None:
                outside = (seen_from == link.b) == (link.level == self.floor.level)
                pointer = pen.at((0, 0), signs.PLAIN_SIDE, facing + (0 if outside else 180))
                yield Mark(at, pointer, signs.ONE_SIDED)
            yield Mark(at, symbols.SECRET_DOOR, symbols.SECRET_DOOR)
        elif way is Gap.ENTRANCE:
            yield Mark((at[0] + du, at[1] + dv), turned(signs.ARROW_IN), signs.ARROW_IN)
        elif way is Gap.CAVE_IN:
            yield from (Mark(at, turned(symbols.RUBBLE), symbols.RUBBLE) for at in stretch(link))
        elif way is Gap.FALSE_DOOR and self._keyed:
            yield Mark(at, turned(symbols.DOORS[way]), symbols.DOORS[way])
        elif way is not Gap.OPENING:
            fill = BLACK if self._keyed and link.door is DoorState.LOCKED else FLOOR
            yield Mark(at, turned(symbols.leaf(len(link.edges), fill)), symbols.leaf(fill=fill))
        if way in (Gap.UP, Gap.DOWN):
            other = next(n for n in map(level_of, link.edges[0]) if n != self.floor.level)
            place = at[0] + 2 * du, at[1] + 2 * dv
            yield Mark(place, pen.words((0, 0), f"to L{other}", 11, halo=True))

    def _boundary_marks(self) -> Iterator[Mark]:
        """Caverns run into one another with no doorway to show where each one ends."""
        for link, way, _, (du, _) in self.floor.gates:
            sides = (self._plan.areas[area].kind for area in (link.a, link.b) if area is not None)
            if way is Gap.OPENING and AreaKind.CHAMBER in sides and self._cave:
                dots = pen.at((0, 0), signs.BOUNDARY, 90 * du)
                yield from (Mark(at, dots, signs.BOUNDARY) for at in stretch(link))

    def _key_marks(self) -> Iterator[Mark]:
        """Each keyed area's label near its middle, and any area's signs beside that."""
        labels = {item.area.id: item.label for item in key_of(self._plan, self.floor.level)}
        covered = self._terrain.keys() | self._grates.keys()
        for found in self.floor.areas:
            label, entry = labels.get(found.area), self._plan.key[found.area]
            marks = [(sign, sign) for sign in signs.signs_of(entry)]
            if label:
                size = 19 if found.kind is AreaKind.CHAMBER else 12
                marks.insert(0, (pen.words((0, 0), label, size, bold=True, halo=True), ""))
            if marks:
                clear = [square for square in found.squares if square not in covered]
                places = (_squares if self.plain else _places)(
                    found.squares, clear or found.squares
                )
                yield from (Mark(at, *mark) for mark, at in zip(marks, places, strict=False))


def faint_ruling(width: int, height: int) -> str:
    """The paper's own, beside which the floor's stands out."""
    return f'<g opacity="0.5">{ruling(width, height)}</g>'


def _floor_ruling(floor: Floor) -> str:
    corners = ((u - 1, v - 1) for area in floor.areas for u, v in map(point, area.squares))
    lines = "".join(f"M{pen.xy(spot(at, (0, 2)))}v-{SQUARE}h{SQUARE}" for at in corners)
    return pen.path(lines, RULING, 0.6)


def _grey_rock(floor: Floor) -> str:
    edges = (f"M{pen.xy(spot(a))}L{pen.xy(spot(b))}" for a, b in map(ends, floor.walls))
    rock = pen.path("".join(sorted(edges)), "#cfcdd2", SQUARE)
    return rock + ground(evolve(floor, walls=frozenset()))


def _squares(squares: Sequence[Square], clear: Sequence[Square]) -> Iterator[Point]:
    """The middles of the clear squares, the most central first."""
    x, y = (sum(axis) // len(squares) for axis in zip(*map(xy, squares), strict=True))
    middle = square_at(x, y, level_of(squares[0]))
    return map(point, sorted(clear, key=lambda square: CROW_FLIES[square - middle]))


def _places(squares: Sequence[Square], clear: Sequence[Square]) -> Iterator[Point]:
    """Points a square apart with bare floor all round: the most central, then those below it."""
    middle = [sum(axis) / len(squares) for axis in zip(*map(point, squares), strict=True)]
    bare = set(map(point, clear))
    places = sorted(
        (u, v)
        for u, v in {(u + du, v + dv) for u, v in bare for du, dv in product((0, 1), repeat=2)}
        if bare.issuperset(product((u - 1 | 1, u | 1), (v - 1 | 1, v | 1)))
    )
    u, v = label = min(places, key=lambda at: math.dist(at, middle))
    taken: list[Point] = []
    for x, y in sorted(places, key=lambda at: (at != label, math.dist(at, (u, v + 1.5)))):
        if all(max(abs(x - other[0]), abs(y - other[1])) >= 2 for other in taken):
            taken.append((x, y))
            yield x, y


def legend(levels: list[LevelDrawing]) -> list[tuple[str, str]]:
    """The signs on these levels, each with its meaning."""
    used = set().union(*(level.signs for level in levels))
    return [(sign, meaning) for sign, meaning in _MEANINGS.items() if sign in used]
