"""A campaign's map of six-mile hexes, as text and as SVG."""

import math
from collections.abc import Iterator
from itertools import pairwise

from rich.text import Text

from skirmish.model.world import Land, Threat, World, hexes_apart
from skirmish.render.maps import pen
from skirmish.render.maps.crawl_svg import sheet
from skirmish.text.english import capital
from skirmish.text.safety import harmless

_GLYPHS = {
    Land.PLAINS: (" . ", "dim"),
    Land.FOREST: ("f f", "green"),
    Land.HILLS: ("n n", "yellow"),
    Land.MARSH: ("~ ~", "cyan"),
    Land.MOUNTAINS: ("/^\\", ""),
}
_INKS = {
    Land.PLAINS: ("#f4efd3", "M-9 4l-1-4M-6 4l1-4M6-3l-1-4M9-3l1-4"),
    Land.FOREST: ("#d5e2bd", "M-14 5l6-14l6 14zM-8 5v4M2 1l6-14l6 14zM8 1v4"),
    Land.HILLS: ("#ecdcb4", "M-16 6q8-14 16 0M-1-1q8-14 16 0"),
    Land.MARSH: ("#d0e0dc", "M-14 6h12M-8 6v-8M-12 1l4 5l4-5M2-3h12M8-3v-8M4-8l4 5l4-5"),
    Land.MOUNTAINS: ("#d9d3cd", "M-17 9l11-22l11 22M1 1l6-10l10 18M-9-6l3 3l3-3"),
}
_TOWN = "M-13 8v-11l6-6l6 6v-11h4v3h3v-3h4v22z"
_CAVE = "M-10 8v-6a10 11 0 0 1 20 0v6z"
_RADIUS, _MARGIN, _HEADING = 34, 24, 44
_HEIGHT = _RADIUS * math.sqrt(3)
_ROAD, _BLIGHT = "#8a5a2b", "#6b2a86"
_CROSS, _RUIN = "M-6-6l12 12M6-6l-12 12", "M-15-13l30 26M15-13l-30 26"


def hex_text(world: World) -> Text:
    """Settlements are lettered and dungeons numbered, with a key below."""
    cells = {hex_: _GLYPHS[land] for hex_, land in world.hexes.items()}
    cells |= {hex_: ("===", "dim") for road in world.roads for hex_ in road}
    cells |= {hex_: ("=x=", "red") for road in world.closed_roads for hex_ in road}
    places = [
        *(
            (f"[{chr(65 + n)}]", t.hex, t.name + " (fallen)" * bool(t.fallen_to), "bold blue")
            for n, t in enumerate(world.settlements)
        ),
        *((f"({n})", d.hex, d.name, "bold red") for n, d in enumerate(world.delves, 1) if d.known),
    ]
    cells |= {hex_: (mark, style) for mark, hex_, _, style in places}
    text = Text.assemble((harmless(world.region), "bold"), "\n")
    for line in range(2 * len(world.land)):
        row, lower = divmod(line, 2)
        text.append("     " * lower)
        for hex_ in (h for h in cells if h % 100 == row and h // 100 % 2 == lower):
            text.append("@" if hex_ == world.at else " ", "bold").append(*cells[hex_])
            text.append(" " * (9 - len(cells[hex_][0])))
        text.rstrip()
        text.append("\n")
    text.append(
        "@ the band  = road  x closed  . plains  f forest  n hills  ~ marsh  /^\\ peaks", "dim"
    )
    for n, (mark, _, name, style) in enumerate(places):
        text.append("" if n % 3 else "\n").append(mark, style).append(f" {harmless(name):22}")
    return text


def centre(hex_: int) -> pen.Spot:
    """Where a hex is in the SVG."""
    column, row = divmod(hex_, 100)
    down = row + 0.5 + column % 2 / 2
    return _MARGIN + _RADIUS * (1 + 1.5 * column), _MARGIN + _HEADING + _HEIGHT * down


def hex_svg(world: World) -> str:
    right, bottom = (max(centre(h)[axis] for h in world.hexes) for axis in (0, 1))
    width, height = round(right + _RADIUS + _MARGIN), round(bottom + _HEIGHT / 2 + _MARGIN)
    heading = (
        pen.words((_MARGIN, 36), world.region, 26, anchor="start", bold=True),
        pen.words((width - _MARGIN, 40), "One hex is six miles", 14, anchor="end"),
    )
    return sheet(
        (width, height), world.region, (*heading, *_land(world), *_threats(world), *_places(world))
    )


def _land(world: World) -> Iterator[str]:
    angles = (n * math.pi / 3 for n in range(6))
    outline = "M" + "L".join(pen.xy((_RADIUS * math.cos(a), _RADIUS * math.sin(a))) for a in angles)
    built_on = {town.hex for town in world.settlements} | {d.hex for d in world.delves if d.known}
    reached = [hex_ for threat in world.threats for hex_ in _reach(world, threat)]
    for hex_, land in world.hexes.items():
        wash, sign = _INKS[land]
        drawing = pen.path(f"{outline}z", "#b3ab96", 0.8, wash)
        drawing += "" if hex_ in built_on else pen.path(sign, "#77725f")
        if overrun := reached.count(hex_):
            stain = pen.path(f"{outline}z", "none", 0, _BLIGHT)
            drawing += f'<g opacity="{min(0.6, 0.12 + 0.14 * overrun):.2f}">{stain}</g>'
        yield pen.at(centre(hex_), drawing)
    for road in world.roads:
        bends = pen.rounded([pen.shaken(centre(hex_), 5) for hex_ in road], _RADIUS / 2)
        yield f'<g stroke-dasharray="7 5">{pen.path(bends, _ROAD, 2.4)}</g>'
        for a, b in pairwise(road) if road in world.closed_roads else ():
            yield pen.at(pen.between(centre(a), centre(b)), pen.path(_CROSS, pen.RED, 3))


def _reach(world: World, threat: Threat) -> list[int]:
    """The hexes that it has spread to: around its town, from the side of its source."""
    town, source = world.settlements[threat.town].hex, world.delves[threat.source].hex
    near = sorted(world.hexes, key=lambda h: 3 * hexes_apart(h, town) + hexes_apart(h, source))
    return [hex_ for hex_ in near if hex_ != town][: threat.level * (threat.level + 3) // 2]


def _threats(world: World) -> Iterator[str]:
    for threat in (threat for threat in world.threats if threat.level):
        x, y = centre(world.settlements[threat.town].hex)
        label = f"{capital(threat.name)} {'●' * threat.level}"
        yield pen.words((x, y - 43), label, 16, _BLIGHT, bold=True, halo=True)


def _places(world: World) -> Iterator[str]:
    for delve in world.delves:
        if delve.known:
            x, y = centre(delve.hex)
            fill = pen.FLOOR if delve.visits else pen.RED
            yield pen.at((x, y), pen.path(_CAVE, pen.RED, 2, fill))
            yield pen.words((x, y + 19), capital(delve.name), 13, pen.RED, halo=True)
    for town in world.settlements:
        x, y = centre(town.hex)
        yield pen.at((x, y), pen.path(_TOWN, fill=pen.BLACK if town is world.town else pen.FLOOR))
        if town.fallen_to:
            yield pen.at((x, y - 2), pen.path(_RUIN, pen.RED, 4))
        yield pen.words((x, y + 19), town.name, 15, bold=True, halo=True)
    x, y = centre(world.at)
    yield pen.at((x + 17, y - 6), pen.path("M0 12v-30l16 6l-16 6", pen.BLUE, 2, pen.BLUE))
