"""The rulebook's tables for a hero's life between adventures. Left empty, each is switched off."""

from enum import StrEnum, auto
from typing import Annotated

from attrs import field, frozen

from skirmish.model.limits import Between
from skirmish.model.profile import MAX_REP

Few = Annotated[int, Between(0, 20)]
Many = Annotated[int, Between(0, 1_000_000)]


class Role(StrEnum):
    FIGHTER = auto()
    SHOOTER = auto()
    CASTER = auto()
    HEALER = auto()
    STAR = auto()


class Feat(StrEnum):
    """What a career keeps count of."""

    ADVENTURES = auto()
    KILLS = auto()
    WOUNDS = auto()
    FRIENDS = auto()
    VILLAINS = auto()
    GIANTS = auto()
    STANDS = auto()
    LAST_STANDS = auto()
    CARRIED = auto()
    RESCUES = auto()
    TRAPS = auto()
    SPELLS = auto()


WITNESSED = {
    Feat.VILLAINS: "Big Bads felled",
    Feat.GIANTS: "far greater foes felled",
    Feat.STANDS: "stands alone against several",
    Feat.LAST_STANDS: "fights won as the last one standing",
    Feat.CARRIED: "comrades carried out",
    Feat.RESCUES: "comrades got up",
    Feat.TRAPS: "traps disarmed",
    Feat.SPELLS: "spells that worked",
}
"""The feats that are read from an adventure's events, or told from a real table."""


@frozen
class Names:
    first: tuple[str, ...] = ()
    last: tuple[str, ...] = ()


@frozen
class Heroes:
    attributes: Few = 0
    star_attributes: Few = 0
    kinless: tuple[str, ...] = ()
    """A figure with one of these words in its name or kit rolls no kin or profession."""
    odds: dict[str, Annotated[int, Between(0, 100)]] = field(factory=dict, hash=False)
    """How likely a trait is to be rolled among those of its kind, if not 1."""
    suits: dict[str, Role] = field(factory=dict, hash=False)
    """The only figures that roll a trait, or are offered it."""
    names: dict[str, Names] = field(factory=dict, hash=False)
    """By kin."""


@frozen
class Cure:
    gold: Many
    rest: Few = 0
    """The adventures that it must then sit out."""


@frozen
class Injuries:
    lasting: Annotated[int, Between(0, 6)] = 0
    most: Few = 0
    shows_on: Annotated[int, Between(1, 7)] = 7
    scars: tuple[str, ...] = ()
    cures: dict[str, Cure] = field(factory=dict, hash=False)


@frozen
class Friends:
    most: Few = 0
    near: Few = 0
    bond: tuple[str, ...] = ()
    """The traits of any figure that has a friend."""
    mourning: tuple[str, ...] = ()


@frozen
class Deed:
    text: str
    feat: Feat
    at_least: Annotated[int, Between(1, 1_000_000)] = 1
    told: str = ""
    bynames: tuple[str, ...] = ()
    teaches: tuple[str, ...] = ()
    """Offered before any others."""


@frozen
class Epitaph:
    words: tuple[str, ...]
    at_least: Many = 1


@frozen
class Deeds:
    choices: Few = 0
    giant_cv: Many = 6
    stand_rounds: Annotated[int, Between(1, 100)] = 3
    list: dict[str, Deed] = field(factory=dict, hash=False)
    epitaphs: dict[str, Epitaph] = field(factory=dict, hash=False)
    """By feat, in order of preference; and last, for `anyone`."""


@frozen
class Market:
    sells_for: Annotated[int, Between(0, 100)] = 50
    training: Many = 0
    most_trained: Few = 0
    drill: Many = 0
    highest_drill: Annotated[int, Between(0, MAX_REP)] = 0
