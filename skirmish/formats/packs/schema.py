"""JSON Schemas for a pack's files, made from the classes that read them."""

import json
from collections.abc import Mapping
from enum import StrEnum
from types import UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, is_typeddict

import attrs

from skirmish.dice.expression import Dice, Span
from skirmish.dice.tables import Basis
from skirmish.formats.files.shelf import Manifest
from skirmish.formats.files.strict import fields_by_key
from skirmish.formats.files.typed_tables import keys_of
from skirmish.formats.villains import WORDS
from skirmish.model.limits import Between
from skirmish.model.plan import HandStocked
from skirmish.model.profile import Profile
from skirmish.model.rulebook import Rulebook
from skirmish.model.setup import Scenario

Schema = dict[str, Any]

SCHEMAS = ("pack", "rules", "armylist", "roster", "scenario")

_PLAIN = {int: "integer", str: "string", bool: "boolean"}
_NEVER_WRITTEN = ("pack", "spent", "appearing")


def schema_text(kind: str) -> str:
    """Only `pack.toml` and the tables of powers have required keys: all else may be laid over."""
    definitions: Schema = {}
    schema = {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": f"Skirmish: {kind}",
        **_table(_file(kind, definitions), definitions, ["name"] if kind == "pack" else []),
        "definitions": definitions,
    }
    return json.dumps(schema, indent=1) + "\n"


def _file(kind: str, definitions: Schema) -> dict[str, Any]:
    kit = str | list[str]
    figure = _fields(Profile) | {"class": str, "weapons": kit, "traits": kit}
    figure["columns"] = dict[str, str]

    def figures(**more: Any) -> Schema:
        return {"type": "array", "items": _table(figure | more, definitions, ["name", "rep"])}

    heading = {"name": str, "description": str}
    match kind:
        case "pack":
            return _fields(Manifest)
        case "rules":
            return _fields(Rulebook)
        case "armylist":
            return heading | {"dice": Dice, "figures": figures(roll=Span, count=Dice, basis=Basis)}
        case "roster":
            listed = figures(count=int, order=int)
            return heading | {"cv": int, "marching_order": list[str], "figures": listed}
    stat_line = {"anyOf": [{"type": "string"}, _table(figure, definitions)]}
    villain = {"name": str, "figure": stat_line, "traits": kit, "signs": list[str]}
    villain |= dict.fromkeys((*WORDS, "weakness"), str)
    return _fields(Scenario) | {
        **dict.fromkeys(
            ("party", "army", "generator", "map", "plan", "stocking", "objective"), str
        ),
        "set": list[str],
        "rooms": list[HandStocked],
        "villain": _table(villain, definitions),
        "rules": Rulebook,
        "mode": {"type": "object"},
    }


def _fields(kind: Any) -> dict[str, Any]:
    return {key: hint for key, (_, hint) in fields_by_key(kind).items()}


def _table(keys: Mapping[str, Any], definitions: Schema, required: Any = ()) -> Schema:
    written = {key: _of(keys[key], definitions) for key in keys if key not in _NEVER_WRITTEN}
    schema = {"type": "object", "properties": written, "additionalProperties": False}
    return schema | ({"required": sorted(required)} if required else {})


def _of(kind: Any, definitions: Schema) -> Schema:
    """`kind` is a type, or a schema already."""
    if isinstance(kind, dict):
        return kind
    origin, parts = get_origin(kind), get_args(kind)
    if kind in (Dice, Span):
        return {"type": ["string", "integer"]}
    if origin is Annotated:
        if isinstance(mark := parts[1], Between):
            return {"type": "integer", "minimum": mark.low, "maximum": mark.high}
        return _of(mark if mark in (Dice, Span) else parts[0], definitions)
    if origin in (Union, UnionType):
        return {"anyOf": [_of(part, definitions) for part in parts if part is not type(None)]}
    if origin is Literal or (isinstance(kind, type) and issubclass(kind, StrEnum)):
        return {"enum": list(parts or kind)}
    if origin in (list, tuple):
        return {"type": "array", "items": _of(parts[0], definitions)}
    if origin is dict:
        return {"type": "object", "additionalProperties": _of(parts[1], definitions)}
    return _of_a_class(kind, definitions)


def _of_a_class(kind: Any, definitions: Schema) -> Schema:
    if is_typeddict(kind):
        if (name := kind.__name__) not in definitions:
            definitions[name] = {}  # It may hold others of its own kind.
            definitions[name] = _table(keys_of(kind), definitions, kind.__required_keys__)
        return {"$ref": f"#/definitions/{name}"}
    if attrs.has(get_origin(kind) or kind):
        return _table(_fields(kind), definitions)
    return {"type": _PLAIN[kind]}
