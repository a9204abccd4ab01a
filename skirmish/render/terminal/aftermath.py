"""An adventure's aftermath, as a before-and-after table for the terminal."""

from collections import Counter

from rich.console import Group
from rich.text import Text

from skirmish.model.warband import Aftermath, Homecoming
from skirmish.render.terminal.statlines import grid, starred
from skirmish.text.calendar import month_name
from skirmish.text.english import times

STATS = {"rep": "Rep", "hardiness": "Hard", "ss": "SS", "cv": "CV"}


def aftermath_table(aftermath: Aftermath) -> Group:
    """Changes are marked with an arrow, which needs no colour."""
    rows = [_row(figure, aftermath.place) for figure in aftermath.figures]
    table = grid(f"Name|^{'|^'.join(STATS.values())}|^Dice|^Kills|", rows)
    what = f"adventure {aftermath.number}" if aftermath.number else "a fight"
    title = Text.assemble((aftermath.warband, "bold"), f" after {what}, in {aftermath.place}\n")
    totals = Text.assemble(
        "\nGold ",
        _marked(aftermath.gold_before, aftermath.gold_after),
        ".  CV ",
        _marked(aftermath.cv_before, aftermath.cv_after),
        f".  It is now {month_name(aftermath.month + aftermath.months)}.",
    )
    key = {1: "The dice are for Rep.", 3: "The dice are for Rep, Hardiness and Social Standing."}
    most = max(len(figure.rolls) for figure in aftermath.figures)
    if aftermath.deeds:
        totals.append("\nA deed earns a choice of what to learn: see skirmish warband choose.")
    news = [Text(line) for line in ("", *aftermath.news)] if aftermath.news else []
    return Group(title, table, *news, totals, *([Text(key[most], "dim")] if most in key else []))


def _row(figure: Homecoming, place: str) -> list[object]:
    before, after, dead = figure.before, figure.after, figure.death
    return [
        Text(starred(after), "red" if dead else "bold"),
        *("-" if dead else _marked(getattr(before, stat), getattr(after, stat)) for stat in STATS),
        Text(" ".join(str(roll.die) for roll in figure.rolls), "dim"),
        figure.kills,
        Text("; ".join(remarks(figure, place)), "red" if dead else ""),
    ]


def remarks(figure: Homecoming, place: str) -> list[str]:
    """What befell a figure, besides its numbers."""
    if figure.death:
        return [figure.death.removesuffix(f" in {place}")]
    had, has = (Counter(p.weapons + p.traits) for p in (figure.before, figure.after))
    fall = f"went down {times(figure.wounds)}" if figure.wounds else ""
    if figure.cheated_death:
        unadvanced = next((r.before for r in figure.rolls if r.stat == "rep"), figure.after.rep)
        fall = f"cheated death{rep_paid(figure.before.rep - unadvanced)}"
    gained = ", ".join(name for name in (has - had).elements() if name not in figure.marks)
    spent = ", ".join(name for name in (had - has).elements() if name not in figure.marks)
    return list(filter(None, [fall, gained and f"gained {gained}", spent and f"used {spent}"]))


def rep_paid(lost: int) -> str:
    """What follows "cheated death"."""
    return f", and lost {lost} Rep for good" if lost > 0 else ""


def _marked(before: int, after: int) -> Text:
    if before == after:
        return Text(f"{after:,}")
    return Text(f"{before:,} -> {after:,}", "bold green" if after > before else "bold red")
