"""Maps cut to fit paper, true to scale: each page is an SVG that fills all but the margins."""

import math
from collections.abc import Iterator
from enum import StrEnum, auto
from itertools import product
from typing import NamedTuple

from skirmish.model.dungeon import Area
from skirmish.model.plan import Plan
from skirmish.render.maps import pen, symbols
from skirmish.render.maps.crawl_svg import MILLIMETRES, sheet
from skirmish.render.maps.dungeon.drawing import WHITE, LevelDrawing
from skirmish.render.maps.dungeon.poster import fitted, heading
from skirmish.render.maps.lattice import STEPS, Bounds
from skirmish.render.maps.level_svg import HALF
from skirmish.render.maps.pen import BLACK, SQUARE, Spot

MARGIN = 10
"""In millimetres."""

_INCH = 25.4 / MILLIMETRES
"""How many times larger a battle map is drawn."""
_HEAD = 3 * SQUARE
_FOOT = 17
"""As much as Letter paper has to spare under the lair's page of 51 squares."""


class Paper(StrEnum):
    A4 = auto()
    LETTER = auto()

    @property
    def millimetres(self) -> Spot:
        return (210, 297) if self is Paper.A4 else (215.9, 279.4)


class PrintedPage(NamedTuple):
    svg: str
    landscape: bool


class _Tiling(NamedTuple):
    """One way of cutting up a map."""

    size: Spot
    """Of the page within its margins."""
    head: int
    zoom: float
    windows: dict[tuple[int, int], Bounds]
    """By column and row. Sheets with no floor are left out."""


def map_pages(plan: Plan, levels: list[LevelDrawing], paper: Paper) -> Iterator[PrintedPage]:
    """At 5 mm to the square. The title gives up its room where that saves tiling."""
    for level in levels:
        tilings = [_tiling(level, size, _HEAD, 1) for size in _sizes(paper)]
        tight = (_tiling(level, size, 0, 1) for size in _sizes(paper))
        tilings += [tiling for tiling in tight if len(tiling.windows) == 1]
        name = f"Level {level.floor.level}" * (len(levels) > 1)
        yield from _pages(plan, level, min(tilings, key=lambda t: len(t.windows)), name)


def battle_pages(plan: Plan, area: Area, paper: Paper) -> Iterator[PrintedPage]:
    """One area at an inch to the square, for figures to stand on."""
    level = LevelDrawing(plan, area.level, keyed=False, only=area)
    tilings = (_tiling(level, size, 0, _INCH) for size in _sizes(paper))
    yield from _pages(plan, level, min(tilings, key=lambda t: len(t.windows)), area.name.title())


def _sizes(paper: Paper) -> list[Spot]:
    """Upright, then on its side."""
    across, down = ((side - 2 * MARGIN) * SQUARE / MILLIMETRES for side in paper.millimetres)
    return [(across, down), (down, across)]


def _tiling(level: LevelDrawing, size: Spot, head: int, zoom: float) -> _Tiling:
    """The map is centred on as few sheets as will hold it."""
    spans, starts = [], []
    for axis, room in enumerate((size[0], size[1] - head - _FOOT)):
        span = 2 * int(room / zoom / SQUARE + 1e-9)
        length = level.box[axis + 2] - level.box[axis]
        spans.append(span)
        starts.append(level.box[axis] - -length % span // 4 * 2)
    (across, down), (left, top) = spans, starts
    used = level.lattice.windows_with_floor((left, top), across, down)
    windows = {
        (x, y): Bounds(
            left + x * across, top + y * down, left + (x + 1) * across, top + (y + 1) * down
        )
        for x, y in sorted(used, key=lambda place: place[::-1])
    }
    return _Tiling(size, head, zoom, windows)


def _label(place: tuple[int, int]) -> str:
    """Columns are lettered as in a spreadsheet, and rows are numbered."""
    laps, letter = divmod(place[0], 26)
    return f"{chr(64 + laps) * bool(laps)}{chr(65 + letter)}{place[1] + 1}"


def _pages(plan: Plan, level: LevelDrawing, tiling: _Tiling, name: str) -> Iterator[PrintedPage]:
    (width, height), head, zoom, windows = tiling
    for place, window in windows.items():
        drawing = [_clipped(level, window, tiling)]
        words = [name]
        if len(windows) > 1:
            words += [f"Sheet {_label(place)}", _joins(place, tiling)]
        if head:
            drawing.append(heading(plan, width - 8 * SQUARE * (len(windows) > 1)))
            drawing.append(_locator(place, tiling) if len(windows) > 1 else "")
        else:
            words.insert(0, fitted(plan.title, 12, 10 * SQUARE))
        caption = fitted(" · ".join(filter(None, words)), 11, width - 10.5 * SQUARE)
        bar = symbols.SCALE_BAR if zoom == 1 else _INCH_BAR
        drawing.append(pen.at((1, height - 7), bar))
        drawing.append(pen.words((width - 3, height - 7), caption, 11, anchor="end"))
        yield PrintedPage(sheet((width, height), plan.title, drawing, WHITE), width > height)


_INCH_BAR = pen.path(f"M0 -3V3M0 0H{_INCH * SQUARE:g}m0 -3v6", width=1.3) + pen.words(
    ((_INCH + 0.5) * SQUARE, 0), "one inch", 12, anchor="start"
)


def _clipped(level: LevelDrawing, window: Bounds, tiling: _Tiling) -> str:
    """Where the page has room, a little more is shown: the whole of a wall, and a lap to glue."""
    (width, height), head, zoom, _ = tiling
    wide, tall = ((window[n + 2] - window[n]) * HALF * zoom for n in (0, 1))
    x, y = (width - wide) / 2, head + (height - head - _FOOT - tall) / 2
    over_x, over_y = min(x, HALF * zoom), min(y - head, HALF * zoom)
    frame = f'x="{x - over_x:.2f}" y="{y - over_y:.2f}"'
    frame += f' width="{wide + 2 * over_x:.2f}" height="{tall + 2 * over_y:.2f}"'
    return (
        f'<clipPath id="window"><rect {frame}/></clipPath><g clip-path="url(#window)">'
        f'<g transform="translate({x:.2f} {y:.2f}) scale({zoom:g})">{level.draw(window)}</g></g>'
    )


def _joins(place: tuple[int, int], tiling: _Tiling) -> str:
    beside = {heading: (place[0] + du, place[1] + dv) for heading, (du, dv) in STEPS.items()}
    joins = [f"{_label(at)} {heading}" for heading, at in beside.items() if at in tiling.windows]
    return f"joins {', '.join(joins)}" if joins else ""


def _locator(place: tuple[int, int], tiling: _Tiling) -> str:
    """The sheets in miniature at the top right, with this one filled in, after its label."""
    across, down = (max(axis) + 1 for axis in zip(*tiling.windows, strict=True))
    side = min(16, math.floor((_HEAD - 12) / max(across / 2, down)))
    left = tiling.size[0] - across * side - 1
    boxes = [
        pen.path(
            f"M{left + x * side:g} {1 + y * side}h{side}v{side}h-{side}z",
            width=0.6,
            fill=BLACK if (x, y) == place else "none",
        )
        for x, y in product(range(across), range(down))
        if (x, y) in tiling.windows
    ]
    return "".join(boxes) + pen.words((left - 8, 16), _label(place), 26, anchor="end", bold=True)
