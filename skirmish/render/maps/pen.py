"""SVG strokes that look drawn by hand. The wobble comes from where they are, so it never varies."""

import math
from collections.abc import Sequence
from html import escape
from itertools import pairwise
from typing import TypeAlias
from zlib import crc32

from skirmish.text.safety import harmless

Spot: TypeAlias = tuple[float, float]

SQUARE = 20
"""Units to the side of a square."""
PAPER, FLOOR, RULING = "#f7f3e6", "#fffdf7", "#8fb4c9"
BLACK, BLUE, RED = "#26242b", "#1f4fb4", "#c0272d"


def noise(*where: object) -> float:
    """A number from -1 to 1 that belongs to a place."""
    # A CRC alone is linear, and neighbours would wobble in step.
    return pow(crc32(repr(where).encode()), 3, 65521) / 32760 - 1


def xy(spot: Spot) -> str:
    return f"{round(spot[0], 1):g} {round(spot[1], 1):g}"


def shaken(spot: Spot, by: float) -> Spot:
    x, y = spot
    return x + by * noise(x, y, "x"), y + by * noise(x, y, "y")


def between(a: Spot, b: Spot, share: float = 0.5) -> Spot:
    return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share


def stroke(a: Spot, b: Spot, wobble: float = 0.7) -> str:
    """Path data for a line that is not quite straight. Lines that share an end still meet."""
    return f"M{xy(shaken(a, wobble))}Q{xy(shaken(between(a, b), wobble))} {xy(shaken(b, wobble))}"


def rounded(spots: Sequence[Spot], radius: float) -> str:
    """Path data through spots, with its corners taken in a curve."""
    spots = [spots[0], *(b for a, b in pairwise(spots) if math.dist(a, b) > 1)]
    data = f"M{xy(spots[0])}"
    for before, corner, after in zip(spots, spots[1:], spots[2:], strict=False):
        into, out = (
            between(corner, end, min(0.5, radius / math.dist(corner, end)))
            for end in (before, after)
        )
        data += f"L{xy(into)}Q{xy(corner)} {xy(out)}"
    return f"{data}L{xy(spots[-1])}"


def path(data: str, colour: str = BLACK, width: float = 1, fill: str = "none") -> str:
    return f'<path d="{data}" stroke="{colour}" stroke-width="{width:g}" fill="{fill}"/>'


def circle(radius: float, colour: str = BLACK, width: float = 1, fill: str = "none") -> str:
    return f'<circle r="{radius:g}" stroke="{colour}" stroke-width="{width:g}" fill="{fill}"/>'


def at(spot: Spot, drawing: str, degrees: float = 0) -> str:
    turned = f" rotate({degrees:.0f})" if round(degrees) else ""
    return f'<g transform="translate({xy(spot)}){turned}">{drawing}</g>'


def words(
    spot: Spot,
    text: str,
    size: float = 12,
    colour: str = BLACK,
    anchor: str = "middle",
    bold: bool = False,
    halo: bool = False,
) -> str:
    """Text whose lower-case letters are centred on the spot's height."""
    x, y = spot
    place = f'x="{x:.1f}" y="{y + size * 0.33:.1f}" font-size="{size:g}" text-anchor="{anchor}"'
    place += ' font-weight="bold"' if bold else ""
    safe = escape(harmless(text))
    under = f'<text {place} fill="{FLOOR}" stroke="{FLOOR}" stroke-width="4">{safe}</text>'
    return f'{under if halo else ""}<text {place} fill="{colour}">{safe}</text>'
