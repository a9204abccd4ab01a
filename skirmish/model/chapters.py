"""A game played by hand, as it is kept: snapshots, and all that was said between them."""

from enum import StrEnum, auto

from attrs import frozen

from skirmish.model.decisions import Answer, Question
from skirmish.model.dungeon import Square
from skirmish.model.events import Event
from skirmish.model.profile import Profile
from skirmish.model.results import Status
from skirmish.model.rulebook import Rulebook

FORMAT = 2
"""Of all that is stored or exported. `store.upgrades` brings older records up to it."""


class OwnDice(StrEnum):
    """Which dice the player rolls for real."""

    NONE = auto()
    PARTY = auto()
    BOTH = auto()
    """Both sides', traps and PEFs included. The engine still rolls on tables."""
    ALL = auto()
    """The tables too, except those that draw the map."""


@frozen
class Throw:
    """A call for physical dice."""

    rule: str
    side: str | None
    figure: str | None
    count: int
    sides: int
    target: int | None = None


@frozen
class Edit:
    """The player's last word. Whatever is None stays as it is."""

    figure: str | None = None
    profile: Profile | None = None
    rep: int | None = None
    status: Status | None = None
    square: Square | None = None
    note: str | None = None
    rules: Rulebook | None = None
    ask: tuple[str, int] | None = None
    """A group, and its new `ask_from`."""
    add: tuple[Profile, ...] = ()
    """Enemies to put on the table."""


@frozen
class Entry:
    """An answer to a decision, the dice for a throw, or an edit."""

    step: int
    """The step that it belongs to. An edit is made just before that step, unless `midway`."""
    dice_used: int
    """The dice that had been thrown when it was given."""
    by_hand: bool
    """Whether a player typed it, or the `auto` that led to it. Undo stops at these."""
    kind: Question | None = None
    answer: Answer | None = None
    faces: tuple[int, ...] | None = None
    edit: Edit | None = None
    midway: bool = False
    """An edit that is made at a question in the middle of its step."""
    position: str = ""
    """A digest of what the player was looking at."""


@frozen
class Chapter:
    """A step in which a player has a say, and the bots' steps that follow it.

    A game's last chapter is open: it is only the step in hand, as far as the open question.
    """

    snapshot: str | bytes
    """The state at its start, as text; or packed as its difference from the next chapter's."""
    entries: tuple[Entry, ...] = ()
    events: tuple[Event, ...] = ()
    dice_shown: int = 0
    """While it is open, the dice that the player has seen. Those are never asked for again."""
    position: str = ""
    """While it is open, a digest of what the player has seen. A replay must come to the same."""


@frozen
class Undone:
    """One input that was taken back, with the bots' answers to it, and where they had led."""

    entries: tuple[Entry, ...]
    dice_shown: int
    position: str
