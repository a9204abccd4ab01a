"""Giving traits, weapons and actions other names, wherever rules or a scenario name them."""

from collections.abc import Iterator, Mapping
from typing import Any

from skirmish.formats.rules.rulebook import KIT
from skirmish.text.safety import one_line

RENAMED = (*KIT, "actions")
_NAMING = {
    *("has", "lacks", "gain", "lose", "give", "immune"),
    *("grants", "known", "traits", "weapons", "spent", "weakness", "never_with"),
    *("kinless", "scars", "bond", "mourning", "teaches"),
}
"""The keys whose values are names."""


def renamed(data: Any, names: Mapping[str, str], key: str = "") -> Any:
    if isinstance(data, str):
        return names.get(one_line(data).lower(), data) if key in _NAMING else data
    if isinstance(data, list | tuple):
        return [renamed(item, names, key) for item in data]
    if not isinstance(data, Mapping):
        return data
    if key in (*RENAMED, "powers", "weaknesses"):
        return {names.get(name, name): renamed(item, names) for name, item in data.items()}
    if key in ("heroes", "injuries"):
        # Each table in these sections has traits for its keys.
        return {
            inner: renamed(item, names, "traits" if isinstance(item, Mapping) else inner)
            for inner, item in data.items()
        }
    if key == "figures":
        return {name: renamed(figure, names) for name, figure in data.items()}
    if key == "magic_items":
        rows = [
            {**row, "result": renamed(row.get("result"), names, "give")}
            for row in data.get("rows", ())
        ]
        return {**data, "rows": rows} if rows else data
    return {inner: renamed(item, names, inner) for inner, item in data.items()}


def named_in(data: Any, keys: Any = _NAMING, key: str = "") -> Iterator[str]:
    """Each text that stands under one of these keys."""
    if isinstance(data, str) and key in keys:
        yield data
    elif isinstance(data, list | tuple):
        for item in data:
            yield from named_in(item, keys, key)
    elif isinstance(data, Mapping):
        for inner, item in data.items():
            yield from named_in(item, keys, inner)
