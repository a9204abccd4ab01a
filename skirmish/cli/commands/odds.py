"""`skirmish odds`: exact probabilities, with a bar chart."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import accumulate, repeat

import typer
from rich.console import Console
from rich.table import Table
from rich.text import Text

from skirmish.cli import options
from skirmish.cli.console import console, print_json
from skirmish.cli.procedures import ProcedureGroup, offer
from skirmish.odds.exact import Chances, Odds, odds_of
from skirmish.odds.fight_trials import Harm
from skirmish.odds.procedures import exploring, fighting
from skirmish.odds.procedures.posing import Posed, in_words
from skirmish.odds.scene import Scene, StagedFigure
from skirmish.render.terminal.chances import bar_chart, percent
from skirmish.text.english import capital

MOST_ROWS = 25
MOST_RUNNING_TOTALS = 11
NEGLIGIBLE = Fraction(1, 2000)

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
    charts = {"": odds.outcomes}
    if odds.asides:
        charts = {"Rep": odds.outcomes} | {in_words(k, scene): v for k, v in odds.asides.items()}
    elif len(scene.theirs) > 1 and posed.trial.final:
        charts = {f"Against {scene.theirs[0].profile.name}, as the tables give it": odds.outcomes}
    elif _possible(odds.final) != _possible(odds.outcomes):
        charts = {"As the tables give it": odds.outcomes, "When all is rolled": odds.final}
    widest = max(len(in_words(result, scene)) for chart in charts.values() for result in chart)
    for heading, chances in charts.items():
        screen.print(f"\n{capital(heading)}" if heading else "")
        _chart(screen, scene, chances, widest)
    if odds.gains or (odds.harm and len(scene.theirs) > 1):
        screen.print("", _harm_table(scene, odds))


def _possible(chances: Chances) -> Chances:
    return {result: chance for result, chance in chances.items() if chance}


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
            for piece, harm, gains in _by_figure(scene, odds)
        ],
    }


def _by_figure(scene: Scene, odds: Odds) -> Iterator[tuple[StagedFigure, Chances, Chances]]:
    return zip(scene.pieces, odds.harm, odds.gains or repeat({}), strict=False)


def _chart(screen: Console, scene: Scene, chances: Chances, widest: int) -> None:
    shown = chances
    if len(chances) > MOST_ROWS:
        least = min(NEGLIGIBLE, max(chances.values()) / 20)
        shown = {result: chance for result, chance in chances.items() if chance >= least}
    if any(result.startswith("wins_") for result in shown):
        shown = dict(sorted(shown.items(), key=lambda row: _best_first(row[0])))
    rows = [(in_words(result, scene), chance, _colour(result)) for result, chance in shown.items()]
    screen.print(bar_chart(rows, screen, widest))
    notes = []
    if all(result.lstrip("-").isdigit() for result in chances):
        average = sum(int(result) * chance for result, chance in chances.items())
        notes.append(f"On average {float(average):.2f}.")
        if 2 < len(chances) <= MOST_RUNNING_TOTALS:
            running = list(
                zip(reversed(chances), accumulate(reversed(chances.values())), strict=True)
            )
            floors = [f"{result}: {percent(chance, 1)}" for result, chance in running[-2::-1]]
            notes.append(f"At least {', '.join(floors)}.")
    if rest := 1 - sum(shown.values()):
        notes.append(f"All other results together: {percent(rest, 1)}.")
    if notes:
        screen.print("\n" + " ".join(notes), style="dim")


def _best_first(result: str) -> int:
    """A melee's results run from our best, through a draw, to our worst."""
    side, _, blow = result.partition("_")
    weight = ("", "unharmed", "pushed", "crew_lost", "out", "killed").index(blow)
    return -weight if side == "wins" else weight


def _colour(result: str) -> str:
    if result.startswith(("loses", "struck", "drained", "fail", "dead", "falls")):
        return "red"
    return (
        "green" if result.startswith(("wins", "disarmed", "works", "success", "rises")) else "cyan"
    )


def _harm_table(scene: Scene, odds: Odds) -> Table:
    harms = [harm for harm in Harm if any(chances[harm] for chances in odds.harm)]
    table = Table(box=None, pad_edge=False, header_style="")
    table.add_column("When all is rolled")
    for harm in harms:
        table.add_column(in_words(harm, scene), justify="right")
    names = sorted({name for gains in odds.gains for name in gains})
    for name in names:
        table.add_column(Text(name), justify="right")
    for piece, chances, gains in _by_figure(scene, odds):
        row = [*(chances[harm] for harm in harms), *(gains.get(n, Fraction(0)) for n in names)]
        table.add_row(Text(f"  {piece.profile.name}"), *(percent(chance, 1) for chance in row))
    return table


for poser in (*fighting.POSERS, *exploring.POSERS):
    offer(group, "odds", poser, _weigh)
