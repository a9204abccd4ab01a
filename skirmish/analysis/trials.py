"""The procedures that can be played on their own: `odds` weighs them, and `roll` referees them."""

from collections.abc import Callable, Iterable, Iterator
from enum import StrEnum, auto
from fractions import Fraction
from itertools import product
from math import prod
from typing import TypeVar

from attrs import frozen

from skirmish.analysis.branching import (
    FROM_THE_START,
    Faces,
    Fall,
    Procedure,
    Way,
    run,
)
from skirmish.analysis.scene import Piece, Scene, ours, theirs
from skirmish.model import events
from skirmish.model.results import (
    CastResult,
    HealingResult,
    MeleeResult,
    ShotResult,
    Spell,
    Status,
    TrapResult,
)
from skirmish.model.state import ENEMY, Figure
from skirmish.rules.healing import heal
from skirmish.rules.magic import cast_damage, cast_dazzle, cast_defend
from skirmish.rules.melee import fight_melee
from skirmish.rules.shooting import shoot
from skirmish.rules.table import Table
from skirmish.rules.traps import contest_trap

E = TypeVar("E", bound=events.Event)

MOST_OPPONENTS = 3
"""The largest melee that is weighed. House rules may allow more, which would take minutes."""


class Harm(StrEnum):
    """What has become of a figure, once Hardiness, Crew and the Rep 1 rule have had their say."""

    UNHARMED = auto()
    LOST_REP = auto()
    CREW_LOST = auto()
    OUT = auto()
    KILLED = auto()


@frozen
class Reading:
    """How to tell what came of a procedure."""

    read: Callable[[Table], str]
    results: tuple[str, ...] = ()
    """Those that are listed even when they cannot happen, in order."""


@frozen
class Trial:
    scene: Scene
    procedure: Procedure
    outcome: Reading
    """As the tables give it."""
    final: Reading | None = None
    """For a procedure that can wound: as the figures are left."""
    ways: Callable[[], Iterable[Way]] = lambda: FROM_THE_START
    """A head start on the dice, where there are too many to take one by one."""


def last(table: Table, kind: type[E]) -> E:
    return next(event for event in reversed(table.events or ()) if isinstance(event, kind))


def harm_to(figure: Figure, before: Piece) -> Harm:
    if figure.status is not Status.READY:
        return Harm.OUT if figure.status is Status.OUT else Harm.KILLED
    if figure.crew_lost > before.crew_lost:
        return Harm.CREW_LOST
    return Harm.LOST_REP if figure.rep < before.rep else Harm.UNHARMED


def trap(scene: Scene, level: int) -> Trial:
    def outcome(table: Table) -> str:
        return last(table, events.TrapContested).result

    def final(table: Table) -> str:
        struck = outcome(table) == TrapResult.STRUCK
        return f"struck_{harm_to(ours(table)[0], scene.ours[0])}" if struck else outcome(table)

    wounds = (f"struck_{harm}" for harm in (Harm.UNHARMED, Harm.LOST_REP, Harm.KILLED))
    return Trial(
        scene,
        lambda table: contest_trap(table, ours(table)[0], level),
        Reading(outcome, tuple(TrapResult)),
        Reading(final, (TrapResult.DISARMED, TrapResult.UNHARMED, *wounds)),
    )


def shot(scene: Scene) -> Trial:
    def outcome(table: Table) -> str:
        return last(table, events.Shot).result

    return Trial(
        scene,
        lambda table: shoot(table, ours(table)[0], theirs(table)[0]),
        Reading(outcome, tuple(ShotResult)),
        _after_a_hit(scene, Reading(outcome, tuple(ShotResult))),
    )


def _after_a_hit(scene: Scene, outcome: Reading) -> Reading:
    def final(table: Table) -> str:
        result = outcome.read(table)
        wounded = result in (ShotResult.LOST_REP, ShotResult.OUT, ShotResult.KILLED)
        return harm_to(theirs(table)[0], scene.theirs[0]) if wounded else result

    return Reading(final, outcome.results)


def spell(scene: Scene, which: Spell) -> Trial:
    def cast(table: Table) -> None:
        caster = ours(table)[0]
        match which:
            case Spell.DAZZLE:
                cast_dazzle(table, caster, table.state.groups[ENEMY])
            case Spell.DAMAGE:
                cast_damage(table, caster, theirs(table)[0])
            case Spell.DEFEND:
                cast_defend(table, caster)

    def outcome(table: Table) -> str:
        told = last(table, events.Cast)
        return told.hit.result if told.hit else told.result

    if which is not Spell.DAMAGE:
        return Trial(scene, cast, Reading(outcome, tuple(CastResult)))
    hits = (result for result in ShotResult if result is not ShotResult.MISS)
    reading = Reading(outcome, (CastResult.DRAINED, CastResult.NOTHING, *hits))
    return Trial(scene, cast, reading, _after_a_hit(scene, reading))


def healing(scene: Scene) -> Trial:
    """The first of ours tends the second."""
    return Trial(
        scene,
        lambda table: heal(table, *ours(table)),
        Reading(lambda table: last(table, events.Tested).result, tuple(HealingResult)),
    )


def melee(scene: Scene) -> Trial:
    """One round: our figure against all of theirs. The result is that against the first."""

    def fight(table: Table) -> None:
        fight_melee(table, ours(table)[0], theirs(table))

    def outcome(table: Table) -> str:
        return _results(table)[0]

    def final(table: Table) -> str:
        winner, _, blow = outcome(table).partition("_")
        if not blow:
            return MeleeResult.EVEN
        if winner == "wins":
            harm = harm_to(theirs(table)[0], scene.theirs[0])
        else:
            harm = harm_to(ours(table)[0], scene.ours[0])
        return f"{winner}_{'pushed' if harm is Harm.LOST_REP else harm}"

    results = tuple(MeleeResult)
    return Trial(
        scene,
        fight,
        Reading(outcome, results),
        Reading(final, results),
        lambda: _melee_ways(scene, fight),
    )


def _results(table: Table) -> tuple[MeleeResult, ...]:
    return tuple(opponent.result for opponent in last(table, events.MeleeFought).opponents)


def _melee_ways(scene: Scene, fight: Procedure) -> list[Way]:
    """A set of pools for each list of results.

    Four pools with shields fall in millions of ways. But once the lone figure has rolled, each
    opponent's result hangs on its own pool alone, so theirs are sorted side by side.
    """
    pools: list[tuple[Fall, ...]] = []
    for _ in scene.pieces:
        pools.append(run(scene, fight, tuple(pool[0].faces for pool in pools)).falls)
    ways: dict[tuple[MeleeResult, ...], Way] = {}
    for lone in pools[0]:
        for picks in product(*_sorted_by_result(scene, fight, lone.faces, pools[1:])):
            results, falls = zip(*picks, strict=True)
            chance = lone.chance * prod(fall.chance for fall in falls)
            if results in ways:
                chance += ways[results].chance
            ways[results] = Way(chance, (lone.faces, *(fall.faces for fall in falls)))
    return list(ways.values())


def _sorted_by_result(
    scene: Scene, fight: Procedure, lone: Faces, pools: list[tuple[Fall, ...]]
) -> Iterator[Iterable[tuple[MeleeResult, Fall]]]:
    """For each opponent, one fall for each result that it can have against this roll."""
    rounds = [
        _results(run(scene, fight, (lone, *(pool[n % len(pool)].faces for pool in pools))).table)
        for n in range(max(map(len, pools)))
    ]
    for place, pool in enumerate(pools):
        falls: dict[MeleeResult, Fall] = {}
        for (chance, faces), results in zip(pool, rounds, strict=False):
            so_far = falls[results[place]].chance if results[place] in falls else Fraction(0)
            falls[results[place]] = Fall(so_far + chance, faces)
        yield falls.items()
