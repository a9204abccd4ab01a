"""Old JSON into today's, before any class sees it. Upgrades convert data, and hold no rules.

Each format that has been left behind has a module here, whose `UPGRADES` has a pure function for
each kind of record that changed in the next.
"""

from collections.abc import Callable, Mapping
from typing import Any, Literal

from skirmish.store.upgrades import from_1

Record = Literal[
    "card", "setup", "state", "map", "chapter", "log", "undone", "page", "departed", "aftermath"
]
"""A band's house rules are part of its `page`, as are its figures and its campaign. A `log` is the
events of all of a game's chapters of one format, for a change that one chapter cannot show."""

STEPS: list[Mapping[Record, Callable[[Any], Any]]] = [from_1.UPGRADES]


def upgraded(record: Record, data: Any, written_in: int) -> Any:
    for step in STEPS[written_in - 1 :]:
        if record in step:
            data = step[record](data)
    return data
