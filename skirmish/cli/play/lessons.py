"""The guided fight: a small scenario, and lessons that are given as its rules come up."""

import tomllib
from collections.abc import Sequence

from skirmish.data import DATA
from skirmish.model.chapters import Throw
from skirmish.model.decisions import Decision
from skirmish.render.commentary import Line

_FOLDER = DATA / "tutorial"
SCENARIO = _FOLDER / "first-fight.toml"
SEED = 1


class Tutor:
    def __init__(self) -> None:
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
                return lesson["text"]
        return ""
