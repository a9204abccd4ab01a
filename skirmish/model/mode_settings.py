"""The data of a game that differs from the lair crawl. Each mode has its own subclasses."""

from collections.abc import Callable
from typing import ClassVar

from attrs import define, frozen

from skirmish.model.events import Event


@frozen(kw_only=True)
class ModeSettings:
    """A mode's options and tables, from its scenario's `[mode]`. They never change in play."""

    tag: ClassVar[str] = ""
    """The mode's name, by which a saved game knows the class."""


@define(eq=False)
class ModeState:
    """What a mode has to remember between steps."""

    tag: ClassVar[str] = ""


@frozen
class ModeEvent(Event):
    """An event of a mode's own, which brings its own words."""

    notable: ClassVar[bool] = True
    """Whether the story tells of it. The commentary always does."""
    essential: ClassVar[bool] = False
    """Whether a story that runs long still keeps it."""
    routine: ClassVar[bool] = False
    """Whether it is mere bookkeeping, which a small screen leaves out first."""

    @property
    def chief(self) -> str | None:
        """If it brings on a Big Bad, what the game calls one."""
        return None

    def words(self, name: Callable[[str], str]) -> str:
        """A sentence or two. `name` gives a figure's name for its id."""
        raise NotImplementedError
