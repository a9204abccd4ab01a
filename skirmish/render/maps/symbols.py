"""The drawn map's signs, each about (0, 0). Those that stand in a wall face up, out of it."""

from skirmish.render.maps.lattice import Gap
from skirmish.render.maps.pen import BLACK, BLUE, FLOOR, RED, SQUARE, circle, path, words


def leaf(squares: int = 1, fill: str = FLOOR) -> str:
    """A door in so many squares of wall."""
    reach = squares * SQUARE / 2 - 3.5
    outline = f"M{-reach:g} -3.3L{reach - 0.1:g} -3.5L{reach + 0.1:g} 3.4L{0.1 - reach:g} 3.3Z"
    return path(outline, width=1.3, fill=fill)


PENCIL = "#8b8894"

_GAP = path("M-7 0H7", FLOOR, 5)
_OPEN_DOOR = leaf()

DOORS = {
    Gap.OPEN_DOOR: _OPEN_DOOR,
    Gap.SHUT_DOOR: leaf(fill=BLACK),
    Gap.BROKEN_DOOR: _GAP
    + path("M-7 -3H-2L-4 -1L-1.5 1L-3.5 3H-7ZM7 -3H3.5L1.5 -1L4 1L2 3H7Z", fill=FLOOR),
    Gap.FALSE_DOOR: _OPEN_DOOR + path("M-6 -3L6 3M-6 3L6 -3"),
    Gap.UP: _OPEN_DOOR,
    Gap.DOWN: _OPEN_DOOR,
}
SECRET_DOOR = circle(6.5, width=1.1, fill=FLOOR) + words((0, 0), "S", 11, bold=True)
RUBBLE = "".join(
    path(rock, fill=FLOOR)
    for rock in (
        "M-10 -2l3 -4l5 1l1 5l-5 3z",
        "M0 -4l5 -2l5 3l-1 5l-6 1z",
        "M-4 2l4 -2l4 3l-2 4l-5 0z",
        "M-9 6l2 -1l1 2l-2 1zM6 7l2 -1l1 2l-2 1z",
    )
)
GRATE = path("M-7 -7H7V7H-7ZM-2.3 -7V7M2.3 -7V7M-7 -2.3H7M-7 2.3H7", width=1.1, fill=FLOOR)
STAIRS = path("M-8 -7V7M-4 -5.5V5.5M0 -4V4M4 -2.5V2.5M8 -1V1", width=1.1)
TRAP = path("M0 -7.5L7.5 6H-7.5Z", RED, 1.3, FLOOR) + path("M0 -2.5V1.2M0 3.6V3.7", RED, 1.5)
FOUNTAIN = (
    circle(8, width=1.3, fill="#dcebf7")
    + circle(4.6, BLUE, 0.7)
    + circle(1.5, width=0.8, fill=BLACK)
)
SPECIAL = path("M0 -8L2 -2L8 0L2 2L0 8L-2 2L-8 0L-2 -2Z", BLUE, 1.1, FLOOR)
GRAVE = path("M0 -7.5V7.5M-4.5 -3H4.5", BLUE, 2.2)
ENEMY = path("M-3.6 -3.8L3.8 3.6M3.6 -3.8L-3.8 3.7", RED, 1.7)
BIG_BAD = circle(7.5, RED, 1.5) + ENEMY
PEF = circle(7, RED, 1.2, FLOOR) + words((0, 0), "?", 11, RED, bold=True)
ARROW = path("M-4.5 -3.5L1.5 0L-4.5 3.5", BLUE, 1.6)
TRAIL = path("M-10 2Q-3 -3 9 0", BLUE, 1.6) + path("M4 -4L10 0.3L3.5 3", BLUE, 1.6)

SCALE_BAR = path(
    f"M0 0H{6 * SQUARE}" + "".join(f"M{n * SQUARE} -3V3" for n in range(7)), width=1.3
) + words((6.5 * SQUARE, 0), '6" on the table', 12, anchor="start")


def hatch(paper: str) -> str:
    """A patch of three strokes that hides the patches under it. Many, at all angles, are rock."""
    strokes = "M-5.5 -3.8L5.8 -3.6M-6.5 0L6.3 0.1M-5.2 3.7L5.6 3.9"
    return path("M-6 -5.5H6V5.5H-6Z", "none", 0, paper) + path(strokes, "#4b4852", 0.75)
