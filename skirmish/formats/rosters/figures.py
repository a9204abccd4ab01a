"""A figure as files and JSON give it."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache
from typing import Any

from attrs import evolve

from skirmish.errors import InputError, unknown
from skirmish.formats.files.faults import Faults
from skirmish.formats.files.strict import plain, record, structure
from skirmish.formats.rosters.vocabulary import STAR, Vocabulary
from skirmish.model.profile import FigureClass, Profile, Roster
from skirmish.rules.figures.abilities import formula_cv
from skirmish.text.safety import folded, one_line

MAX_NAME = 100

_JSON_KEYS = (
    *("name", "class", "rep", "hardiness", "weapons", "ac", "move"),
    *("traits", "star", "ss", "alignment", "cv"),
)
_CLASSES = {folded(member): member for member in FigureClass} | {
    "mountedmelee": FigureClass.MTD_MELEE,
    "mounted": FigureClass.MTD_MELEE,
    "mountedmissile": FigureClass.MTD_MISSILE,
}


def figure_json(profile: Profile) -> dict[str, Any]:
    """The fixed keys; and `notes`, `columns`, `xp`, `spent` and `friends`, if it has any."""
    data = plain(profile) | {"columns": dict(profile.columns)}
    extras = {key: data[key] for key in ("notes", "columns", "xp", "spent", "friends") if data[key]}
    return {key: data[key] for key in _JSON_KEYS} | extras


def roster_json(roster: Roster) -> dict[str, Any]:
    figures = [figure_json(figure) for figure in roster.figures]
    return {"name": roster.name, "cv": roster.cv, "figures": figures}


@lru_cache(maxsize=4096)
def class_named(word: str) -> FigureClass | None:
    return _CLASSES.get(folded(word))


def read_figure(given: Mapping[str, Any], words: Vocabulary, also: Collection[str] = ()) -> Profile:
    """Check one figure's keys, and work out those that it leaves unsaid."""
    stats = {key: given[key] for key in given if key not in ("weapons", "traits", "columns")}
    if isinstance(word := stats.get("class"), str):
        stats["class"] = class_named(word) or word
    with Faults() as faults:
        if stats.pop("appearing", None) is not None:
            faults.add('unknown key "appearing" (did you mean "count"?)')
        with faults.at():
            profile = record(stats, Profile, also)
        with faults.at():
            weapons, traits = _kit(given, words)
        with faults.at("columns"):
            columns = structure(given.get("columns", {}), dict[str, str])
    profile = evolve(
        profile,
        name=_name(profile.name),
        weapons=tuple(weapons),
        traits=tuple(trait for trait in traits if trait != STAR),
        spent=_spent(profile.spent, traits, words),
        star=profile.star or STAR in traits,
        alignment=one_line(profile.alignment),
        notes=one_line(profile.notes),
        columns=tuple(filter(all, ((one_line(k), one_line(v)) for k, v in columns.items()))),
    )
    arms = {name: words.rules.weapons[name] for name in weapons}
    if "class" not in given and arms and all(weapon.range for weapon in arms.values()):
        profile = evolve(profile, figure_class=FigureClass.MISSILE)
    for name, weapon in arms.items():
        if weapon.mounted_only and not profile.figure_class.mounted:
            raise InputError(f'a {name} cannot be used on foot: make the class "Mtd Melee"')
    return profile if "cv" in given else evolve(profile, cv=formula_cv(profile, words.rules))


def _spent(spent: Sequence[str], traits: Sequence[str], words: Vocabulary) -> tuple[str, ...]:
    """Charges of the items that it still has. The last of them would have used the item up."""
    counts = Counter(words.trait(word) or "" for word in spent)
    had = {item: words.rules.traits.get(item) for item in counts if item in traits}
    most = {item: trait.charges_in_all - 1 for item, trait in had.items() if trait}
    return tuple(item for item in most for _ in range(min(counts[item], most[item])))


def _name(text: str) -> str:
    name = one_line(text)
    if not name:
        raise InputError("the name is empty")
    if len(name) > MAX_NAME:
        raise InputError(f"the name is longer than {MAX_NAME} characters")
    return name


def _kit(given: Mapping[str, Any], words: Vocabulary) -> tuple[list[str], list[str]]:
    """Weapons and traits. Players list a shield with the weapons, so either key takes both."""
    weapons, traits = [], []
    with Faults() as faults:
        for kind, known in (("weapon", words.weapon_words), ("trait", words.trait_words)):
            with faults.at(f"{kind}s"):
                for word in _listed(given.get(f"{kind}s", ())):
                    weapon, trait = words.weapon(word), words.trait(word)
                    if weapon and (kind == "weapon" or not trait):
                        weapons.append(weapon)
                    elif trait:
                        traits.append(trait)
                    else:
                        faults.add(unknown(kind, word, known))
    return weapons, traits


def _listed(value: object) -> tuple[str, ...]:
    if isinstance(value, str):
        return tuple(filter(None, map(one_line, value.split(","))))
    return structure(value, tuple[str, ...])
