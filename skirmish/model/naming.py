"""Figures by name, as a summons or a room's key gives them: "2 Zombies", "d3 giant leeches"."""

import re
from collections.abc import Iterable, Sequence

from skirmish.dice.expression import Dice
from skirmish.errors import InputError, unknown
from skirmish.model.profile import ALONE, Profile
from skirmish.text.english import plural
from skirmish.text.safety import folded

_MANY = re.compile(r"(\d{1,3}|\d{0,2}d\d{1,3}(?:[+-]\d{1,2})?) *[x×]? +(.+)", re.IGNORECASE)


def figure_called(name: str, among: Sequence[Profile]) -> Profile | None:
    """In any case; and failing that name, in the plural."""
    wanted = folded(name)
    found: Iterable[Profile] = (
        profile
        for spelt in (str, plural, lambda one: f"{one}s")
        for profile in among
        if folded(spelt(profile.name)) == wanted
    )
    return next(iter(found), None)


def so_many(words: str, known: Sequence[Profile], noun: str = "figure") -> tuple[Dice, Profile]:
    """How many of what."""
    counted = _MANY.fullmatch(words.strip())
    if profile := figure_called(words, known):
        return ALONE, profile
    name = counted[2] if counted else re.sub(r"(?i)^(an?|the) +", "", words.strip())
    if profile := figure_called(name, known):
        return Dice.parse(counted[1]) if counted else ALONE, profile
    raise InputError(unknown(noun, name, dict.fromkeys(profile.name for profile in known)))
