"""What a dungeon's map shows beyond a crawl's: terrain, and the signs that go with the key."""

from collections.abc import Iterator, Mapping

from skirmish.model.dungeon import Heading, Square, Terrain
from skirmish.model.plan import Entry, Feature
from skirmish.render import pen, symbols
from skirmish.render.inking import HALF, spot
from skirmish.render.pen import BLACK, BLUE, FLOOR, RED, SQUARE, circle, path
from skirmish.render.plan import STEPS

_STAR = "M0 -5.5L1.5 -1.8L5.3 -1.7L2.3 0.8L3.3 4.5L0 2.3L-3.3 4.5L-2.3 0.8L-5.3 -1.7L-1.5 -1.8Z"

ARROW_IN = path("M0 -7V6M-4.5 1L0 7L4.5 1", BLUE, 2)
GRATE = path("M-7 -7H7V7H-7ZM-2.3 -7V7M2.3 -7V7M-7 -2.3H7M-7 2.3H7", width=1.1, fill=FLOOR)
GRATE_ABOVE = f'<g stroke-dasharray="2 3">{path("M-7 -7H7V7H-7Z", width=1.1)}</g>'
PLAIN_SIDE = path("M-3.5 -6L0 -11.5L3.5 -6Z", width=0.6, fill=BLACK)
"""Points from a secret door into the area from which it is in plain sight."""
ONE_SIDED = pen.at((-2, 0), pen.at((0, 0), PLAIN_SIDE, 90) + symbols.SECRET_DOOR)
BOUNDARY = path("M-7.5 0h0M-2.5 0h0M2.5 0h0M7.5 0h0", "#4b4852", 1.5)
MONSTERS = symbols.BIG_BAD
TREASURE = path("M-7 5.5V-2Q-7 -5.5 0 -5.5T7 -2V5.5ZM-7 -0.5H7M0 -1.5V2", BLACK, 1.2, "#f3dc8e")
SPECIAL = path("M0 -8L2 -2L8 0L2 2L0 8L-2 2L-8 0L-2 -2Z", BLUE, 1.1, FLOOR)
WANDERING = circle(7, RED, 1.1, FLOOR) + pen.words((0, 0), "W", 9, RED, bold=True)

THINGS = {
    Terrain.PILLAR: circle(6.5, width=1.5, fill="#6f6c76"),
    Terrain.STATUE: circle(7.5, width=1.3, fill=FLOOR) + path(_STAR, width=0.4, fill=BLACK),
    Terrain.RUBBLE: path(
        "M-7 -3l2.5 -3l3.5 1.5l-0.5 3.5l-4 0.5zM2 1l3.5 -1.5l2.5 3l-2 3.5l-4 -1z"
        "M-5 5l2 -1l1 2l-2 1zM3 -6l2 -0.5l0.5 2l-2 0.5z",
        width=0.8,
    ),
    Terrain.MOULD: path(
        "M-6 -4h0M-1 -7h0M5 -5h0M-2 -1h0M3 1h0M7 2h0M-6 3h0M-1 6h0M4 7h0", "#55702f", 2.4
    ),
    Terrain.WATER: path("M-6 1q2 -3 4 0t4 0t4 0", "#4f86ad", 0.8),
    Terrain.CHASM: path("M-7 7L7 -7M-7 -1L-1 -7M1 7L7 1", "#4b4852", 0.6),
    Terrain.FURNITURE: "",
}
_WASHES = {Terrain.WATER: "#d5e7f5", Terrain.CHASM: "#b9b7be", Terrain.FURNITURE: "#eadfc8"}
"""Terrain that runs together into a patch with one outline."""


def terrain_of(terrain: Mapping[Square, Terrain], square: Square) -> str:
    """One square's terrain, about (0, 0)."""
    kind = terrain[square]
    if kind not in _WASHES:
        scattered = kind in (Terrain.RUBBLE, Terrain.MOULD)
        return pen.at((0, 0), THINGS[kind], 180 * pen.noise(square) * scattered)
    shores = (STEPS[heading] for heading in Heading if terrain.get(square + heading) is not kind)
    outline = "".join(
        f"M{pen.xy(spot((u - v, v - u)))}L{pen.xy(spot((u + v, v + u)))}" for u, v in shores
    )
    wash = path(f"M-{HALF} -{HALF}h{SQUARE}v{SQUARE}h-{SQUARE}z", "none", 0, _WASHES[kind])
    return f'<g opacity="0.85">{wash}</g>{THINGS[kind]}{path(outline, width=0.9) * bool(outline)}'


def signs_of(entry: Entry) -> Iterator[str]:
    if entry.cleared:
        return
    if entry.monsters:
        yield MONSTERS
    if entry.trap_level:
        yield symbols.TRAP
    if entry.feature:
        yield symbols.FOUNTAIN if entry.feature is Feature.FOUNTAIN else SPECIAL
    if entry.treasure or entry.cache:
        yield TREASURE
    if entry.wandering:
        yield WANDERING
