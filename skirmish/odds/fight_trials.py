"""A fight's procedures, each played on its own: `odds` weighs them, and `roll` referees them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import StrEnum, auto
from fractions import Fraction
from itertools import product, takewhile
from math import prod
from operator import attrgetter
from typing import TypeVar

from attrs import frozen

from skirmish.dice.source import Script
from skirmish.model import events
from skirmish.model.powers import Action, Purpose
from skirmish.model.results import (
    CastResult,
    ChargeResult,
    CrisisResult,
    HardinessResult,
    HealingResult,
    MeleeResult,
    ShotResult,
    Status,
    Wound,
)
from skirmish.model.state import ENEMY, PARTY, Figure, Morale
from skirmish.odds.branching import FROM_THE_START, Faces, Fall, Procedure, Stage, ThrowsSoFar
from skirmish.odds.scene import Scene, StagedFigure, ours, theirs
from skirmish.odds.tangles import is_tangled
from skirmish.rules.combat.activation import roll_activation
from skirmish.rules.combat.crisis import face_crises
from skirmish.rules.combat.melee import fight_melee
from skirmish.rules.combat.opening import charge_test, match_wills
from skirmish.rules.combat.shooting import shoot
from skirmish.rules.effects.actions import use
from skirmish.rules.effects.triggers import happens_to, run_triggers
from skirmish.rules.figures.healing import heal
from skirmish.rules.figures.purposes import purpose_of
from skirmish.rules.figures.wounds import wound
from skirmish.rules.table import Table

E = TypeVar("E", bound=events.Event)
K = TypeVar("K")

MOST_OPPONENTS = 3
"""The largest melee that is weighed. House rules may allow more, which would take minutes."""
_FAILURES: dict[str, tuple[str, ...]] = {
    "casting": (CastResult.DRAINED, CastResult.NOTHING),
    "shooting": (ShotResult.MISS,),
    "": (),
}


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
    far_reaching: bool = False
    """It may do more to the figures than its result tells, even with no trigger in play."""
    ways: Callable[[Stage], Sequence[Iterable[ThrowsSoFar]]] = lambda _: [FROM_THE_START]
    """A head start on the dice, where there are too many to take one by one.

    Any lists after the first are for the last pieces, one each, and tell only that piece's harm.
    """
    asides: tuple[tuple[str, Reading], ...] = ()
    """Whatever else it decides, by name."""

    @property
    def of_every_figure(self) -> bool:
        """What becomes of each figure has to be told as well."""
        table = self.scene.lay(Script(()))
        fights = bool(self.final or self.scene.theirs)
        return self.far_reaching or (fights and tangled(table))


def tangled(table: Table) -> bool:
    return is_tangled(table.rules, table.setup.scenario, table.figures.values())


def last(table: Table, kind: type[E]) -> E:
    """Of the procedure's own events, which come before those of any trigger."""
    own = takewhile(lambda event: type(event) is not events.Triggered, table.events or ())
    return [event for event in own if isinstance(event, kind)][-1]


def result_of(kind: type[events.Event], results: Iterable[str]) -> Reading:
    """The `result` of the last event of this kind."""
    return Reading(lambda table: str(attrgetter("result")(last(table, kind))), tuple(results))


def harm_to(figure: Figure, before: StagedFigure | Figure) -> Harm:
    if figure.status is not Status.READY:
        return Harm.OUT if figure.status is Status.OUT else Harm.KILLED
    if figure.crew_lost > before.crew_lost:
        return Harm.CREW_LOST
    return Harm.LOST_REP if figure.rep < before.rep else Harm.UNHARMED


def shot(scene: Scene) -> Trial:
    outcome = result_of(events.Shot, ShotResult)
    return Trial(
        scene,
        lambda table: shoot(table, ours(table)[0], theirs(table)[0]),
        outcome,
        _after_a_hit(scene, outcome),
    )


def _after_a_hit(scene: Scene, outcome: Reading) -> Reading:
    def final(table: Table) -> str:
        result, harm = outcome.read(table), harm_to(theirs(table)[0], scene.theirs[0])
        wounded = result in (ShotResult.LOST_REP, ShotResult.OUT, ShotResult.KILLED)
        return harm if wounded or harm is not Harm.UNHARMED else result

    return Reading(final, outcome.results)


def action(scene: Scene, name: str) -> Trial:
    """The first of ours takes it: at the first of theirs, or else for the next of ours."""
    deed = scene.rules.actions[name]
    side, effects = deed["target"]["side"], deed["do"]
    strikes = bool(scene.theirs and effects) and "hit" in effects[0]
    strikes = strikes and effects[0].keys().isdisjoint(("to", "if"))

    def take(table: Table) -> None:
        mark = theirs(table)[0] if side == "enemy" else ours(table)[: 1 + (side == "friend")][-1]
        subject = mark.group if deed["target"].get("group") else mark.id
        use(table, ours(table)[0], name, "" if side == "self" else subject)

    def outcome(table: Table) -> str:
        for event in table.events or ():
            if isinstance(event, events.Cast) and (event.hit or event.result != CastResult.WORKS):
                return event.hit.result if event.hit else event.result
            if isinstance(event, events.Used) and not event.works:
                return ShotResult.MISS
            if strikes and isinstance(event, events.Struck) and event.target == theirs(table)[0].id:
                return event.result
        return CastResult.WORKS

    fails = _FAILURES[deed.get("roll", "")]
    hits = (result for result in ShotResult if result is not ShotResult.MISS)
    reading = Reading(outcome, (*fails, *hits) if strikes else (CastResult.WORKS, *fails[::-1]))
    if scene.theirs and purpose_of(effects, scene.rules.traits) & Purpose.HARM:
        return Trial(scene, take, reading, _after_a_hit(scene, reading), far_reaching(deed))
    return Trial(scene, take, reading, None, far_reaching(deed))


def far_reaching(deed: Action) -> bool:
    """Whether its result leaves something untold, unlike that of one bolt or one condition."""
    keys = [effect.keys() - {"for", "to"} for effect in deed["do"]]
    one_bolt = deed["do"] and deed["do"][0].keys() == {"hit"} and len(keys) == 1
    return "burst" in deed["target"] or not (one_bolt or keys == [{"gain"}])


def healing(scene: Scene) -> Trial:
    """The first of ours tends the second."""
    outcome = result_of(events.Tested, HealingResult)
    return Trial(scene, lambda table: heal(table, *ours(table)), outcome)


def wills(scene: Scene) -> Trial:
    def outcome(table: Table) -> str:
        return {PARTY: "wins", None: "tie", ENEMY: "loses"}[last(table, events.WillsTested).winner]

    return Trial(
        scene,
        lambda table: match_wills(table, *table.fighting()),
        Reading(outcome, ("wins", "tie", "loses")),
    )


def charge(scene: Scene) -> Trial:
    """Our leader charges theirs."""
    outcome = result_of(events.Charged, ChargeResult)
    return Trial(scene, lambda table: charge_test(table, *table.fighting()), outcome)


def activation(scene: Scene) -> Trial:
    results = {
        (PARTY,): "acts_alone",
        (PARTY, ENEMY): "acts_first",
        (ENEMY, PARTY): "acts_second",
        (ENEMY,): "enemy_acts_alone",
        (): "nobody_acts",
    }

    def outcome(table: Table) -> str:
        told = last(table, events.Activation)
        if told.dice[PARTY] == told.dice[ENEMY]:
            return "doubles"
        return results[tuple(turn.side for turn in told.groups if turn.acts)]

    return Trial(scene, roll_activation, Reading(outcome, (*results.values(), "doubles")))


def hardiness(scene: Scene, harm: Wound) -> Trial:
    return Trial(
        scene,
        lambda table: wound(table, "hardiness", ours(table)[0], harm, None),
        result_of(events.HardinessTested, HardinessResult),
        Reading(lambda table: harm_to(ours(table)[0], scene.ours[0])),
    )


def shaking_off(scene: Scene, condition: str) -> Trial:
    """Our figure activates, which is when a condition's own test is taken."""
    results = ("recovers", f"stays_{condition}")

    def activate(table: Table) -> None:
        happens_to(table, "activates", ours(table))
        run_triggers(table)

    outcome = Reading(lambda table: results[condition in ours(table)[0].abilities.held], results)
    return Trial(scene, activate, outcome)


def crisis(scene: Scene, leader_lost: bool) -> Trial:
    """The first of ours has fallen, and the rest are those who still stand."""

    def face(table: Table) -> None:
        assert table.state.fight
        fallen, *standing = (figure.id for figure in ours(table))
        # Enough losses for any house rule to call it half the side.
        counted = [fallen] * 100 * len(standing) + standing
        morale = Morale(fallen if leader_lost else standing[0], counted, halved=leader_lost)
        table.state.fight.morale[PARTY] = morale
        face_crises(table, table.state.fight, PARTY)

    def outcome(table: Table) -> str:
        return last(table, events.Tested).result if table.events else CrisisResult.FIGHT_ON

    return Trial(scene, face, Reading(outcome, tuple(CrisisResult)))


def melee(scene: Scene) -> Trial:
    """One round: our figure against all of theirs. The result is that against the first."""

    def fight(table: Table) -> None:
        fight_melee(table, ours(table)[0], theirs(table).copy())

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
        ways=lambda stage: melee_ways(stage, len(scene.pieces)),
    )


def _results(table: Table) -> tuple[MeleeResult, ...]:
    return tuple(opponent.result for opponent in last(table, events.MeleeFought).opponents)


def melee_ways(stage: Stage, fighters: int) -> list[list[ThrowsSoFar]]:
    """For each opponent, sets of pools that between them stand for all the ways of falling.

    Four pools with shields fall in millions of ways. But once the lone figure has rolled, each
    opponent's result hangs on its own pool alone, so theirs are sorted side by side. And what
    becomes of a figure hangs only on the blows that it takes itself; unless powers tangle their
    fates, and then there is one list for them all.
    """
    pools: list[tuple[Fall, ...]] = []
    apart = not tangled(stage.table)
    for _ in range(fighters):
        pools.append(stage.play(tuple(pool[0].faces for pool in pools)))
    rounds: dict[tuple[MeleeResult, ...], ThrowsSoFar] = {}
    for lone in pools[0]:
        for picks in product(*_sorted_by_result(stage, lone.faces, pools[1:])):
            results, falls = zip(*picks, strict=True)
            chance = prod((fall.chance for fall in falls), start=lone.chance)
            _add(
                rounds, results, ThrowsSoFar(chance, (lone.faces, *(fall.faces for fall in falls)))
            )
    if not apart:
        return [list(rounds.values())]
    lists: list[dict[object, ThrowsSoFar]] = [{} for _ in pools[1:]]
    for results, way in rounds.items():
        taken = frozenset(result for result in results if result.startswith("loses"))
        _add(lists[0], (results[0], taken), way)
        for ways, result in zip(lists[1:], results[1:], strict=True):
            _add(ways, result, way)
    return [list(ways.values()) for ways in lists]


def _add(ways: dict[K, ThrowsSoFar], alike: K, way: ThrowsSoFar) -> None:
    known = ways.get(alike)
    ways[alike] = ThrowsSoFar(known.chance + way.chance, known.throws) if known else way


def _sorted_by_result(
    stage: Stage, lone: Faces, pools: list[tuple[Fall, ...]]
) -> Iterator[Iterable[tuple[MeleeResult, Fall]]]:
    """For each opponent, one fall for each result that it can have against this roll."""
    rounds = []
    for n in range(max(map(len, pools))):
        stage.play((lone, *(pool[n % len(pool)].faces for pool in pools)))
        rounds.append(_results(stage.table))
    for place, pool in enumerate(pools):
        falls: dict[MeleeResult, Fall] = {}
        for (chance, faces), results in zip(pool, rounds, strict=False):
            so_far = falls[results[place]].chance if results[place] in falls else Fraction(0)
            falls[results[place]] = Fall(so_far + chance, faces)
        yield falls.items()
