"""A scenario's `[villain]`."""

from collections.abc import Mapping, Sequence
from typing import Any

from attrs import evolve

from skirmish.errors import InputError, unknown
from skirmish.formats.files.faults import Faults
from skirmish.formats.files.strict import as_table, structure
from skirmish.formats.rosters.figures import read_figure
from skirmish.formats.rosters.vocabulary import Vocabulary
from skirmish.model.naming import figure_called
from skirmish.model.profile import ArmyList, Profile
from skirmish.model.rulebook import Rulebook
from skirmish.model.setup import Villain
from skirmish.rules.figures.bestiary import known_figures
from skirmish.rules.figures.villains import changed
from skirmish.text.safety import one_line

WORDS = ("text", "motive", "clue", "parting", "last_words", "gloat", "called")
_KEYS = ("name", "figure", "traits", "weakness", "signs", *WORDS)


def read_villain(
    scenario: Mapping[str, Any], armies: Sequence[ArmyList], rules: Rulebook
) -> Villain | None:
    if "villain" not in scenario:
        return None
    with Faults() as faults, faults.at("villain"):
        if (mode := scenario.get("mode", {}).get("name", "quest")) != "quest":
            raise InputError(f'a "{mode}" game has no main body for a villain to lead')
        villain = _read(as_table(scenario["villain"]), known_figures(armies, rules), rules)
    return villain  # noqa: RET504 (`Faults` raises as it ends)


def _read(data: Mapping[str, Any], known: Sequence[Profile], rules: Rulebook) -> Villain:
    _check_keys(data)
    words = Vocabulary(rules)
    # Read as a figure, so that its name and traits are held to a roster's rules.
    added = read_figure({"rep": 1, "name": data["name"], "traits": data.get("traits", ())}, words)
    with Faults() as faults:
        told = {}
        for key in (*WORDS, "weakness"):
            with faults.at(key):
                told[key] = one_line(structure(data.get(key, ""), str))
        if (weakness := told.pop("weakness", "").lower()) and weakness not in rules.traits:
            faults.add(unknown("trait", weakness, rules.traits), "weakness")
        with faults.at("signs"):
            signs = tuple(map(one_line, structure(data.get("signs", []), tuple[str, ...])))
        with faults.at("figure"):
            base = _figure(data["figure"], added.name, known, words)
    armed = evolve(base, weapons=(*base.weapons, *added.weapons))
    lore = rules.villains.weaknesses.get(weakness)
    clue = told.pop("clue") or (lore.sign if lore else "")
    signs = tuple(dict.fromkeys(filter(None, (*signs, clue))))
    profile = changed(base, rules, *added.traits, weakness, into=armed)
    return Villain(added.name, profile, weakness=weakness, signs=signs, clue=clue, **told)


def _check_keys(data: Mapping[str, Any]) -> None:
    with Faults() as faults:
        for key in data:
            if key not in _KEYS:
                faults.add(unknown("key", key, _KEYS))
        for key in ("name", "figure"):
            if key not in data:
                faults.add(f'"{key}" is missing')


def _figure(given: object, name: str, known: Sequence[Profile], words: Vocabulary) -> Profile:
    if isinstance(given, Mapping):
        return read_figure({"name": name, **given}, words, ("weapons", "traits"))
    kind = structure(given, str)
    if profile := figure_called(kind, known):
        return profile
    raise InputError(unknown("figure", kind, dict.fromkeys(profile.name for profile in known)))
