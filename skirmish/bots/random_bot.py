"""A bot that answers at random."""

from collections import Counter
from random import Random

from attrs import frozen

from skirmish.engine.view import View
from skirmish.model.decisions import Answer, Decision, Verb

_WEIGHTS = {Verb.WAY: 3, Verb.LEAVE: 0.02, Verb.WITHDRAW: 0.1, Verb.GO: 0.2, Verb.ORDER: 0.2}
"""Evenly weighted, most games would end at the entrance and try nothing."""
_HOMESICK_AFTER = 200
"""The turn from which it wants to leave: a lair has no end, and would otherwise keep it."""


@frozen
class Chance:
    seed: int

    def decide(self, view: View, decision: Decision) -> Answer:
        luck = Random(f"{self.seed}/{decision.number}")
        wanted = dict(_WEIGHTS)
        if view.objective_met or view.objective_lost or view.turn >= _HOMESICK_AFTER:
            wanted[Verb.LEAVE] = 3
        # A verb's options share its weight, or thirty doors would crowd out all else.
        alike = Counter(option.verb for option in decision.options)
        weights = [wanted.get(option.verb, 1) / alike[option.verb] for option in decision.options]
        (option,) = luck.choices(decision.options, weights)
        if not option.choices:
            return option.answer()
        shuffled = sorted(option.choices, key=lambda _: luck.random())
        return option.answer(*(shuffled if option.many else shuffled[:1]))
