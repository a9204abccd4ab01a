"""Giving a scenario's traits what its mode means by their names."""

from collections.abc import Mapping
from typing import Any

from attrs import evolve

from skirmish.model.rulebook import Rulebook
from skirmish.model.setup import Setup


def laid_over(setup: Setup, meanings: Mapping[str, Mapping[str, Any]]) -> Setup:
    """A trait keeps any key that the scenario has given it."""

    def given(rules: Rulebook) -> Rulebook:
        traits = dict(rules.traits)
        for name in meanings.keys() & traits.keys():
            for key, value in meanings[name].items():
                if not getattr(traits[name], key):
                    change: dict[str, Any] = {key: tuple(value) if key == "triggers" else value}
                    traits[name] = evolve(traits[name], **change)
        return evolve(rules, traits=traits)

    under = setup.scenario_rules
    return evolve(setup, rules=given(setup.rules), scenario_rules=under and given(under))
