"""A bot that takes advice."""

from skirmish.engine.view import View
from skirmish.model.decisions import Answer, Decision, Verb
from skirmish.model.results import Status
from skirmish.players.adviser import advise
from skirmish.players.careful import Careful

EFFORT = 10_000
"""Far less than a player's `advise` gets, since a crawl has scores of decisions."""
_CONVINCING = 1.0
"""Standard errors by which an option must beat the careful one."""
_NEVER = (Verb.WAIT, Verb.DIE)


class Planner:
    """It explores as `careful` does, and in a fight plays its options out."""

    def decide(self, view: View, decision: Decision) -> Answer:
        habit = Careful().decide(view, decision)
        if not view.fight:
            return habit
        # A party that withdrew unhurt would only come back to the same fight, for ever.
        hurt = any(f.rep < f.profile.rep for f in view.friends()) or any(
            f.status is Status.OUT for f in view.party.figures
        )
        never = _NEVER if hurt or habit.verb is Verb.WITHDRAW else (*_NEVER, Verb.WITHDRAW)
        options = [option for option in decision.options if option.verb not in never]
        prospects = advise(view, decision, options, EFFORT)
        usual = next((p for p in prospects if p.option.answer() == habit), None)
        if usual and prospects[0].lead_over(usual) > _CONVINCING:
            return prospects[0].option.answer()
        return habit
