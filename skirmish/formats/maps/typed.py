"""A map typed as text, a character to a square."""

import re
from collections.abc import Iterator, Mapping
from textwrap import dedent

from skirmish.errors import InputError
from skirmish.formats.files.faults import Faults, Warn
from skirmish.formats.maps.dividing import pieces_of
from skirmish.formats.maps.scaling import scale_up
from skirmish.formats.maps.sketch import (
    LOCKED,
    PLAIN,
    SECRET,
    Cell,
    Room,
    Sketch,
    WayIn,
    around,
    beside,
)
from skirmish.model.dungeon import AreaKind, Heading
from skirmish.model.plan import Plan

TYPED = "typed as text"
MOST_ACROSS = 200
"""Squares, across or down."""

_DOORS = {"+": PLAIN, "L": LOCKED, "S": SECRET, "l": LOCKED, "s": SECRET}
_WALL, _WAY_IN = "#", "<"
_SIGNS = {*_DOORS, _WALL, _WAY_IN, *".0123456789"}
_KEY = "# wall, . floor, + door, L locked, S secret, < the way in, or a room's number"
_NUMBER = re.compile("[0-9]{1,2}")


def looks_typed(text: str) -> bool:
    marks = "".join(text[:10_000].split())
    return 2 * sum(mark in _SIGNS for mark in marks) > len(marks)


def read_typed(text: str, warn: Warn) -> Plan:
    lines = [line.rstrip() for line in text.splitlines()]
    signs = dict(_signs(lines))
    if _WAY_IN not in signs.values():
        raise InputError(f'the map has no way in: mark it with "{_WAY_IN}"')
    numbers = {
        (found.start(), y): int(found[0])
        for y, line in enumerate(lines)
        for found in _NUMBER.finditer(line)
    }
    sketch = Sketch(TYPED, floor=set(signs), finds_caverns=False)
    ground = _ground(signs)
    with Faults() as faults:
        for cell, sign in signs.items():
            with faults.at():
                if sign in _DOORS:
                    sketch.doors[cell] = _DOORS[sign]._replace(through=_through(cell, signs))
                elif sign == _WAY_IN:
                    sketch.ways_in.append(_way_in(cell, sketch.floor, ground))
        with faults.at():
            sketch.rooms = _rooms(ground & sketch.floor, numbers)
    remarks: list[str] = []
    plan = scale_up(sketch, 1, remarks.append)
    reached = {area.number for area in plan.areas if area.kind is AreaKind.CHAMBER}
    with Faults() as faults:
        for cell, number in numbers.items():
            if number not in reached:
                faults.add(f"{_at(cell)}: room {number} cannot be reached from the way in")
    for remark in remarks:
        warn(remark)
    return plan


def _at(cell: Cell) -> str:
    return f"line {cell[1] + 1}, column {cell[0] + 1}"


def _signs(lines: list[str]) -> Iterator[tuple[Cell, str]]:
    """All but the rock, which is walls and blanks."""
    drawn = [y for y, line in enumerate(lines) if line]
    if not drawn:
        raise InputError("the map is empty")
    margin = len(lines[drawn[0]]) - len(dedent("\n".join(lines)).split("\n")[drawn[0]])
    across, down = max(map(len, lines)) - margin, drawn[-1] - drawn[0] + 1
    if max(across, down) > MOST_ACROSS:
        raise InputError(
            f"the map is {across:,} × {down:,} squares, "
            f"and the limit for a typed one is {MOST_ACROSS} × {MOST_ACROSS}"
        )
    with Faults() as faults:
        for y in drawn:
            for x, sign in enumerate(lines[y][margin:], margin):
                if sign in _SIGNS or (sign.isspace() and sign != "\t"):
                    if sign != _WALL and not sign.isspace():
                        yield (x, y), sign
                    continue
                shown = f'"{sign}"' if sign.isprintable() else f"U+{ord(sign):04X}"
                cause = f"unknown character {shown} (use {_KEY})"
                tab = "a tab could be any number of squares: use spaces"
                faults.add(f"{_at((x, y))}: {tab if sign.isspace() else cause}")
                break


def _ground(signs: Mapping[Cell, str]) -> set[Cell]:
    """What a room may be made of. A way in that is set in a wall is passage, as a door is."""
    ground = {cell for cell, sign in signs.items() if sign not in _DOORS and sign != _WAY_IN}
    ways_in = (cell for cell, sign in signs.items() if sign == _WAY_IN)
    return ground | {cell for cell in ways_in if len(ground.intersection(around(cell))) > 1}


def _through(door: Cell, signs: Mapping[Cell, str]) -> Heading | None:
    """Doors side by side are one wide door, and do not lead to each other."""
    if sum(cell in signs for cell in around(door)) < 2:
        raise InputError(f"{_at(door)}: this door leads nowhere: it needs floor on both sides")
    for heading in Heading:
        ends = (beside(door, heading), beside(door, heading.back))
        if all(end in signs and signs[end] not in _DOORS for end in ends):
            return heading
    return None


def _way_in(cell: Cell, floor: set[Cell], ground: set[Cell]) -> WayIn:
    """An entrance needs rock behind it. In open floor the stair's own square is made so."""
    x, y = cell
    if not floor.issuperset(around(cell)):
        if floor.isdisjoint(around(cell)):
            raise InputError(f"{_at(cell)}: the way in has no floor beside it")
        return WayIn(cell)
    if ground.issuperset((x + east, y + south) for east in (-1, 0, 1) for south in (-1, 0, 1)):
        floor.remove(cell)
        return WayIn(beside(cell, Heading.NORTH), Heading.SOUTH)
    for near in around(cell):
        if near in ground and not floor.issuperset(around(near)):
            return WayIn(near)
    raise InputError(f"{_at(cell)}: the way in is hemmed in by doors: move it beside a wall")


def _rooms(ground: set[Cell], numbers: Mapping[Cell, int]) -> list[Room]:
    rooms = []
    first: dict[int, Cell] = {}
    with Faults() as faults:
        for cell, number in numbers.items():
            if not number:
                faults.add(f"{_at(cell)}: rooms are numbered from 1")
            elif first.setdefault(number, cell) != cell:
                faults.add(f"{_at(cell)}: there is already a {number}, at {_at(first[number])}")
    with Faults() as faults:
        for cells in pieces_of(sorted(ground), lambda cell: list(around(cell))):
            marked = sorted((cell for cell in cells if cell in numbers), key=lambda at: at[::-1])
            if len(marked) > 1:
                one, other = (numbers[cell] for cell in marked[:2])
                faults.add(
                    f"{_at(marked[1])}: {one} and {other} are in the same room: "
                    "put a wall or a door between them"
                )
            rooms += [Room(tuple(cells), numbers[cell]) for cell in marked[:1]]
    return rooms
