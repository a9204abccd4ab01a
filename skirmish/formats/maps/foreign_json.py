"""Values in another tool's JSON, where a number may be text and most keys may be missing."""

import math
from collections.abc import Iterator, Mapping
from typing import Any

from skirmish.errors import InputError
from skirmish.text.safety import one_line


def number(table: Mapping[str, Any], key: str, default: float | None = None) -> float:
    given = table.get(key)
    if given is None or given == "":
        if default is None:
            raise InputError(f'"{key}" is missing')
        return default
    try:
        value = float(given)
    except (TypeError, ValueError, OverflowError):
        value = math.nan
    if not abs(value) < 1e15:
        raise InputError(f'"{key}" is not a number that a map could have')
    return value


def whole(table: Mapping[str, Any], key: str, default: int | None = None) -> int:
    return math.floor(number(table, key, default))


def part(table: Mapping[str, Any], key: str) -> Mapping[str, Any]:
    """The table under `key`, or an empty one."""
    given = table.get(key)
    return given if isinstance(given, dict) else {}


def rows(table: Mapping[str, Any], key: str) -> Iterator[tuple[str, Mapping[str, Any]]]:
    """Each table listed under `key`, with what a message should call it. Nulls are passed over."""
    given = table.get(key) or []
    if not isinstance(given, list | dict):
        raise InputError(f'"{key}" is not a list')
    for place, row in enumerate(given.values() if isinstance(given, dict) else given, 1):
        if isinstance(row, dict):
            yield f"{key}, row {place}", row
        elif row is not None:
            raise InputError(f"{key}, row {place}: this is not a table of keys and values")


def words(value: object) -> str:
    """Text, or a list of texts, as one printable line. Anything else says nothing."""
    parts = value if isinstance(value, list) else [value]
    texts = (one_line(text) for text in parts if isinstance(text, str))
    return "; ".join(text for text in texts if text.strip("-"))


def sentence(text: str) -> str:
    return text if not text or text.rstrip("\"'”’")[-1:] in ".!?" else f"{text}."
