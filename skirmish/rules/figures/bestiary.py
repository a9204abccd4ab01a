"""Figures by name, as a summons or a room's key gives them: "2 Zombies", "d3 giant leeches"."""

import re
from collections.abc import Iterable, Sequence

from skirmish.dice.expression import Dice
from skirmish.errors import InputError, unknown
from skirmish.model.profile import ALONE, ArmyList, Profile
from skirmish.model.rulebook import Rulebook
from skirmish.text.english import plural
from skirmish.text.safety import folded

_MANY = re.compile(r"(\d{1,3}|\d{0,2}d\d{1,3}(?:[+-]\d{1,2})?) ?[x×]? +(.+)", re.IGNORECASE)


def known_figures(armies: Sequence[ArmyList], rules: Rulebook) -> list[Profile]:
    listed = [row.result.alone() for army in armies for row in army.table.rows]
    return [*listed, *rules.figures.values()]


def figure_called(name: str, among: Iterable[Profile]) -> Profile | None:
    """In the singular or the plural, and in any case."""
    wanted = folded(name)
    return next((p for p in among if wanted in (folded(p.name), folded(plural(p.name)))), None)


def summons(words: str, armies: Sequence[ArmyList], rules: Rulebook) -> tuple[Dice, Profile]:
    """How many of what."""
    known, counted = known_figures(armies, rules), _MANY.fullmatch(words.strip())
    if profile := figure_called(words, known):
        return ALONE, profile
    name = counted[2] if counted else re.sub(r"(?i)^(an?|the) +", "", words.strip())
    if profile := figure_called(name, known):
        return Dice.parse(counted[1]) if counted else ALONE, profile
    raise InputError(unknown("figure", name, dict.fromkeys(profile.name for profile in known)))
