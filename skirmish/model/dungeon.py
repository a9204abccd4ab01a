"""The map as data: squares, the areas made of them, and the ways between areas."""

from collections.abc import Callable
from enum import IntEnum, StrEnum, auto
from typing import TypeAlias

from attrs import Factory, define, frozen

from skirmish.memo import Memo

Square: TypeAlias = int
"""A level, row and column packed into one number, so that a step is an addition."""

ROW = 1 << 10
"""Over twice the widest page, so that two squares' difference gives their offsets."""
LEVEL = ROW * ROW
TRAY = 0
"""The level of figures that are on a real table. Their squares there say nothing of distance."""


def square_at(x: int, y: int, level: int = 1) -> Square:
    """The square `x` from the left of a level's page and `y` from its top."""
    return level * LEVEL + y * ROW + x


def xy(square: Square) -> tuple[int, int]:
    return square % ROW, square // ROW % ROW


def level_of(square: Square) -> int:
    return square // LEVEL


def offsets(difference: int) -> tuple[int, int]:
    """How far east and south of a square another of its level is, given their difference."""
    south, east = divmod(difference + ROW // 2, ROW)
    return east - ROW // 2, south


def measure(of: Callable[[int, int], int]) -> Memo[int, int]:
    """A function of the offsets between two squares, looked up by their difference."""
    return Memo(lambda difference: of(*offsets(difference)))


INCHES = measure(lambda east, south: max(abs(east), abs(south)))
"""The distance between two squares of one level, by their difference."""
CROW_FLIES = measure(
    lambda east, south: (
        4 * (east**2 + south**2) + (0 if south < 0 else 1 if east > 0 else 2 if south else 3)
    )
)
"""Settles ties: the shorter straight line first, and of equals north, east, south, then west."""


def distance(a: Square, b: Square) -> int:
    """Inches between two squares of one level: the larger of the two offsets."""
    return INCHES[a - b]


class Heading(IntEnum):
    """Add one to a square to get its neighbour."""

    NORTH = -ROW
    EAST = 1
    SOUTH = ROW
    WEST = -1

    right: "Heading"
    back: "Heading"
    left: "Heading"

    def __str__(self) -> str:
        return self.name.lower()


_CLOCKWISE = list(Heading) * 2
for _n, _heading in enumerate(Heading):
    _heading.right, _heading.back, _heading.left = _CLOCKWISE[_n + 1 : _n + 4]


class AreaKind(StrEnum):
    CHAMBER = auto()
    PASSAGE = auto()
    STAIRS = auto()


class Terrain(StrEnum):
    """What is on a square of floor. The square still belongs to its area."""

    PILLAR = auto()
    STATUE = auto()
    CHASM = auto()
    FURNITURE = auto()
    WATER = auto()
    RUBBLE = auto()
    MOULD = auto()
    TREE = auto()

    @property
    def blocks_sight(self) -> bool:
        return self in (Terrain.PILLAR, Terrain.STATUE, Terrain.TREE)

    @property
    def blocks_steps(self) -> bool:
        return self in (Terrain.PILLAR, Terrain.STATUE, Terrain.CHASM, Terrain.TREE)

    @property
    def hinders(self) -> bool:
        return self in (Terrain.FURNITURE, Terrain.WATER, Terrain.RUBBLE)

    @property
    def shelters(self) -> bool:
        return self.blocks_sight or self in (Terrain.FURNITURE, Terrain.RUBBLE)

    @property
    def harms(self) -> bool:
        return self is Terrain.MOULD


@frozen(eq=False)
class Area:
    """A piece of floor. Every edge between it and anything else is a wall, except at a link."""

    id: int
    """Its place in `Dungeon.areas`."""
    kind: AreaKind
    number: int
    """Counts from 1 among areas of its kind, as they are found."""
    level: int
    """1 is the top."""
    squares: tuple[Square, ...]
    width: int
    """Squares across. A passage runs the other way."""
    terrain: tuple[tuple[Square, Terrain], ...] = ()
    """What the party found here. A plan keeps all of its own in `Plan.terrain`."""

    @property
    def name(self) -> str:
        return f"{self.kind} {self.number}"


class LinkKind(StrEnum):
    ENTRANCE = auto()
    OPENING = auto()
    DOOR = auto()
    SECRET_DOOR = auto()
    FALSE_DOOR = auto()
    CAVE_IN = auto()
    GRATE = auto()
    """In the floor of `a`. Whoever lifts it can climb down to `b`, on the level below."""


class DoorState(StrEnum):
    UNTRIED = auto()
    UNLOCKED = auto()
    LOCKED = auto()
    JAMMED = auto()
    """Locked, and the one try at picking it has failed."""
    OPEN = auto()
    BROKEN = auto()


@define(eq=False)
class Link:
    """A gap in the wall of area `a`. It leads to `b` once somebody has looked."""

    id: int
    """Its place in `Dungeon.links`."""
    kind: LinkKind
    a: int
    heading: Heading
    """The way out of `a`."""
    edges: tuple[tuple[Square, Square], ...]
    """Each square of `a` along the gap, with the one beyond it. Stairs change that one's level."""
    b: int | None = None
    door: DoorState = DoorState.OPEN
    leads_to: AreaKind | None = None
    """What lies beyond, where no table decides it."""
    seen_from: int | None = None
    """The area, `a` or `b`, from which a secret door is in plain sight."""
    trap_level: int = 0
    """Of the trap that trying a false door springs. 0 is no trap."""

    @property
    def unexplored(self) -> bool:
        return self.b is None and self.kind in WAYS_ON

    @property
    def shut(self) -> bool:
        return self.door not in _AJAR


_AJAR = (DoorState.OPEN, DoorState.BROKEN)
WAYS_ON = (LinkKind.OPENING, LinkKind.DOOR, LinkKind.SECRET_DOOR, LinkKind.GRATE)


@define(eq=False)
class Dungeon:
    """The first area and the first link are the entrance's."""

    areas: list[Area] = Factory(list)
    links: list[Link] = Factory(list)
