"""What happens in a cooperative game that does not in the lair."""

from attrs import frozen

from skirmish.model.mode_settings import ModeEvent
from skirmish.modes.coop.settings import TO_FIND, Complication, Habit, Objective
from skirmish.modes.coop.state import MeetingKind
from skirmish.modes.variant import BOSS, Name

_ORDINALS = ("first", "second", "third", "fourth and last")
_WARNINGS = {
    Complication.WANDERERS: "Monsters roam the passages.",
    Complication.UPGRADES: "Monsters roam the passages, and worse ones take their place.",
    Complication.LURKERS: "Something lurks in the shadows.",
    Complication.TWINS: "There is talk of twins, who are never met apart.",
    Complication.MULTIPLES: "The monsters have been breeding.",
    Complication.HASTE: "Time is of the essence: the place will not sleep for long.",
    Complication.LOCK: "Somewhere is a great lock, and somewhere else its key.",
    Complication.HABITS: "Some of the monsters have odd habits.",
    Complication.TERRAIN: "The rooms are half ruined, and the footing is bad.",
    Complication.ENEMIES: "Old enemies have got here first.",
}


@frozen
class SetUpRoll:
    """Rolled before there is a log, and kept for it."""

    what: str
    dice: tuple[int, ...]
    sides: int
    result: str


@frozen
class Diced(ModeEvent):
    """The `rolls` of the set-up, in order: for the `task`, and then for the `tables`."""

    event = "diced"
    notable, routine = False, True
    purpose: str
    rolls: tuple[SetUpRoll, ...]

    def words(self, name: Name) -> str:
        rolls = (
            f"{roll.what} ({', '.join(map(str, roll.dice))} on d{roll.sides}): {roll.result}"
            for roll in self.rolls
        )
        return f"Dice for the {self.purpose}: {'; '.join(rolls)}."


@frozen
class Briefed(ModeEvent):
    """The level, and what was diced for before play."""

    event = "briefed"
    essential = True
    level: int
    objective: Objective
    target_cv: int
    complications: tuple[Complication, ...]

    def words(self, name: Name) -> str:
        task = {
            Objective.MONSTERS: f"destroy monsters and traps worth {self.target_cv} CV "
            "(Combat Value, or worth in a fight)",
            Objective.STATUES: "find its four statues",
            Objective.FRIENDS: "find four lost friends, and bring three out alive",
        }[self.objective]
        warnings = (_WARNINGS[complication] for complication in self.complications)
        return " ".join(
            (f"This is a level {self.level} dungeon, and the task is to {task}.", *warnings)
        )


@frozen
class TableArranged(ModeEvent):
    """The `dungeon`, `evolution`, `wandering` or `upgrade` table: each slot with its entries."""

    event = "table_arranged"
    notable, routine = False, True
    table: str
    slots: tuple[tuple[str, ...], ...]

    def words(self, name: Name) -> str:
        rows = (f"{n}: {' or '.join(dict.fromkeys(slot))}" for n, slot in enumerate(self.slots, 1))
        return f"The {self.table} table. {'; '.join(rows)}."


@frozen
class Drawn(ModeEvent):
    """A die is rolled among so many slots or sub-options. Over that, it is rolled again."""

    event = "drawn"
    notable = False
    table: str
    die: int
    sides: int
    among: int
    result: str | None

    def words(self, name: Name) -> str:
        result = self.result or f"there are only {self.among}, so it is rolled again"
        return f"{self.table} ({self.die} on d{self.sides}): {result}."


@frozen
class MeetingReplaced(ModeEvent):
    """An entry from the `evolution` or `upgrade` table takes the place of one that was met."""

    event = "replaced"
    notable = False
    table: str
    entry: str

    def words(self, name: Name) -> str:
        return f"From the {self.table} table, {self.entry} takes the empty place."


@frozen
class Met(ModeEvent):
    """An entry that is more than so many monsters comes into play. `figure` is its first."""

    event = "met"
    kind: MeetingKind
    figure: str | None = None
    number: int = 0
    """A multiple's factor; the statues or friends found so far; or a boss's escapes left."""

    @property
    def chief(self) -> str | None:
        return BOSS if self.kind is MeetingKind.BOSS else None

    def words(self, name: Name) -> str:
        nth = _ORDINALS[(self.number - 1) % TO_FIND]
        who = name(self.figure) if self.figure else ""
        way_out = "knows a back way out" if self.number else "has nowhere left to run"
        return {
            MeetingKind.BOSS: f"Their chief is the boss of this place, and {way_out}.",
            MeetingKind.TWIN: "The twins fight side by side, as they always have.",
            MeetingKind.ENEMY: "The nemesis is an old enemy, with a score to settle.",
            MeetingKind.LURKER: "So that is what has been lurking in the shadows.",
            MeetingKind.MULTIPLE: "Some have been breeding, and are far more than they should be.",
            MeetingKind.HASTE: "A gong sounds far below, and the whole place begins to wake.",
            MeetingKind.STATUE: f"The {nth} statue stands in a niche.",
            MeetingKind.FRIEND: f"{who} is found alive, and tags along.",
            MeetingKind.HOARD: "Under a loose flagstone is a hoard.",
            MeetingKind.LOCK: (
                "In the wall is a locked vault, and no task is done until it is open."
            ),
            MeetingKind.KEY: "On a nail hangs a great iron key.",
        }[self.kind]


@frozen
class Unlocked(ModeEvent):
    """Both the lock and its key have been found."""

    event = "unlocked"
    essential = True

    def words(self, name: Name) -> str:
        return "The key turns in the lock, and the vault swings open."


@frozen
class Escaped(ModeEvent):
    """The boss gets away in place of falling, and goes back on the table."""

    event = "escaped"
    essential = True
    boss: str

    def words(self, name: Name) -> str:
        return "At the blow that should have ended it, the boss slips away to fight again."


@frozen
class HabitsSeen(ModeEvent):
    """Some of the monsters that have just been met have a habit."""

    event = "habits_seen"
    habits: tuple[Habit, ...]

    def words(self, name: Name) -> str:
        return f"Some of them look {', and some '.join(self.habits)}."


@frozen
class Judged(ModeEvent):
    """The objective is `met`, or is lost for good."""

    event = "judged"
    essential = True
    objective: Objective
    met: bool

    def words(self, name: Name) -> str:
        if not self.met:
            return "Too many of the friends are dead, and the rescue has failed."
        done = {
            Objective.MONSTERS: "Enough of the monsters are destroyed",
            Objective.STATUES: "Every statue is found",
            Objective.FRIENDS: "Every friend is found",
        }[self.objective]
        return f"{done}: all that is left is to get out."
