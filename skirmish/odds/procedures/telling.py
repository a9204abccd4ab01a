"""A procedure's odds and its result, as the terminal and the browser both put them."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import accumulate, repeat
from typing import NamedTuple

from skirmish.odds.exact import Chances, Odds
from skirmish.odds.fight_trials import Harm, Trial
from skirmish.odds.procedures.posing import Posed, in_words
from skirmish.odds.referee import Ruling
from skirmish.odds.scene import Scene, StagedFigure
from skirmish.render.terminal.chances import percent
from skirmish.text.english import capital

MOST_ROWS = 25
MOST_RUNNING_TOTALS = 11
NEGLIGIBLE = Fraction(1, 2000)
_COUNTS = {"test": "passes {}", "pool": "successes {}", "pefs": "{} here"}
"""What a result counts, where it is a bare number."""


class Chart(NamedTuple):
    heading: str
    bars: list[tuple[str, Fraction, str]]
    """Each result's words, chance and colour."""
    notes: str


def charts_of(trial: Trial, odds: Odds) -> list[Chart]:
    scene, charts = trial.scene, {"": odds.outcomes}
    if odds.asides:
        charts = {"Rep": odds.outcomes} | {in_words(k, scene): v for k, v in odds.asides.items()}
    elif len(scene.theirs) > 1 and trial.final:
        charts = {f"Against {scene.theirs[0].profile.name}, as the tables give it": odds.outcomes}
    elif _possible(odds.final) != _possible(odds.outcomes):
        charts = {"As the tables give it": odds.outcomes, "When all is rolled": odds.final}
    return [_chart(heading, scene, chances) for heading, chances in charts.items()]


def _possible(chances: Chances) -> Chances:
    return {result: chance for result, chance in chances.items() if chance}


def _chart(heading: str, scene: Scene, chances: Chances) -> Chart:
    shown = chances
    if len(chances) > MOST_ROWS:
        least = min(NEGLIGIBLE, max(chances.values()) / 20)
        shown = {result: chance for result, chance in chances.items() if chance >= least}
    if any(result.startswith("wins_") for result in shown):
        shown = dict(sorted(shown.items(), key=lambda row: _best_first(row[0])))
    bars = [(in_words(result, scene), chance, _colour(result)) for result, chance in shown.items()]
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
    return Chart(capital(heading), bars, " ".join(notes))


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


def by_figure(scene: Scene, odds: Odds) -> Iterator[tuple[StagedFigure, Chances, Chances]]:
    return zip(scene.pieces, odds.harm, odds.gains or repeat({}), strict=False)


def harm_rows(scene: Scene, odds: Odds) -> list[tuple[str, ...]]:
    """What becomes of each figure, headings first; empty if the charts have said it all."""
    if not (odds.gains or (odds.harm and len(scene.theirs) > 1)):
        return []
    harms = [harm for harm in Harm if any(chances[harm] for chances in odds.harm)]
    names = sorted({name for gains in odds.gains for name in gains})
    rows = [("When all is rolled", *(in_words(harm, scene) for harm in harms), *names)]
    for piece, chances, gains in by_figure(scene, odds):
        row = [*(chances[harm] for harm in harms), *(gains.get(n, Fraction(0)) for n in names)]
        rows.append((piece.profile.name, *(percent(chance, 1) for chance in row)))
    return rows


def result_words(procedure: str, posed: Posed, ruling: Ruling) -> str:
    result = ruling.final if posed.in_full else _verdict(ruling, posed.trial)
    return _COUNTS.get(procedure, "{}").format(result)


def _verdict(ruling: Ruling, trial: Trial) -> str:
    scene = trial.scene
    if ruling.asides:
        changes = {"rep": ruling.final} | ruling.asides
        return ", ".join(f"{in_words(stat, scene)} {change}" for stat, change in changes.items())
    if trial.final and (len(scene.theirs) > 1 or trial.of_every_figure):
        harms = zip(scene.pieces, ruling.harm, strict=True)
        return ", ".join(f"{piece.profile.name} {in_words(harm, scene)}" for piece, harm in harms)
    return in_words(ruling.final, scene)
