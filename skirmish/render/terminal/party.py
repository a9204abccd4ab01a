"""The party as a crawl leaves it."""

from rich import box
from rich.table import Table
from rich.text import Text

from skirmish.model.facts import Fate, Summary
from skirmish.model.results import Status
from skirmish.text.english import a, common, times
from skirmish.text.safety import harmless

_STYLES = {Status.READY: "green", Status.OUT: "yellow", Status.FLED: "yellow", Status.DEAD: "red"}


def party_table(summary: Summary) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, header_style="bold")
    table.add_column("Figure", overflow="fold")
    table.add_column("Rep", justify="right")
    table.add_column("Kills", justify="right")
    table.add_column("Fate", overflow="fold")
    for fate in summary.figures:
        name = Text(harmless(fate.profile.name))
        name.append(" (Star)" if fate.profile.star else "", "dim")
        words = Text(harmless(fate_of(fate)), "yellow" if _hurt(fate) else _STYLES[fate.status])
        words.append(", and the winner" * (fate.profile.name == summary.winner), "bold")
        table.add_row(name, rep_of(fate), str(fate.kills), words)
    return table


def rep_of(fate: Fate) -> str:
    """Such as "4", or "3 of 4" for a living figure that has lost a point."""
    full = fate.profile.rep
    return f"{full - fate.rep_lost} of {full}" if _hurt(fate) else str(full)


def fate_of(fate: Fate) -> str:
    """What became of a hero, in a few words."""
    cause = fate.felled_by or ""
    by = f" by {cause if cause == 'a trap' else a(common(cause))}" if cause else ""
    if fate.cheated_death:
        return f"cheated death{f', felled{by}' if by else ''}"
    if fate.status is not Status.READY:
        return {Status.DEAD: f"killed{by}", Status.OUT: f"put out{by}"}.get(fate.status, "fled")
    state = "wounded" if _hurt(fate) else "fit"
    return f"{state}, after going down {times(fate.times_felled)}" if fate.times_felled else state


def _hurt(fate: Fate) -> bool:
    return fate.status is Status.READY and fate.rep_lost > 0
