"""The bot that plays the lair's inhabitants."""

from skirmish.bots.choosing import best_choice
from skirmish.bots.habits import first_of
from skirmish.bots.judging import first_wanted, preparation
from skirmish.engine.view import View
from skirmish.model.decisions import Answer, Decision, Question, Verb
from skirmish.model.powers import Purpose

_FIRST = (Verb.ATTACK, Verb.FIRE, Verb.HEAL, Purpose.MEND, Purpose.HINDER)
_THEN = (Purpose.HARM, Purpose.BOOST, Verb.FOLLOW, Verb.SHOOT, Verb.FIGHT, Verb.ADVANCE, Verb.WAIT)


class Denizens:
    """They charge unless most carry missiles, and then they never let up."""

    def decide(self, view: View, decision: Decision) -> Answer:
        if decision.kind is Question.OPENING:
            friends = view.friends()
            shooters = len([figure for figure in friends if figure.abilities.range])
            return first_of(decision, Verb.STAND if 2 * shooters > len(friends) else Verb.CHARGE)
        if decision.kind is Question.CHOICE:
            return best_choice(view, decision)
        if decision.kind is not Question.ACTION:
            return first_of(decision, Verb.ATTACK, Verb.FIRE)
        option = (
            first_wanted(view, decision, *_FIRST)
            or preparation(view, decision)
            or first_wanted(view, decision, *_THEN)
        )
        return (option or decision.options[0]).answer()
