"""What is in the box: the quests, bosses, decks and tables of the scenario's `[mode]`."""

from enum import StrEnum, auto
from typing import Annotated

from attrs import frozen

from skirmish.dice.expression import Dice
from skirmish.dice.tables import RollTable
from skirmish.errors import InputError, unknown
from skirmish.model.limits import Between
from skirmish.model.profile import Profile
from skirmish.model.rulebook import Count, Handful
from skirmish.modes.variant import Variant

Share = Annotated[int, Between(0, 500)]
"""A percentage of the party's CV."""


class Cause(StrEnum):
    """What feeds the boss."""

    REST = auto()
    RETURN = auto()
    TREASURE = auto()
    KIT = auto()
    CLOCK = auto()
    EVENT = auto()


class RoomKind(StrEnum):
    EMPTY = auto()
    HELD = auto()


class Furnishing(StrEnum):
    NOTHING = auto()
    TRAP = auto()
    GOLD = auto()
    POTION = auto()
    SPELL = auto()
    KIT = auto()


class Appetite(StrEnum):
    """How much a bot loots and rests."""

    FRUGAL = auto()
    MEASURED = auto()
    GREEDY = auto()


class Effect(StrEnum):
    LEND = auto()
    WITHER = auto()
    DAZZLE = auto()
    STRIKE = auto()
    MEND = auto()
    RECALL = auto()
    REVEAL = auto()
    PATROL = auto()
    TRAP = auto()
    THEFT = auto()
    REINFORCE = auto()
    FEED = auto()


IN_A_FIGHT = (Effect.LEND, Effect.WITHER, Effect.DAZZLE, Effect.STRIKE)
BETWEEN_FIGHTS = (Effect.MEND, Effect.RECALL, Effect.REVEAL)
_KEEPERS_OWN = (Effect.PATROL, Effect.TRAP, Effect.THEFT, Effect.REINFORCE, Effect.FEED)


class Whom(StrEnum):
    FRONT = auto()
    """The hero at the head of the marching order."""
    HEROES = auto()
    LEADER = auto()
    """Of the monsters."""
    MONSTERS = auto()


@frozen
class Card:
    text: str
    effect: Effect
    whom: Whom = Whom.HEROES
    trait: str = ""
    """What it lends for one fight."""
    amount: Share = 1
    """Rep, Impact, a trap's level, might, or a share of the party's CV."""


@frozen
class Gift:
    """One way for the boss to grow."""

    text: str
    times: Count = 1
    rep: Count = 0
    ac: Count = 0
    wounds: Count = 0
    guard: Share = 0
    traits: tuple[str, ...] = ()


@frozen(kw_only=True)
class KeeperQuest:
    title: str
    intro: str = ""
    boards: Annotated[int, Between(2, 12)]
    boss: str
    monsters: tuple[str, ...] = ()
    """Figures of the army list, each as likely as the next. With none, the whole list is used."""
    threat: Dice
    """The share of the party's CV in a room that is held."""
    guard: Share = 0
    might: Count = 0
    """What the boss starts with."""
    shrines: Count = 0
    """Besides the one at the entrance."""
    spells: Count = 3
    traits: tuple[str, ...] = ()
    """Every ordinary monster has these."""
    craves: tuple[Cause, ...] = ()
    """These feed the boss twice over."""
    candles: Annotated[int, Between(0, 99)] = 99
    """How many returns the shrines can give."""
    wards: Annotated[int, Between(0, 8)] = 0
    clock: Annotated[int, Between(0, 1000)] = 0
    """The boss is fed every so many turns."""
    hunts: Count = 0
    """The boss comes for the party once it has found so many rooms."""
    restless: bool = False
    """The keeper plays an event in every new room, and not only in the empty ones."""


@frozen(kw_only=True)
class KeeperSettings(Variant):
    tag = "keeper"
    quest: Annotated[int, Between(0, 1000)] = 0
    """0 is a warband's next, or else the first."""
    appetite: Appetite = Appetite.MEASURED
    most_heroes: Handful
    might_a_gift: Handful
    rooms: RollTable[RoomKind]
    shrine_every: Handful
    event_draw: Handful
    furniture: RollTable[Furnishing]
    gold: Dice
    hoard: Dice
    kit: tuple[str, ...]
    bosses: dict[str, Profile]
    gifts: dict[str, Gift]
    events: dict[str, Card]
    potions: dict[str, Card]
    spells: dict[str, Card]
    quests: tuple[KeeperQuest, ...]

    def __attrs_post_init__(self) -> None:
        if not self.quests:
            raise InputError("there are no quests")
        if self.quest > len(self.quests):
            raise InputError(f"there is no quest {self.quest}: choose 1 to {len(self.quests)}")
        for quest in self.quests:
            if quest.boss not in self.bosses:
                raise InputError(f"{quest.title}: {unknown('boss', quest.boss, self.bosses)}")
            if not 0 < quest.threat.lowest <= quest.threat.highest <= 500:
                raise InputError(f"{quest.title}: its threat must come to between 1 and 500")
        if self.gold.lowest < 0 or self.hoard.lowest < 0:
            raise InputError("gold and hoard cannot come to less than 0")
        if len(self.cards) < len(self.events) + len(self.potions) + len(self.spells):
            raise InputError("two decks have a card of the same name")
        for name, card in self.cards.items():
            _check_card(name, card, is_event=name in self.events)

    @property
    def number(self) -> int:
        return self.quest or 1

    @property
    def sheet(self) -> KeeperQuest:
        """The quest that is being played."""
        return self.quests[self.number - 1]

    @property
    def cards(self) -> dict[str, Card]:
        return self.events | self.potions | self.spells

    def helping(self, cause: Cause) -> int:
        """The might that one rest, treasure or the like is worth in this quest."""
        return 2 if cause in self.sheet.craves else 1


def _check_card(name: str, card: Card, is_event: bool) -> None:
    events = (Effect.LEND, Effect.WITHER, *_KEEPERS_OWN)
    allowed = events if is_event else (*IN_A_FIGHT, *BETWEEN_FIGHTS)
    at_monsters = card.whom in (Whom.LEADER, Whom.MONSTERS)
    if card.effect not in allowed:
        raise InputError(f"{name}: a card in this deck can only {', '.join(allowed)}")
    if (card.effect is Effect.LEND) != bool(card.trait):
        raise InputError(f"{name}: a card names a trait if it lends one, and not otherwise")
    if card.effect in (Effect.STRIKE, Effect.DAZZLE) and not at_monsters:
        raise InputError(f'{name}: whom must be "leader" or "monsters"')
    if card.effect in (Effect.STRIKE, Effect.TRAP) and not 1 <= card.amount <= 20:
        raise InputError(f"{name}: its amount must be from 1 to 20")
