"""Answers that any sensible player gives."""

from skirmish.engine.view import View
from skirmish.model.decisions import Answer, Decision, Option, Verb


def first_of(decision: Decision, *verbs: Verb) -> Answer:
    """The first option with the most wanted verb on offer; failing all, the very first."""
    for verb in verbs:
        for option in decision.options:
            if option.verb is verb:
                return option.answer()
    return decision.options[0].answer()


def best_bearer(view: View, decision: Decision) -> Answer:
    """A potion goes to a Healer or to someone behind the line; other magic to the best fighter."""
    potion = view.rules.traits[decision.about].potion

    def fitness(option: Option) -> tuple[bool, bool, int]:
        figure = view.figures[option.subject]
        abilities = figure.abilities
        if potion:
            return abilities.healer, not abilities.fighter, -figure.profile.cv
        return abilities.fighter, figure.profile.star, figure.profile.rep

    return max(decision.options, key=fitness).answer()
