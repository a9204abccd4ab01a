"""`set`, `place` and `note`: from what a player types to an edit."""

import re
from collections.abc import Mapping

from skirmish.cli.play.answers import figure_named, square_typed
from skirmish.engine.view import View
from skirmish.errors import InputError, nearest, unknown
from skirmish.formats.rosters.figures import figure_json, read_figure
from skirmish.formats.rosters.vocabulary import Vocabulary
from skirmish.model.chapters import Edit
from skirmish.model.limits import MAX_PAGE
from skirmish.model.profile import Profile
from skirmish.model.results import Status
from skirmish.model.state import Figure
from skirmish.rules.combat.actions import square_named
from skirmish.text.safety import one_line

_NUMBERS = ("rep", "full-rep", "hardiness", "ac", "move", "ss", "cv")
FIELDS = (*_NUMBERS, "status", "weapons", "traits", "class", "star", "name")
MAX_NOTE = 2000

_SET = re.compile(rf"(.+?)\s+({'|'.join(FIELDS)})(?:\s*=\s*|\s+to\s+|\s+)(.+)", re.IGNORECASE)
_PLACE = re.compile(r"(.+?)\s+(?:(?:at|on)\s+)?(\(?\d+\s*[, ]\s*\d+\)?)")


def read_set(words: str, view: View, labels: Mapping[str, str]) -> Edit:
    match = _SET.fullmatch(words.strip())
    if not match:
        *_, key, _ = ["", "", *words.replace("=", " ").split()]
        meant = f' Did you mean "{guess}"?' if (guess := nearest(key, FIELDS)) else ""
        raise InputError(f"type it like this: set Johann rep 3.{meant} Fields: {', '.join(FIELDS)}")
    figure = figure_named(match[1], view.figures.values(), labels)
    key, text = match[2].lower(), match[3].strip()
    if key == "status":
        if text.lower() not in list(Status):
            raise InputError(unknown("status", text, Status))
        return Edit(figure.id, status=Status(text.lower()))
    value = _value(key, text)
    if key == "rep" and isinstance(value, int):
        raised = value > figure.profile.rep
        return Edit(figure.id, _restated(figure, key, value, view) if raised else None, rep=value)
    return Edit(figure.id, _restated(figure, key.removeprefix("full-"), value, view))


def _value(key: str, text: str) -> object:
    """Whatever is not understood here is left as text, for the roster's reader to refuse."""
    if key in _NUMBERS and re.fullmatch(r"-?\d{1,6}", text, re.ASCII):
        return int(text)
    if key == "star":
        return {"yes": True, "true": True, "no": False, "false": False}.get(text.lower(), text)
    return "" if key in ("weapons", "traits") and text.lower() == "none" else text


def _restated(figure: Figure, key: str, value: object, view: View) -> Profile:
    return read_figure(figure_json(figure.profile) | {key: value}, Vocabulary(view.rules))


def read_place(words: str, view: View, labels: Mapping[str, str]) -> Edit:
    match = _PLACE.fullmatch(words.strip())
    if not match:
        raise InputError("type it like this: place Johann 12,30")
    figure = figure_named(match[1], view.figures.values(), labels)
    level = view.dungeon.areas[view.fight.area].level if view.fight else 1
    square = square_typed(match[2])
    if max(map(int, square.split(","))) >= MAX_PAGE:
        raise InputError(f"{square} is off the page")
    return Edit(figure.id, square=square_named(square, level))


def read_note(words: str) -> Edit:
    note = one_line(words)
    if not note:
        raise InputError("type it like this: note Johann swears he heard something")
    if len(note) > MAX_NOTE:
        raise InputError(f"a note has at most {MAX_NOTE:,} characters")
    return Edit(note=note)
