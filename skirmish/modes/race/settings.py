"""The race's options and tables, as its scenario gives them."""

from enum import StrEnum, auto
from typing import Annotated

from attrs import frozen

from skirmish.dice.expression import Dice, Span
from skirmish.dice.tables import RollTable
from skirmish.model.limits import Between
from skirmish.model.profile import FigureClass, Profile
from skirmish.model.rulebook import Count, Handful
from skirmish.modes.variant import Variant

FEWEST_HEROES, MOST_HEROES = 2, 6
MOST_LEVELS = 10
_SHORT_LEGS = 6
"""The most that a dwarf moves."""


class Calling(StrEnum):
    """A hero's class."""

    FIGHTER = auto()
    THIEF = auto()
    WIZARD = auto()
    PALADIN = auto()
    ELF = auto()
    DWARF = auto()


def calling_of(profile: Profile) -> Calling:
    """Read from the stat line, so that any figure of any roster has a class."""
    signs = {
        Calling.WIZARD: "caster" in profile.traits,
        Calling.PALADIN: "healer" in profile.traits,
        Calling.THIEF: "thief" in profile.traits,
        Calling.ELF: profile.figure_class in (FigureClass.MISSILE, FigureClass.MTD_MISSILE),
        Calling.DWARF: profile.move <= _SHORT_LEGS,
    }
    return next((calling for calling, shows in signs.items() if shows), Calling.FIGHTER)


@frozen
class HeroClass:
    goal: Annotated[int, Between(1, 1_000_000)]
    xp: Annotated[int, Between(1, 1000)]
    """What each perk costs."""
    perks: tuple[str, ...]
    """Traits, in the order that a bot wants them."""
    depth: Annotated[int, Between(1, MOST_LEVELS)]
    """The level that a careful bot makes for."""


@frozen
class RaceLevel:
    monsters: Span
    """Their CV."""
    treasure: Dice
    trap: Handful


class Guardian(StrEnum):
    MONSTER = auto()
    NOBODY = auto()


class Peril(StrEnum):
    """What meets a hero in a chamber whose treasure nobody guards."""

    NOTHING = auto()
    TRAP = auto()
    CHUTE = auto()


@frozen(kw_only=True)
class RaceSettings(Variant):
    tag = "race"
    heroes: Annotated[int, Between(FEWEST_HEROES, MOST_HEROES)]
    only: str = ""
    """The sides that take part, such as "elf,dwarf". Otherwise the roster's first `heroes` do."""
    chambers: Annotated[int, Between(2, 16)]
    """On each level."""
    helper_dice: Count
    bless_dice: Count
    ambush_dice: Count
    classes: dict[str, HeroClass]
    levels: tuple[RaceLevel, ...]
    guard: RollTable[Guardian]
    peril: RollTable[Peril]

    def class_of(self, profile: Profile) -> HeroClass:
        return self.classes[calling_of(profile)]
