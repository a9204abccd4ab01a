"""What a dungeon's map shows beyond a crawl's: the signs that go with the key."""

from collections.abc import Iterator

from skirmish.model.plan import Feature, KeyEntry
from skirmish.render.maps import pen, symbols
from skirmish.render.maps.pen import BLACK, BLUE, FLOOR, RED, circle, path

ARROW_IN = path("M0 -7V6M-4.5 1L0 7L4.5 1", BLUE, 2)
GRATE_ABOVE = f'<g stroke-dasharray="2 3">{path("M-7 -7H7V7H-7Z", width=1.1)}</g>'
PLAIN_SIDE = path("M-3.5 -6L0 -11.5L3.5 -6Z", width=0.6, fill=BLACK)
"""Points from a secret door into the area from which it is in plain sight."""
ONE_SIDED = pen.at((-2, 0), pen.at((0, 0), PLAIN_SIDE, 90) + symbols.SECRET_DOOR)
BOUNDARY = path("M-7.5 0h0M-2.5 0h0M2.5 0h0M7.5 0h0", "#4b4852", 1.5)
MONSTERS = symbols.BIG_BAD
TREASURE = path("M-7 5.5V-2Q-7 -5.5 0 -5.5T7 -2V5.5ZM-7 -0.5H7M0 -1.5V2", BLACK, 1.2, "#f3dc8e")
WANDERING = circle(7, RED, 1.1, FLOOR) + pen.words((0, 0), "W", 9, RED, bold=True)


def signs_of(entry: KeyEntry) -> Iterator[str]:
    if entry.cleared:
        return
    if entry.monsters:
        yield MONSTERS
    if entry.trap_level:
        yield symbols.TRAP
    if entry.feature:
        yield symbols.FOUNTAIN if entry.feature is Feature.FOUNTAIN else symbols.SPECIAL
    if entry.treasure or entry.cache:
        yield TREASURE
    if entry.wandering:
        yield WANDERING
