"""Exact odds: the sum of every way that a trial can go."""

from collections import defaultdict
from collections.abc import Iterable
from fractions import Fraction

from attrs import frozen

from skirmish.analysis.branching import every_way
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


def odds_of(trial: Trial) -> Odds:
    pieces = trial.scene.pieces if trial.final else ()
    last_word = trial.final or trial.outcome
    endings: dict[tuple[str, ...], Fraction] = defaultdict(Fraction)
    for chance, table in every_way(trial.scene, trial.procedure, trial.ways()):
        harm = map(harm_to, ours(table) + theirs(table), pieces)
        endings[trial.outcome.read(table), last_word.read(table), *harm] += chance

    def column(place: int, listed: Iterable[str]) -> Chances:
        chances = dict.fromkeys(map(str, listed), Fraction(0))
        for ending, chance in endings.items():
            result = str(ending[place])
            chances[result] = chances.get(result, 0) + chance
        return chances

    return Odds(
        column(0, trial.outcome.results),
        column(1, last_word.results),
        tuple(column(2 + place, Harm) for place in range(len(pieces))),
    )
