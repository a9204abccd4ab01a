"""A warband, and the ledger that is its whole history.

Stores and exports hold these records by field name: see `store.upgrades` before changing one.
"""

from enum import StrEnum, auto
from typing import Annotated, Any

from attrs import Factory, field, frozen

from skirmish.model.events import Advanced, Event, TableRolled
from skirmish.model.limits import Between
from skirmish.model.profile import Profile, Roster
from skirmish.model.results import Outcome
from skirmish.model.world import World

MAX_TALLY = 10**9
"""The most that can be typed. Play can take a tally further."""
Tally = Annotated[int, Between(0, MAX_TALLY**2)]
Month = Tally
"""Twelve times the year, plus the months since January."""

FIRST_MONTH = 987 * 12


class Standing(StrEnum):
    ACTIVE = auto()
    HOME = auto()
    """In the band, but left out of its adventures."""
    RETIRED = auto()
    DEAD = auto()

    @property
    def gone(self) -> bool:
        return self in (Standing.RETIRED, Standing.DEAD)


@frozen
class Career:
    joined: Month
    adventures: Tally = 0
    kills: Tally = 0
    wounds: Tally = 0
    """Times put out of the fight or killed."""
    advances: Tally = 0
    deaths_cheated: Tally = 0
    left: Month | None = None
    end: str = ""
    """How it died or left, in a few words."""
    feats: dict[str, Tally] = field(factory=dict, hash=False)
    deeds: tuple[str, ...] = ()
    byname: str = ""
    foe: str = ""
    """The last Big Bad that it felled."""


@frozen
class Member:
    id: int
    """Never reused in its band, so that a career outlives a change of name."""
    profile: Profile
    first_cv: int
    first_formula: int
    """What the formula made of it when it had `first_cv`. Its CV moves from these two."""
    career: Career
    standing: Standing = Standing.ACTIVE
    xp: tuple[Tally, ...] = ()
    """What each of its unspent kills is worth, in a band that gains perks."""
    next_perk: str = ""
    """The one that the player has chosen for it."""
    owed: tuple[str, ...] = ()
    """The deeds for which it has yet to choose something."""
    saved: tuple[int, ...] = ()
    """The id of each member that it has saved, each time up to twice."""
    resting: Tally = 0
    """The adventures that it must still sit out, after a cure."""
    trained: bool = False
    """Since the last adventure."""

    @property
    def title(self) -> str:
        """Its name, with any by-name."""
        return ", ".join(filter(None, (self.profile.name, self.career.byname)))


@frozen
class Stashed:
    item: str
    spent: Annotated[int, Between(0, 100)] = 0
    """How many of its charges."""


@frozen
class Offer:
    number: int
    """It keeps this when others are hired."""
    profile: Profile


@frozen
class Warband:
    """The band as it stands. Those who have gone are in its ledger, so it never grows old."""

    name: str
    members: tuple[Member, ...] = ()
    marching_order: tuple[int, ...] = ()
    description: str = ""
    gold: Tally = 0
    month: Month = FIRST_MONTH
    adventures: Tally = 0
    enlisted: Tally = 0
    """How many have ever joined."""
    offers: tuple[Offer, ...] = ()
    """Recruits who are for hire until the next adventure."""
    house_rules: dict[str, Any] = Factory(dict)
    """What differs from the bundled rules, in the shape of a house-rules file."""
    perks: bool = False
    """Its figures spend XP on perks, and make no advancement rolls."""
    quests_won: dict[str, Tally] = Factory(dict)
    """How far it has come in each scenario that is a chain of quests, by the scenario's name."""
    world: World | None = None
    """Its campaign, if it is on one."""
    stash: tuple[Stashed, ...] = ()

    @property
    def cv(self) -> int:
        return sum(member.profile.cv for member in self.members)

    @property
    def active(self) -> tuple[Member, ...]:
        return tuple(member for member in self.members if member.standing is Standing.ACTIVE)

    def roster(self, members: tuple[Member, ...]) -> Roster:
        names = {member.id: member.profile.name for member in members}
        order = tuple(names[id_] for id_ in self.marching_order if id_ in names)
        return Roster(self.name, tuple(m.profile for m in members), order, self.description)

    @property
    def party(self) -> Roster:
        """Those who go on the next adventure."""
        return self.roster(self.active)


@frozen
class Homecoming:
    """What one adventure did to one figure."""

    member: int
    before: Profile
    after: Profile
    kills: Tally = 0
    wounds: Tally = 0
    cheated_death: bool = False
    death: str | None = None
    """How it died, if it did."""
    rolls: tuple[Advanced, ...] = ()
    news: tuple[str, ...] = ()
    """Whole sentences, on its injuries, deeds, friends and grave."""
    marks: tuple[str, ...] = ()
    """The traits that it gained or lost afterwards, and not in play."""


@frozen
class Lot:
    """Dice that were thrown after an adventure, besides those of advancement."""

    turn: int
    rule: str
    dice: tuple[int, ...]
    sides: int
    result: str

    @property
    def event(self) -> TableRolled:
        return TableRolled(self.turn, self.rule, self.dice, sum(self.dice), self.result, self.sides)


@frozen
class Aftermath:
    """What one adventure did to a band."""

    warband: str
    number: Tally
    """Which of the band's adventures it was, from 1; or 0 for a mere fight on campaign."""
    month: Month
    """When it took place."""
    place: str
    outcome: Outcome
    seed: int | None
    """None for an adventure at a real table."""
    figures: tuple[Homecoming, ...]
    gold_before: Tally
    gold_after: Tally
    cv_before: Tally
    cv_after: Tally
    months: Tally = 1
    """How long it took. A campaign counts its own days."""
    rolled: tuple[Lot, ...] = ()
    """For injuries and by-names."""
    at_home: tuple[str, ...] = ()
    """News of those who did not go."""
    deeds: Tally = 0
    """How many were earned."""

    @property
    def events(self) -> tuple[Event, ...]:
        advances = (roll for figure in self.figures for roll in figure.rolls)
        return (*advances, *(lot.event for lot in self.rolled))

    @property
    def news(self) -> tuple[str, ...]:
        return (*(line for figure in self.figures for line in figure.news), *self.at_home)


@frozen
class Payment:
    what: str
    gold: int
    """Below nothing for what is spent."""


@frozen
class Page:
    """One change in a band's ledger, and the band as it left it."""

    text: str
    band: Warband
    departed: tuple[Member, ...] = ()
    """Those who died or retired here, or whose record was corrected after they had."""
    aftermath: Aftermath | None = None
    rolled: bool = False
    """Dice were thrown, so it belongs in the ledger even if nothing came of them."""
    payments: tuple[Payment, ...] = ()
    """Where `text` does not account for the gold by itself."""

    def accounts(self, gold_before: int) -> tuple[Payment, ...]:
        """Every item by which the band's gold has changed."""
        rest = self.band.gold - gold_before - sum(payment.gold for payment in self.payments)
        return (Payment(self.text, rest), *self.payments) if rest else self.payments

    @property
    def month(self) -> int:
        return self.aftermath.month if self.aftermath else self.band.month
