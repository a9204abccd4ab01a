"""The bundled rulebook, and house rules laid over it."""

from collections.abc import Mapping
from difflib import get_close_matches
from functools import cache, reduce
from pathlib import Path
from typing import Any, TypeAlias, TypeVar, get_args, get_origin

from attrs import evolve, fields_dict

from skirmish.data import DATA
from skirmish.dice.tables import Basis, Chart, RollTable
from skirmish.errors import InputError, nearest, unknown
from skirmish.formats.files.bundled import remark_on_namesake
from skirmish.formats.files.faults import Faults, Warn, ignore, in_file
from skirmish.formats.files.reading import label_of, read_toml
from skirmish.formats.files.strict import as_table, plain, structure
from skirmish.formats.rules.checks import obstacles
from skirmish.formats.rules.power_checks import in_the_rules
from skirmish.formats.rules.renaming import named_in, renamed
from skirmish.model.limits import MAX_KIT
from skirmish.model.powers import TraitKind
from skirmish.model.references import resolved
from skirmish.model.rulebook import Rulebook, Trait, Weapon
from skirmish.rules.figures.abilities import formula_cv, unknown_kit
from skirmish.text.safety import one_line

STANDARD = "standard"
"""The bundled rulebook's name."""

Changes: TypeAlias = Mapping[str, Any]
"""Part of a rulebook, as nested tables in the file's own shape."""

Kit = TypeVar("Kit", Weapon, Trait)
KIT = ("weapons", "traits")
NAMED = (*KIT, "actions", "figures")
"""The sections that hold things by name, and that a file may add to."""
_ADJUSTMENTS = frozenset(("price", "charges", "cv", "mark", "slot", "pack"))
_READ_APART = ("rulebook", "powers", "twists", "goals")
"""Every other file in `data/rules/` adds to the rulebook, as a pack's do."""


@cache
def bundled_rules() -> Rulebook:
    path = DATA / "rules" / "rulebook.toml"
    with in_file(label_of(path)):
        data = read_toml(path)
        data = merged(data, resolved(_bundled_powers(), data))
        data = merged(data, _bundled_content())
        # These stay as they are written, and a test checks them so that every start need not.
        taken_as_read = {key: data.pop(key) for key in ("actions", "places", "finds")}
        return evolve(structure(data | {"actions": {}}, Rulebook), **taken_as_read)


@cache
def _bundled_content() -> dict[str, Any]:
    paths = sorted((DATA / "rules").glob("*.toml"))
    return reduce(merged, (read_toml(path) for path in paths if path.stem not in _READ_APART), {})


def is_core(kind: str, name: str) -> bool:
    """A file that names it changes it. Any other bundled name is free for a player's own use."""
    return name in getattr(bundled_rules(), kind) and name not in _bundled_content().get(kind, ())


@cache
def _bundled_powers() -> dict[str, Any]:
    return read_toml(DATA / "rules" / "powers.toml")


def rules_from(*changes: Changes) -> Rulebook:
    """The bundled rules with each of `changes` made in turn."""
    with in_file("house rules"):
        return amend(bundled_rules(), reduce(merged, map(lower_kit, changes), {}))


def load_rules(source: str | Path | Changes | None = None, warn: Warn = ignore) -> Rulebook:
    """The rules that `--rules` names."""
    if isinstance(source, str | Path):
        source = read_house_rules(source, warn)
    return rules_from(source or {})


def read_house_rules(
    path: str | Path, warn: Warn = ignore, over: Rulebook | None = None
) -> dict[str, Any]:
    """A house-rules file, checked: all that it says, even where the rules under it agree."""
    if str(path) == STANDARD:
        remark_on_namesake("rulebook", STANDARD, warn)
        return {}
    file, standard = Path(path), over or bundled_rules()
    label = label_of(file)
    with in_file(label):
        if not file.suffix and nearest(file.name, [STANDARD]) and not file.exists():
            raise InputError(unknown("rulebook", file.name, [STANDARD]))
        data = lower_kit(read_toml(file))
        amend(standard, data, lambda remark: warn(f"{label}: {remark}"))
    stated = {rule: values for rule, values in data.items() if values}
    if is_whole_rulebook(stated):
        warn(
            f"{label}: it sets nearly every rule, and so undoes a scenario's own changes. "
            "If it is an old template, keep only the lines that you changed"
        )
    return stated


def is_whole_rulebook(changes: Changes) -> bool:
    return 4 * len(changes) > 3 * len(fields_dict(Rulebook))


def amend(rules: Rulebook, changes: Changes, warn: Warn = ignore) -> Rulebook:
    """`rules` with `changes` made. Tables merge key by key, and a list is replaced whole."""
    amended = _with_sections(rules, changes := lower_kit(changes))
    if taken := _namesakes(rules, amended, changes):
        amended = _with_sections(_set_aside(rules, taken, changes), changes)
    with Faults() as faults:
        for fault in in_the_rules(amended, None if taken else rules):
            faults.add(fault.cause, *fault.place)
    _remark_on_lookalikes(rules, amended, warn)
    return amended


def _with_sections(rules: Rulebook, changes: Changes) -> Rulebook:
    with Faults() as faults:
        for key in sorted(changes, key=lambda key: (key in NAMED, key == "figures")):
            if key not in fields_dict(Rulebook):
                faults.add(_unknown_rule(key, rules))
                continue
            with faults.at(key):
                rules = _with_section(rules, key, as_table(changes[key]))
        for fault in obstacles(rules):
            faults.add(fault.cause, *fault.place)
    return rules


def _with_section(rules: Rulebook, key: str, change: Changes) -> Rulebook:
    kind: Any = fields_dict(Rulebook)[key].type
    old = getattr(rules, key)
    if key not in NAMED:
        section = _credited(structure(merged(plain(old), change), kind), key)
        amended = evolve(rules, **{key: section})
        return _following_short_keys(rules, amended) if key in _with_short_keys() else amended
    if len(old.keys() | change.keys()) > MAX_KIT + len(getattr(bundled_rules(), key)):
        raise InputError(f"there are more than {MAX_KIT}, which is the limit")
    kept = [n for n in change if n in old and not _replaces(rules, key, n, change[n])]
    data = merged({name: plain(old[name]) for name in kept}, change)
    items = _credited(structure(data, kind), key)
    for name, figure in items.items() if key == "figures" else ():
        if "cv" not in data[name] and not any(unknown_kit(figure, rules)):
            items[name] = evolve(figure, cv=formula_cv(figure, rules))
    return evolve(rules, **{key: old | items})


def is_content(rules: Rulebook, kind: str, name: str) -> bool:
    """It is bundled, unchanged, and no part of the core rules."""
    standard = getattr(bundled_rules(), kind).get(name)
    return bool(standard) and getattr(rules, kind).get(name) == standard and not is_core(kind, name)


def _replaces(rules: Rulebook, kind: str, name: str, item: object) -> bool:
    """A player's own "lucky" owes nothing to a bundled one, though a new price only adjusts it."""
    if not is_content(rules, kind, name):
        return False
    keys = item.keys() if isinstance(item, Mapping) else set()
    if kind == "traits":
        return not keys <= _ADJUSTMENTS
    return not keys.isdisjoint(("do", "rep", "impact")) and (kind != "actions" or "target" in keys)


def _namesakes(before: Rulebook, after: Rulebook, changes: Changes) -> dict[str, set[str]]:
    """The bundled traits and actions whose names a player has taken for something else.

    So it is with a trait of another kind, and with what a pack has made for its own new things.
    """
    new = {
        kind: {
            n: item for n, item in changes.get(kind, {}).items() if n not in getattr(before, kind)
        }
        for kind in NAMED
    }
    used = {one_line(name).lower() for name in named_in(new)}
    taken: dict[str, set[str]] = {"traits": set(), "actions": set()}
    for kind, names in taken.items():
        for name, item in changes.get(kind, {}).items():
            if _replaces(before, kind, name, item):
                unlike = kind == "traits" and _sort(before.traits[name]) != _sort(
                    after.traits[name]
                )
                names.update([name] * (unlike or (bool(item.get("pack")) and name in used)))
    aliases = {alias.lower() for alias in named_in(changes.get("traits"), {"aliases"})}
    free = aliases.difference(changes.get("traits", ()))
    taken["traits"] |= {name for name in free if is_content(before, "traits", name)}
    return taken if any(taken.values()) else {}


def _sort(trait: Trait) -> tuple[TraitKind, bool]:
    return trait.kind, trait.is_harmful


def _set_aside(rules: Rulebook, taken: Mapping[str, set[str]], changes: Changes) -> Rulebook:
    """They go on as `standard/NAME`, so that bundled monsters, finds and traps are as they were."""
    was = plain(rules)
    data = dict(was)
    for kind in taken:
        # Once changed here, what is about to be replaced would be merged with its replacement.
        replaced = {
            n for n, item in changes.get(kind, {}).items() if _replaces(rules, kind, n, item)
        }
        data[kind] = {n: it for n, it in data[kind].items() if n not in replaced - taken[kind]}
    for kind, names in taken.items():
        data = renamed(data, {name: f"{STANDARD}/{name}" for name in names}, only=kind)
    kinds = {key: field.type for key, field in fields_dict(Rulebook).items()}
    return Rulebook(**{k: _rebuilt(getattr(rules, k), was[k], data[k], kinds[k]) for k in kinds})


def _rebuilt(old: Any, was: Any, now: Any, kind: Any) -> Any:
    """What is unchanged is shared, since rulebooks that share little are slow to compare."""
    if now == was:
        return old
    if get_origin(kind) is not dict:
        return structure(now, kind)
    return {n: _rebuilt(old.get(n), was.get(n), it, get_args(kind)[1]) for n, it in now.items()}


def _following_short_keys(before: Rulebook, after: Rulebook) -> Rulebook:
    """A new `spells.range` reaches the spells that take their range from it."""

    def follow(now: Any, old: Any, new: Any) -> Any:
        if not (isinstance(now, dict) and isinstance(old, dict)):
            return new if now == old else now
        return {k: follow(v, old[k], new[k]) if k in old else v for k, v in now.items()}

    old, new = (resolved(_bundled_powers(), _Sections(rules)) for rules in (before, after))
    for key in old:
        if old[key] != new[key]:
            now = {n: plain(item) for n, item in getattr(after, key).items() if n in old[key]}
            after = _with_section(after, key, follow(now, old[key], new[key]))
    return after


@cache
def _with_short_keys() -> frozenset[str]:
    """The sections from which the bundled powers take numbers."""
    resolved(_bundled_powers(), asked := _Sections(bundled_rules()))
    return frozenset(asked)


class _Sections(dict[str, Any]):
    """A rulebook as plain data, with only those sections made that are asked for."""

    def __init__(self, rules: Rulebook) -> None:
        self.rules = rules

    def __missing__(self, key: str) -> Any:
        return self.setdefault(key, plain(getattr(self.rules, key)))


def merged(base: Changes, changes: Changes) -> dict[str, Any]:
    result = dict(base)
    for key, value in changes.items():
        both_tables = isinstance(value, Mapping) and isinstance(base.get(key), Mapping)
        result[key] = merged(base[key], value) if both_tables else value
    return result


def lower_kit(changes: Changes) -> dict[str, Any]:
    """So that `[weapons.Sword]` changes the sword, and does not add a second one."""
    result = dict(changes)
    for key in (*NAMED, "finds"):
        if isinstance(kit := changes.get(key), Mapping):
            result[key] = {one_line(name).lower(): item for name, item in kit.items()}
    return result


def _unknown_rule(key: str, rules: Rulebook) -> str:
    sections = plain(rules)
    if homes := [f'"{rule}.{key}"' for rule, section in sections.items() if key in section]:
        return f'unknown rule "{key}" (did you mean {" or ".join(homes[:3])}?)'
    return unknown("rule", key, sections)


def _credited(section: Any, key: str) -> Any:
    """Keep the bundled basis for what is unchanged. All else is a house rule, whatever it says."""
    standard = getattr(bundled_rules(), key)
    if key in KIT:
        return {name: _credited_kit(item, standard.get(name)) for name, item in section.items()}
    if not isinstance(section, Chart):
        return section
    same_dice = not isinstance(section, RollTable) or section.dice == standard.dice
    bases = {(row.roll, row.result): row.basis for row in standard.rows if same_dice}
    rows = [
        evolve(row, basis=bases.get((row.roll, row.result), Basis.HOUSE)) for row in section.rows
    ]
    return evolve(section, rows=rows)


def _credited_kit(item: Kit, standard: Kit | None) -> Kit:
    if standard and evolve(item, aliases=standard.aliases, basis=standard.basis) == standard:
        return evolve(item, basis=standard.basis)
    return evolve(item, basis=Basis.HOUSE)


def _remark_on_lookalikes(before: Rulebook, after: Rulebook, warn: Warn) -> None:
    """A misspelt weapon or trait is no fault, since it adds one; but it is seldom meant."""
    for key in KIT:
        old = getattr(before, key)
        spellings = {word: name for name, item in old.items() for word in (*item.aliases, name)}
        for name in getattr(after, key):
            if (
                name not in old
                and "/" not in name
                and (close := get_close_matches(name, spellings, 1, cutoff=0.85))
            ):
                warn(f'{key}: "{name}" is added as new, and "{spellings[close[0]]}" is unchanged')
