"""The campaign's tables and lore, as `data/` has them."""

from functools import cache
from pathlib import Path

from attrs import frozen

from skirmish.dice.expression import Dice
from skirmish.dice.tables import RollTable
from skirmish.formats.files import read_toml
from skirmish.formats.strict import structure
from skirmish.model.world import Goal, Twist

DATA = Path(__file__).with_name("data")


@frozen(kw_only=True)
class Encounter:
    """With no text, nothing happens."""

    text: str = ""
    gold: Dice | None = None
    cost: Dice | None = None
    days: int = 0
    item: str = ""
    recruit: bool = False
    rumour: bool = False
    quest: bool = False
    army: str = ""
    threat: int = 0


@frozen
class Wilderness(RollTable[Encounter]):
    going: int
    """What one of its hexes costs to enter."""
    share: int
    """How common it is."""


@frozen
class Size:
    name: str
    wares: tuple[str, ...]


@frozen
class Kind:
    nouns: tuple[str, ...]
    set: tuple[str, ...]


@frozen(kw_only=True)
class RegionalEvent:
    begins: str
    ends: str
    days: Dice
    danger: int = 0
    delay: int = 0
    army: str
    goal: Goal
    twist: Twist
    reward_percent: int


@frozen
class Tables:
    columns: int
    rows: int
    settlements: int
    dungeons: int
    quests: int
    pace: int
    keep: int
    thrift: int
    high_living: int
    reward: Dice
    reward_per_cv: int
    item_chance: int
    trouble_chance: int
    most_troubles: int
    magic_cv: int
    few: tuple[int, ...]
    restock_percent: int
    slip_passes: int
    armies: tuple[str, ...]
    twists: tuple[Twist, ...]
    sizes: tuple[Size, ...]
    kinds: dict[str, Kind]
    troubles: dict[str, RegionalEvent]
    town: RollTable[Encounter]
    lands: dict[str, Wilderness]


@frozen
class Lore:
    regions: tuple[str, ...]
    first_halves: tuple[str, ...]
    second_halves: tuple[str, ...]
    people: tuple[str, ...]
    patrons: tuple[str, ...]
    relics: tuple[str, ...]
    bosses: tuple[str, ...]
    captives: tuple[str, ...]
    haunts: tuple[str, ...]
    titles: tuple[str, ...]
    gods: dict[str, str]
    """What each is the god of."""
    errands: dict[str, str]


@cache
def tables() -> Tables:
    return structure(read_toml(DATA / "tables.toml"), Tables)


@cache
def lore() -> Lore:
    return structure(read_toml(DATA / "lore.toml"), Lore)
