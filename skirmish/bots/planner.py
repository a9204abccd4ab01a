"""A bot that takes advice."""

from skirmish.bots.adviser import PRESSING_ON, advise
from skirmish.bots.careful import Careful
from skirmish.bots.judging import is_wasteful
from skirmish.engine.view import View
from skirmish.model.decisions import Answer, Decision, Option, Verb
from skirmish.model.results import Status

EFFORT = 10_000
"""For a choice in a fight: far less than a player's `advise` gets, since a crawl has scores."""
EFFORT_BETWEEN_FIGHTS = 100_000
"""These choices are few, and are played out to the end of the crawl."""
_CONVINCING = 1.0
"""Standard errors by which an option must beat the careful one in a fight."""
_NEVER = (Verb.WAIT, Verb.DIE)
_AIMED = (Verb.FOCUS, Verb.GUARD)


class Planner:
    """It plays out its options in a fight, and whether to wait for wanderers or press on."""

    def decide(self, view: View, decision: Decision) -> Answer:
        habit = Careful().decide(view, decision)
        if view.fight:
            return _in_a_fight(view, decision, habit)
        wait = decision.find(Verb.WAIT)
        if wait is None or habit.verb not in PRESSING_ON:
            return habit
        options = [Option(habit.verb, habit.subject), wait]
        return advise(view, decision, options, EFFORT_BETWEEN_FIGHTS)[0].option.answer()


def _in_a_fight(view: View, decision: Decision, habit: Answer) -> Answer:
    # A party that withdrew unhurt would only come back to the same fight, for ever.
    hurt = any(f.rep < f.profile.rep for f in view.friends()) or any(
        f.status is Status.OUT for f in view.party.figures
    )
    never = _NEVER if hurt or habit.verb is Verb.WITHDRAW else (*_NEVER, Verb.WITHDRAW)
    options = [option for option in decision.options if option.verb not in never]
    # A playout ends with the fight, so it cannot tell what a charge is worth afterwards.
    options = [o for o in options if o.answer() == habit or not is_wasteful(view, decision, o)]
    likeliest = (decision.find(Verb.FOCUS), decision.find(Verb.GUARD))
    options = [o for o in options if o.verb not in _AIMED or o in likeliest or o.answer() == habit]
    prospects = advise(view, decision, options, EFFORT)
    usual = next((p for p in prospects if p.option.answer() == habit), None)
    if usual and prospects[0].lead_over(usual) > _CONVINCING:
        return prospects[0].option.answer()
    return habit
