"""Generators side by side, and stocking tables side by side."""

from collections.abc import Mapping
from fractions import Fraction

from rich import box
from rich.table import Table
from rich.text import Text

from skirmish.dungeon.generators.measuring import Measures
from skirmish.dungeon.stocking.rooms import Shares
from skirmish.model.plan import Contents


def survey_rows(surveys: Mapping[str, Measures]) -> list[list[str]]:
    """The headings come first."""
    return [["Generator", "Rooms", "Room size", "Corridor", "Loops", "Dead ends", "Levels"]] + [
        [
            name,
            f"{s.rooms:.1f}",
            f"{s.room_size:.0f}",
            f"{s.corridor_share:.0%}",
            *(f"{figure:.1f}" for figure in (s.loops, s.dead_ends, s.levels)),
        ]
        for name, s in surveys.items()
    ]


def share_rows(tables: Mapping[str, Shares]) -> list[list[str]]:
    return [["Stocking", *(kind.capitalize() for kind in Contents), "Treasure"]] + [
        [name, *(_percent(share.contents[kind]) for kind in Contents), _percent(share.treasure)]
        for name, share in tables.items()
    ]


def _percent(share: Fraction) -> str:
    """With the fraction, where one decimal place is not exact."""
    percent = f"{float(share) * 100:.1f}".removesuffix(".0") + "%"
    return percent if (share * 1000).denominator == 1 else f"{percent} {share}"


def rows_table(rows: list[list[str]]) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    table.add_column(rows[0][0], style="bold", overflow="fold")
    for heading in rows[0][1:]:
        table.add_column(heading, justify="right")
    for row in rows[1:]:
        table.add_row(*map(Text, row))
    return table
