"""The events that tell of a quest."""

from collections.abc import Callable
from enum import StrEnum, auto

from attrs import frozen

from skirmish.model.mode_settings import ModeEvent


class QuestNews(StrEnum):
    BRIEFED = auto()
    PROGRESS = auto()
    MET = auto()
    LOST = auto()


@frozen
class QuestTold(ModeEvent):
    """A turn in a quest's fortunes. `text` tells it, with {} where it names `figure`."""

    event = "quest_told"
    news: QuestNews
    text: str
    figure: str | None = None

    def words(self, name: Callable[[str], str]) -> str:
        return self.text.replace("{}", name(self.figure)) if self.figure else self.text
