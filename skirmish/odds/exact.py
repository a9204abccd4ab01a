"""Exact odds: the sum of every way that a trial can go."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction

from attrs import frozen

from skirmish.odds.branching import Stage, ThrowsSoFar
from skirmish.odds.fight_trials import Harm, Reading, Trial, harm_to
from skirmish.odds.scene import StagedFigure
from skirmish.rules.table import Table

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
    gains: tuple[Chances, ...]
    """For each piece, if powers are at work: each condition that it may be left with anew."""


def odds_of(trial: Trial) -> Odds:
    stage = Stage(trial.scene, trial.procedure)
    ways, *further = trial.ways(stage)
    powers = trial.of_every_figure
    pieces = trial.scene.pieces if trial.final or powers else ()
    harms = [_harm_reading(place, piece) for place, piece in enumerate(pieces)]
    gains = [_gain_reading(place, piece) for place, piece in enumerate(pieces) if powers]
    together = len(harms) - len(further)
    asides = dict(trial.asides)
    readings = [trial.outcome, trial.final or trial.outcome, *asides.values(), *harms[:together]]
    columns = _weigh(stage, ways, readings + gains)
    outcomes, final, *others = columns[: len(readings)]
    for its_ways, reading in zip(further, harms[together:], strict=True):
        others += _weigh(stage, its_ways, [reading])
    return Odds(
        outcomes,
        final,
        tuple(others[len(asides) :]),
        dict(zip(asides, others, strict=False)),
        tuple(map(_one_by_one, columns[len(readings) :])),
    )


def _harm_reading(place: int, piece: StagedFigure) -> Reading:
    return Reading(lambda table: harm_to([*table.figures.values()][place], piece), tuple(Harm))


def _gain_reading(place: int, piece: StagedFigure) -> Reading:
    def read(table: Table) -> str:
        figure = [*table.figures.values()][place]
        held = figure.abilities.held - {*piece.conditions, *piece.profile.traits}
        return "" if harm_to(figure, piece) is Harm.KILLED else "\n".join(sorted(held))

    return Reading(read)


def _one_by_one(together: Chances) -> Chances:
    chances: Chances = defaultdict(Fraction)
    for names, chance in together.items():
        for name in filter(None, names.split("\n")):
            chances[name] += chance
    return dict(chances)


def _weigh(stage: Stage, ways: Iterable[ThrowsSoFar], readings: Sequence[Reading]) -> list[Chances]:
    endings: dict[tuple[str, ...], Fraction] = defaultdict(Fraction)
    for chance in stage.every_way(ways):
        endings[tuple(reading.read(stage.table) for reading in readings)] += chance
    columns = [dict.fromkeys(map(str, reading.results), Fraction(0)) for reading in readings]
    for ending, chance in endings.items():
        for chances, result in zip(columns, map(str, ending), strict=True):
            chances[result] = chances.get(result, 0) + chance
    return columns
