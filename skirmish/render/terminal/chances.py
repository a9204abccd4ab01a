"""Chances, as percentages and as bars."""

from collections.abc import Sequence
from fractions import Fraction

from rich.cells import cell_len
from rich.console import Console
from rich.table import Table
from rich.text import Text

_LONGEST_BAR = 50


def percent(chance: Fraction | float, places: int = 0) -> str:
    """Never rounded to impossible or certain, unless it is so."""
    least = 10**-places
    if 0 < chance * 100 < least:
        return f"<{least:.{places}f}%"
    if 100 - least < chance * 100 < 100:
        return f">{100 - least:.{places}f}%"
    return f"{float(chance):.{places}%}"


def bar(share: Fraction | float, width: int, plain: bool) -> str:
    """So much of `width` columns. `plain` is for a console that has only ASCII."""
    if plain:
        return "#" * round(share * width)
    whole, eighths = divmod(round(share * width * 8), 8)
    return "█" * whole + " ▏▎▍▌▋▊▉"[eighths].strip()


def bar_chart(
    rows: Sequence[tuple[str, Fraction | float, str]], screen: Console, label_width: int = 0
) -> Table:
    """A bar for each label, chance and colour. The whole width is a certainty."""
    labels = min(max(label_width, *(cell_len(label) for label, _, _ in rows)), screen.width // 2)
    width = max(1, min(_LONGEST_BAR, screen.width - labels - 13))
    top = max(chance for _, chance, _ in rows)
    # With many small chances, such as a hundred dice have, the shape matters more than the scale.
    scale = 1 if top >= 0.25 or not top else 1 / top
    chart = Table.grid(padding=(0, 2))
    chart.add_column(width=labels + 2, overflow="fold")
    chart.add_column(justify="right", width=6)
    chart.add_column(no_wrap=True)
    for label, chance, colour in rows:
        drawn = Text(bar(chance * scale, width, screen.options.ascii_only), colour)
        cells = Text(f"  {label}"), Text(percent(chance, 1)), drawn
        chart.add_row(*cells, style="" if chance else "dim")
    return chart
