"""The engine's data as JSON text, and back. Users' own files go through `formats` instead."""

from functools import cache, lru_cache
from importlib import import_module
from typing import Any, TypeVar

from cattrs.preconf.json import JsonConverter, make_converter

from skirmish.dice.expression import Dice, Span
from skirmish.model.events import Event
from skirmish.model.mode import ModeSettings, ModeState
from skirmish.model.profile import Profile
from skirmish.model.state import State

T = TypeVar("T")

_MODES = "skirmish.modes"
_PROFILES = 1024


@cache
def converter() -> JsonConverter:
    """Made on first use, since an automatic crawl never needs it."""
    plain = make_converter(detailed_validation=False)
    for kind in (Dice, Span):
        plain.register_unstructure_hook(kind, str)
        plain.register_structure_hook(kind, lambda text, kind: kind.parse(text))

    _remember_profiles(plain)
    for base in (Event, ModeSettings, ModeState):
        _tag_subclasses(plain, base)
    return plain


def _remember_profiles(plain: JsonConverter) -> None:
    """Profiles are most of a snapshot, and the next one has the same again."""
    read, write = plain.get_structure_hook(Profile), plain.get_unstructure_hook(Profile)
    known: dict[str, Profile] = {}

    def structure(data: dict[str, Any], _: type) -> Profile:
        text = repr(data)
        profile = known.get(text)
        if profile is None:
            if len(known) >= _PROFILES:
                known.clear()
            profile = known[text] = read(data, Profile)
        return profile

    plain.register_structure_hook(Profile, structure)
    plain.register_unstructure_hook(Profile, lru_cache(_PROFILES)(write))


def _tag_subclasses(plain: JsonConverter, base: type) -> None:
    """A value that is declared as `base` is stored with the name of the class that it really is."""
    key = "event" if base is Event else "type"

    def unstructure(value: Any) -> dict[str, Any]:
        return {key: _tag(type(value)), **plain.unstructure(value, type(value))}

    def structure(data: dict[str, Any], _: type) -> Any:
        return plain.structure(data, _subclass(base, data[key]))

    plain.register_unstructure_hook_func(lambda kind: kind is base, unstructure)
    plain.register_structure_hook_func(lambda kind: kind is base, structure)


def _tag(kind: type) -> str:
    """An event's name in the log, or the class's. A mode's own come after the mode's name."""
    name: str = getattr(kind, "event", kind.__name__)
    in_a_mode = kind.__module__.startswith(f"{_MODES}.")
    return f"{kind.__module__.split('.')[2]}.{name}" if in_a_mode else name


@cache
def _subclass(base: type, tag: str) -> type:
    mode, dot, name = tag.partition(".")
    if dot:
        # Modes are above the engine, and a saved game may be the first to need one.
        import_module(_MODES).mode_named(mode)
    kinds: list[type] = base.__subclasses__()
    for kind in kinds:
        kinds += kind.__subclasses__()
    # attrs remakes a class to give it slots, and the first lingers until it is collected.
    tagged = {_tag(kind): kind for kind in kinds if "__slots__" in vars(kind)}
    # What was stored as a mode's own may since have become the core's.
    return tagged.get(tag) or tagged[name]


def dump(value: object, kind: Any = None) -> str:
    """Give the `kind` of a collection, such as `tuple[Event, ...]`."""
    return converter().dumps(value, unstructure_as=kind, separators=(",", ":"))


def load(text: str, kind: type[T]) -> T:
    return converter().loads(text, kind)


def dump_state(state: State) -> str:
    return dump(state)


def load_state(text: str) -> State:
    return load(text, State)
