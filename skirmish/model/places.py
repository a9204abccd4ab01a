"""What rooms are called, and what there is to decide in them, as a rules file gives it."""

from typing import Annotated, Literal, Required, TypedDict

from attrs import frozen

from skirmish.model.limits import Between
from skirmish.model.powers import Choice

Chance = Annotated[int, Between(0, 6)]
"""In six."""


class Place(TypedDict, total=False):
    text: Required[str]
    """`{foe}` and `{foes}` stand for the figure in the middle of the army list."""
    suits: list[str]
    """Words for the armies that live in such a place. With none, any may."""
    seat: bool
    """It is for the Big Bad's room, and no other."""


class Find(TypedDict, total=False):
    text: Required[str]
    choose: Required[list[Choice]]
    where: Literal["room", "passage", "sent"]
    """One that is `sent` comes only by a `find` or `later` effect."""
    suits: list[str]
    deck: str


@frozen
class Discovery:
    named: bool = False
    """Rooms are places."""
    empty: Chance = 0
    won: Chance = 0
    passage: Chance = 0
    """The chance of a find in an empty room, in one that was fought for, and in a passage."""
    most: Annotated[int, Between(0, 1000)] = 0
    """In a crawl, not counting those that are sent."""
    deck: str = ""
    """Only the finds of this deck are drawn."""
