"""What happens in a quest and in no other game."""

from attrs import frozen

from skirmish.model.mode_settings import ModeEvent
from skirmish.modes.keeper.settings import Cause, Furnishing
from skirmish.modes.variant import BOSS, Name
from skirmish.text.english import listed

_MEALS = {
    Cause.REST: "The party's rest feeds",
    Cause.RETURN: "The return from death feeds",
    Cause.TREASURE: "The theft of his treasure feeds",
    Cause.KIT: "Kit from earlier quests feeds",
    Cause.CLOCK: "The passing time feeds",
    Cause.EVENT: "The keeper feeds",
}


def spoken(key: str) -> str:
    """A card's or a gift's name."""
    return key.replace("-", " ").replace("_", " ").title()


@frozen
class Fed(ModeEvent):
    """The boss gains might, and now has so much."""

    event = "boss_fed"
    notable = False
    cause: Cause
    gain: int
    might: int

    def words(self, name: Name) -> str:
        return f"{_MEALS[self.cause]} the boss: his might is {self.might}."


@frozen
class Grew(ModeEvent):
    """The keeper gives the boss a gift."""

    event = "boss_grew"
    boss: str
    gift: str
    text: str

    def words(self, name: Name) -> str:
        return f"The {self.boss.lower()} grows: {self.text}"


@frozen
class BossMet(ModeEvent):
    """The boss is mustered, with what he has come to."""

    event = "boss_met"
    figure: str
    boss: str
    might: int
    rep: int
    ac: int
    wounds: int

    @property
    def chief(self) -> str:
        return BOSS

    def words(self, name: Name) -> str:
        wounds = f"takes {self.wounds} wounds to fell" if self.wounds > 1 else "falls to one wound"
        stats = f"Rep {self.rep} and AC {self.ac}, and {wounds}"
        return f"With a might of {self.might}, the {self.boss.lower()} has {stats}."


@frozen
class Drew(ModeEvent):
    """The party sets out with these spells."""

    event = "spells_dealt"
    figure: str
    cards: tuple[str, ...]

    def words(self, name: Name) -> str:
        return f"{name(self.figure)} has {listed([*map(spoken, self.cards)])} by heart."


@frozen
class Played(ModeEvent):
    """A card is played: a potion or spell by `figure`, or an event by the keeper."""

    event = "card_played"
    figure: str | None
    card: str
    text: str

    def words(self, name: Name) -> str:
        who = f"{name(self.figure)} uses" if self.figure else "The keeper plays"
        return f"{who} {spoken(self.card)}: {self.text}"


@frozen
class Lost(ModeEvent):
    """A card is stolen from the party; or `figure` leaves a piece of kit behind for good."""

    event = "item_lost"
    figure: str | None
    item: str

    def words(self, name: Name) -> str:
        if self.figure:
            return f"{name(self.figure)} leaves the {self.item} at the door."
        return f"{spoken(self.item)} is gone."


@frozen
class Ransacked(ModeEvent):
    """`figure` searches an area's furniture. With kit, `figure` is whoever takes it."""

    event = "ransacked"
    figure: str
    area: int
    find: Furnishing
    gold: int = 0
    item: str | None = None

    def words(self, name: Name) -> str:
        who, item = name(self.figure), self.item or ""
        return {
            Furnishing.NOTHING: f"{who} goes through the furniture, and finds only moths.",
            Furnishing.TRAP: f"{who} opens a drawer, and something clicks.",
            Furnishing.GOLD: f"{who} shakes {self.gold} gold out of the furniture.",
            Furnishing.POTION: f"{who} finds a potion in a cupboard: {spoken(item)}.",
            Furnishing.SPELL: f"{who} finds a scroll in a desk: {spoken(item)}.",
            Furnishing.KIT: f"A chest holds the {item}, which {who} takes.",
        }[self.find]


@frozen
class Hoard(ModeEvent):
    """The boss is dead, and his gold is the party's."""

    event = "hoard_taken"
    gold: int

    def words(self, name: Name) -> str:
        return f"His hoard comes to {self.gold} gold."


@frozen
class Sighted(ModeEvent):
    """An area holds a `shrine` or a `ward`."""

    event = "sighted"
    area: int
    what: str

    def words(self, name: Name) -> str:
        if self.what == "ward":
            return "One of the boss's wards hums here."
        return "A shrine burns here, to which the dead can walk."


@frozen
class WardBroken(ModeEvent):
    """`figure` breaks a ward, and so many are `left`."""

    event = "ward_broken"
    figure: str
    left: int

    def words(self, name: Name) -> str:
        return f"{name(self.figure)} breaks {'the' if self.left else 'the last'} ward."


@frozen
class Rose(ModeEvent):
    """A dead hero's spirit, and any `others`, set out for the `shrine` in that area."""

    event = "spirit_rose"
    hero: str
    shrine: int
    turns: int
    others: tuple[str, ...] = ()

    def words(self, name: Name) -> str:
        who, s = listed([*map(name, (self.hero, *self.others))]), "s" * (not self.others)
        way = f"drift{s} off to the nearest shrine" if self.turns else f"linger{s} by the shrine"
        return f"The spirit{'s' * bool(self.others)} of {who} rise{s}, and {way}."


@frozen
class Drifted(ModeEvent):
    """A spirit walks into the next area."""

    event = "spirit_walked"
    notable = False
    hero: str
    area: int
    place: str

    def words(self, name: Name) -> str:
        return f"{name(self.hero)}'s spirit drifts into {self.place}."


@frozen
class Returned(ModeEvent):
    """Spirits take flesh again."""

    event = "spirits_returned"
    figures: tuple[str, ...]
    at_a_shrine: bool

    def words(self, name: Name) -> str:
        who = f"{listed([*map(name, self.figures)])} draw{'s' * (len(self.figures) == 1)}"
        return f"{'At the shrine, ' * self.at_a_shrine}{who} breath again."
