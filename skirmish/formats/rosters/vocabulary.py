"""The rulebook's names for the weapons and traits that players write."""

import re
from collections.abc import Mapping
from functools import lru_cache

from skirmish.model.rulebook import Rulebook, Trait, Weapon
from skirmish.text.safety import folded

STAR = "star"
"""Written among the traits, but kept as a flag."""

_CREW = re.compile(r"crew(?:of)?([1-9])")
# "Two hand weapons" are a pair, and a "two hand weapon" takes both hands.
_HANDS = re.compile(r"^(?:(1|one|single)|2|two|double)(?:handed|hand(?!.*s$)|h(?!and))(?=.)")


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
    aliases = {_spelt(alias): name for name, item in kit.items() for alias in item.aliases}
    return aliases | {_spelt(name): name for name in kit}


@lru_cache(maxsize=4096)
def _spelt(word: str) -> str:
    return _HANDS.sub(lambda hands: "1h" if hands[1] else "2h", folded(word))


def _look_up(word: str, spellings: Mapping[str, str]) -> str | None:
    key = _spelt(word)
    forms = [key, key.removesuffix("s"), f"{key}s"]
    if key.endswith("ves"):
        forms += (key[:-3] + end for end in ("f", "fe", "ff"))
    return next((spellings[form] for form in forms if form and form in spellings), None)
