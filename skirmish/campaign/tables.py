"""The shape of the campaign's tables and lore. `data/` has the bundled ones."""

from string import Formatter
from typing import Annotated

from attrs import field, frozen

from skirmish.dice.expression import Dice
from skirmish.dice.tables import RollTable
from skirmish.model.limits import Between
from skirmish.model.profile import ArmyList
from skirmish.model.stocking import Stocking
from skirmish.model.world import Goal, Twist

Percent = Annotated[int, Between(0, 100)]
Few = Annotated[int, Between(1, 20)]
Gold = Annotated[int, Between(0, 1_000_000)]
Span = Annotated[int, Between(1, 10_000)]


def fill(text: str, **names: object) -> str:
    """The tables' words, with their blanks filled in by name."""
    parts = Formatter().parse(text)
    return "".join(words + str(names.get(blank or "", "")) for words, blank, *_ in parts)


@frozen(kw_only=True)
class Encounter:
    """With no text, nothing happens."""

    text: str = ""
    gold: Dice | None = None
    cost: Dice | None = None
    days: Annotated[int, Between(0, 30)] = 0
    item: str = ""
    recruit: bool = False
    rumour: bool = False
    quest: bool = False
    army: str = ""
    threat: Annotated[int, Between(0, 200)] = 0


@frozen
class Wilderness(RollTable[Encounter]):
    going: Few
    """What one of its hexes costs to enter."""
    share: Annotated[int, Between(0, 100)]
    """How common it is."""


@frozen
class SettlementSize:
    name: str
    wares: tuple[str, ...]


@frozen
class DungeonKind:
    nouns: tuple[str, ...]
    set: tuple[str, ...]


@frozen(kw_only=True)
class RegionalEvent:
    begins: str
    ends: str
    days: Dice
    danger: Annotated[int, Between(-100, 100)] = 0
    delay: Annotated[int, Between(0, 20)] = 0
    army: str
    goal: Goal
    twist: Twist
    reward_percent: Annotated[int, Between(0, 1000)]


@frozen(kw_only=True)
class Stage:
    """What a threat does at one of its levels."""

    does: str
    days: Span
    might: Annotated[int, Between(10, 300)] = 100
    danger: Percent = 0
    prices: Percent = 0
    closes_road: bool = False
    takes_town: bool = False
    marches: bool = False
    twist: Twist | None = None


@frozen(kw_only=True)
class ThreatKind:
    army: str = ""
    names: tuple[str, ...]
    rises: str
    clues: tuple[str, ...]
    takes: str
    won: str
    lost: str
    errands: dict[str, str] = field(factory=dict)


@frozen
class CampaignTables:
    columns: Annotated[int, Between(5, 30)]
    rows: Annotated[int, Between(3, 30)]
    settlements: Few
    dungeons: Few
    quests: Few
    pace: Few
    keep: Gold
    thrift: Gold
    high_living: Percent
    reward: Dice
    reward_per_cv: Gold
    item_chance: Percent
    in_stock: Percent
    staples: Gold
    sent_for: Annotated[int, Between(100, 1000)]
    trouble_chance: Percent
    most_troubles: Annotated[int, Between(0, 10)]
    magic_cv: Annotated[int, Between(0, 10)]
    few: tuple[Percent, ...]
    restock_percent: Percent
    turns_an_area: Few
    slip_passes: Annotated[int, Between(0, 3)]
    armies: tuple[str, ...]
    lists: dict[str, ArmyList] = field(factory=dict, kw_only=True)
    """Its own copy of each army list that it has from a pack."""
    twists: tuple[Twist, ...]
    sizes: tuple[SettlementSize, ...]
    kinds: dict[str, DungeonKind]
    troubles: dict[str, RegionalEvent]
    town: RollTable[Encounter]
    lands: dict[str, Wilderness]
    stocking: Stocking

    threats_at_once: Annotated[int, Between(1, 5)]
    hardiness: tuple[Span, ...]
    way_out: tuple[str, ...]
    return_chance: Percent
    setback: Span
    rest: Annotated[int, Between(0, 30)]
    trail: tuple[Span, ...]
    clue_chance: Percent
    watch_days: Span
    watch_price: Gold
    regard_pay: Annotated[int, Between(0, 30)]
    rival_chance: Percent
    rival_wins: Percent
    rival_taken: Percent
    renown_might: Percent
    most_renown: Annotated[int, Between(0, 100)]
    rank_might: Span
    ranks: tuple[str, ...]
    last_might: Annotated[int, Between(10, 300)]
    tipping: Percent
    friend_might: Percent
    stages: tuple[Stage, ...]
    threats: dict[str, ThreatKind]
    gifts: tuple[str, ...]
    rivals: tuple[str, ...]
    stakes: tuple[str, ...]
    marks: dict[str, str]
    words: dict[str, tuple[str, ...]]
    headlines: dict[str, str]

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

    def hardiest(self, adventures: int) -> int:
        """The most Hardiness that advancement can give in a band that has had so many."""
        return sum(adventures + 1 >= due for due in self.hardiness)

    def rank_of(self, might: int) -> tuple[str, int]:
        """The trait that a dungeon's strength gives its enemies, and what is left for numbers."""
        rank = min(max(0, might - 100) // self.rank_might, len(self.ranks))
        return ("", *self.ranks)[rank], might - rank * self.rank_might
