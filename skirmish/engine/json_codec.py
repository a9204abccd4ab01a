"""The engine's data as JSON text, and back. Users' own files go through `formats` instead."""

import tomllib
from functools import cache, lru_cache
from importlib import import_module
from typing import Any, TypeVar, is_typeddict

from attrs import NOTHING, fields
from cattrs.preconf.json import JsonConverter, make_converter

from skirmish.data import DATA
from skirmish.dice.expression import Dice, Span
from skirmish.model.decisions import Answer, Verb
from skirmish.model.events import Event
from skirmish.model.mode_settings import ModeSettings, ModeState
from skirmish.model.profile import Profile
from skirmish.model.rulebook import Rulebook

T = TypeVar("T")

_MODES = "skirmish.modes"
_PROFILES = 1024
_RULEBOOK = DATA / "rules" / "rulebook.toml"


@cache
def converter() -> JsonConverter:
    """Made on first use, since an automatic crawl never needs it."""
    plain = make_converter(detailed_validation=False)
    for kind in (Dice, Span):
        plain.register_unstructure_hook(kind, str)
        plain.register_structure_hook(kind, lambda text, kind: kind.parse(str(text)))

    plain.register_structure_hook_func(is_typeddict, lambda table, _: table)
    plain.register_unstructure_hook_func(is_typeddict, lambda table: table)
    plain.register_structure_hook_func(lambda kind: kind == Answer | None, _answer_if_known)
    _remember_profiles(plain)
    _complete_rulebooks(plain)
    for base in (Event, ModeSettings, ModeState):
        _tag_subclasses(plain, base)
    return plain


def _answer_if_known(data: dict[str, Any] | None, _: object) -> Answer | None:
    """One whose verb has gone was never given, so the player is asked again."""
    known = data and data["verb"] in Verb.__members__.values()
    return converter().structure(data, Answer) if known else None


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


def _complete_rulebooks(plain: JsonConverter) -> None:
    """A game keeps its own rules. A new one that cannot be off is played as it is bundled."""
    read = plain.get_structure_hook(Rulebook)

    def structure(data: dict[str, Any], _: type) -> Any:
        try:
            return read(data, Rulebook)
        except KeyError:
            bundled = tomllib.loads(_RULEBOOK.read_text(encoding="utf-8"))
            needed = (each.name for each in fields(Rulebook) if each.default is NOTHING)
            return read(
                {name: bundled[name] for name in needed if name not in data} | data, Rulebook
            )

    plain.register_structure_hook(Rulebook, structure)


def _tag_subclasses(plain: JsonConverter, base: type) -> None:
    """A value that is declared as `base` is stored with the tag of the class that it really is."""
    key = "event" if base is Event else "type"

    def unstructure(value: Any) -> dict[str, Any]:
        return {key: _tag(type(value)), **plain.unstructure(value, type(value))}

    def structure(data: dict[str, Any], _: type) -> Any:
        return plain.structure(data, _subclass(base, data[key]))

    plain.register_unstructure_hook_func(lambda kind: kind is base, unstructure)
    plain.register_structure_hook_func(lambda kind: kind is base, structure)


def _tag(kind: type) -> str:
    return getattr(kind, "event" if issubclass(kind, Event) else "tag", "")


def tagged(base: type) -> dict[str, type]:
    """The classes that may stand for `base`, of the modes that have been loaded."""
    kinds: list[type] = base.__subclasses__()
    for kind in kinds:
        kinds += kind.__subclasses__()
    # attrs remakes a class to give it slots, and the first lingers until it is collected.
    return {_tag(kind): kind for kind in kinds if "__slots__" in vars(kind) and _tag(kind)}


@cache
def _subclass(base: type, tag: str) -> type:
    if base is not Event:
        # Modes are above the engine, and a saved game may be the first to need one.
        import_module(_MODES).mode_named(tag)
    return tagged(base)[tag]


def dump(value: object, kind: Any = None) -> str:
    """Give the `kind` of a collection, such as `tuple[Event, ...]`."""
    return converter().dumps(value, unstructure_as=kind, separators=(",", ":"))


def load(text: str, kind: type[T]) -> T:
    return converter().loads(text, kind)
