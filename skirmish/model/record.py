"""A game played by hand, as it is kept: snapshots, and all that was said between them."""

from enum import StrEnum, auto

from attrs import frozen

from skirmish.model.decisions import Answer, Question
from skirmish.model.dungeon import Square
from skirmish.model.events import Event
from skirmish.model.profile import Profile
from skirmish.model.results import Status
from skirmish.model.rulebook import Rulebook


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


@frozen
class Entry:
    """An answer to a decision, the dice for a throw, or an edit."""

    step: int
    """The step that it belongs to. An edit is made just before that step."""
    dice_used: int
    """The dice that had been thrown when it was given."""
    by_hand: bool
    """Whether a player typed it, or the `auto` that led to it. Undo stops at these."""
    kind: Question | None = None
    answer: Answer | None = None
    faces: tuple[int, ...] | None = None
    edit: Edit | None = None


@frozen
class Chapter:
    """The steps from a snapshot to the end of the next one in which a player had a say."""

    snapshot: str
    entries: tuple[Entry, ...] = ()
    events: tuple[Event, ...] = ()
    """Empty in a game's last chapter, which is still open and is replayed to make them."""
    dice_shown: int = 0
    """How many dice the player has seen. Those are never asked for again."""
