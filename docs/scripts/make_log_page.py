"""Write the log's page from the events in the code: `python docs/scripts/make_log_page.py`."""

import inspect
import sys
from enum import Enum
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, get_args, get_origin

from attrs import fields, has

from skirmish.formats.log import SQUARE_KEYS
from skirmish.model import events
from skirmish.model.facts import Entrant, Fate, Roll, Summary
from skirmish.model.mode_settings import ModeEvent
from skirmish.model.profile import Profile
from skirmish.modes import MODES, mode_named

PAGE = Path(__file__).parents[1] / "reference" / "log.md"

OPENING = """\
# The log

<!-- Written by docs/scripts/make_log_page.py from the events in the code. Edit those, not this. -->

`skirmish crawl --log FILE` writes JSON Lines: one event a line, in UTF-8. There is no clock time,
so one seed always gives the same file. Every die rolled in play is in some event, and every result
can be checked from the log alone.

```console
$ skirmish crawl --seed 1 --log crawl.jsonl
$ jq -c 'select(.event == "trap") | [.turn, .figure, .result]' crawl.jsonl
```

## Every line

| Key | Meaning |
|---|---|
| `seq` | The line's number, from 0. |
| `turn` | The game turn. The party sets out in turn 0. |
| `event` | One of the [events](#events) below. |
| `rule` | The rule that was played. `skirmish rules RULE` explains it. |

Events come in the order of rolling, so the `way_noted` for an opened door follows the `area_found`
behind it. Figures and groups go by ids that are unique in the game. The lair's sides are `party`
and `enemy`.

## Shared values

A **square** is `[x, y]`, counted from 0 at the top left of its level's page.

A **roll** is `{"dice": [1, 3], "target": 5, "score": 2}`. `score` counts the dice at or under
`target`, which is 3 for a success pool. A score that was given or chosen has `"dice": []`. Three
more keys appear only where they apply:

| Key | Meaning |
|---|---|
| `shields` | The count of shield dice. Each takes one off the enemy's winning margin. |
| `minimum` | A floor on the score. |
| `modifiers` | Each reason, with the dice that it added or took away. |

A **figure** has `id`, `name`, `class`, `rep`, `hardiness`, `weapons`, `ac`, `move`, `traits`,
`star`, `ss`, `alignment`, `cv` and `big_bad`, and `notes` and `columns` if its roster gave any.

A **fate** is a hero at the end: a figure without `big_bad`, and with these keys.
"""

NAMED: dict[Any, str] = {
    int: "integer",
    str: "text",
    bool: "true or false",
    NoneType: "null",
    Roll: "roll",
    Entrant: "figure",
    Fate: "fate",
    Profile: "figure, without `id` and `big_bad`",
}


def page() -> str:
    parts = [OPENING, table(Fate, without=("id", "profile")), "## Events\n"]
    for mode in MODES:
        mode_named(mode)
    parts += map(section, [*events.kinds(), *kinds_in("skirmish.rules")])
    for mode in MODES:
        if kinds := kinds_in(f"skirmish.modes.{mode}"):
            parts += [f"## Events of `{mode}`\n", *map(section, kinds)]
    return "\n".join(parts)


def kinds_in(package: str) -> list[Any]:
    """The events that bring their own words, in the order that they are written."""
    modules = sorted(name for name in sys.modules if name.startswith(f"{package}."))
    return [
        kind
        for name in modules
        for kind in vars(sys.modules[name]).values()
        if ModeEvent in getattr(kind, "__bases__", ()) and kind.__module__ == name
    ]


def section(kind: Any) -> str:
    record = Summary if kind is events.CrawlEnded else kind
    return "\n".join([f"### `{kind.event}`\n", f"{inspect.getdoc(kind)}\n", table(record)])


def table(record: Any, without: tuple[str, ...] = ("turn", "rule")) -> str:
    keys = rows(record, without)
    return (
        "\n".join(["| Key | Value |", "|---|---|", *keys, ""]) if keys else "It has no more keys.\n"
    )


def rows(record: Any, without: tuple[str, ...] = (), prefix: str = "") -> list[str]:
    """A row for each key, and under it the keys of any record that it holds."""
    lines = []
    for field in fields(record):
        if field.name not in without:
            key = prefix + field.name
            lines.append(f"| `{key}` | {describe(field.type, field.name in SQUARE_KEYS)} |")
            for inner in get_args(field.type):
                if has(inner) and inner not in NAMED:
                    lines += rows(inner, prefix=key + ("[]." if is_list(field.type) else "."))
    return lines


def is_list(kind: Any) -> bool:
    return get_origin(kind) is tuple and get_args(kind)[-1] is ...


def describe(kind: Any, squares: bool) -> str:
    parts = [describe(part, squares) for part in get_args(kind) if part is not ...]
    if isinstance(kind, UnionType):
        return " or ".join(parts)
    if get_origin(kind) is tuple:
        return f"{'list' if is_list(kind) else 'pair'} of {parts[0]}"
    if get_origin(kind) is dict:
        return f"side → {parts[1]}"
    if issubclass(kind, Enum):
        return ", ".join(f"`{member!s}`" for member in kind)
    return "square" if squares else NAMED.get(kind, "object")


if __name__ == "__main__":
    PAGE.write_bytes(page().encode())
