"""A bot that goes straight at everything."""

from skirmish.bots.choosing import best_choice
from skirmish.bots.errands import errand
from skirmish.bots.habits import best_bearer, first_of
from skirmish.bots.judging import feature_for, first_wanted
from skirmish.engine.view import View
from skirmish.model.decisions import Answer, Decision, Question, Verb
from skirmish.model.powers import Purpose

_DARING = 3
_FIRST = (Verb.ENTER, Verb.TRAP, Verb.TASK)
_THEN = (
    *(Verb.WAY, Verb.SEARCH, Verb.BREAK, Verb.RETRY, Verb.CHARGE, Verb.ATTACK, Verb.FIRE),
    Purpose.HARM,
)
_LAST = (Purpose.HINDER, Purpose.SUMMON, Purpose.BOOST, Verb.FOLLOW, Verb.FIGHT, Verb.SHOOT)


class Bold:
    def decide(self, view: View, decision: Decision) -> Answer:
        if decision.kind is Question.GIVE:
            return best_bearer(view, decision)
        if decision.kind is Question.CHOICE:
            return best_choice(view, decision, _DARING)
        if decision.kind is Question.EXPLORE and (view.objective_met or view.objective_lost):
            return first_of(decision, Verb.LEAVE, Verb.TRAP)
        if decision.kind is Question.EXPLORE and (answer := errand(view, decision)):
            return answer
        option = (
            first_wanted(view, decision, *_FIRST)
            or feature_for(view, decision, Purpose.PROFIT, Purpose(0))
            or first_wanted(view, decision, *_THEN, *_LAST)
        )
        return (option or decision.options[0]).answer()
