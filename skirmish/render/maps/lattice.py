"""A level's floor plan on a lattice, which a text map and a drawing can both be made from.

The lattice has two points to the square. Corners are at even coordinates, the middle of a square
is at odd ones, and the middle of a wall has one of each.
"""

from collections.abc import Iterable, Iterator
from enum import Enum, auto
from typing import NamedTuple, TypeAlias

from attrs import frozen

from skirmish.model.dungeon import DoorState, Heading, LinkKind, Square, Terrain, level_of, xy
from skirmish.model.events import AreaFound, WayNoted
from skirmish.render.rebuilt_state import RebuiltState

Point: TypeAlias = tuple[int, int]

STEPS: dict[Heading, Point] = {
    Heading.NORTH: (0, -1),
    Heading.EAST: (1, 0),
    Heading.SOUTH: (0, 1),
    Heading.WEST: (-1, 0),
}


class Gap(Enum):
    """What a link looks like from one level."""

    ENTRANCE = auto()
    OPENING = auto()
    UNEXPLORED = auto()
    """An opening that nobody has looked through."""
    SHUT_DOOR = auto()
    OPEN_DOOR = auto()
    BROKEN_DOOR = auto()
    SECRET_DOOR = auto()
    FALSE_DOOR = auto()
    CAVE_IN = auto()
    UP = auto()
    DOWN = auto()
    GRATE = auto()
    """In the middle of a square, in the floor or the roof."""


GAPS = (Gap.ENTRANCE, Gap.OPENING, Gap.UNEXPLORED)


class Gate(NamedTuple):
    """A link where it meets a level."""

    link: WayNoted
    way: Gap
    at: Point
    """The middle of its stretch of wall."""
    outward: Point
    """A step away from the area that has it on this level."""


class Bounds(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int

    @property
    def middle(self) -> Point:
        return (self.left + self.right) // 2, (self.top + self.bottom) // 2


@frozen
class Lattice:
    level: int
    areas: tuple[AreaFound, ...]
    walls: frozenset[Point]
    """The middle of each square's length of wall. A door stands in a wall; an opening does not."""
    gates: tuple[Gate, ...]
    terrain: tuple[tuple[Square, Terrain], ...] = ()
    hearsay: frozenset[Point] = frozenset()
    """Like `walls`, for the areas that are known only by their outline, and for open ground."""

    @property
    def box(self) -> Bounds:
        found = box_of(square for area in self.areas for square in area.squares)
        corners = (end for wall in self.hearsay for end in ends(wall))
        us, vs = zip(found[:2], found[2:], *corners, strict=True)
        return Bounds(min(us), min(vs), max(us), max(vs))


def plan_of(rebuilt: RebuiltState, level: int) -> Lattice:
    areas = tuple(area for area in rebuilt.areas.values() if area.level == level)
    walls = {wall for area in areas for wall in _around(area.squares)}
    outlines = (squares for at, squares in rebuilt.outlines.items() if level_of(at) == level)
    hearsay = {wall for squares in outlines for wall in _around(squares)} - walls
    terrain = tuple(item for item in rebuilt.terrain.items() if level_of(item[0]) == level)
    if rebuilt.open_ground:
        return Lattice(level, areas, frozenset(), (), terrain, frozenset(walls))
    gates = tuple(gate for link in rebuilt.links.values() if (gate := _gate(link, level)))
    for gate in gates:
        if gate.way in GAPS:
            walls.difference_update(stretch(gate.link))
    return Lattice(level, areas, frozenset(walls), gates, terrain, frozenset(hearsay))


def _around(squares: Iterable[Square]) -> list[Point]:
    floor = set(map(point, squares))
    return [
        (u + du, v + dv)
        for u, v in floor
        for du, dv in STEPS.values()
        if (u + 2 * du, v + 2 * dv) not in floor
    ]


def point(square: Square) -> Point:
    x, y = xy(square)
    return 2 * x + 1, 2 * y + 1


def box_of(squares: Iterable[Square]) -> Bounds:
    us, vs = zip(*map(point, squares), strict=True)
    return Bounds(min(us) - 1, min(vs) - 1, max(us) + 1, max(vs) + 1)


def ends(wall: Point) -> tuple[Point, Point]:
    """The corners at either end of a length of wall."""
    u, v = wall
    return ((u - 1, v), (u + 1, v)) if u % 2 else ((u, v - 1), (u, v + 1))


def stretch(link: WayNoted) -> Iterator[Point]:
    """The middle of each length of wall that a link takes up; or of a grate's square."""
    du, dv = (0, 0) if link.kind is LinkKind.GRATE else STEPS[link.heading]
    return ((u + du, v + dv) for u, v in (point(near) for near, _ in link.edges))


def _gate(link: WayNoted, level: int) -> Gate | None:
    near, far = link.level, level_of(link.edges[0][1]) if link.b is not None else link.level
    if level not in (near, far):
        return None
    (u0, v0), (u1, v1) = min(stretch(link)), max(stretch(link))
    outward = STEPS[link.heading if level == near else link.heading.back]
    way = _way(link) if near == far else Gap.DOWN if level == min(near, far) else Gap.UP
    if link.kind is LinkKind.GRATE:
        way = Gap.GRATE
    return Gate(link, way, ((u0 + u1) // 2, (v0 + v1) // 2), outward)


def _way(link: WayNoted) -> Gap:
    if link.kind is LinkKind.OPENING and link.b is None:
        return Gap.UNEXPLORED
    if link.kind is not LinkKind.DOOR:
        return Gap[link.kind.name]
    doors = {DoorState.OPEN: Gap.OPEN_DOOR, DoorState.BROKEN: Gap.BROKEN_DOOR}
    return doors.get(link.door, Gap.SHUT_DOOR)
