"""What a line between the middles of two squares passes over, wherever it is drawn."""

from typing import TypeAlias

from skirmish.model.dungeon import LEVEL, offsets

Line: TypeAlias = tuple[int, int, int, int, bool]
"""Bits of a `Board`, counted from the south-east corner of the box round the line.

First comes how far that corner's bit is before the start's. Then come the edges that it crosses,
across and down; the corners that it meets dead on; and whether it falls from left to right.
"""
_THROUGH_THE_FLOOR: Line = (0, -1, -1, 0, False)
"""It crosses every edge, and so some wall."""


def line_of_sight(row: int, difference: int) -> Line:
    """From a square to the one `difference` on, for a board with `row` bits in a row."""
    if abs(difference) > LEVEL // 2:
        return _THROUGH_THE_FLOOR
    east, south = offsets(difference)
    back = max(0, east) + max(0, south) * row
    wide, high = abs(east), abs(south)
    side, up = -1 if east > 0 else 1, -row if south > 0 else row
    place, end, lag = back, back + wide * side + high * up, high - wide
    across = down = corners = 0
    while place != end:
        if lag < 0:
            across |= 1 << place + min(0, side)
            place, lag = place + side, lag + 2 * high
        elif lag > 0:
            down |= 1 << place + min(0, up)
            place, lag = place + up, lag - 2 * wide
        else:
            corners |= 1 << place + min(0, side) + min(0, up)
            place, lag = place + side + up, 2 * (high - wide)
    return back, across, down, corners, east * south > 0
