"""A simulation as one HTML page with its plots, which needs no other file."""

from collections import Counter
from itertools import count
from typing import NamedTuple

from skirmish.render import findings
from skirmish.render.findings import Spread, Study
from skirmish.render.html.pages import PAGES

MOST_COLUMNS = 30


class Column(NamedTuple):
    first: int
    last: int
    share: float


class Histogram(NamedTuple):
    columns: list[Column]
    """The last takes in all that lies beyond it."""
    tallest: float
    median: float
    """How far across it lies, from 0 to 1."""


def simulation_html(study: Study, plots_alone: bool = False) -> str:
    template = PAGES.get_template("simulation_plots.html" if plots_alone else "simulation.html")
    page = template.render(study=study, words=findings, histogram=histogram, alone=plots_alone)
    return page.lstrip()


def histogram(spread: Spread, others: list[Spread]) -> Histogram:
    """On a scale that suits the `others` too, so that plots can be compared by eye."""
    # A rare game ten times the usual length would squeeze all the rest into one column.
    reach = max(min(max(each.counts), 2 * each.high + 1) for each in others)
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(step for step in steps if reach // step < MOST_COLUMNS)
    size = reach // step + 1
    games: Counter[int] = Counter()
    for value, number in spread.counts.items():
        games[min(value // step, size - 1)] += number
    columns = [Column(n * step, (n + 1) * step - 1, games[n] / games.total()) for n in range(size)]
    tallest = max(column.share for column in columns)
    return Histogram(columns, tallest, (spread.median + 0.5) / (size * step))
