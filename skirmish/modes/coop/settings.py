"""What a scenario's `[mode]` says of a cooperative dungeon. One CR or party level is 4 CV."""

from enum import StrEnum, auto
from typing import Annotated

from attrs import frozen

from skirmish.dice.expression import Dice
from skirmish.dice.tables import RollTable
from skirmish.errors import InputError
from skirmish.model.limits import Between
from skirmish.model.plan import Feature
from skirmish.model.presets import Scenery
from skirmish.model.profile import MAX_AC, MAX_HARDINESS, Profile
from skirmish.model.rulebook import Count, Handful, Rep
from skirmish.modes.variant import Variant

EntryCV = Annotated[int, Between(1, 200)]
TotalCV = Annotated[int, Between(1, 2500)]


class Objective(StrEnum):
    MONSTERS = auto()
    STATUES = auto()
    FRIENDS = auto()


class Complication(StrEnum):
    """In the order of their d10."""

    WANDERERS = auto()
    UPGRADES = auto()
    LURKERS = auto()
    TWINS = auto()
    MULTIPLES = auto()
    HASTE = auto()
    LOCK = auto()
    HABITS = auto()
    TERRAIN = auto()
    ENEMIES = auto()


class Habit(StrEnum):
    """In the order of their d6. Each is also a trait."""

    BLOODTHIRSTY = auto()
    DISTRACTED = auto()
    GREEDY = auto()
    HATEFUL = auto()
    MINDLESS = auto()
    CALCULATING = auto()


LURKING = "lurking"
"""A lurker's trait."""


@frozen(kw_only=True)
class CoopLevel:
    party_cv: TotalCV
    """The dearest party that it is meant for."""
    party: str
    army: str
    """The roster that goes in, and the list that it meets, when no others are named."""
    rooms: Annotated[int, Between(0, 100)]
    """0 leaves it to the generator."""
    lowest_cv: EntryCV
    highest_cv: EntryCV
    boss_cv: EntryCV
    friend_cv: EntryCV
    target_cv: TotalCV
    complications: Dice
    sub_options: Annotated[int, Between(0, 100)]
    """Creature entries beyond one to a slot."""
    evolutions: Annotated[int, Between(0, 100)]
    """How many emptied slots the evolution table refills."""
    trap_level: Handful

    def __attrs_post_init__(self) -> None:
        if self.lowest_cv > self.highest_cv:
            raise InputError(f"lowest_cv is {self.lowest_cv}, which is over highest_cv")


@frozen(kw_only=True)
class Limits:
    """How far a champion can be raised above its army list."""

    rep: Rep
    hardiness: Annotated[int, Between(0, MAX_HARDINESS)]
    ac: Annotated[int, Between(0, MAX_AC)]


class Sort(StrEnum):
    """What fills one of the fifteen slots."""

    BAND = auto()
    CHAMPION = auto()
    TRAP = auto()


@frozen(kw_only=True)
class CoopSettings(Variant):
    tag = "coop"
    level: Count = 0
    """0 is the first that the party fits."""
    objective: Objective | None = None
    complications: tuple[Complication, ...] | None = None
    """These two are diced for unless they are given."""
    escapes: Dice
    wandering_die: Annotated[int, Between(4, 100)]
    calculating: Count
    distracted_on: Annotated[int, Between(0, 5)]
    snatch: Dice
    habitual: Dice
    terrain_places: Dice
    terrain: tuple[Scenery, ...]
    features: tuple[Feature, ...]
    champions: Limits
    entries: RollTable[Sort]
    multiples: RollTable[tuple[Annotated[int, Between(2, 10)], ...]]
    friends: tuple[Profile, ...]
    levels: tuple[CoopLevel, ...]

    def __attrs_post_init__(self) -> None:
        for key in ("terrain", "features", "levels"):
            if not getattr(self, key):
                raise InputError(f'"{key}" is empty')
        if self.level > len(self.levels):
            raise InputError(f"there is no level {self.level}: the last is {len(self.levels)}")
        if (friends := len(set(self.friends))) < TO_FIND:
            raise InputError(f'"friends" has {friends} different figures, and needs {TO_FIND}')

    def level_for(self, party_cv: int) -> int:
        """A party that is too strong for every level gets the last."""
        fits = (n for n, row in enumerate(self.levels, 1) if party_cv <= row.party_cv)
        return self.level or next(fits, len(self.levels))


TO_FIND = 4
"""Statues, or friends."""
