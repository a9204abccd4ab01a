"""Plain data to the model and back. Nothing is coerced, and no key is passed over."""

from collections.abc import Callable, Collection, Mapping
from enum import StrEnum
from functools import cache
from typing import Annotated, Any, TypeVar, get_args, get_origin, is_typeddict

import attrs
from cattrs import BaseConverter

from skirmish.dice.expression import Dice, Span
from skirmish.errors import InputError, unknown
from skirmish.formats.files.faults import Faults
from skirmish.formats.files.typed_tables import checked, is_checked_here
from skirmish.text.safety import folded, printable

T = TypeVar("T")

_KEYS = {"figure_class": "class", "sought": "goal"}
"""Fields that files call by a word which Python, or a method, keeps for itself."""


def structure(data: object, kind: type[T]) -> T:
    """Build a `kind` from a user's data, or raise every fault in it."""
    return _converter.structure(data, kind)


def record(data: object, kind: Callable[..., T], also: Collection[str] = ()) -> T:
    """Build an attrs class from a table, which may hold the keys `also` for another reader."""
    table = as_table(data)
    fields = fields_by_key(kind)
    values = {}
    with Faults() as faults:
        for key in table:
            if key not in fields and key not in also:
                faults.add(unknown("key", key, [*fields, *also]))
        for key, (field, field_type) in fields.items():
            if key in table:
                with faults.at(key):
                    values[field.name] = structure(table[key], field_type)
            elif field.default is attrs.NOTHING:
                faults.add(f'"{key}" is missing')
    built: T = (get_origin(kind) or kind)(**values)
    return built


def plain(value: object) -> Any:
    """The data that `structure` would build `value` from."""
    return _converter.unstructure(value)


def _keyed(value: Any) -> dict[str, Any]:
    """By each value's own class, since a field may be declared as a base class or a parameter."""
    fields = fields_by_key(value.__class__).items()
    return {key: plain(getattr(value, field.name)) for key, (field, _) in fields}


def as_table(data: object) -> Mapping[str, Any]:
    if not isinstance(data, Mapping):
        raise _mismatch(data, "a table of keys and values")
    return data


def as_list(data: object) -> list[Any]:
    if not isinstance(data, list | tuple):
        raise _mismatch(data, "a list in [square brackets]")
    return list(data)


@cache
def fields_by_key(kind: Any) -> dict[str, tuple["attrs.Attribute[Any]", Any]]:
    """A class's fields by key, each with its type once the class's parameter is filled in."""
    bases = getattr(kind, "__orig_bases__", ())
    arguments = get_args(kind) or (get_args(bases[0]) if bases else ())

    def filled(hint: Any) -> Any:
        if isinstance(hint, TypeVar):
            return arguments[0]
        return hint[arguments] if getattr(hint, "__parameters__", ()) else hint

    fields = [field for field in attrs.fields(get_origin(kind) or kind) if field.init]
    return {_KEYS.get(field.name, field.name): (field, filled(field.type)) for field in fields}


def _mismatch(data: object, wanted: str) -> InputError:
    match data:
        case bool():
            shown = str(data).lower()
        case str():
            shown = f'"{data[:40]}"'
            if data.strip().isdecimal() or data.lower() in ("true", "false"):
                shown = f"the text {shown}"
        case Mapping():
            shown = "a table"
        case list():
            shown = "a list"
        case _:
            shown = str(data)[:40]
    return InputError(f"{shown} is not {wanted}")


def _whole_number(data: object, _: object) -> int:
    if type(data) is not int:
        raise _mismatch(data, "a whole number")
    return data


def _bounded(data: object, kind: object) -> int:
    number, bounds = _whole_number(data, int), get_args(kind)[1]
    if not bounds.low <= number <= bounds.high:
        raise _mismatch(number, f"from {bounds.low:,} to {bounds.high:,}")
    return number


def _flag(data: object, _: object) -> bool:
    if not isinstance(data, bool):
        raise _mismatch(data, "true or false")
    return data


def _text(data: object, _: object) -> str:
    if not isinstance(data, str):
        raise _mismatch(data, "text in quotes")
    return printable(data)


def _choice(data: object, kind: type[StrEnum]) -> StrEnum:
    word = _text(data, str)
    for member in kind:
        if folded(member) == folded(word):
            return member
    raise InputError(unknown("value", word, kind))


def _printed(data: object, kind: type[Dice | Span]) -> Dice | Span:
    return kind.parse(str(data) if type(data) is int else _text(data, str))


def _sequence(data: object, kind: object) -> tuple[object, ...]:
    item_type = get_args(kind)[0]
    has_rows = attrs.has(item_type) or is_typeddict(item_type)
    items = []
    with Faults() as faults:
        for number, item in enumerate(as_list(data), 1):
            with faults.at(f"row {number}") if has_rows else faults.at():
                items.append(structure(item, item_type))
    return tuple(items)


def _mapping(data: object, kind: object) -> dict[str, object]:
    items = {}
    with Faults() as faults:
        for key, item in as_table(data).items():
            with faults.at(key):
                items[key] = structure(item, get_args(kind)[1])
    return items


def _part(data: object, kind: Any) -> Any:
    if kind is Mapping:
        return as_table(data)
    return as_list(data) if kind is list else structure(data, kind)


def _made_with(origin: object) -> Callable[[object], bool]:
    return lambda kind: get_origin(kind) is origin


_converter = BaseConverter()
_converter.register_unstructure_hook(Dice, str)
_converter.register_unstructure_hook(Span, str)
_converter.register_unstructure_hook(StrEnum, str)
_converter.register_unstructure_hook(tuple, lambda items: plain(list(items)))
_converter.register_unstructure_hook_func(attrs.has, _keyed)
_converter.register_structure_hook(int, _whole_number)
_converter.register_structure_hook(bool, _flag)
_converter.register_structure_hook(str, _text)
_converter.register_structure_hook(StrEnum, _choice)
_converter.register_structure_hook(Dice, _printed)
_converter.register_structure_hook(Span, _printed)
_converter.register_structure_hook_func(attrs.has, record)
_converter.register_structure_hook_func(_made_with(Annotated), _bounded)
_converter.register_structure_hook_func(_made_with(tuple), _sequence)
_converter.register_structure_hook_func(_made_with(dict), _mapping)
_converter.register_structure_hook_func(is_checked_here, lambda d, kind: checked(d, kind, _part))
