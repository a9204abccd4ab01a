"""PNG and PDF from our SVG, by typst, which brings its own fonts."""

import json
import re
from collections.abc import Iterable
from importlib.resources import files
from typing import Any, Literal, NamedTuple

import typst

from skirmish.model.dungeon import Area
from skirmish.model.plan import Plan
from skirmish.render.maps import pen
from skirmish.render.maps.crawl_svg import sheet
from skirmish.render.maps.dungeon.drawing import WHITE, LevelDrawing, legend
from skirmish.render.maps.dungeon.key import Item, byline, key_of
from skirmish.render.maps.dungeon.pages import MARGIN, Paper, battle_pages, map_pages
from skirmish.render.maps.lattice import Bounds
from skirmish.render.maps.pen import SQUARE

LONGEST_SIDE = 16_384
"""In pixels: the most that browsers and virtual tabletops can show."""

_MOST_PIXELS = 18_000_000
"""Typst needs some twenty bytes for each."""
_TABLETOP_PIXELS = 70
"""To the square, as virtual tabletops have it by default."""
_FEWEST_PIXELS = 20
"""Foundry takes no smaller square."""
_PICTURE = b"""
#let data = json(bytes(sys.inputs.data))
#set page(width: data.width * 1pt, height: data.height * 1pt, margin: 0pt)
#place(image(bytes(data.svg), format: "svg", width: 100%, height: 100%, fit: "stretch"))
"""
_OTHER_SCRIPTS = re.compile("[\u0530-\u1dff\u2200-\U0010ffff]")


def pixels_per_square(across: float, down: float, wanted: int) -> int:
    """As many as are wanted, unless a picture of so many squares would be too large."""
    fair = (_MOST_PIXELS / (across * down)) ** 0.5
    return max(1, int(min(wanted, fair, LONGEST_SIDE / max(across, down))))


def png(svg: str, square: int = 40) -> bytes:
    """One of our sheets, at up to so many pixels to the square."""
    box = re.search(r'viewBox="0 0 (\S+) (\S+)"', svg)
    assert box, "every sheet has one"
    across, down = (float(side) / SQUARE for side in box.groups())
    square = pixels_per_square(across, down, square)
    size = {"width": round(across * square), "height": round(down * square)}
    return _compile(_PICTURE, {"svg": svg, **size}, "png")


class BarePicture(NamedTuple):
    """A level with nothing around it, from square (0, 0)."""

    png: bytes
    across: int
    down: int
    """In squares."""
    pixels: int
    """To the square."""


def bare_picture(level: LevelDrawing) -> BarePicture:
    across, down = level.box.right // 2 + 1, level.box.bottom // 2 + 1
    pixels = pixels_per_square(across, down, _TABLETOP_PIXELS)
    if level.plain or pixels < _FEWEST_PIXELS:
        pixels = max(pixels, _FEWEST_PIXELS)
        return BarePicture(level.lattice.png(pixels), across, down, pixels)
    drawing = level.draw(Bounds(0, 0, 2 * across, 2 * down))
    svg = sheet((across * SQUARE, down * SQUARE), "", [drawing], WHITE)
    return BarePicture(png(svg, pixels), across, down, pixels)


def pdf(plan: Plan, keyed: bool, paper: Paper, battle: Iterable[tuple[Plan, Area]] = ()) -> bytes:
    """The map's sheets, the key, then a battle map of each area that is asked for."""
    levels = [LevelDrawing(plan, level, keyed) for level in plan.levels]
    data = {
        "paper": paper.millimetres,
        "margin": MARGIN,
        "title": plan.title,
        "byline": byline(plan),
        "notes": plan.notes.splitlines(),
        "maps": list(map_pages(plan, levels, paper)),
        "legend": [
            (sheet((22, 22), meaning, [pen.at((11, 11), sign)], WHITE), meaning)
            for sign, meaning in legend(levels)
        ],
        "key": [_entry(item) for item in key_of(plan)] if keyed else None,
        "battle": [page for whole, area in battle for page in battle_pages(whole, area, paper)],
    }
    return _compile((files(__package__) / "booklet.typ").read_bytes(), data, "pdf")


def _entry(item: Item) -> dict[str, Any]:
    """An entry is kept in one column, unless it might not fit."""
    lines = [*item.prose, *(who + stats for who, stats in item.monsters)]
    return item._asdict() | {"area": None, "long": sum(len(line) + 60 for line in lines) > 1200}


def _compile(source: bytes, data: dict[str, Any], kind: Literal["png", "pdf"]) -> bytes:
    text = json.dumps(data, ensure_ascii=False)
    # Looking through the computer's fonts is slow, and would make its files unlike another's.
    own_fonts = not _OTHER_SCRIPTS.search(text)
    result = typst.compile(
        source, format=kind, ppi=72, sys_inputs={"data": text}, ignore_system_fonts=own_fonts
    )
    assert isinstance(result, bytes), "a picture is one page"
    return result
