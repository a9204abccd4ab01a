"""A bot that means to bring its party home."""

from collections.abc import Iterable

from skirmish.bots.habits import best_bearer, first_of
from skirmish.engine.view import View
from skirmish.model.decisions import Answer, Decision, Option, Question, Verb
from skirmish.model.dungeon import DoorState
from skirmish.model.state import ENEMY, Figure

SPENT = 0.5
"""With less than this share of its strength left, even after resting, the party goes home."""
BEATEN = 0.35
"""With less than this share left, it breaks off a fight in which it is outmatched."""
OUTNUMBERED = 1.5
"""At these odds it holds a doorway. That is slow, and time brings wanderers, so not before."""
JAMMED_DOOR_DETOUR = 6
"""Turns that it will walk to save breaking down a door."""
_WONDERS = (Verb.TASK, Verb.ASK, Verb.PRAY)
_FIRST_THINGS = (Verb.DRINK, Verb.ENTER)
_DEEDS = (Verb.HEAL, Verb.POTION, Verb.DAMAGE, Verb.SHOOT, Verb.FIGHT, Verb.ADVANCE)
_DEEDS_OR_NOTHING = (*_DEEDS, Verb.FOLLOW, Verb.WAIT)
_SAFE_ANSWERS = (Verb.PICK, Verb.STOP, Verb.STAND, Verb.FIRE, Verb.CHEAT)


class Careful:
    def decide(self, view: View, decision: Decision) -> Answer:
        if habit := _HABITS.get(decision.kind):
            return habit(view, decision)
        return first_of(decision, *_SAFE_ANSWERS)


def _strength(figures: Iterable[Figure]) -> int:
    strength = 0
    for figure in figures:
        strength += figure.rep
    return strength


def _share_left(view: View, friends: list[Figure]) -> float:
    full = 0
    for figure in view.party.figures:
        full += figure.profile.rep
    return _strength(friends) / full


def _explore(view: View, decision: Decision) -> Answer:
    friends, offered = view.friends(), {option.verb for option in decision.options}
    going_home = view.objective_met or view.objective_lost
    if not offered.isdisjoint(_FIRST_THINGS):
        return first_of(decision, *_FIRST_THINGS)
    if Verb.REST in offered:
        lost = sum([figure.profile.rep - figure.rep + figure.casting_lost for figure in friends])
        if lost > (len(friends) if going_home else len(friends) // 4):
            return Answer(Verb.REST)
    if going_home or _share_left(view, friends) < SPENT:
        return first_of(decision, Verb.LEAVE, Verb.TRAP)
    if not offered.isdisjoint(_WONDERS):
        return first_of(decision, *_WONDERS)
    if Verb.TRAP in offered or Verb.WAY not in offered:
        return first_of(decision, Verb.TRAP, Verb.SEARCH)
    routes, links = view.routes(), view.dungeon.links

    def effort(option: Option) -> tuple[bool, int]:
        link = links[int(option.subject)]
        area = link.a if link.b is None else link.b
        return area in routes.contested, routes.turns[area] + JAMMED_DOOR_DETOUR * (
            link.door is DoorState.JAMMED
        )

    ways = [option for option in decision.options if option.verb is Verb.WAY]
    return min(ways, key=effort).answer()


def _orders(view: View, decision: Decision) -> Answer:
    friends = view.friends()
    if (withdraw := decision.find(Verb.WITHDRAW)) and _should_withdraw(view, friends):
        return withdraw.answer()
    foes, too_many = view.foes(), OUTNUMBERED * len(friends)
    if len(foes) > too_many and (hold := decision.find(Verb.HOLD)):
        coming = [foe for foe in foes if foe.square and not foe.dazzled and foe.abilities.fighter]
        if len(coming) > too_many:
            return hold.answer()
    return first_of(decision, Verb.ATTACK)


def _should_withdraw(view: View, friends: list[Figure]) -> bool:
    """Only when beaten, and never from a fight for the way out: that would only be fought again."""
    if view.side == ENEMY or _share_left(view, friends) >= BEATEN:
        return False
    if _strength(view.foes()) <= _strength(friends):
        return False
    fight, party = view.fight, view.party
    if not fight or party.area is None:
        return True
    way_out = view.routes().first[0]
    if fight.doorway is not None:
        return 0 not in view.routes().contested
    return way_out is None or way_out.id == party.came_by


def _action(view: View, decision: Decision) -> Answer:
    if dazzle := decision.find(Verb.DAZZLE):
        group = view.groups[dazzle.subject]
        awake = [figure for figure in group.on_map if not figure.dazzled]
        if len(awake) > 1 or (awake and awake[0].profile.hardiness):
            return dazzle.answer()
    return first_of(decision, *_DEEDS_OR_NOTHING)


_HABITS = {
    Question.EXPLORE: _explore,
    Question.ORDERS: _orders,
    Question.COUNTER: _orders,
    Question.ACTION: _action,
    Question.GIVE: best_bearer,
}
