"""The player's last word on a band: any value of its own, or of any figure's."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from attrs import evolve

from skirmish.errors import InputError, unknown
from skirmish.formats.files.faults import in_file
from skirmish.formats.files.strict import structure
from skirmish.formats.rosters.figures import figure_json, read_figure
from skirmish.formats.rosters.headings import key_of
from skirmish.formats.rosters.vocabulary import Vocabulary
from skirmish.model.profile import Profile
from skirmish.model.rulebook import Rulebook
from skirmish.model.warband import MAX_TALLY, Member, Page, Standing, Warband
from skirmish.text.calendar import MONTHS, month_name
from skirmish.text.english import counted, listed
from skirmish.text.safety import one_line
from skirmish.warband.kit import item_named, without_item
from skirmish.warband.members import checked_name, named, page_with, rules_of, with_profile

_TALLIES = ("adventures", "kills", "wounds", "advances", "deaths_cheated")
_TOLD = ("end", "byname")
_STATS = ("rep", "hardiness", "ac", "move", "ss", "cv")
_WORDS = ("name", "class", "alignment", "notes")
FIGURE_KEYS = (*_WORDS, *_STATS, "weapons", "traits", "star", "status", *_TOLD, *_TALLIES)
BAND_KEYS = ("name", "description", "gold", "date", "adventures", "order")

_SETTING = re.compile(r"\s*([^=]+?)\s*([+-]?)=(.*)", re.DOTALL)
_DATE = re.compile(r"([a-z]{3,9})\.?,? (\d{1,6})", re.ASCII)
_YES_OR_NO = {"yes": True, "true": True, "no": False, "false": False}
_STANDINGS = {s.value: s for s in Standing} | dict.fromkeys(("alive", "ready"), Standing.ACTIVE)
_MOVES = {
    Standing.ACTIVE: "rejoined the party",
    Standing.HOME: "stayed at home",
    Standing.RETIRED: "retired",
    Standing.DEAD: "died",
}


def edit_band(band: Warband, settings: Sequence[str]) -> Page:
    """Make changes such as `gold+=50` or `date=March 988`."""
    changed = band
    for key, sign, text in _parsed(settings, BAND_KEYS):
        values: dict[str, Any]
        if key in ("gold", "adventures"):
            values = {key: _number(key, getattr(changed, key), sign, text)}
        elif key == "date":
            values = {"month": _month(text)}
        elif key == "order":
            ids = (named(name, band.members).id for name in text.split(",") if name.strip())
            values = {"marching_order": tuple(dict.fromkeys(ids))}
        else:
            values = {key: checked_name(text, "warband") if key == "name" else text}
        changed = evolve(changed, **values)
    return Page(f"Edited: {_differences(_band_values(band), _band_values(changed))}", changed)


def edit_figure(
    band: Warband, gone: Sequence[Member], figure: str, settings: Sequence[str]
) -> Page:
    """Make changes such as `rep=5`, `traits+=healer` or `status=active`, to the living or not."""
    rules, everyone = rules_of(band), [*band.members, *gone]
    member = changed = named(figure, everyone)
    profile = member.profile
    stated: dict[str, Any] = {}
    with in_file(profile.name):
        for key, sign, text in _parsed(settings, FIGURE_KEYS):
            if key == "status":
                changed = _with_standing(changed, _standing(text), band.month)
            elif key in (*_TOLD, *_TALLIES):
                now = getattr(changed.career, key)
                value: Any = text if key in _TOLD else _number(key, now, sign, text)
                changed = evolve(changed, career=evolve(changed.career, **{key: value}))
            elif key in ("weapons", "traits"):
                profile = _with_kit(profile, key, sign, text, rules)
            elif key in _STATS:
                stated[key] = _number(key, stated.get(key, getattr(profile, key)), sign, text)
            else:
                stated[key] = _YES_OR_NO.get(text.lower(), text) if key == "star" else text
        profile = read_figure(figure_json(profile) | stated, Vocabulary(rules))
        changed = with_profile(changed, profile, rules, fixed_cv="cv" in stated)
        _check_name_is_free(changed, member, everyone)
    differences = _differences(_figure_values(member), _figure_values(changed))
    return page_with(f"Edited {member.profile.name}: {differences}", band, changed)


def set_standing(band: Warband, figures: Sequence[str], standing: Standing) -> Page:
    """Retire figures, leave them at home, or take them along again."""
    members = {member.id: member for member in (named(name, band.members) for name in figures)}
    for member in members.values():
        if member.resting and standing is Standing.ACTIVE:
            rest = counted(member.resting, "more adventure")
            raise InputError(f"{member.profile.name} must rest for {rest}, after its cure")
    names = listed([member.profile.name for member in members.values()], 6)
    moved = (_with_standing(member, standing, band.month) for member in members.values())
    return page_with(f"{names} {_MOVES[standing]}", band, *moved)


def _parsed(settings: Sequence[str], keys: Sequence[str]) -> Iterator[tuple[str, str, str]]:
    """Each setting's key, its + or - if it has one, and its value."""
    if not settings:
        raise InputError(f"say what to change, as KEY=VALUE. The keys: {', '.join(keys)}")
    for setting in settings:
        match = _SETTING.fullmatch(setting)
        if not match:
            raise InputError(f'"{setting[:60]}" is not KEY=VALUE, like gold=100 or rep=5')
        word, sign, text = match.groups()
        key = word.lower() if word.lower() in keys else key_of(word)
        if key not in keys:
            if keys is BAND_KEYS and (key or word.lower()) in FIGURE_KEYS:
                raise InputError(f'"{word}" belongs to a figure: put its name before the changes')
            raise InputError(unknown("key", word, keys))
        assert key
        if sign and key not in (*_STATS, *_TALLIES, "gold", "weapons", "traits"):
            raise InputError(f"{key} cannot be added to or taken from: write {key}=...")
        yield key, sign, one_line(text)


def _number(key: str, now: int, sign: str, text: str) -> int:
    if not re.fullmatch(r"\d{1,12}|\d{1,3}(,\d{3}){1,3}", text, re.ASCII):
        hint = f" (to change it by so much, write {key}{text[:1]}={text[1:]})"
        signed = re.fullmatch(r"[+-]\d{1,12}", text)
        raise InputError(f'{key}: "{text[:40]}" is not a whole number{hint if signed else ""}')
    given = int(text.replace(",", ""))
    value = {"": given, "+": now + given, "-": now - given}[sign]
    if not 0 <= value <= MAX_TALLY:
        raise InputError(f"{key}: that comes to {value:,}, and it must be 0 to {MAX_TALLY:,}")
    return value


def _month(text: str) -> int:
    if match := _DATE.fullmatch(text.lower()):
        for index, name in enumerate(MONTHS):
            if name.lower().startswith(match[1]):
                return int(match[2]) * 12 + index
    raise InputError(f'date: "{text[:40]}" is not a month and a year, like "March 988"')


def _standing(text: str) -> Standing:
    with in_file("status"):
        return _STANDINGS.get(text.lower()) or structure(text, Standing)


def _with_standing(member: Member, standing: Standing, month: int) -> Member:
    if standing is member.standing:
        return member
    left, end = (month, _MOVES[standing]) if standing.gone else (None, "")
    career = evolve(member.career, left=left, end=end)
    return evolve(member, standing=standing, career=career, resting=0)


def _with_kit(profile: Profile, key: str, sign: str, text: str, rules: Rulebook) -> Profile:
    """What is added is left as it was typed, for the roster's reader to look up."""
    words = [] if text.lower() == "none" else [w.strip() for w in text.split(",") if w.strip()]
    if sign == "-":
        for word in words:
            profile = without_item(profile, item_named(word, rules))
        return profile
    kit: dict[str, Any] = {key: (*(getattr(profile, key) if sign else ()), *words)}
    return evolve(profile, **kit)


def _check_name_is_free(changed: Member, before: Member, everyone: Sequence[Member]) -> None:
    name = changed.profile.name
    renamed = name != before.profile.name
    for other in everyone:
        same = other.id != changed.id and other.profile.name.casefold() == name.casefold()
        if same and (renamed or not (other.standing.gone or changed.standing.gone)):
            raise InputError(f'another figure is called "{other.profile.name}"')


def _band_values(band: Warband) -> dict[str, object]:
    own = {key: getattr(band, key) for key in ("name", "description", "gold", "adventures")}
    order = list(band.roster(band.members).marching_order)
    return own | {"date": month_name(band.month), "order": order}


def _figure_values(member: Member) -> dict[str, object]:
    career = {key: getattr(member.career, key) for key in (*_TALLIES, *_TOLD)}
    return {"status": member.standing, "notes": ""} | figure_json(member.profile) | career


def _differences(before: Mapping[str, object], after: Mapping[str, object]) -> str:
    def shown(value: object) -> str:
        if isinstance(value, bool):
            return "yes" if value else "no"
        return (", ".join(value) if isinstance(value, list) else str(value)) or "none"

    keys = [key for key in before if before[key] != after[key]]
    if "status" in keys and "end" in keys:
        keys.remove("end")
    changes = (f"{key} {shown(before[key])} -> {shown(after[key])}" for key in keys)
    return "; ".join(changes) or "no change"
