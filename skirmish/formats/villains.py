"""A scenario's `[villain]`."""

from collections.abc import Mapping, Sequence
from typing import Any

from attrs import evolve

from skirmish.errors import InputError, unknown
from skirmish.formats.files.faults import Faults
from skirmish.formats.files.strict import as_table, structure
from skirmish.formats.rosters.figures import read_figure
from skirmish.formats.rosters.vocabulary import Vocabulary
from skirmish.model.limits import MAX_MUSTER_CV
from skirmish.model.naming import figure_called
from skirmish.model.profile import ArmyList, Profile
from skirmish.model.rulebook import Rulebook
from skirmish.model.setup import Villain
from skirmish.rules.figures.abilities import formula_cv
from skirmish.rules.figures.bestiary import known_figures
from skirmish.text.safety import one_line

_KEYS = ("name", "figure", "traits", "text")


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
        with faults.at("text"):
            text = one_line(structure(data.get("text", ""), str))
        with faults.at("figure"):
            base = _figure(data["figure"], added.name, known, words)
    traits = (*base.traits, *(trait for trait in added.traits if trait not in base.traits))
    profile = evolve(base, traits=traits, weapons=(*base.weapons, *added.weapons))
    cv = base.cv + formula_cv(profile, rules) - formula_cv(base, rules)
    return Villain(added.name, evolve(profile, cv=max(1, min(cv, MAX_MUSTER_CV))), text)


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
