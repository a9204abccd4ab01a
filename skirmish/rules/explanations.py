"""Each rule in words, with the numbers of the rulebook in force."""

import tomllib
from collections.abc import Collection
from functools import cache
from typing import Any

from attrs import asdict, frozen, has

from skirmish.data import DATA
from skirmish.dice.tables import Basis
from skirmish.model.rulebook import Rulebook


@frozen
class Explanation:
    title: str
    basis: Basis
    text: str
    settings: dict[str, str]
    """What each of the rule's numbers means."""


@cache
def _procedures() -> dict[str, Any]:
    """The core's, and then each mode's."""
    paths = sorted(DATA.glob("explanations/*.toml"), key=lambda path: (path.stem != "core", path))
    return {k: v for path in paths for k, v in tomllib.loads(path.read_text("utf-8")).items()}


def explain(rules: Rulebook) -> dict[str, Explanation]:
    """Every rule, by the id that the log gives it, in the order of play."""
    explanations = {}
    for rule, words in _procedures().items():
        section: Any = getattr(rules, rule, None)
        values = asdict(section, recurse=False) if has(type(section)) else {}
        text = " ".join(words["text"].split()).format_map(values)
        settings = words.get("settings", {})
        explanations[rule] = Explanation(words["title"], Basis(words["basis"]), text, settings)
    return explanations


def rule_ids() -> Collection[str]:
    return _procedures().keys()
