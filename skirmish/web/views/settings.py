"""The simple fields of a mode or a generator, as a page offers them and as a request sets them."""

import tomllib
from collections.abc import Iterator, Mapping
from enum import StrEnum
from json import dumps
from types import NoneType
from typing import Annotated, Any, Literal, TypeAlias, get_args, get_origin

from pydantic import Field

from skirmish.data import DATA
from skirmish.dice.expression import Dice
from skirmish.errors import InputError, unknown
from skirmish.formats.files.strict import fields_by_key, plain
from skirmish.text.english import capital
from skirmish.text.safety import one_line
from skirmish.web.views.reply import Omitted, Reply

_Word = Annotated[str, Field(max_length=100)]
Settings: TypeAlias = dict[_Word, bool | int | _Word | list[_Word]]
_NOT_SETTINGS = ("name", "description", "manner", "grown_in_play")
_WORDS = tomllib.loads((DATA / "settings.toml").read_text("utf-8"))
_CHOICES = _WORDS.pop("choices")


class ControlReply(Reply):
    key: str
    value: bool | int | str | list[str] | None
    optional: bool
    kind: Literal["number", "row", "choice", "several", "flag", "text"]
    low: Omitted[int] = None
    high: Omitted[int] = None
    choices: Omitted[list[str]] = None
    label: str
    help: str
    labels: Omitted[list[str]] = None


def controls_of(owner: Any, name: str) -> list[ControlReply]:
    """For the mode or generator of that `name`, each with its label and help."""
    controls = list(_controls(owner)) if owner else []
    words = _WORDS["any"] | _WORDS.get(name, {})
    for control in controls:
        key = control["key"]
        control["label"], control["help"] = words.get(key, (_spelt(key), ""))
        if control["kind"] in ("choice", "several"):
            own = _CHOICES.get(key, {})
            control["labels"] = [own.get(each, _spelt(each)) for each in control["choices"]]
    return [ControlReply(**control) for control in controls]


def label_of(key: str) -> str:
    """Where there is no telling whose setting it is, the first to have it gives the label."""
    return next((str(words[key][0]) for words in _WORDS.values() if key in words), key)


def _spelt(key: str) -> str:
    return capital(key.replace("_", " "))


def _controls(owner: Any) -> Iterator[dict[str, Any]]:
    """Tables are left to files: some of their rows name other files."""
    record: Any = type(owner)
    for key, (field, kind) in fields_by_key(record).items():
        optional = NoneType in get_args(kind)
        shape = _shape(get_args(kind)[0] if optional else kind)
        if shape is None or key in _NOT_SETTINGS:
            continue
        # `level` picks one of `levels`, and `quest` one of `quests`.
        if shape["kind"] == "number" and isinstance(rows := getattr(owner, f"{key}s", None), tuple):
            shape = {"kind": "row", "choices": [getattr(row, "title", "") for row in rows]}
        yield {"key": key, "value": plain(getattr(owner, field.name)), "optional": optional} | shape


def _shape(kind: Any) -> dict[str, Any] | None:
    origin, arguments = get_origin(kind), get_args(kind)
    if origin is Annotated and arguments[0] is int:
        return {"kind": "number", "low": arguments[1].low, "high": arguments[1].high}
    if origin is tuple:
        one = _shape(arguments[0])
        return one | {"kind": "several"} if one and one["kind"] == "choice" else None
    if isinstance(kind, type) and issubclass(kind, StrEnum):
        return {"kind": "choice", "choices": list(kind)}
    if kind is bool:
        return {"kind": "flag"}
    return {"kind": "text"} if kind in (str, Dice) else None


def as_settings(given: Mapping[str, object], *owners: Any) -> tuple[str, ...]:
    """As `--set` takes them."""
    known = [control["key"] for owner in owners if owner for control in _controls(owner)]
    for key in given:
        if key not in known:
            cause = unknown("setting", key, known) if known else f'there is no setting "{key}"'
            raise InputError(one_line(cause))
    return tuple(f"{key}={dumps(value)}" for key, value in given.items())
