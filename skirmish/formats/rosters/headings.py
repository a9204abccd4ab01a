"""What players call the columns of a roster."""

import re
from collections.abc import Sequence
from functools import lru_cache

from skirmish.dice.expression import IN_PROSE
from skirmish.text.safety import folded

SYNONYMS = {
    "name": ("name", "figure", "character", "model", "unit", "troop", "monster", "type"),
    "class": ("class",),
    "rep": ("rep", "reputation", "quality"),
    "hardiness": ("hardiness", "hard", "hrd"),
    "weapons": ("weapons", "weapon", "wpn", "arms", "melee weapon", "missile weapon", "ranged"),
    "ac": (
        *("ac", "armour class", "armor class"),
        *("body armour", "body armor", "armour", "armor"),
    ),
    "move": ("move", "movement", "mv", "speed"),
    "traits": ("traits", "trait"),
    "star": ("star",),
    "ss": ("ss", "social standing", "standing"),
    "alignment": ("alignment", "align"),
    "cv": ("cv", "combat value", "points", "pts"),
    "notes": (
        *("notes", "note", "comments", "special", "special rules", "abilities", "attributes"),
        *("skills", "equipment", "gear"),
    ),
    "order": ("order", "marching order"),
    "count": ("count", "qty", "quantity", "number appearing", "no. appearing", "appearing"),
    "roll": ("roll", "dice", "die", "dice roll", "die roll"),
    "basis": ("basis",),
}
"""For each key, the words for it. Where a table has two, the earlier word is the one meant."""

NUMBERS = ("rep", "hardiness", "ac", "move", "ss", "cv", "order", "count")

_RANKED = {
    folded(word): (key, rank) for key, words in SYNONYMS.items() for rank, word in enumerate(words)
}
_SHARED = ("weapons", "traits", "notes")
"""Keys that may be spread over several columns."""


@lru_cache(maxsize=4096)
def _ranked(heading: str) -> tuple[str, int] | None:
    word = folded(re.sub(r"[(\[].*", "", heading[:60]))
    if match := re.fullmatch(r"(weapon|trait)\d|(?:figure|character|unit)(name)", word):
        word = match[1] or match[2]
    if IN_PROSE.fullmatch(re.sub(r"(?i)^roll ?| ?roll$| ?\(.*", "", heading[:60]).strip("() ")):
        word = "roll"
    return None if heading.startswith("'") else _RANKED.get(word)


def key_of(heading: str) -> str | None:
    """The key that a heading stands for. A unit in brackets is ignored."""
    ranked = _ranked(heading)
    return ranked[0] if ranked else None


def keys_of(header: Sequence[str]) -> list[str | None]:
    """Each column's key; None for a column that means nothing to the rules."""
    ranks = [_ranked(heading) for heading in header]
    keys: list[str | None] = [None] * len(header)
    for (key, _), column in sorted((rank, column) for column, rank in enumerate(ranks) if rank):
        if key in _SHARED or key not in keys:
            keys[column] = key
    return keys


def header_score(row: Sequence[str]) -> int:
    """How many keys a row names, if they are enough to make it a header; else 0."""
    keys = set(keys_of(row)) - {None}
    has_values = any(cell.strip(",;").isdecimal() for cell in row)
    is_header = {"name", "rep"} <= keys or (len(keys) >= 3 and not has_values)
    return len(keys) if is_header else 0
