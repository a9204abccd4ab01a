"""A table for stocking rooms. The values are in `data/stockings/`."""

import re
from typing import Annotated

from attrs import field, frozen

from skirmish.dice.expression import MAX_SIDES, Dice
from skirmish.dice.tables import RollTable
from skirmish.errors import InputError
from skirmish.model.limits import Between
from skirmish.model.plan import Contents, Feature
from skirmish.model.rulebook import Handful, Percent

_ODDS = re.compile(r"(\d{1,4}) *(?:%|in *(\d{1,4}))", re.ASCII)
_CERTAINTIES = {"always": (1, 1), "never": (0, 1)}


def odds(text: str) -> tuple[int, int]:
    """So many faces, of a die with so many: "3 in 6", "15%", "always" or "never"."""
    words = text.strip().lower()
    if match := _ODDS.fullmatch(words):
        faces, sides = int(match[1]), int(match[2] or 100)
        if 0 < sides <= MAX_SIDES and faces <= sides:
            return faces, sides
    elif words in _CERTAINTIES:
        return _CERTAINTIES[words]
    raise InputError(f'"{text[:40]}" is not a chance: write "3 in 6", "15%", "always" or "never"')


@frozen
class Find:
    """One row of the table."""

    contents: Contents
    treasure: str = field(default="never", validator=lambda _, __, text: odds(text))


@frozen
class Dressing:
    """Sentences for the key."""

    sights: tuple[str, ...]
    searches: tuple[str, ...]
    fears: tuple[str, ...]
    traps: tuple[str, ...]
    features: dict[str, tuple[str, ...]]
    """For each `Feature`."""


@frozen(kw_only=True)
class Stocking:
    name: str
    description: str = ""
    rooms: RollTable[Find]
    threat: RollTable[Percent]
    """A room's monsters, as a percentage of the party's CV."""
    lair_threat: Percent
    quest_threat: Percent
    each_level: Annotated[int, Between(0, 1000)]
    """The percentage by which monsters and gold grow for each level below the first."""
    gold: Dice
    quest_gold: Dice
    trap_level: RollTable[Handful]
    feature: RollTable[Feature]
    dressing: Dressing
