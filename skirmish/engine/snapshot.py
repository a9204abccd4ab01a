"""The engine's data as JSON text, and back. Users' own files go through `formats` instead."""

from functools import cache
from typing import Any, TypeVar

from cattrs.preconf.json import JsonConverter, make_converter

from skirmish.dice.expression import Dice, Span
from skirmish.model import events
from skirmish.model.state import State

T = TypeVar("T")


@cache
def converter() -> JsonConverter:
    """Made on first use, since an automatic crawl never needs it."""
    plain = make_converter(detailed_validation=False)
    for kind in (Dice, Span):
        plain.register_unstructure_hook(kind, str)
        plain.register_structure_hook(kind, lambda text, kind: kind.parse(text))

    kinds = {kind.event: kind for kind in events.kinds()}

    def from_event(event: events.Event) -> dict[str, Any]:
        return {"event": event.event, **plain.unstructure(event, type(event))}

    def to_event(data: dict[str, Any], _: type) -> events.Event:
        return plain.structure(data, kinds[data["event"]])

    plain.register_unstructure_hook_func(lambda kind: kind is events.Event, from_event)
    plain.register_structure_hook_func(lambda kind: kind is events.Event, to_event)
    return plain


def dump(value: object, kind: Any = None) -> str:
    """Give the `kind` of a collection, such as `tuple[Event, ...]`."""
    return converter().dumps(value, unstructure_as=kind, separators=(",", ":"))


def load(text: str, kind: type[T]) -> T:
    return converter().loads(text, kind)


def dump_state(state: State) -> str:
    return dump(state)


def load_state(text: str) -> State:
    return load(text, State)
