"""TOML laid out for people to edit, with a value or a table's row on each line."""

from typing import Any

import tomlkit
from tomlkit.items import Array


def assignment(key: str, value: Any, comment: str | None = None) -> str:
    # Whatever is in an array is written inline, tables included.
    (holder := tomlkit.array()).append(value)
    item = holder.item(0)
    if isinstance(item, Array) and any(isinstance(row, dict) for row in value):
        item.multiline(True)
    if comment:
        item.comment(comment).trivia.comment_ws = "  "
    return tomlkit.dumps(tomlkit.document().add(key, item)).rstrip("\n")
