"""The adviser's ranking, for a terminal."""

from collections.abc import Sequence

from rich import box
from rich.console import Group
from rich.table import Table
from rich.text import Text

from skirmish.bots.adviser import Prospect
from skirmish.engine.view import View
from skirmish.model.decisions import Decision, Option
from skirmish.model.state import ENEMY
from skirmish.modes.variant import variant_of
from skirmish.render.prompts import label
from skirmish.text.english import number
from skirmish.text.safety import harmless

_FOR_THE_DUNGEON = "A score of 100 is the heroes beaten with none left alive"
_MOST_NAMED = 3


def verdict(view: View, decision: Decision, prospects: Sequence[Prospect]) -> str:
    """Which option is best, and whether the playouts can really tell."""
    best, *rest = prospects
    name = label(view, decision, best.option)
    close = [label(view, decision, p.option) for p in rest if best.lead_over(p) < 2]
    if not close:
        return f"Best: {name}."
    if len(close) > _MOST_NAMED:
        close = [f"{number(len(close))} other options"]
    return f"Best so far: {name}. Too close to call against: {'; '.join(close)}."


def is_tallied(view: View) -> bool:
    """Playouts that stop short of the end count no wins, and the tallies are the party's."""
    return view.side != ENEMY and bool(view.fight or not variant_of(view.mode).counsel.turns)


def advice_table(
    view: View, decision: Decision, prospects: Sequence[Prospect], menu: Sequence[Option]
) -> Group:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    table.add_column("", style="cyan", justify="right")
    table.add_column("Option")
    counsel, keeping = variant_of(view.mode).counsel, view.side == ENEMY
    tallied = is_tallied(view)
    tallies = ("Wins fight" if view.fight else "Wins crawl", "Heroes lost") * tallied
    for heading in ("Score", *tallies, "Tries"):
        table.add_column(heading, justify="right", no_wrap=True)
    for prospect in prospects:
        tries = len(prospect.scores)
        table.add_row(
            str(menu.index(prospect.option) + 1),
            Text(harmless(label(view, decision, prospect.option))),
            f"{100 * prospect.score:.0f} +/- {100 * prospect.margin:.0f}",
            *(f"{prospect.wins / tries:.0%}", f"{max(0, prospect.lost) / tries:.1f}") * tallied,
            str(tries),
        )
    key = f"{_FOR_THE_DUNGEON if keeping else counsel.key}; the margin is at 95%."
    return Group(
        table, Text(harmless(verdict(view, decision, prospects)), "bold"), Text(key, "dim")
    )
