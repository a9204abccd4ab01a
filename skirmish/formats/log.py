"""The structured log: one event a line, as JSON."""

import io
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from enum import Enum, StrEnum
from pathlib import Path
from typing import Any

from attrs import fields, has
from cattrs import BaseConverter

from skirmish.formats.files.writing import write_text
from skirmish.formats.rosters.figures import figure_json
from skirmish.model.dungeon import xy
from skirmish.model.events import Event
from skirmish.model.facts import Entrant, Fate, Roll, Summary
from skirmish.model.profile import Profile

SQUARE_KEYS = frozenset({"square", "squares", "path", "edges"})
"""A square is a plain number to Python, so only its key tells it from a count."""


def write_log(events: Iterable[Event], path: str | Path) -> None:
    """Write JSON Lines, with no clock time, so that two logs can be compared."""
    # Imported here, since `--json` needs this module and most crawls keep no log.
    import structlog

    text = io.StringIO()
    # Built by hand, because `wrap_logger` would inherit the host program's filters.
    log = structlog.BoundLogger(
        structlog.WriteLogger(text),
        processors=[_in_key_order, structlog.processors.JSONRenderer(ensure_ascii=False)],
        context={},
    )
    for line in log_lines(events):
        log.msg(**line)
    write_text(path, text.getvalue())


def log_lines(events: Iterable[Event]) -> Iterator[dict[str, Any]]:
    """Each event as its line of the log."""
    for seq, event in enumerate(events):
        keys = _record(event)
        summary = keys.pop("summary", {})
        yield {"seq": seq, "turn": event.turn, "event": event.event} | keys | summary


def summary_json(summary: Summary) -> dict[str, Any]:
    """What `crawl --json` prints."""
    return _record(summary)


def _in_key_order(_logger: object, _method: str, line: Any) -> dict[str, Any]:
    """structlog puts `event` last, and a reader looks for it near the start."""
    return {key: line[key] for key in ("seq", "turn", "event")} | dict(line)


def _record(record: Any) -> dict[str, Any]:
    values = ((field.name, getattr(record, field.name)) for field in fields(type(record)))
    keys = {key: _squares(value) if key in SQUARE_KEYS else _json(value) for key, value in values}
    if isinstance(record, Summary) and not keys.pop("rivals"):
        del keys["winner"]
    return keys


def _squares(value: Any) -> list[Any]:
    return list(xy(value)) if isinstance(value, int) else [_squares(part) for part in value]


def _entrant(entrant: Entrant) -> dict[str, Any]:
    return {"id": entrant.id} | figure_json(entrant.profile) | {"big_bad": entrant.big_bad}


def _fate(fate: Fate) -> dict[str, Any]:
    keys = _record(fate)
    del keys["xp"]
    return {"id": fate.id, **keys.pop("profile"), **keys}


def _roll(roll: Roll) -> dict[str, Any]:
    modifiers: Counter[str] = Counter()
    for reason, dice in roll.modifiers:
        modifiers[reason] += dice
    extras = {"shields": roll.shields, "minimum": roll.minimum, "modifiers": dict(modifiers)}
    plain = {"dice": list(roll.dice), "target": roll.target, "score": roll.score}
    return plain | {key: value for key, value in extras.items() if value}


_converter = BaseConverter()
_converter.register_unstructure_hook(Enum, str)
_converter.register_unstructure_hook(StrEnum, str)
_converter.register_unstructure_hook(tuple, lambda items: _json(list(items)))
_converter.register_unstructure_hook(Roll, _roll)
_converter.register_unstructure_hook(Profile, figure_json)
_converter.register_unstructure_hook(Entrant, _entrant)
_converter.register_unstructure_hook(Fate, _fate)
_converter.register_unstructure_hook_func(has, _record)
_json: Callable[[object], Any] = _converter.unstructure
