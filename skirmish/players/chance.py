"""A bot that answers at random."""

from random import Random

from attrs import frozen

from skirmish.engine.view import View
from skirmish.model.decisions import Answer, Decision, Verb

_RARELY = {Verb.LEAVE: 0.02, Verb.WITHDRAW: 0.1, Verb.GO: 0.2, Verb.ORDER: 0.2}
"""Evenly weighted, most games would end at the entrance and try nothing."""


@frozen
class Chance:
    seed: int

    def decide(self, view: View, decision: Decision) -> Answer:
        luck = Random(f"{self.seed}/{decision.number}")
        weights = [_RARELY.get(option.verb, 1) for option in decision.options]
        (option,) = luck.choices(decision.options, weights)
        if not option.choices:
            return option.answer()
        shuffled = sorted(option.choices, key=lambda _: luck.random())
        return option.answer(*(shuffled if option.many else shuffled[:1]))
