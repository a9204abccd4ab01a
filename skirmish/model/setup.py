"""All that a game is started from."""

from enum import StrEnum, auto
from typing import Annotated

from attrs import evolve, field, frozen

from skirmish.model.limits import Between
from skirmish.model.mode_settings import ModeSettings
from skirmish.model.plan import HandStocked, Plan
from skirmish.model.powers import Objective, Trigger, filled
from skirmish.model.presets import Preset
from skirmish.model.profile import ArmyList, Profile, Roster
from skirmish.model.rulebook import Rulebook
from skirmish.model.stocking import Stocking

TURN_LIMIT = 1000


class Goal(StrEnum):
    SLAY = auto()
    CLEAR = auto()
    RESCUE = auto()
    RELIC = auto()
    MAP = auto()
    CLEANSE = auto()
    FIELD = auto()
    """One fight on open ground. It earns no title."""


class Twist(StrEnum):
    NONE = auto()
    WATCHED = auto()
    DEADLINE = auto()
    TRAPPED = auto()
    ALARM = auto()
    SLEEPLESS = auto()
    GUIDED = auto()


@frozen
class Scenario:
    name: str
    """What the command line calls it."""
    title: str
    """The place, as the story names it: "the Lair"."""
    description: str = ""
    intro: str = ""
    """The story's opening words."""
    encounter_rating: Annotated[int, Between(1, 6)] = 3
    turn_limit: Annotated[int, Between(1, 100_000)] = TURN_LIMIT
    """If it is left as it is, a dungeon laid out beforehand adds to it for each area."""
    triggers: tuple[Trigger, ...] = field(default=(), hash=False)
    objectives: tuple[Objective, ...] = field(default=(), hash=False)
    """They take the place of defeating the main body."""
    goal: Goal | None = None
    twist: Twist = Twist.NONE
    """These two are written into the triggers and objectives as the game is laid out."""
    may_rest: bool = True
    pack: str = ""
    """The one that it came from."""

    @property
    def is_a_quest(self) -> bool:
        return bool(self.goal) or self.twist is not Twist.NONE

    @property
    def own_objectives(self) -> list[Objective]:
        """Less those of a goal or a mode, which tell of themselves."""
        return [objective for objective in self.objectives if "rule" not in objective]


@frozen
class Villain:
    """A Big Bad with a name."""

    name: str
    profile: Profile
    """Under the name of its kind."""
    text: str = ""
    """Told when it is met. In all its words, `{self}` is its name."""
    motive: str = ""
    power: str = ""
    weakness: str = ""
    """These two are among its traits."""
    signs: tuple[str, ...] = ()
    """What the party may find before the meeting, in order."""
    clue: str = ""
    """The one of them that gives its weakness away."""
    parting: str = ""
    """Told if it escapes."""
    last_words: str = ""
    gloat: str = ""
    """Told if it beats the party."""
    called: str = ""
    """For short, once it has been introduced."""

    def spoken(self, words: str) -> str:
        return filled(words, self=self.called or self.name)

    @property
    def in_the_key(self) -> Profile:
        """What stands for it among a room's monsters."""
        return evolve(self.profile, name=self.name)


@frozen(kw_only=True)
class Recipe:
    """What is still to be done, with a game's seed, before its dungeon can be played."""

    preset: Preset | None = None
    """None for a map, which is the setup's `plan`."""
    stocking: Stocking | None = None
    rooms: tuple[HandStocked, ...] = ()
    """Stocked by hand."""
    only_by_hand: bool = False
    """The other rooms stay empty, and `stocking` only says how strong a quest room is."""
    names_the_place: bool = False
    """The story takes the dungeon's own title, in place of the scenario's."""


@frozen
class Setup:
    """Self-contained: it names no file, so a game outlives the files it was made from."""

    scenario: Scenario
    rules: Rulebook
    """With the scenario's changes and the player's house rules already made."""
    party: Roster
    armies: tuple[ArmyList, ...]
    """The opposition. With more than one list, the game begins by dicing for it."""
    scenario_rules: Rulebook | None = None
    """The rules before the player's changes, if any: what corrected house rules are laid on."""
    settings: tuple[str, ...] = ()
    """Each `KEY=VALUE` that was set."""
    plan: Plan | None = None
    """The whole dungeon, which no player is shown. Without one, the lair grows in play."""
    recipe: Recipe | None = None
    """A game's own setup has none: see `games.laid_out`."""
    mode: ModeSettings | None = None
    """None for the lair crawl."""
    prepared: bool = False
    """Its mode has had its say: see `games.laid_out`."""
    villain: Villain | None = None
    refereed: bool = False
    """The figures are on a real table, and its player says what they do."""
