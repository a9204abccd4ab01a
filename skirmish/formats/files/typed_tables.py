"""Checking a user's table against a `TypedDict`. It stays a plain table."""

from collections.abc import Callable, Mapping
from functools import cache
from types import UnionType
from typing import (
    Annotated,
    Any,
    Literal,
    Required,
    Union,
    get_args,
    get_origin,
    get_type_hints,
    is_typeddict,
)

from skirmish.dice.expression import Dice, Span
from skirmish.errors import InputError, unknown
from skirmish.formats.files.faults import Faults
from skirmish.model.limits import Between
from skirmish.model.powers import MODES_KEYS
from skirmish.text.safety import folded, one_line

DEEPEST = 24
"""Tables and lists within each other."""

Read = Callable[[object, Any], Any]


@cache
def _own_keys(kind: Any) -> dict[str, Any]:
    hints = get_type_hints(kind, include_extras=True).items()
    return {key: get_args(hint)[0] if get_origin(hint) is Required else hint for key, hint in hints}


def keys_of(kind: Any) -> dict[str, Any]:
    return _own_keys(kind) | MODES_KEYS.get(kind.__name__, {})


def is_checked_here(kind: Any) -> bool:
    origin, parts = get_origin(kind), get_args(kind)
    is_a_word = origin is Annotated and not isinstance(parts[1], Between)
    return is_typeddict(kind) or origin is Literal or is_a_word


def checked(data: object, kind: Any, read: Read, depth: int = 0) -> Any:
    """`read` takes whatever is not particular to these tables, such as a number."""
    if depth > DEEPEST:
        raise InputError(f"this is nested more than {DEEPEST // 2} deep")
    if type(kind) is type:
        return read(data, kind)
    if is_typeddict(kind):
        return _table(read(data, Mapping), kind, read, depth)
    origin, parts = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType):
        return checked(data, _likeliest(data, parts), read, depth)
    if origin in (list, dict):
        return _items(data, kind, read, depth)
    if origin is Literal:
        word = read(data, str)
        alike = (each for each in parts if folded(each) == folded(word))
        if found := word if word in parts else next(alike, None):
            return found
        raise InputError(unknown("value", word, parts))
    if origin is Annotated and not isinstance(parts[1], Between):
        is_dice = parts[1] in (Dice, Span)
        return str(read(data, parts[1])) if is_dice else one_line(read(data, str)).lower()
    return read(data, kind)


def _likeliest(data: object, kinds: tuple[Any, ...]) -> Any:
    """Of several types, the first that is written as this is."""

    def written_as(kind: Any) -> type:
        origin, parts = get_origin(kind), get_args(kind)
        if origin in (Annotated, Literal):
            return written_as(parts[0]) if origin is Annotated else str
        return dict if is_typeddict(kind) else origin or kind

    return next((kind for kind in kinds if written_as(kind) is type(data)), kinds[0])


def _table(table: Mapping[str, Any], kind: Any, read: Read, depth: int) -> dict[str, Any]:
    keys, values = keys_of(kind), {}
    with Faults() as faults:
        for key, value in table.items():
            if key not in keys:
                faults.add(unknown("key", key, keys))
                continue
            with faults.at(key):
                values[key] = checked(value, keys[key], read, depth + 1)
        for key in sorted(kind.__required_keys__ - table.keys()):
            faults.add(f'"{key}" is missing')
    return values


def _items(data: object, kind: Any, read: Read, depth: int) -> Any:
    item = get_args(kind)[-1]
    with Faults() as faults:
        if get_origin(kind) is dict:
            named = {}
            for key, value in read(data, Mapping).items():
                with faults.at(key):
                    named[key] = checked(value, item, read, depth + 1)
            return named
        items = []
        for number, value in enumerate(read(data, list), 1):
            with faults.at(f"row {number}") if is_typeddict(item) else faults.at():
                items.append(checked(value, item, read, depth + 1))
        return items
