"""The rulebook's names for the weapons and traits that players write."""

import re
from collections.abc import Mapping

from skirmish.formats.text import folded
from skirmish.model.rulebook import Rulebook, Trait, Weapon

STAR = "star"
"""Written among the traits, but kept as a flag."""

_CREW = re.compile(r"crew(?:of)?([1-9])")


class Vocabulary:
    """Looks words up whatever their case, spacing or number."""

    def __init__(self, rules: Rulebook) -> None:
        self.rules = rules
        self._weapons = _spellings(rules.weapons)
        self._traits = _spellings(rules.traits) | {STAR: STAR}

    def weapon(self, word: str) -> str | None:
        return _look_up(word, self._weapons)

    def trait(self, word: str) -> str | None:
        if crew := _CREW.fullmatch(folded(word)):
            return f"crew {crew[1]}"
        return _look_up(word, self._traits)

    def knows(self, word: str) -> bool:
        return bool(self.weapon(word) or self.trait(word))

    @property
    def weapon_words(self) -> list[str]:
        return [*self.rules.weapons]

    @property
    def trait_words(self) -> list[str]:
        return [*self.rules.traits, STAR, "crew 2"]


def _spellings(kit: Mapping[str, Weapon | Trait]) -> dict[str, str]:
    """A name beats an alias, so that a house rule can make the longsword a weapon of its own."""
    aliases = {folded(alias): name for name, item in kit.items() for alias in item.aliases}
    return aliases | {folded(name): name for name in kit}


def _look_up(word: str, spellings: Mapping[str, str]) -> str | None:
    key = folded(word)
    forms = (key, key.removesuffix("s"), f"{key}s")
    return next((spellings[form] for form in forms if form and form in spellings), None)
