"""A bot that goes straight at everything."""

from skirmish.bots.habits import best_bearer, first_of
from skirmish.engine.view import View
from skirmish.model.decisions import Answer, Decision, Question, Verb

_PREFERENCES = (
    *(Verb.ENTER, Verb.TRAP, Verb.TASK, Verb.FREE, Verb.WAY, Verb.SEARCH),
    *(Verb.BREAK, Verb.RETRY),
    *(Verb.CHARGE, Verb.ATTACK, Verb.FIRE, Verb.DAMAGE, Verb.FOLLOW, Verb.FIGHT, Verb.SHOOT),
)


class Bold:
    def decide(self, view: View, decision: Decision) -> Answer:
        if decision.kind is Question.GIVE:
            return best_bearer(view, decision)
        if decision.kind is Question.EXPLORE and (view.objective_met or view.objective_lost):
            return first_of(decision, Verb.LEAVE, Verb.TRAP)
        return first_of(decision, *_PREFERENCES)
