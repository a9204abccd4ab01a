"""Chances, as percentages and as bars."""

from fractions import Fraction


def percent(chance: Fraction | float, places: int = 0) -> str:
    """Never rounded to impossible or certain, unless it is so."""
    least = 10**-places
    if 0 < chance * 100 < least:
        return f"<{least:.{places}f}%"
    if 100 - least < chance * 100 < 100:
        return f">{100 - least:.{places}f}%"
    return f"{float(chance):.{places}%}"
