"""Exact odds: the sum of every way that a trial can go."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction

from attrs import frozen

from skirmish.odds.branching import Stage, ThrowsSoFar
from skirmish.odds.fight_trials import Harm, Reading, Trial, harm_to
from skirmish.odds.scene import StagedFigure, ours, theirs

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
    stage = Stage(trial.scene, trial.procedure)
    ways, *further = trial.ways(stage)
    pieces = trial.scene.pieces if trial.final else ()
    harms = [_harm_reading(place, piece) for place, piece in enumerate(pieces)]
    together = len(harms) - len(further)
    asides = dict(trial.asides)
    outcomes, final, *others = _weigh(
        stage,
        ways,
        [trial.outcome, trial.final or trial.outcome, *asides.values(), *harms[:together]],
    )
    for its_ways, reading in zip(further, harms[together:], strict=True):
        others += _weigh(stage, its_ways, [reading])
    return Odds(
        outcomes, final, tuple(others[len(asides) :]), dict(zip(asides, others, strict=False))
    )


def _harm_reading(place: int, piece: StagedFigure) -> Reading:
    return Reading(lambda table: harm_to((ours(table) + theirs(table))[place], piece), tuple(Harm))


def _weigh(stage: Stage, ways: Iterable[ThrowsSoFar], readings: Sequence[Reading]) -> list[Chances]:
    endings: dict[tuple[str, ...], Fraction] = defaultdict(Fraction)
    for chance in stage.every_way(ways):
        endings[tuple(reading.read(stage.table) for reading in readings)] += chance
    columns = [dict.fromkeys(map(str, reading.results), Fraction(0)) for reading in readings]
    for ending, chance in endings.items():
        for chances, result in zip(columns, map(str, ending), strict=True):
            chances[result] = chances.get(result, 0) + chance
    return columns
