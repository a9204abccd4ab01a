"""Terrain in pen, for the map of a crawl and of a whole dungeon alike."""

from collections.abc import Mapping

from skirmish.model.dungeon import Heading, Square, Terrain
from skirmish.render.maps import pen
from skirmish.render.maps.lattice import STEPS
from skirmish.render.maps.pen import BLACK, FLOOR, SQUARE, circle, path

_HALF = SQUARE // 2
_STAR = "M0 -5.5L1.5 -1.8L5.3 -1.7L2.3 0.8L3.3 4.5L0 2.3L-3.3 4.5L-2.3 0.8L-5.3 -1.7L-1.5 -1.8Z"
_CROWN = (
    "M0 -7a4 4 0 0 1 6 4a4 4 0 0 1 0 7a4 4 0 0 1 -6 3"
    "a4 4 0 0 1 -6 -3a4 4 0 0 1 0 -7a4 4 0 0 1 6 -4z"
)

_THINGS = {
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
    Terrain.TREE: path(_CROWN, "#3f5a2a", 1.1, "#d5e2bd") + circle(1.2, fill=BLACK),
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
        return pen.at((0, 0), _THINGS[kind], 180 * pen.noise(square) * scattered)
    shores = (STEPS[heading] for heading in Heading if terrain.get(square + heading) is not kind)
    outline = "".join(
        f"M{(u - v) * _HALF} {(v - u) * _HALF}L{(u + v) * _HALF} {(v + u) * _HALF}"
        for u, v in shores
    )
    wash = path(f"M-{_HALF} -{_HALF}h{SQUARE}v{SQUARE}h-{SQUARE}z", "none", 0, _WASHES[kind])
    return f'<g opacity="0.85">{wash}</g>{_THINGS[kind]}{path(outline, width=0.9) * bool(outline)}'
