"""A simulation's findings in the terminal."""

from string import ascii_uppercase

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from skirmish.model.results import Outcome
from skirmish.render import findings as words
from skirmish.render.findings import Finding, Study
from skirmish.render.terminal.chances import bar_chart, percent

_COLOURS = {
    Outcome.SUCCESS: "green",
    Outcome.WITHDREW: "yellow",
    Outcome.WIPED_OUT: "red",
    Outcome.TIMEOUT: "magenta",
}


def show_study(screen: Console, study: Study, seconds: float) -> None:
    screen.print(f"{study.title} {study.subtitle}", style="bold")
    screen.print(f"{study.size}, in {seconds:.1f} seconds. Seed {study.seed}.\n", style="dim")
    if len(study.findings) == 1:
        (only,) = study.findings
        (_show_rivals if only.rivals else _show_one)(screen, study, only)
    else:
        _show_side_by_side(screen, study)
    if study.replays:
        screen.print()
    for why, commands in study.replays:
        screen.print(why)
        for command in commands:
            screen.print(f"  {command}", style="cyan", soft_wrap=True)


def _table(first: str, *numbers: str) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    table.add_column(first, overflow="fold")
    for heading in numbers:
        table.add_column(heading, justify="right", no_wrap=True)
    return table


def _show_rivals(screen: Console, study: Study, finding: Finding) -> None:
    screen.print("Races won", style="bold")
    screen.print(bar_chart([(f.name, f.wins or 0, "green") for f in finding.figures], screen), "")
    if unfinished := finding.outcomes[Outcome.TIMEOUT]:
        screen.print(f"{unfinished:,} ran out of time.")
    screen.print(words.typical_game(study, finding))


def _show_one(screen: Console, study: Study, finding: Finding) -> None:
    rate = f"{words.outcome_words(study, Outcome.SUCCESS)}: {percent(finding.success_rate, 1)}"
    screen.print(Text.assemble((rate, "bold"), f" (95% interval {words.likely_range(finding)})"))
    rows = [
        (words.outcome_words(study, each), finding.outcomes[each] / finding.runs, _COLOURS[each])
        for each in words.outcomes_seen(study)
    ]
    screen.print(bar_chart(rows, screen), "")
    cheats = any(figure.cheated_death for figure in finding.figures)
    table = _table("Figure", "Survives", *["Cheats\ndeath"] * cheats, "Kills")
    table.add_column("Killed by", overflow="fold")
    for figure in finding.figures:
        cheated = percent(figure.cheated_death) if figure.cheated_death else ""
        numbers = percent(figure.survival, 1), *[cheated] * cheats, f"{figure.kills:.1f}"
        table.add_row(Text(figure.name, "bold"), *numbers, Text(words.shares(figure.killed_by, 2)))
    screen.print(table, "")
    if finding.killers:
        screen.print(f"All deaths: {words.shares(finding.killers, 6)}.")
    screen.print(words.typical_game(study, finding))


def _show_side_by_side(screen: Console, study: Study) -> None:
    lettered = dict(zip(ascii_uppercase, study.findings, strict=False))
    success = words.outcome_words(study, Outcome.SUCCESS)
    screen.print(success, style="bold")
    rows = [(f"{key}  {each.label}", each.success_rate, "green") for key, each in lettered.items()]
    screen.print(bar_chart(rows, screen), "")
    for rival in study.findings[1:]:
        screen.print(words.verdict(study.findings[0], rival), end="\n\n")
    table = _table("", *lettered)
    for heading, cells in words.side_by_side(study):
        table.add_row(Text(heading), *cells)
    screen.print(table)
