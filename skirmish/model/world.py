"""A campaign's world: its map, its quests, and where the band is in it.

It is part of a `Warband`, so every page of the ledger has a copy.
"""

from enum import StrEnum, auto
from typing import Annotated, Any

from attrs import Factory, frozen

from skirmish.model.limits import Between
from skirmish.model.setup import Goal as Goal
from skirmish.model.setup import Twist as Twist
from skirmish.model.setup import Villain

Hex = Annotated[int, Between(0, 9999)]
"""A hundred times its column, plus its row. Odd columns are half a hex lower."""
Count = Annotated[int, Between(0, 2**63 - 1)]

DAYS_A_MONTH = 30
CAMPAIGN = "campaign"
"""The scenario's name in a campaign's games."""


SIX_GOALS = tuple(goal for goal in Goal if goal is not Goal.FIELD)


class Land(StrEnum):
    PLAINS = auto()
    FOREST = auto()
    HILLS = auto()
    MARSH = auto()
    MOUNTAINS = auto()


LANDS = {land[:2]: land for land in Land}
"""As `World.land` writes them."""


@frozen
class Settlement:
    name: str
    hex: Hex
    size: str
    """Such as "village"."""
    god: str
    """Whose temple it has."""
    wares: tuple[str, ...]
    deeds: tuple[Goal, ...] = ()
    """The goals met for it since its last feast."""
    feasts: Count = 0
    fallen_to: str = ""
    """The threat that has taken it."""

    @property
    def wanting(self) -> list[Goal]:
        """The goals that still stand between the band and a feast."""
        return [goal for goal in SIX_GOALS if goal not in self.deeds]


@frozen
class Delve:
    """A dungeon. It is drawn again from its generator and seed whenever it is needed."""

    name: str
    hex: Hex
    generator: str
    seed: Count
    army: str
    known: bool = False
    visits: Count = 0
    stocked_for: Count = 0
    """The party's CV when it was last stocked throughout."""
    cleared: tuple[Count, ...] = ()
    """The plan's chambers that have been cleared since then."""


@frozen
class Job:
    """A quest, on offer or in hand. One that the band has set itself has no patron."""

    patron: str
    goal: Goal
    errand: str
    """Such as "recover the Horn of Ysolt from the Gullet"."""
    delve: Count
    twist: Twist
    army: str
    gold: Count = 0
    item: str = ""
    done: bool = False
    failed: bool = False
    villain: str = ""
    """Who holds the place."""
    threat: Count | None = None
    """The one that it is against."""
    might: Annotated[int, Between(1, 1000)] = 100
    """The dungeon's strength, as a percentage of the usual."""
    last: bool = False
    """It ends the campaign, one way or the other."""


@frozen(kw_only=True)
class Threat:
    name: str
    kind: str
    """Its key in the tables."""
    army: str
    master: str
    source: Count
    """The dungeon that its master is in."""
    town: Count
    """The settlement that it menaces."""
    level: Annotated[int, Between(0, 1000)] = 1
    """It is 0 once it has been ended."""
    days_left: Count
    """Until it grows."""
    clues: Count = 0
    closed_road: bool = False
    told: tuple[str, ...] = ()
    """What the chronicle has said of it already."""


class Part(StrEnum):
    PATRON = auto()
    VILLAIN = auto()
    RIVAL = auto()


class Lot(StrEnum):
    """What has become of somebody."""

    FREE = auto()
    SWORN = auto()
    TURNED = auto()
    CAPTIVE = auto()
    DEAD = auto()


@frozen
class Person:
    name: str
    role: Part
    about: str = ""
    """A patron's stake in its threat, how a living villain is marked, or a dead one's motive."""
    met: Count = 0
    regard: Annotated[int, Between(-100, 100)] = 0
    lot: Lot = Lot.FREE
    town: Count | None = None
    threat: Count | None = None
    """The one that a patron fears, or that holds the rival captive."""
    army: str = ""
    villain: Villain | None = None
    """As it will next be met."""
    killed: tuple[str, ...] = ()


class Ending(StrEnum):
    WON = auto()
    LOST = auto()


@frozen
class Battle:
    """A game that is about to be played, or is being played."""

    seed: Count
    army: str
    place: str
    threat: Annotated[int, Between(0, 200)] = 0
    """Of a fight in the open, as a percentage of the party's CV. It is 0 for a dungeon."""
    avoidable: bool = False


@frozen
class Trouble:
    """A regional event that is under way."""

    name: str
    days_left: Count


@frozen
class News:
    month: Count
    day: Count
    text: str
    notable: bool = True
    """Whether the chronicle tells of it."""
    runs_on: bool | None = None
    """Whether it belongs to the paragraph before. With None, it does if that is of the same day."""
    headline: str = ""
    weight: Count = 0
    """Of its headline, against others in its month."""
    epilogue: bool = False


@frozen(kw_only=True)
class World:
    seed: Count
    dice_used: Count = 0
    region: str
    land: tuple[str, ...]
    """Each row of hexes, as the first two letters of each one's `Land`."""
    roads: tuple[tuple[Hex, ...], ...]
    settlements: tuple[Settlement, ...]
    delves: tuple[Delve, ...]
    home: Count = 0
    """The settlement that the band lives in, or is moving to."""
    at: Hex
    bound_for: Hex | None = None
    day: Annotated[int, Between(1, DAYS_A_MONTH)] = 1
    """Of the band's month."""
    strength: Count
    """How many figures the band began with, which a bot keeps it up to."""
    board: tuple[Job, ...] = ()
    job: Job | None = None
    battle: Battle | None = None
    troubles: tuple[Trouble, ...] = ()
    titles: tuple[str, ...] = ()
    moves: Count = 0
    """How many times it has changed, so that no page's news is told twice."""
    news: tuple[News, ...] = ()
    """What the last change brought."""
    house_tables: dict[str, Any] = Factory(dict)
    """The player's own tables, to be laid over the bundled ones."""
    threats: tuple[Threat, ...] = ()
    people: tuple[Person, ...] = ()
    graves: tuple[str, ...] = ()
    """The band's dead in this region."""
    adventures_before: Count = 0
    """How many the band had had when the region's threats arose."""
    renown: Annotated[int, Between(-100, 100)] = 0
    """How well it has done of late. Its enemies prepare to match."""
    ended: Ending | None = None

    def person(self, name: str) -> Person | None:
        return next((person for person in self.people if person.name == name), None)

    def road_to(self, town: int) -> tuple[int, ...]:
        here = self.settlements[town].hex
        return next((road for road in self.roads if here in (road[0], road[-1])), ())

    @property
    def closed_roads(self) -> list[tuple[int, ...]]:
        return [self.road_to(threat.town) for threat in self.threats if threat.closed_road]

    @property
    def town(self) -> Settlement:
        return self.settlements[self.home]

    @property
    def in_town(self) -> bool:
        return self.at == self.town.hex and self.bound_for is None

    @property
    def hexes(self) -> dict[int, Land]:
        return hexes_of(self.land)


def hexes_of(land: tuple[str, ...]) -> dict[int, Land]:
    return {
        100 * column + row: LANDS[code]
        for row, codes in enumerate(land)
        for column, code in enumerate(codes.split())
    }


def neighbours(hex_: int) -> list[int]:
    """Some may be off the map."""
    lower = hex_ // 100 % 2
    return [hex_ + step for step in (-1, 1, -101 + lower, -100 + lower, 99 + lower, 100 + lower)]


def hexes_apart(a: int, b: int) -> int:
    (ax, ay), (bx, by) = divmod(a, 100), divmod(b, 100)
    across, down = bx - ax, by - bx // 2 - ay + ax // 2
    return max(abs(across), abs(down), abs(across + down))
