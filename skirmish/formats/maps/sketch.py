"""A map as other tools draw it: in cells, with a whole cell for each door."""

from collections.abc import Collection
from typing import NamedTuple, TypeAlias

from attrs import Factory, define, frozen

from skirmish.errors import InputError
from skirmish.model.dungeon import DoorState, Heading, LinkKind
from skirmish.model.limits import MAX_PAGE
from skirmish.render.maps.lattice import STEPS

Cell: TypeAlias = tuple[int, int]


def beside(cell: Cell, heading: Heading) -> Cell:
    across, down = STEPS[heading]
    return cell[0] + across, cell[1] + down


def around(cell: Cell) -> tuple[Cell, ...]:
    x, y = cell
    return (x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)


@frozen
class Room:
    cells: tuple[Cell, ...]
    number: int | None = None
    """Its maker's, where the maker numbers rooms."""
    round: bool = False
    title: str = ""
    notes: str = ""


class Door(NamedTuple):
    kind: LinkKind
    state: DoorState
    through: Heading | None = None
    """Either way through it, where the file says."""


ARCH = Door(LinkKind.OPENING, DoorState.OPEN)
PLAIN = Door(LinkKind.DOOR, DoorState.UNTRIED)
LOCKED = Door(LinkKind.DOOR, DoorState.LOCKED)
SECRET = Door(LinkKind.SECRET_DOOR, DoorState.UNLOCKED)


class WayIn(NamedTuple):
    cell: Cell
    outward: Heading | None = None


@define
class Sketch:
    tool: str
    title: str = ""
    story: str = ""
    rooms: list[Room] = Factory(list)
    """Where two overlap, the first has the cells."""
    floor: set[Cell] = Factory(set)
    """Every cell that can be stood on. What is not room or stairs is corridor."""
    doors: dict[Cell, Door] = Factory(dict)
    door_notes: dict[Cell, str] = Factory(dict)
    stairs: dict[Cell, str] = Factory(dict)
    """Each with its title."""
    ways_in: list[WayIn] = Factory(list)
    """The main one first."""
    notes: list[tuple[Cell, str]] = Factory(list)
    water: list[Cell] = Factory(list)
    columns: list[tuple[float, float]] = Factory(list)
    """Their middles. Whole numbers are the corners of cells."""
    cave: bool = False
    finds_caverns: bool = True
    """If it names no rooms, its wide places are taken for them."""


def check_size(across: int, down: int, w: int) -> None:
    """Refuse a map of so many cells that it would not fit a level, with a cell of rock beside."""
    if (max(across, down) + 1) * w > MAX_PAGE:
        raise InputError(
            f"the map is {across:,} × {down:,} cells of {w} × {w} squares each, "
            f"and the limit for a level, with its border, is {MAX_PAGE} × {MAX_PAGE} squares"
        )


def extent(cells: Collection[Cell]) -> tuple[int, int, int, int]:
    """Left, top, and the numbers of cells across and down."""
    xs, ys = zip(*cells, strict=True)
    return min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1
