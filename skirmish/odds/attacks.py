"""The exact odds of an option in a game that is under way."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

from attrs import Factory, define, fields

from skirmish.engine.view import View
from skirmish.errors import InputError
from skirmish.model import events
from skirmish.model.decisions import Answer, Option, Verb
from skirmish.model.dungeon import distance
from skirmish.model.powers import Effect, Purpose
from skirmish.model.results import CastResult, HealingResult, Status
from skirmish.model.state import Figure, square_of
from skirmish.odds.branching import FROM_THE_START, Procedure, Stage, ThrowsSoFar
from skirmish.odds.exact import Chances
from skirmish.odds.fight_trials import MOST_OPPONENTS, Harm, harm_to, last, melee_ways
from skirmish.odds.rehearsal import Rehearsal
from skirmish.odds.tangles import reaches_others
from skirmish.render.terminal.chances import percent
from skirmish.rules.combat.actions import carry_out, do_on_the_spot
from skirmish.rules.combat.melee import fight_melee, melees_of
from skirmish.rules.combat.movement import within_a_move
from skirmish.rules.figures.leaders import leader
from skirmish.rules.figures.purposes import aim_of
from skirmish.rules.table import Table

EFFORT = 20_000
"""Figures that may be set out, over all the ways of one option: a count, the same anywhere."""
EFFORT_IN_ALL = 60_000
"""For all the options of a question."""
TRIALS = 200
"""Plays that stand in for the exact odds, where the dice can fall in too many ways."""
ROUGH = "rough"
"""A key among chances that come from trials."""
_SETTING_UP = 4
"""What the rest of a play costs, in figures."""
_ONLY_TALK = (
    *(events.Cast, events.Used, events.Drank, events.Said, events.Triggered),
    *(events.Tested, events.TableRolled, events.Found),
)
_TOLL = {Harm.OUT: "drops", Harm.KILLED: "drops", Harm.LOST_REP: "hurts", Harm.CREW_LOST: "hurts"}
_RISKS = {"falls": "to fall", "fells_a_friend": "to fell a friend", "drained": "to lose a die"}
_all_but_its_name = attrgetter(
    *(f.name for f in fields(Figure) if f.init and f.name not in ("id", "name", "square", "foe"))
)


class Called(NamedTuple):
    """On a real table: what the player has called for, and who else it concerns."""

    answer: Answer
    play: Procedure
    others: Sequence[Figure]


def attack_odds(view: View, figure_id: str, option: Option) -> Mapping[str, Fraction] | None:
    """What could come of a figure taking this option now; None if no dice decide it.

    - Fight: `drops` (the enemy is out of the fight), `hurts` (it loses Rep or crew), `falls`
      and `is_hurt`. They are for one round, in the melees that the figures would make as they now
      stand. Against several, a figure can both drop one and fall. None in a melee too large to
      weigh.
    - Shoot, or an action that harms: `drops` and `hurts`, of the one that it is aimed at, or of
      any enemy if it has no one mark. Where it can happen, `falls` and `fells_a_friend`.
    - Any other action: `works`, if something comes of it. A spell of either kind adds `drained`.
    - Heal: `ready`, `weakened` and `beyond_help`.

    Where the dice can fall in too many ways, the chances are from trials, and have `ROUGH` too.
    """
    weighed = option.action or option.verb in (Verb.FIGHT, Verb.SHOOT, Verb.HEAL)
    if not (weighed and view.fight and view.is_possible(figure_id, option)):
        return None
    if option.verb is Verb.FIGHT:
        return _fight(view, figure_id, option)
    return deed_odds(view, view.figures[figure_id], option)


def odds_phrase(odds: Mapping[str, Fraction]) -> str:
    """A few words for `attack_odds`, such as "62% to drop it, 9% to fall"."""
    if ROUGH in odds:
        # Trials show nothing to be impossible or certain.
        steps = {name: min(19, max(1, round(20 * p))) for name, p in odds.items() if name != ROUGH}
        return "about " + odds_phrase({name: Fraction(n, 20) for name, n in steps.items()})
    if "works" in odds:
        phrase = f"{percent(odds['works'])} to work"
    elif "drops" not in odds:
        return f"{percent(1 - odds[HealingResult.BEYOND_HELP])} to get them up"
    elif odds["drops"]:
        phrase = f"{percent(odds['drops'])} to drop it"
    else:
        phrase = f"{percent(odds['hurts'])} to hurt it" if odds["hurts"] else "cannot hurt it"
    risks = (f"{percent(odds[name])} {words}" for name, words in _RISKS.items() if name in odds)
    return ", ".join([phrase, *risks])


def deed_odds(
    view: View, doer: Figure, option: Option, called: Called | None = None
) -> Chances | None:
    """A shot, healing or an action, from where the figure stands."""
    action, cast = view.rules.actions.get(option.action), _concerned(view, doer, option)
    cast = list(dict.fromkeys([*cast, *called.others])) if called else cast
    alike: Hashable = (option.word, option.subject == doer.id, _likeness(view, cast))
    if _reaches_others(view, cast, action["do"] if action else ()):
        cast, alike = _everyone(view), (doer.id, option.id)
    ready, foes = [each for each in cast if each.status is Status.READY], view.enemies[doer.side]
    marks = [each for each in ready if each.side in foes]
    marks = [each for each in marks if each.id == option.subject] or marks
    friends = [each for each in ready if each.side not in foes]

    def read(table: Table) -> set[str]:
        if option.verb is Verb.HEAL:
            return {last(table, events.Tested).result}
        tolls = {_toll(table, each) for each in marks}
        fallen = [each for each in friends if _toll(table, each) == "drops"]
        risks = {"falls" if each is doer else "fells_a_friend" for each in fallen}
        return {"drops" if "drops" in tolls else max(tolls, default=""), *risks, *_upshot(table)}

    def do(table: Table) -> None:
        do_on_the_spot(table, table.figures[doer.id], option.answer())

    names = _asked_of(view, option)
    play, alike = called.play if called else do, (alike, called and called.answer)
    chances = _weigh(view, alike, cast, play, lambda _: FROM_THE_START, read)
    if chances is None or (names == ["works"] and chances["works"] == 1):
        return None
    names += [risk for risk in ("falls", "fells_a_friend", ROUGH) if chances[risk]]
    return {str(name): chances[name] for name in names}


def _concerned(view: View, doer: Figure, option: Option) -> list[Figure]:
    """The doer, its targets, and the leader who resists for a group."""
    if not option.action:
        return [doer, view.figures[option.subject]]
    cast = [doer, *view.targets_of(doer, option)]
    if (group := view.groups.get(option.subject)) and group.ready:
        cast.append(leader(group))
    return list(dict.fromkeys(cast))


def _asked_of(view: View, option: Option) -> list[str]:
    if not option.action:
        return list(HealingResult) if option.verb is Verb.HEAL else ["drops", "hurts"]
    action = view.rules.actions[option.action]
    names = ["drops", "hurts"] if aim_of(action, view.rules.traits) & Purpose.HARM else ["works"]
    return names + ["drained"] * (action.get("roll") == "casting")


def _upshot(table: Table) -> Iterator[str]:
    for event in table.events or ():
        if isinstance(event, events.Cast) and event.result is CastResult.DRAINED:
            yield "drained"
        elif not isinstance(event, _ONLY_TALK):
            yield "works"


def _fight(view: View, figure_id: str, option: Option) -> Chances | None:
    """Walk up on a copy of the whole fight, to see who is paired with whom."""
    table = Rehearsal(view, _everyone(view)).lay()
    figure, foe = table.figures[figure_id], table.figures[option.subject]
    carry_out(table, figure, option.answer(), within_a_move(table, figure))
    melees = [[lone, *many] for lone, many in melees_of(table, table.state.groups[figure.group])]
    odds: Chances = {}
    for who, down, hurt in ((foe, "drops", "hurts"), (figure, "falls", "is_hurt")):
        melee = next((melee for melee in melees if who in melee), [])
        if len(melee) > 1 + MOST_OPPONENTS:
            return None
        chances = (
            melee_odds(view, table.figures.values(), melee, who) if melee else defaultdict(Fraction)
        )
        if chances is None:
            return None
        odds |= {down: chances["drops"], hurt: chances["hurts"]}
        odds |= {ROUGH: chances[ROUGH]} if chances[ROUGH] else {}
    return odds


def melee_odds(
    view: View,
    field: Iterable[Figure],
    melee: Sequence[Figure],
    who: Figure,
    called: Called | None = None,
) -> Chances | None:
    """What a round does to one of those in it. The lone figure is first."""

    def fight(table: Table) -> None:
        lone, *many = (table.figures[figure.id] for figure in melee)
        fight_melee(table, lone, many)

    def ways(stage: Stage) -> Iterable[ThrowsSoFar]:
        return melee_ways(stage, len(melee))[: max(1, place)][-1]

    place, cast = melee.index(who), [*dict.fromkeys([*melee, *(called.others if called else ())])]
    alike: Hashable = (place, _likeness(view, melee))
    if _reaches_others(view, melee):
        cast = list(field)
        alike = (place, *((figure.id, figure.square) for figure in (*melee, *cast)))
    play, alike = called.play if called else fight, (alike, called and called.answer)
    return _weigh(view, alike, cast, play, ways, lambda table: [_toll(table, who)])


def _everyone(view: View) -> list[Figure]:
    assert view.fight, "only a fight has attacks"
    figures = (figure for name in view.fight.groups for figure in view.groups[name].figures)
    return [figure for figure in figures if figure.status in (Status.READY, Status.OUT)]


def _reaches_others(view: View, cast: Sequence[Figure], effects: Sequence[Effect] = ()) -> bool:
    setup, _, _ = view.to_rehearse()
    return reaches_others(view.rules, setup.scenario, cast, effects)


def _toll(table: Table, before: Figure) -> str:
    return _TOLL.get(harm_to(table.figures[before.id], before), "")


@define
class _Weighed:
    """One question may offer hundreds of targets, of which few differ."""

    known: dict[Hashable, Chances | None] = Factory(dict)
    effort: int = EFFORT_IN_ALL
    trials: int = 12
    """How many more chances may be had by trials."""


@lru_cache(maxsize=1)
def _weighed_in(view: View) -> _Weighed:
    return _Weighed()


def _weigh(
    view: View,
    alike: Hashable,
    cast: Sequence[Figure],
    procedure: Procedure,
    ways: Callable[[Stage], Iterable[ThrowsSoFar]],
    read: Callable[[Table], Iterable[str]],
) -> Chances | None:
    """None if the question's effort is spent, or triggers set each other off past their limit."""
    so_far, cost = _weighed_in(view), len(cast) + _SETTING_UP
    if alike not in so_far.known:
        scene, chances = Rehearsal(view, cast), None
        stage = Stage(scene, procedure, min(EFFORT, so_far.effort) // cost)
        with suppress(InputError):
            chances = _tally((chance, read(stage.table)) for chance in stage.every_way(ways(stage)))
        so_far.effort -= stage.plays * cost
        if chances is None and so_far.trials:
            so_far.trials -= 1
            with suppress(InputError):
                trials = scene.trials(procedure, TRIALS)
                chances = _tally((Fraction(1, TRIALS), [ROUGH, *read(each)]) for each in trials)
        so_far.known[alike] = chances
    return so_far.known[alike]


def _tally(ways: Iterable[tuple[Fraction, Iterable[str]]]) -> Chances:
    chances: Chances = defaultdict(Fraction)
    for chance, results in ways:
        for result in results:
            chances[result] += chance
    return chances


def _likeness(view: View, cast: Sequence[Figure]) -> Hashable:
    """All there is to the figures, except who they are and just where in their areas they stand."""
    _, _, grid = view.to_rehearse()
    return tuple(
        (
            _all_but_its_name(figure),
            figure.square and grid.area_at[figure.square].id,
            figure.square and distance(figure.square, square_of(cast[0])),
        )
        for figure in cast
    )
