"""A bot that means to bring its party home."""

from collections.abc import Iterable

from skirmish.bots.choosing import best_choice
from skirmish.bots.door import best_way_in
from skirmish.bots.errands import errand
from skirmish.bots.habits import best_bearer, first_of
from skirmish.bots.judging import (
    best_for,
    between_fights,
    feature_for,
    first_wanted,
    preparation,
    special_spell,
)
from skirmish.engine.view import View
from skirmish.model.decisions import Answer, Decision, Option, Question, Verb
from skirmish.model.powers import Purpose
from skirmish.model.results import Lapse
from skirmish.model.state import ENEMY, Figure
from skirmish.rules.exploring.going_on import nearest_way, ways_among
from skirmish.rules.figures.purposes import ILL

SPENT = 0.5
"""With less than this share of its strength left, even after resting, the party goes home."""
BEATEN = 0.35
"""With less than this share left, it breaks off a fight in which it is outmatched."""
OUTWITTED = 0.5
"""The same, against foes with tactics, who would not let a doorway save it."""
OUTNUMBERED = 1.5
"""At these odds it holds a doorway. That is slow, and time brings wanderers, so not before."""
_WONDERS = Purpose.REVEAL | Purpose.BOOST | Purpose.PROFIT
_FIRST_THINGS = (Verb.DRINK, Verb.ENTER)
_DEEDS = (Purpose.HARM, Verb.SHOOT, Verb.FIGHT, Verb.ADVANCE)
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
    if Verb.USE in offered and (cure := between_fights(view, decision, Purpose.MEND, ILL)):
        return cure.answer()
    if Verb.REST in offered:
        lost = sum([f.profile.rep - f.rep + f.casting_lost + f.needs_rest for f in friends])
        if lost > (len(friends) if going_home else len(friends) // 4):
            return Answer(Verb.REST)
    if going_home or _share_left(view, friends) < SPENT:
        return first_of(decision, Verb.LEAVE, Verb.TRAP)
    if Verb.TASK in offered:
        return first_of(decision, Verb.TASK)
    if Verb.USE in offered and (wonder := feature_for(view, decision, _WONDERS, Purpose.ALARM)):
        return wonder.answer()
    return errand(view, decision) or _onwards(view, decision)


def _onwards(view: View, decision: Decision) -> Answer:
    ways = ways_among(view.dungeon, decision.options)
    if not ways or decision.find(Verb.TRAP):
        return first_of(decision, Verb.TRAP, Verb.SEARCH)
    if go_on := decision.find(Verb.ONWARD):
        return go_on.answer()
    return Answer(Verb.WAY, str(nearest_way(ways, view.routes()).id))


def _orders(view: View, decision: Decision) -> Answer:
    """It carries on if it would give the same order, unless that is getting nowhere."""
    answer, carry_on = _best_order(view, decision), decision.find(Verb.CARRY)
    if carry_on and view.fight:
        orders = view.fight.orders[decision.about]
        same = answer == Answer(orders.verb, orders.target or "")
        if same and orders.lapse is not Lapse.STALLED:
            return carry_on.answer()
    return answer


def _best_order(view: View, decision: Decision) -> Answer:
    friends = view.friends()
    if (withdraw := decision.find(Verb.WITHDRAW)) and _should_withdraw(view, friends):
        return withdraw.answer()
    foes, too_many = view.foes(), OUTNUMBERED * len(friends)
    if len(foes) > too_many and (hold := decision.find(Verb.RETREAT) or decision.find(Verb.HOLD)):
        coming = [
            foe for foe in foes if foe.square and foe.abilities.able and foe.abilities.fighter
        ]
        if len(coming) > too_many:
            return hold.answer()
    # The Big Bad's fall may break the rest, and a Caster in contact casts nothing.
    for option in decision.options if len(foes) > 2 else ():
        if option.verb is Verb.FOCUS and view.figures[option.subject].big_bad:
            return option.answer()
        if option.verb is Verb.GUARD:
            friend = view.figures[option.subject]
            if friend.abilities.spell_range and view.in_contact(friend):
                return option.answer()
    return first_of(decision, Verb.ATTACK, Verb.FIRE)


def _should_withdraw(view: View, friends: list[Figure]) -> bool:
    """Only when beaten, and never from a fight for the way out: that would only be fought again."""
    if view.side == ENEMY or (left := _share_left(view, friends)) >= OUTWITTED:
        return False
    if left >= BEATEN and not any(foe.abilities.tactic for foe in view.foes()):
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
    hindrance = best_for(view, decision, Purpose.HINDER)
    option = (
        special_spell(view, decision)
        or (hindrance if hindrance and _is_worth_hindering(view, decision, hindrance) else None)
        or first_wanted(view, decision, Verb.HEAL, Purpose.MEND)
        or preparation(view, decision)
        or first_wanted(view, decision, *_DEEDS)
        or (decision.find(Verb.FOLLOW) and (hindrance or best_for(view, decision, Purpose.BOOST)))
    )
    return option.answer() if option else first_of(decision, Verb.FOLLOW, Verb.WAIT)


def _is_worth_hindering(view: View, decision: Decision, option: Option) -> bool:
    """Several at once, or one that is hard to kill."""
    targets = view.targets_of(view.figures[decision.figure or ""], option)
    awake = [figure for figure in targets if figure.abilities.able]
    return len(awake) > 1 or bool(awake and awake[0].profile.hardiness)


_HABITS = {
    Question.EXPLORE: _explore,
    Question.ORDERS: _orders,
    Question.COUNTER: _orders,
    Question.VOLLEY: _orders,
    Question.ACTION: _action,
    Question.GIVE: best_bearer,
    Question.CHOICE: best_choice,
    Question.DOOR: best_way_in,
}
