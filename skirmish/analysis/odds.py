"""Exact odds: the sum of every way that a trial can go."""

from collections import defaultdict
from collections.abc import Iterable
from fractions import Fraction

from attrs import frozen

from skirmish.analysis.branching import Stage
from skirmish.analysis.scene import ours, theirs
from skirmish.analysis.trials import Harm, Trial, harm_to

Chances = dict[str, Fraction]


@frozen
class Odds:
    outcomes: Chances
    """As the tables give them."""
    final: Chances
    """With Hardiness, Crew and the Rep 1 rule."""
    harm: tuple[Chances, ...]
    """For each of the scene's pieces, if the procedure can wound: what becomes of it."""
    asides: dict[str, Chances]


def odds_of(trial: Trial) -> Odds:
    pieces = trial.scene.pieces if trial.final else ()
    asides = dict(trial.asides)
    readings = [trial.outcome, trial.final or trial.outcome, *asides.values()]
    stage = Stage(trial.scene, trial.procedure)
    table = stage.table
    endings: dict[tuple[str, ...], Fraction] = defaultdict(Fraction)
    for chance in stage.every_way(trial.ways(stage)):
        harm = map(harm_to, ours(table) + theirs(table), pieces)
        endings[*(reading.read(table) for reading in readings), *harm] += chance

    listed: list[Iterable[str]] = [*(r.results for r in readings), *(Harm for _ in pieces)]
    columns = [dict.fromkeys(map(str, results), Fraction(0)) for results in listed]
    for ending, chance in endings.items():
        for chances, result in zip(columns, map(str, ending), strict=True):
            chances[result] = chances.get(result, 0) + chance
    outcomes, final, *others = columns
    return Odds(
        outcomes, final, tuple(others[len(asides) :]), dict(zip(asides, others, strict=False))
    )
