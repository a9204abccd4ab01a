"""A whole dungeon on one SVG sheet: its levels, and beside them the legend and the key."""

from collections.abc import Mapping
from textwrap import wrap

from skirmish.model.plan import Plan
from skirmish.render.maps import pen, symbols
from skirmish.render.maps.crawl_svg import arranged, sheet
from skirmish.render.maps.dungeon.drawing import WHITE, LevelDrawing, faint_ruling, legend
from skirmish.render.maps.dungeon.key import Item, byline, key_of
from skirmish.render.maps.level_svg import HALF
from skirmish.render.maps.pen import RED, SQUARE

_MARGIN = 2 * SQUARE
_HEAD = 3 * SQUARE
_COLUMN = 18 * SQUARE
_LINE = 15
_LETTERS = 54
"""To a line of the key. SVG cannot wrap text, and a viewer's font may be a wide one."""
_THUMBNAIL = 26 * SQUARE


def poster(plan: Plan, keyed: bool = True, with_key: bool = True) -> str:
    """A page that sets the key itself asks for the keeper's map without it."""
    levels = [LevelDrawing(plan, level, keyed) for level in plan.levels]
    maps, across, down = _maps(levels)
    blocks = [[symbols.SCALE_BAR, ""], _legend(levels)]
    if keyed and with_key:
        blocks += [_wrapped(line) for line in plan.notes.splitlines()]
        blocks += [[""] * bool(plan.notes), *map(_entry, key_of(plan))]
    lines = sum(map(len, blocks))
    # A long key makes a page of fair shape, not a long strip beside a small map.
    tall = max(down // _LINE, min(lines, int((lines * _COLUMN / _LINE / 1.3) ** 0.5)))
    columns = _columns(blocks, tall)
    left, top = _MARGIN + across + SQUARE, _MARGIN + _HEAD
    width = left + len(columns) * _COLUMN + SQUARE
    height = top + max(down, *(len(column) * _LINE for column in columns)) + _MARGIN
    drawing = [pen.at((_MARGIN, _MARGIN), heading(plan, width - 2 * _MARGIN))]
    drawing.append(pen.at((_MARGIN, top), maps))
    for place, column in enumerate(columns):
        spots = ((left + place * _COLUMN, top + (n + 0.5) * _LINE) for n in range(len(column)))
        drawing += [pen.at(at, line) for at, line in zip(spots, column, strict=True) if line]
    return sheet((width, height), plan.title, drawing, WHITE)


def heading(plan: Plan, width: float) -> str:
    """The title over the byline, two and a half squares tall."""
    title, line = fitted(plan.title, 26, width), fitted(byline(plan), 12, width)
    big = pen.words((0, 13), title, 26, anchor="start", bold=True)
    return big + pen.words((0, 39), line, 12, anchor="start")


def fitted(text: str, size: float, width: float) -> str:
    """As much as is sure to fit. Some scripts are twice as wide as ours."""
    letters = int(width / size / (0.55 if max(text, default="") < "\u1100" else 1))
    return text if len(text) <= letters else f"{text[: letters - 1].rstrip()}…"


def contact_sheet(plans: Mapping[str, Plan]) -> str:
    """Each dungeon's fullest level under its name, five to a row, each at the size that fits."""
    step = _THUMBNAIL + SQUARE
    drawing = []
    for place, (name, plan) in enumerate(plans.items()):
        fullest = max(plan.levels, key=lambda n: sum(area.level == n for area in plan.areas))
        level = LevelDrawing(plan, fullest, keyed=False)
        window = level.box
        wide, tall = (window.right - window.left) * HALF, (window.bottom - window.top) * HALF
        scale = min(0.7, (_THUMBNAIL - 2 * SQUARE) / max(wide, tall))
        rock, ink = level.layers(window, hatched=False)
        picture = f'<g transform="scale({scale:.3f})">{rock}{ink}</g>'
        corner = ((_THUMBNAIL - wide * scale) / 2, _HEAD + (_THUMBNAIL - tall * scale) / 2)
        caption = pen.words((_THUMBNAIL / 2, SQUARE), fitted(name, 34, _THUMBNAIL), 34, bold=True)
        at = _MARGIN + place % 5 * step, _MARGIN + place // 5 * (step + _HEAD)
        drawing.append(pen.at(at, caption + pen.at(corner, picture)))
    across, down = min(5, len(plans)) * step, -(-len(plans) // 5) * (step + _HEAD)
    size = across + 2 * _MARGIN - SQUARE, down + 2 * _MARGIN - SQUARE
    return sheet(size, "The generators side by side", drawing, WHITE)


def _maps(levels: list[LevelDrawing]) -> tuple[str, int, int]:
    """Every level on one piece of graph paper, and its size."""
    corners, across, down = arranged([level.floor for level in levels])
    # One level needs no heading, nor the room left for it.
    up = 1 if len(levels) > 1 else 2
    size = (across - 2) * SQUARE, (down - up - 1) * SQUARE
    under, over = [], []
    for level, (x, y) in zip(levels, corners, strict=True):
        corner = (x - 1) * SQUARE, (y - up) * SQUARE
        rock, ink = level.layers(level.box)
        under.append(pen.at(corner, rock))
        if len(levels) > 1:
            name = f"Level {level.floor.level}"
            ink += pen.words((0, -1.7 * SQUARE), name, 16, anchor="start", bold=True, halo=True)
        over.append(pen.at(corner, ink))
    return "".join([*under, faint_ruling(*size), *over]), *size


def _legend(levels: list[LevelDrawing]) -> list[str]:
    entries = [
        pen.at((HALF, 0), sign) + pen.words((1.4 * SQUARE, 0), meaning, 12, anchor="start")
        for sign, meaning in legend(levels)
    ]
    rows = [
        pen.at((place % 2 * _COLUMN / 2, place // 2 * 1.6 * _LINE), entry)
        for place, entry in enumerate(entries)
    ]
    return ["".join(rows), *[""] * int((len(entries) + 1) // 2 * 1.6 + 0.5)]


def _wrapped(text: str, indent: int = 0, colour: str = pen.BLACK) -> list[str]:
    letters = _LETTERS if max(text, default="") < "\u1100" else _LETTERS // 2
    lines = (pen.words((indent, 0), line, 12, colour, "start") for line in wrap(text, letters))
    return [f'<g font-style="normal">{line}</g>' for line in lines]


def _entry(item: Item) -> list[str]:
    indent = 30
    title = fitted(item.heading + f" ({item.gist})" * bool(item.gist), 12, _COLUMN - indent)
    lines = [
        pen.words((0, 0), item.label, 14, anchor="start", bold=True)
        + pen.words((indent, 0), title, 12, anchor="start", bold=True)
    ]
    for line in item.prose:
        lines += _wrapped(line, indent)
    for who, stats in item.monsters:
        lines += _wrapped(f"{who}: {stats}", indent, RED)
    return [*lines, *_wrapped(" ".join(item.facts), indent), ""]


def _columns(blocks: list[list[str]], tall: int) -> list[list[str]]:
    """Blocks are kept whole, and the columns are made as even as that allows."""
    lines = sum(map(len, blocks))
    each = lines / -(-lines // tall)
    columns: list[list[str]] = [[]]
    done = 0
    for block in blocks:
        if columns[-1] and done + len(block) / 2 > each * len(columns):
            columns.append([])
        columns[-1] += block
        done += len(block)
    return columns
