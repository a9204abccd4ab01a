"""`skirmish odds`: exact probabilities, with a bar chart."""

import typer
from rich.table import Table
from rich.text import Text

from skirmish.cli import options
from skirmish.cli.console import console, print_json
from skirmish.cli.procedures import ProcedureGroup, offer
from skirmish.odds.exact import Chances, Odds, odds_of
from skirmish.odds.procedures import exploring, fighting
from skirmish.odds.procedures.posing import Posed
from skirmish.odds.procedures.telling import by_figure, charts_of, harm_rows
from skirmish.odds.scene import Scene
from skirmish.render.terminal.chances import bar_chart

app = typer.Typer()
group = typer.Typer(
    cls=ProcedureGroup,
    help="Work out the exact odds of any procedure or table.",
    subcommand_metavar="PROCEDURE ...",
    epilog="""\b
Examples:
  skirmish odds melee johann skeleton skeleton
  skirmish odds shoot gervaise chariot --range 5
  skirmish odds trap gottfried --level 5 --rules house.toml
  skirmish odds melee --help    each procedure has flags of its own
""",
)
app.add_typer(group, name="odds")


def _weigh(procedure: str, posed: Posed, json: options.Json = False) -> None:
    scene, odds = posed.trial.scene, odds_of(posed.trial)
    if json:
        print_json({"procedure": procedure, "title": posed.title} | _document(scene, odds))
        return
    screen = console()
    screen.print(posed.title, style="bold")
    charts = charts_of(posed.trial, odds)
    widest = max(len(label) for chart in charts for label, _, _ in chart.bars)
    for heading, bars, notes in charts:
        screen.print(f"\n{heading}" if heading else "")
        screen.print(bar_chart(bars, screen, widest))
        if notes:
            screen.print(f"\n{notes}", style="dim")
    if rows := harm_rows(scene, odds):
        table = Table(box=None, pad_edge=False, header_style="")
        for n, heading in enumerate(rows[0]):
            table.add_column(Text(heading), justify="right" if n else "left")
        for name, *cells in rows[1:]:
            table.add_row(Text(f"  {name}"), *cells)
        screen.print("", table)


def _document(scene: Scene, odds: Odds) -> dict[str, object]:
    def floats(chances: Chances) -> dict[str, float]:
        return {result: float(chance) for result, chance in chances.items()}

    return {
        "outcomes": floats(odds.outcomes),
        "final": floats(odds.final),
        "exact": {result: str(chance) for result, chance in odds.outcomes.items()},
        **{name: floats(chances) for name, chances in odds.asides.items()},
        "figures": [
            {"name": piece.profile.name, "harm": floats(harm), "gains": floats(gains)}
            for piece, harm, gains in by_figure(scene, odds)
        ],
    }


for poser in (*fighting.POSERS, *exploring.POSERS):
    offer(group, "odds", poser, _weigh)
