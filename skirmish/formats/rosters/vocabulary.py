"""The rulebook's names for the weapons and traits that players write."""

import re
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path

from skirmish.formats.files.reading import is_bundled
from skirmish.formats.files.shelf import pack_of
from skirmish.formats.rules.rulebook import STANDARD
from skirmish.model.rulebook import Rulebook, Trait, Weapon
from skirmish.text.safety import folded

STAR = "star"
"""Written among the traits, but kept as a flag."""

_ALWAYS = {f"crew{of}{n}": f"crew {n}" for n in range(1, 10) for of in ("", "of")}
_ALWAYS |= {STAR: STAR, "stars": STAR}
# "Two hand weapons" are a pair, and a "two hand weapon" takes both hands.
_HANDS = re.compile(r"^(?:(1|one|single)|2|two|double)(?:handed|hand(?!.*s$)|h(?!and))(?=.)")
_F = re.compile("(?:ff|fe?)$")


class Vocabulary:
    """Looks words up whatever their case, spacing or number."""

    def __init__(self, rules: Rulebook, pack: str = "") -> None:
        """In a file of `pack`, a name that it shares with another pack means its own."""
        self.rules = rules
        self._weapons = _spellings(rules.weapons, pack)
        self._traits = _spellings(rules.traits, pack) | _ALWAYS
        self.weapon_words, self.trait_words = [*rules.weapons], [*rules.traits, STAR, "crew 2"]

    def weapon(self, word: str) -> str | None:
        return self._weapons.get(_spelt(word))

    def trait(self, word: str) -> str | None:
        return self._traits.get(_spelt(word))

    def knows(self, word: str) -> bool:
        return (key := _spelt(word)) in self._weapons or key in self._traits


def vocabulary_for(path: Path, rules: Rulebook) -> Vocabulary:
    pack = pack_of(path.parent)
    return Vocabulary(rules, STANDARD if is_bundled(path) else pack.name if pack else "")


def _spellings(kit: Mapping[str, Weapon | Trait], pack: str) -> dict[str, str]:
    """A name beats an alias, so that a house rule can make the longsword a weapon of its own."""
    aliases = {_spelt(alias): name for name, item in kit.items() for alias in item.aliases}
    owners = ((getattr(item, "pack", ""), name) for name, item in kit.items())
    aliases |= {_spelt(f"{owner}/{name}"): name for owner, name in owners if owner}
    exact = aliases | {_spelt(name): name for name in kit}
    exact |= {_spelt(n.partition("/")[2]): n for n in kit if pack and n.startswith(f"{pack}/")}
    others = {_F.sub("ves", key): name for key, name in exact.items()}
    others |= {key.removesuffix("s"): name for key, name in exact.items()}
    others |= {f"{key}s": name for key, name in exact.items()}
    return {key: name for key, name in (others | exact).items() if key}


@lru_cache(maxsize=4096)
def _spelt(word: str) -> str:
    return _HANDS.sub(lambda hands: "1h" if hands[1] else "2h", folded(word))
