"""The bot that plays the lair's inhabitants."""

from skirmish.bots.habits import first_of
from skirmish.engine.view import View
from skirmish.model.decisions import Answer, Decision, Question, Verb

_PREFERENCES = (Verb.ATTACK, Verb.FIRE, Verb.HEAL, Verb.POTION, Verb.DAZZLE, Verb.DAMAGE)


class Denizens:
    """They charge unless most carry missiles, and then they never let up."""

    def decide(self, view: View, decision: Decision) -> Answer:
        if decision.kind is Question.OPENING:
            friends = view.friends()
            shooters = len([figure for figure in friends if figure.abilities.range])
            return first_of(decision, Verb.STAND if 2 * shooters > len(friends) else Verb.CHARGE)
        return first_of(decision, *_PREFERENCES)
