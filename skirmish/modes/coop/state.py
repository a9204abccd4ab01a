"""The dungeon table, and all else that a cooperative game remembers."""

from enum import StrEnum, auto

from attrs import Factory, define, frozen

from skirmish.model.mode_settings import ModeState
from skirmish.model.plan import Feature
from skirmish.model.profile import Profile
from skirmish.modes.coop.settings import Habit, Objective


class MeetingKind(StrEnum):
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
class Meeting:
    """One thing that can be met."""

    kind: MeetingKind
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
            case MeetingKind.TRAP:
                return f"level {self.number} trap"
            case MeetingKind.MULTIPLE:
                return f"x{self.number}"
            case MeetingKind.HASTE:
                return "draw +1"
        if not self.figures:
            return self.feature or self.kind.replace("_", " ")
        first, *rest = (figure.name for figure in self.figures)
        more = f" x{len(rest) + 1}" if first in rest else f" with {len(rest)} more"
        told = self.kind in (MeetingKind.BOSS, MeetingKind.LURKER, MeetingKind.FRIEND)
        notes = ", ".join(filter(None, (self.kind * told, self.habit)))
        return first + more * bool(rest) + f" ({notes})" * bool(notes)


@frozen
class Waiting:
    """What waits in an area until the party has it to itself."""

    area: int
    entry: Meeting


@define(eq=False)
class CoopState(ModeState):
    tag = "coop"
    level: int
    objective: Objective
    rooms: int
    slots: list[list[Meeting]]
    """Each has one entry, or several sub-options."""
    evolution: list[Meeting]
    evolutions: int
    """How many more emptied slots it will refill."""
    wandering: list[Meeting] = Factory(list)
    upgrades: list[Meeting] = Factory(list)
    extra_rolls: int = 0
    multiples: list[int] = Factory(list)
    """Those that have been rolled, and have had nothing to multiply."""
    lurkers: list[Meeting] = Factory(list)
    """Those that have been rolled, and have yet to strike."""
    finds: list[Waiting] = Factory(list)
    boss: Meeting | None = None
    """While it is off the table."""
    friends: list[str] = Factory(list)
    """The ids of those who have joined the party."""
    statues: int = 0
    traps_cv: int = 0
    locked: bool = False
    key: bool = False


def delve_of(remembered: ModeState | None) -> CoopState:
    assert isinstance(remembered, CoopState), "the table has not been arranged"
    return remembered
