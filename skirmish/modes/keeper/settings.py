"""What is in the box: the quests, bosses, decks and tables of the scenario's `[mode]`."""

from collections.abc import Callable, Sequence
from enum import StrEnum, auto
from typing import Annotated, Any, Literal

from attrs import field, frozen

from skirmish.dice.expression import Dice
from skirmish.dice.tables import RollTable
from skirmish.errors import InputError, unknown
from skirmish.model.limits import Between
from skirmish.model.powers import Effect, every_effect
from skirmish.model.profile import Profile
from skirmish.model.rulebook import Count, Handful
from skirmish.modes.variant import Variant
from skirmish.text.safety import folded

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


_SHORT_WAYS: dict[str, Callable[["Card"], Any]] = {
    "lend": lambda card: {"gain": card.trait, "for": "fight"},
    "wither": lambda card: {"rep": -card.amount},
    "dazzle": lambda card: {"gain": "dazzled", "for": "fight"},
    "strike": lambda card: {"throw": card.amount, "to": "chief"},
    "mend": lambda card: {"refresh": True, "rep": card.amount},
    "recall": lambda card: {"recall": True},
    "reveal": lambda card: {"reveal": "doors"},
    "patrol": lambda card: {"patrol": True},
    "trap": lambda card: {"trap": card.amount, "to": "front"},
    "theft": lambda card: {"discard": True},
    "reinforce": lambda card: {"garrison": card.amount},
    "feed": lambda card: {"might": card.amount},
}
_WHOM = {"leader": "chief", "monsters": "enemies"}


@frozen
class Card:
    text: str
    do: tuple[Effect, ...] = field(default=(), hash=False)
    effect: str = ""
    """With the keys below, a short way to write one effect."""
    whom: Literal["front", "heroes", "leader", "monsters"] = "heroes"
    trait: str = ""
    amount: Share = 1

    def __attrs_post_init__(self) -> None:
        if bool(self.do) == bool(self.effect):
            raise InputError('give a card "do" or "effect"')
        if self.effect and folded(self.effect) not in _SHORT_WAYS:
            raise InputError(unknown("effect", self.effect, _SHORT_WAYS))
        short = folded(self.effect)
        if (short == "lend") != bool(self.trait):
            raise InputError("a card names a trait if it lends one, and not otherwise")
        if short in ("strike", "dazzle") and self.whom not in _WHOM:
            raise InputError('whom must be "leader" or "monsters"')
        if short in ("strike", "trap") and not 1 <= self.amount <= 20:
            raise InputError("its amount must be from 1 to 20")

    @property
    def effects(self) -> Sequence[Effect]:
        to = {"to": _WHOM.get(self.whom, self.whom)}
        return self.do or [to | _SHORT_WAYS[folded(self.effect)](self)]

    def has(self, key: str) -> bool:
        return any(key in effect for effect in every_effect(self.effects))

    @property
    def for_a_fight(self) -> bool:
        """It is aimed at the monsters, or gives what would wear off before the next fight."""
        return any(
            effect.get("to") in ("enemies", "chief")
            or ("gain" in effect and effect.get("for") not in ("rest", "crawl", "ever"))
            for effect in every_effect(self.effects)
        )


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
        for name, card in self.events.items():
            if card.has("throw"):
                raise InputError(f"{name}: an event has nobody to throw it, so use hit")

    @property
    def effects(self) -> dict[str, Sequence[Effect]]:
        return {name: card.effects for name, card in self.cards.items()}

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
