"""A refereed game's step: the player is asked what happens, and it is played.

Between fights that is the usual exploration turn, with every call open besides. In a fight the
figures stand on the grid's tray, where none is in contact, and the engine stops at each `Cue`.
"""

from collections.abc import Callable

from attrs import define, field

from skirmish.errors import InputError
from skirmish.model.decisions import Answer, Decision, Option, Question, Verb
from skirmish.model.results import Cue, Outcome
from skirmish.model.state import Fight, Group
from skirmish.rules.combat.fights import check_for_the_end, may_withdraw
from skirmish.rules.effects.settling import settle
from skirmish.rules.effects.triggers import run_triggers_in_a_fight
from skirmish.rules.exploring.going_on import nearest_way, ways_among
from skirmish.rules.exploring.turn import ask_the_party, explore, known_routes
from skirmish.rules.table import Table
from skirmish.rules.tabletop import tests_and_tables  # noqa: F401 - it registers its procedures
from skirmish.rules.tabletop.blows import BLOWS
from skirmish.rules.tabletop.calls import Call, Play, planned, procedure
from skirmish.rules.tabletop.sequence import OPENING, come_round_to

_LONGEST_SEARCH = 12
"""Doors, traps and searches that one `explore` sees to."""
_NEXT = {
    Cue.WILLS: "Take the Test of Wills",
    Cue.WON_WILLS: "Stand and shoot",
    Cue.CHARGE: "Take the charge test",
    Cue.WITHDRAWING: "Fall back",
}


@define(eq=False)
class AnyCall(Option):
    """It stands for every call that could be made, which are too many to list."""

    check: Callable[[Answer], object] = field(kw_only=True, repr=False)
    """Raises the reason why one cannot be."""

    def allows(self, answer: Answer) -> bool:
        try:
            return answer.verb is Verb.DECLARE and bool(self.check(answer))
        except InputError:
            return False


def any_call(question: object) -> AnyCall | None:
    """If it is the question of what happens next, and not one within a procedure."""
    options = question.options if isinstance(question, Decision) else ()
    return next((option for option in options if isinstance(option, AnyCall)), None)


def by_default(question: Decision) -> Option:
    """For a question that is passed over: a choice that does nothing, or else the first."""
    return min(question.options, key=lambda option: bool(option.do))


def as_usual(call: Answer) -> Callable[[Decision], Answer | None]:
    """The answers that a call takes for granted: to pick a lock, and at the end to cheat death."""
    verbs = {"explore": (Verb.PICK, Verb.RETRY), "end": (Verb.CHEAT,)}.get(call.subject, ())
    return lambda asked: next((o.answer() for o in asked.options if o.verb in verbs), None)


def hear_the_player(table: Table) -> Outcome | None:
    state = table.state
    if fight := state.fight:
        options = [*_in_a_fight(table, fight), _any(table)]
        _play(table, table.choose(Question.DECLARE, state.active, options))
    else:
        state.exploring, seen = False, _found(table)
        explore(table, _between_fights)
        if state.fight or _found(table) > seen:
            state.seeking = 0
    return state.outcome


def _any(table: Table, way_on: bool = True) -> AnyCall:
    def check(answer: Answer) -> Play:
        if answer.subject == "explore" and not way_on:
            raise InputError("there is nothing left to explore")
        return planned(table, answer)

    return AnyCall(Verb.DECLARE, check=check)


def _in_a_fight(table: Table, fight: Fight) -> list[Option]:
    state = table.state
    onward = f"Next: {fight.side_name(fight.to_act[0])} acts" if fight.to_act else "Next turn"
    labels = {"charge": "Charge"} if fight.cue is Cue.WON_WILLS else {}
    labels["next"] = _NEXT.get(fight.cue or Cue.LULL, onward)
    if state.wanderers:
        labels["pef"] = f"PEF {state.wanderers[0].pef} is in sight"
    if (fight.cue, fight.acting) == (Cue.ACTS, state.active) and may_withdraw(table, fight):
        labels["withdraw"] = "Withdraw"
    return [Option(Verb.DECLARE, word, label=label) for word, label in labels.items()]


def _play(table: Table, answer: Answer) -> None:
    state, fight = table.state, table.state.fight
    doer = table.figures[answer.arguments[0]] if answer.subject in BLOWS else None
    if fight and doer and answer.subject != "melee":
        come_round_to(table, fight, doer.group)
    free_shot = fight and fight.cue is Cue.WILLS and answer.subject == "shoot"
    if fight and doer and fight.cue in OPENING and not free_shot:
        fight.cue, fight.acting = Cue.LULL, ""
    # Its own activation, or an edit, may have undone the doer since the call was made.
    if _any(table).allows(answer):
        planned(table, answer)()
    if fight and (doer or answer.subject == "jammed"):
        done = answer.arguments[: None if answer.subject in ("melee", "jammed") else 1]
        fight.acted += tuple(each for each in done if each in table.figures)
    run_triggers_in_a_fight(table)
    if state.fight and not state.outcome:
        acting = state.groups.get(state.fight.acting, state.party)
        check_for_the_end(table, state.fight, acting.side)
    table.unsettled = table.unsettled or not state.fight
    settle(table)


def _between_fights(table: Table, party: Group, usual: list[Option]) -> Answer | None:
    state, onward = table.state, _onward(table, usual)
    if not (state.seeking and onward):
        state.seeking = 0
        first = [Option(Verb.DECLARE, "explore", label="Explore the next area")]
        first *= bool(onward and state.dungeon.areas)
        # The way home comes first once the objective is settled, and so does any work for it.
        options = [*usual, *first] if usual[0].verb in (Verb.LEAVE, Verb.TASK) else [*first, *usual]
        answer = ask_the_party(table, party, [*options, _any(table, bool(onward))])
        if not answer or answer.verb is not Verb.DECLARE:
            return answer
        state.exploring = answer.subject != "explore"
        _play(table, answer)
        state.exploring &= not state.fight
    if not (state.seeking and onward):
        return None
    state.seeking -= 1
    return onward.answer()


@procedure("explore")
def _explore(table: Table, call: Call) -> Play:
    """The next area: its size to lay out, its doors, and its trap, find or occupants"""
    if table.state.fight:
        raise InputError("the fight must be won or left first")
    return lambda: setattr(table.state, "seeking", _LONGEST_SEARCH)


def _onward(table: Table, options: list[Option]) -> Option | None:
    """Past any trap, by the nearest way; or with none left, a search for one."""
    if first := [option for option in options if option.verb in (Verb.ENTER, Verb.TRAP)]:
        return first[0]
    if ways := ways_among(table.state.dungeon, options):
        return Option(Verb.WAY, str(nearest_way(ways, known_routes(table)).id))
    return next((option for option in options if option.verb is Verb.SEARCH), None)


def _found(table: Table) -> int:
    """It grows with each area that is entered, and each band that is met."""
    return sum(site.visited for site in table.state.sites) + len(table.state.groups)
