"""Reading one pack's rules and figures."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import reduce
from pathlib import Path
from typing import Any

from skirmish.errors import InputError
from skirmish.formats.files import bundled
from skirmish.formats.files.faults import FaultsError, Warn, ignore, in_file
from skirmish.formats.files.reading import read_toml
from skirmish.formats.files.shelf import Pack, with_needs
from skirmish.formats.files.strict import plain
from skirmish.formats.rosters.armies import load_army
from skirmish.formats.rosters.parties import load_roster
from skirmish.formats.rules.renaming import named_in
from skirmish.formats.rules.rulebook import NAMED, amend, bundled_rules, lower_kit, merged
from skirmish.model.profile import Profile
from skirmish.model.rulebook import Rulebook
from skirmish.rules.figures.bestiary import summons
from skirmish.text.safety import one_line

_BLANK: dict[str, dict[str, Any]] = {
    "traits": {},
    "weapons": {"impact": 0},
    "actions": {"target": {"side": "self"}, "do": []},
}
"""What stands in for a faulty item, so that all that names it can still be checked."""
_ROUNDS = 10


@contextmanager
def noted(faults: list[str]) -> Iterator[None]:
    """Carry on past an error, whose lines are added to `faults`."""
    try:
        yield
    except InputError as error:
        faults += [line for line in str(error).splitlines() if line not in faults]


def changes_of(pack: Pack) -> dict[str, Any]:
    """A pack's rules as house rules, with all its figures. Those that it needs are left out."""
    if pack.changes is None:
        changes, faults = read_rules(pack)
        if faults:
            raise InputError("\n".join(faults))
        pack.changes = changes
    return pack.changes


def read_rules(pack: Pack, warn: Warn = ignore) -> tuple[dict[str, Any], list[str]]:
    """All of a pack's rules that is sound, and the faults in the rest and in its lists."""
    needed = (changes_of(each) for each in with_needs([pack])[:-1])
    with in_file(str(pack.folder)):
        base = amend(bundled_rules(), reduce(merged, needed, {}))
    faults: list[str] = []
    files: dict[Path, dict[str, Any]] = {}
    for path in pack.files("rules").values():
        with noted(faults), in_file(str(path)):
            files[path] = lower_kit(read_toml(path))
    if faults:
        # Whatever names the unread file's traits would be blamed for it.
        raise InputError("\n".join(faults))
    changes, rules = _sound(base, files, faults, warn)
    figures: list[Profile] = []
    for path in pack.files("armylists").values():
        with noted(faults):
            figures += [row.result.alone() for row in load_army(path, rules, warn).table.rows]
    for path in pack.files("rosters").values():
        with noted(faults):
            figures += load_roster(path, rules, warn).figures
    figures += _borrowed(changes, figures, rules)
    by_name: dict[str, Any] = {}
    for figure in figures:
        by_name.setdefault(figure.name.lower(), plain(figure))
    changes = merged({"figures": by_name} if by_name else {}, changes)
    for kind in changes.keys() & {"traits", "actions"}:
        changes[kind] = {name: {**item, "pack": pack.name} for name, item in changes[kind].items()}
    return changes, faults


def _sound(
    base: Rulebook, files: Mapping[Path, Mapping[str, Any]], faults: list[str], warn: Warn
) -> tuple[dict[str, Any], Rulebook]:
    """The files are read as one, since each may name what another has."""
    changes: dict[str, Any] = reduce(merged, files.values(), {})
    for _ in range(_ROUNDS):
        try:
            return changes, amend(base, changes, warn)
        except FaultsError as error:
            for fault in error.faults:
                faults.append(one_line(f"{_blamed(files, fault.place, base)}: {fault}"))
            changes = _without(changes, [fault.place for fault in error.faults], base)
    raise InputError("\n".join(dict.fromkeys(faults)))


def _blamed(files: Mapping[Path, Any], place: tuple[str, ...], base: Rulebook) -> Path:
    """The last file of those that come nearest to having these keys."""

    def reach(data: Any) -> int:
        if not place:
            return any(not hasattr(base, key) for key in data)
        for depth, key in enumerate(place):
            if not isinstance(data, Mapping) or key not in data:
                return depth
            data = data[key]
        return len(place)

    return max(reversed(list(files)), key=lambda path: reach(files[path]))


def _without(
    changes: Mapping[str, Any], places: Iterable[tuple[str, ...]], base: Rulebook
) -> dict[str, Any]:
    kept = {key: section for key, section in changes.items() if hasattr(base, key)}
    for kind, *rest in filter(None, places):
        if kind in NAMED and rest and isinstance(kept.get(kind), Mapping):
            kept[kind] = {name: item for name, item in kept[kind].items() if name != rest[0]}
            if kind in _BLANK:
                kept[kind][rest[0]] = _BLANK[kind]
        else:
            kept.pop(kind, None)
    return kept


def _borrowed(changes: Mapping[str, Any], own: list[Profile], rules: Rulebook) -> list[Profile]:
    """The bundled figures that it summons, so that it can do so against any army."""
    wanted, found = set(named_in(changes, {"summon"})), []
    lists = [load_army(name, bundled_rules()) for name in bundled.names("armylists") if wanted]
    taken = {figure.name.lower() for figure in (*own, *rules.figures.values())}
    for words in sorted(wanted):
        with suppress(InputError):
            found.append(summons(words, lists, rules)[1])
    return [figure for figure in found if figure.name.lower() not in taken]
