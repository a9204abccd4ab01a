"""The guided fight: a small scenario, and lessons that are given as its rules come up."""

import tomllib
from collections.abc import Sequence

from skirmish.data import DATA
from skirmish.engine.game import Game
from skirmish.model.chapters import Throw
from skirmish.model.decisions import Decision
from skirmish.render.commentary import Line, commentary

_FOLDER = DATA / "tutorial"
SCENARIO = _FOLDER / "first-fight.toml"
SEED = 1
_MOST_ANSWERS = 60
"""Whoever plays on for longer has had every lesson that will come."""


class Tutor:
    def __init__(self, key: str = "text") -> None:
        """Where a lesson has words under that `key`, they take the place of its text."""
        self._key = key
        text = (_FOLDER / "lessons.toml").read_text("utf-8")
        self._to_give: list[dict[str, str]] = tomllib.loads(text)["lessons"]
        self._rules_met: set[str] = set()

    def lesson(self, question: Decision | Throw, news: Sequence[Line]) -> str:
        """The first lesson that is due and has not been given."""
        self._rules_met.update(line.rule for line in news)
        asked = question.kind if isinstance(question, Decision) else None
        in_a_fight = asked != "explore"
        for lesson in self._to_give:
            rule = lesson.get("rule")
            due = rule in self._rules_met and (in_a_fight or rule == "objective")
            if due or (asked and lesson.get("question") == asked):
                self._to_give.remove(lesson)
                return lesson.get(self._key, lesson["text"])
        return ""


def lesson_in(game: Game) -> str | None:
    """For the browser, from the game alone, so that it outlasts a reload and follows an undo."""
    if game.setup.scenario.name != SCENARIO.stem:
        return None
    answers = sum(entry.by_hand for chapter in game.chapters for entry in chapter.entries)
    if not game.pending or answers > _MOST_ANSWERS:
        return ""
    earlier, moments = game.branch(), [(game.pending, len(game.events))]
    while earlier.can_undo:
        earlier.undo()
        assert earlier.pending
        moments.append((earlier.pending, len(earlier.events)))
    tutor, told = Tutor("browser"), 0
    for question, count in reversed(moments):
        words, told = tutor.lesson(question, commentary(game.events[:count], told)), count
    return words
