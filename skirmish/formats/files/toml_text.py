"""TOML laid out for people to edit, with a value or a table's row on each line."""

from typing import Any

import tomlkit
from tomlkit.items import Item


def assignment(key: str, value: Any, comment: str | None = None) -> str:
    item = _inline(value)
    if comment:
        item.comment(comment).trivia.comment_ws = "  "
    return tomlkit.dumps(tomlkit.document().add(key, item)).rstrip("\n")


def _inline(value: Any) -> Item:
    if isinstance(value, dict):
        (table := tomlkit.inline_table()).update({key: _inline(value[key]) for key in value})
        return table
    if isinstance(value, list):
        (array := tomlkit.array()).extend(map(_inline, value))
        return array.multiline(any(isinstance(row, dict) for row in value))
    item: Item = tomlkit.item(value)
    return item
