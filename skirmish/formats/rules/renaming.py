"""Giving traits, weapons and actions other names, wherever rules or a scenario name them."""

from collections.abc import Iterator, Mapping
from typing import Any

from skirmish.text.safety import one_line

RENAMED = ("weapons", "traits", "actions")
_KINDS = dict.fromkeys(("actions", "grants", "known"), "actions") | {"weapons": "weapons"}
_KINDS |= dict.fromkeys(("count", "counter", "tally"), "counters")
"""What each key names, if not a trait."""
_NAMING = {
    *("has", "lacks", "gain", "lose", "give", "immune"),
    *("grants", "known", "traits", "weapons", "spent", "weakness", "never_with"),
    *("kinless", "scars", "bond", "mourning", "teaches"),
}
"""The keys whose values are names."""


def renamed(data: Any, names: Mapping[str, str], key: str = "", only: str = "") -> Any:
    """With `only`, such as "actions", other things that have the same names keep them."""

    def name(old: str, key: str) -> str:
        meant = only in ("", _KINDS.get(key, "traits"))
        return names.get(one_line(old).lower(), old) if meant else old

    def walk(data: Any, key: str = "") -> Any:
        if isinstance(data, str):
            return name(data, key) if key in _NAMING or _KINDS.get(key) == only else data
        if isinstance(data, list | tuple):
            return [walk(item, key) for item in data]
        if not isinstance(data, Mapping):
            return data
        if key in (*RENAMED, "powers", "weaknesses"):
            return {name(old, key): walk(item) for old, item in data.items()}
        if key in ("heroes", "injuries"):
            # Each table in these sections has traits for its keys.
            return {k: walk(v, "traits" if isinstance(v, Mapping) else k) for k, v in data.items()}
        if key == "figures":
            return {called: walk(figure) for called, figure in data.items()}
        if key == "magic_items":
            rows = [
                row | {"result": walk(row.get("result"), "give")} for row in data.get("rows", ())
            ]
            return {**data, "rows": rows} if rows else data
        return {inner: walk(item, inner) for inner, item in data.items()}

    return walk(data, key)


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
