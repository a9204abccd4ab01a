"""A bot that means to bring its party home."""

from collections.abc import Iterable

from skirmish.engine.view import View
from skirmish.model.decisions import Answer, Decision, Option, Question, Verb
from skirmish.model.dungeon import DoorState
from skirmish.model.state import ENEMY, Figure
from skirmish.players.habits import best_bearer, first_of

SPENT = 0.5
"""With less than this share of its strength left, even after resting, the party goes home."""
BEATEN = 0.35
"""With less than this share left, it breaks off a fight in which it is outmatched."""
OUTNUMBERED = 1.5
"""At these odds it holds a doorway. That is slow, and time brings wanderers, so not before."""
JAMMED_DOOR_DETOUR = 6
"""Turns that it will walk to save breaking down a door."""
_DEEDS = (Verb.HEAL, Verb.POTION, Verb.DAMAGE, Verb.SHOOT, Verb.FIGHT, Verb.ADVANCE)


class Careful:
    def decide(self, view: View, decision: Decision) -> Answer:
        if habit := _HABITS.get(decision.kind):
            return habit(view, decision)
        return first_of(decision, Verb.PICK, Verb.STOP, Verb.STAND, Verb.FIRE, Verb.CHEAT)


def _strength(figures: Iterable[Figure]) -> int:
    return sum([figure.rep for figure in figures])


def _share_left(view: View, friends: list[Figure]) -> float:
    return _strength(friends) / sum([figure.profile.rep for figure in view.party.figures])


def _explore(view: View, decision: Decision) -> Answer:
    friends = view.friends()
    lost = sum(figure.profile.rep - figure.rep + figure.casting_lost for figure in friends)
    going_home = view.objective_met or view.objective_lost
    if decision.find(Verb.DRINK) or decision.find(Verb.ENTER):
        return first_of(decision, Verb.DRINK, Verb.ENTER)
    if lost > (len(friends) if going_home else len(friends) // 4) and decision.find(Verb.REST):
        return first_of(decision, Verb.REST)
    if going_home or _share_left(view, friends) < SPENT:
        return first_of(decision, Verb.LEAVE, Verb.TRAP)
    if wonder := decision.find(Verb.TASK) or decision.find(Verb.ASK) or decision.find(Verb.PRAY):
        return wonder.answer()
    ways = [option for option in decision.options if option.verb is Verb.WAY]
    if decision.find(Verb.TRAP) or not ways:
        return first_of(decision, Verb.TRAP, Verb.SEARCH)
    routes = view.routes()

    def effort(option: Option) -> tuple[bool, int]:
        link = view.dungeon.links[int(option.subject)]
        route = routes[link.a if link.b is None else link.b]
        return route.contested, route.turns + JAMMED_DOOR_DETOUR * (link.door is DoorState.JAMMED)

    return min(ways, key=effort).answer()


def _orders(view: View, decision: Decision) -> Answer:
    friends = view.friends()
    if decision.find(Verb.WITHDRAW) and _should_withdraw(view, friends):
        return first_of(decision, Verb.WITHDRAW)
    if decision.find(Verb.HOLD):
        coming = [
            f for f in view.foes() if f.square and not f.dazzled and view.abilities(f).fighter
        ]
        if len(coming) > OUTNUMBERED * len(friends):
            return first_of(decision, Verb.HOLD)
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
    way_out = view.routes()[0].first
    if fight.doorway is not None:
        return not view.routes()[0].contested
    return way_out is None or way_out.id == party.came_by


def _action(view: View, decision: Decision) -> Answer:
    if dazzle := decision.find(Verb.DAZZLE):
        group = view.groups[dazzle.subject]
        awake = [f for f in view.foes() if f.group == group.id and f.square and not f.dazzled]
        if len(awake) > 1 or (awake and awake[0].profile.hardiness):
            return dazzle.answer()
    return first_of(decision, *_DEEDS, Verb.FOLLOW, Verb.WAIT)


_HABITS = {
    Question.EXPLORE: _explore,
    Question.ORDERS: _orders,
    Question.COUNTER: _orders,
    Question.ACTION: _action,
    Question.GIVE: best_bearer,
}
