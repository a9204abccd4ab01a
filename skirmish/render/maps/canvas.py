"""A floor plan drawn in characters, at whatever spacing of rows and columns is asked for."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import groupby
from typing import NamedTuple, TypeAlias

from rich.text import Text

from skirmish.model.dungeon import Terrain
from skirmish.render.maps.lattice import Gap, Lattice, Point, ends

Ruler: TypeAlias = Mapping[int, int]
"""Along one axis, the column or row at which each lattice coordinate is drawn."""


class Ink(NamedTuple):
    text: str
    style: str = ""


Canvas: TypeAlias = dict[Point, Ink]
"""One character at each (column, row) that is not blank."""

BLANK = Ink(" ")
FLOOR = Ink("·", "dim")
STAIRS = Ink("≡", "dim")
PEF = Ink("!", "bold red")
WAYS = {
    Gap.ENTRANCE: Ink("in", "bold blue"),
    Gap.OPENING: FLOOR,
    Gap.UNEXPLORED: Ink("?", "yellow"),
    Gap.SHUT_DOOR: Ink("■", "yellow"),
    Gap.OPEN_DOOR: Ink("□", "yellow"),
    Gap.BROKEN_DOOR: Ink("□", "yellow"),
    Gap.SECRET_DOOR: Ink("S", "bold magenta"),
    Gap.FALSE_DOOR: Ink("F", "yellow"),
    Gap.CAVE_IN: Ink("▒"),
    Gap.UP: Ink("▲", "cyan"),
    Gap.DOWN: Ink("▼", "cyan"),
    Gap.GRATE: Ink("#", "cyan"),
}
TERRAIN = {
    Terrain.PILLAR: Ink("O"),
    Terrain.STATUE: Ink("&"),
    Terrain.CHASM: Ink(":", "red"),
    Terrain.FURNITURE: Ink("n", "yellow"),
    Terrain.WATER: Ink("~", "blue"),
    Terrain.RUBBLE: Ink(","),
    Terrain.MOULD: Ink('"', "green"),
    Terrain.TREE: Ink("T", "green"),
}

_NORTH, _EAST, _SOUTH, _WEST = 1, 2, 4, 8
_JOINTS = " ╵╶└╷│┌├╴┘─┴┐┤┬┼"
"""Indexed by the sum of the directions in which wall leaves a character."""
_ASCII = str.maketrans("╵╷╶╴│─└┌├┘┴┐┤┬┼·≡■□▒▲▼×†≈", "||--|-+++++++++.=D'%<>xt~")


def draw_walls(canvas: Canvas, plan: Lattice, columns: Ruler, rows: Ruler) -> None:
    joints: defaultdict[Point, int] = defaultdict(int)
    for wall in plan.walls:
        (left, top), (right, bottom) = ((columns[u], rows[v]) for u, v in ends(wall))
        for column in range(left, right):
            joints[column, top] |= _EAST
            joints[column + 1, top] |= _WEST
        for row in range(top, bottom):
            joints[left, row] |= _SOUTH
            joints[left, row + 1] |= _NORTH
    canvas.update((cell, Ink(_JOINTS[joint])) for cell, joint in joints.items())


def write(canvas: Canvas, cell: Point, ink: Ink) -> None:
    column, row = cell
    canvas.update(((column + n, row), Ink(char, ink.style)) for n, char in enumerate(ink.text))


def to_text(canvas: Canvas, columns: range, rows: range) -> list[Text]:
    """A window on the canvas, a line at a time."""
    lines = []
    for row in rows:
        cells = (canvas.get((column, row), BLANK) for column in columns)
        runs = groupby(cells, lambda ink: ink.style)
        line = Text.assemble(*(("".join(ink.text for ink in run), style) for style, run in runs))
        line.rstrip()
        lines.append(line)
    return lines


def joined(lines: Iterable[Text], ascii_only: bool) -> Text:
    """Lines as one picture, which a console must not wrap."""
    text = Text("\n", no_wrap=True, overflow="crop").join(lines)
    if ascii_only:
        text.plain = text.plain.translate(_ASCII)
    return text


def window(low: int, high: int, size: int, around: int) -> range:
    """At most `size` of the numbers from `low` to `high`, as near centred `around` as they go."""
    start = max(low, min(around - size // 2, high + 1 - size))
    return range(start, min(start + size, high + 1))
