"""Answers that any sensible player gives."""

from skirmish.engine.view import View
from skirmish.model.decisions import Answer, Decision, Option, Verb
from skirmish.model.powers import Purpose
from skirmish.rules.figures.purposes import aim_of
from skirmish.rules.figures.short_keys import grants_of


def first_of(decision: Decision, *verbs: Verb) -> Answer:
    """The first option with the most wanted verb on offer; failing all, the very first."""
    for verb in verbs:
        for option in decision.options:
            if option.verb is verb:
                return option.answer()
    return decision.options[0].answer()


def best_bearer(view: View, decision: Decision) -> Answer:
    """A cure goes to a Healer or to someone behind the line; other magic to the best fighter."""
    rules = view.rules
    granted = [rules.actions[name] for name in grants_of(rules.traits[decision.about], rules)]
    cure = any(aim_of(action, rules.traits) & Purpose.MEND for action in granted)

    def fitness(option: Option) -> tuple[bool, bool, int]:
        figure = view.figures[option.subject]
        abilities = figure.abilities
        if cure:
            return abilities.healer, not abilities.fighter, -figure.profile.cv
        return abilities.fighter, figure.profile.star, figure.profile.rep

    return max(decision.options, key=fitness).answer()
