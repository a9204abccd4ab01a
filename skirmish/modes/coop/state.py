"""The dungeon table, and all else that a cooperative game remembers."""

from enum import StrEnum, auto

from attrs import Factory, define, frozen

from skirmish.model.mode import ModeState
from skirmish.model.plan import Feature
from skirmish.model.profile import Profile
from skirmish.modes.coop.settings import Habit, Objective


class Kind(StrEnum):
    BAND = auto()
    CHAMPION = auto()
    BOSS = auto()
    TWIN = auto()
    ENEMY = auto()
    LURKER = auto()
    TRAP = auto()
    STATUE = auto()
    FRIEND = auto()
    HOARD = auto()
    FEATURE = auto()
    LOCK = auto()
    KEY = auto()
    ROLL_TWICE = auto()
    MULTIPLE = auto()
    HASTE = auto()


@frozen
class Entry:
    """One thing that can be met."""

    kind: Kind
    figures: tuple[Profile, ...] = ()
    """Any champion comes first."""
    cv: int = 0
    """What it counts for toward the target."""
    number: int = 0
    """A trap's level, a multiple's factor, or how often a boss may still escape."""
    habit: Habit | None = None
    feature: Feature | None = None

    def __str__(self) -> str:
        match self.kind:
            case Kind.TRAP:
                return f"level {self.number} trap"
            case Kind.MULTIPLE:
                return f"x{self.number}"
            case Kind.HASTE:
                return "draw +1"
        if not self.figures:
            return self.feature or self.kind.replace("_", " ")
        first, *rest = (figure.name for figure in self.figures)
        more = f" x{len(rest) + 1}" if first in rest else f" with {len(rest)} more"
        told = self.kind in (Kind.BOSS, Kind.LURKER, Kind.FRIEND)
        notes = ", ".join(filter(None, (self.kind * told, self.habit)))
        return first + more * bool(rest) + f" ({notes})" * bool(notes)


@frozen
class Find:
    """What waits in an area until the party has it to itself."""

    area: int
    entry: Entry


@define(eq=False)
class Delve(ModeState):
    tag = "coop"
    level: int
    objective: Objective
    rooms: int
    slots: list[list[Entry]]
    """Each has one entry, or several sub-options."""
    evolution: list[Entry]
    evolutions: int
    """How many more emptied slots it will refill."""
    wandering: list[Entry] = Factory(list)
    upgrades: list[Entry] = Factory(list)
    extra_rolls: int = 0
    multiples: list[int] = Factory(list)
    """Those that have been rolled, and have had nothing to multiply."""
    lurkers: list[Entry] = Factory(list)
    """Those that have been rolled, and have yet to strike."""
    finds: list[Find] = Factory(list)
    boss: Entry | None = None
    """While it is off the table."""
    friends: list[str] = Factory(list)
    """The ids of those who have joined the party."""
    statues: int = 0
    traps_cv: int = 0
    locked: bool = False
    key: bool = False


def delve_of(remembered: ModeState | None) -> Delve:
    assert isinstance(remembered, Delve), "the table has not been arranged"
    return remembered
