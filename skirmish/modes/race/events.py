"""What happens in a race, and nowhere else."""

from enum import StrEnum, auto

from attrs import frozen

from skirmish.model.mode_settings import ModeEvent
from skirmish.modes.variant import Name


class TreasureSource(StrEnum):
    """How a hero came by treasure."""

    FOUND = auto()
    WON = auto()
    SHARED = auto()
    STOLEN = auto()
    ROBBED = auto()


@frozen
class RaceEntered(ModeEvent):
    """A hero enters the race, and needs `goal` gold to win it."""

    event = "race_entered"
    figure: str
    calling: str
    goal: int

    def words(self, name: Name) -> str:
        return f"{name(self.figure)} the {self.calling} needs {self.goal:,} gold."


@frozen
class Slew(ModeEvent):
    """A hero fells a monster, and keeps its `xp` to spend."""

    event = "slew"
    slayer: str
    monster: str
    level: int
    xp: int

    def words(self, name: Name) -> str:
        return f"{name(self.monster)} is worth {self.xp} XP to {name(self.slayer)}."


@frozen
class Took(ModeEvent):
    """A hero takes `gold`, from a `victim` if there is one, and now carries `total`."""

    event = "took"
    figure: str
    source: TreasureSource
    victim: str | None
    level: int
    gold: int
    total: int
    goal: int

    def words(self, name: Name) -> str:
        gold = f"{'a share of ' * (self.source is TreasureSource.SHARED)}{self.gold:,} gold"
        whose = f" from {name(self.victim)}" if self.victim else ""
        now = "enough to win" if self.total >= self.goal else f"of {self.goal:,}"
        comma = "," * (self.total >= self.goal)
        return f"{name(self.figure)} takes {gold}{whose}, and has {self.total:,}{comma} {now}."


@frozen
class PerkTaken(ModeEvent):
    """A hero gains a level, and pays with `kills` (their XP) and `treasures` (their gold)."""

    event = "perk_taken"
    figure: str
    perk: str
    kills: tuple[int, ...]
    treasures: tuple[int, ...]

    def words(self, name: Name) -> str:
        gold = f" and {sum(self.treasures):,} gold" if self.treasures else ""
        return f"{name(self.figure)} pays {sum(self.kills)} XP{gold} for {self.perk.title()}."


@frozen
class Called(ModeEvent):
    """A rival answers a hero's call for help against a monster."""

    event = "called"
    figure: str
    rival: str
    joins: bool

    def words(self, name: Name) -> str:
        answer = "comes running" if self.joins else "will not come"
        return f"{name(self.figure)} calls for help, and {name(self.rival)} {answer}."


@frozen
class Ambushed(ModeEvent):
    """A hero falls on a rival."""

    event = "ambushed"
    figure: str
    rival: str
    level: int

    def words(self, name: Name) -> str:
        return f"{name(self.figure)} ambushes {name(self.rival)}!"


@frozen
class SlippedPast(ModeEvent):
    """A thief is in the `area` of a monster that has no treasure, and it has not noticed."""

    event = "slipped_past"
    figure: str
    area: int

    def words(self, name: Name) -> str:
        return f"{name(self.figure)} is in the shadows behind it, where no rival can follow."


@frozen
class Dropped(ModeEvent):
    """A hero goes down a chute, to `level`. Off the race's own board, its `tier` is `zone`."""

    event = "dropped"
    figure: str
    level: int
    tier: str = "level"

    def words(self, name: Name) -> str:
        return (
            f"The floor tilts, and a chute drops {name(self.figure)} to {self.tier} {self.level}."
        )


@frozen
class StartedAgain(ModeEvent):
    """A hero was killed on `level`, `by` a figure or a trap, and comes back without `gold`."""

    event = "started_again"
    figure: str
    by: str | None
    level: int
    gold: int

    def words(self, name: Name) -> str:
        poorer = f", {self.gold:,} gold the poorer" if self.gold else ""
        return f"{name(self.figure)} starts again at the entrance{poorer}."


@frozen
class Restored(ModeEvent):
    """A wizard's `spells` come back, or a paladin's `wounds` close."""

    event = "restored"
    figure: str
    what: str

    def words(self, name: Name) -> str:
        deed = "has every spell again" if self.what == "spells" else "lays on hands, and is whole"
        return f"{name(self.figure)} {deed}."


@frozen
class Restocked(ModeEvent):
    """A level had no treasure left, and now one of its chambers has."""

    event = "restocked"
    notable = False
    area: int
    level: int
    tier: str = "level"

    def words(self, name: Name) -> str:
        return f"{self.tier} {self.level} has been picked clean, but something stirs there again."


@frozen
class RaceWon(ModeEvent):
    """A hero walks out with enough gold. `standings` has each one's, by its figure's id."""

    event = "race_won"
    figure: str
    round: int
    standings: dict[str, int]

    def words(self, name: Name) -> str:
        return f"{name(self.figure)} is out with {self.standings[self.figure]:,} gold, and wins."
