"""From a name to its file: one that comes with the game, or one of a pack."""

import os
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from skirmish.errors import InputError, unknown
from skirmish.formats.files import shelf
from skirmish.formats.files.faults import Warn, ignore
from skirmish.formats.files.reading import STDIN, is_bundled
from skirmish.formats.files.shelf import BUNDLED, Pack
from skirmish.formats.files.shelf import Kind as Kind
from skirmish.text.safety import folded, one_line

NOUNS = {
    "rules": "rules file",
    "armylists": "army list",
    "rosters": "roster",
    "scenarios": "scenario",
    "generators": "generator",
    "stockings": "stocking table",
    "campaign": "campaign table",
}
RANDOM = "random"
"""In place of an army list: the game dices among all the bundled ones."""


def names(kind: Kind) -> list[str]:
    """Those that come with the game."""
    return list(BUNDLED.files(kind))


def every_name(kind: Kind) -> dict[str, Pack]:
    """The packs' too, each with its pack. One that clashes is written `pack/name`."""
    own = [(name, pack) for pack in shelf.available() for name in pack.files(kind)]
    uses = Counter(map(folded, [RANDOM, *names(kind), *(name for name, _ in own)]))
    return dict.fromkeys(names(kind), BUNDLED) | {
        name if uses[folded(name)] == 1 and "." not in name else f"{pack.name}/{name}": pack
        for name, pack in own
    }


def locate(
    kind: Kind, name_or_path: str | Path, beside: Path = Path(), warn: Warn = ignore
) -> Path:
    """The file that a name or a path stands for. A relative path starts at `beside`.

    A pack's own files know its names first, and then those of the packs that it needs.
    """
    given, home = str(name_or_path), shelf.pack_of(beside) if beside != Path() else None
    shelf.check_inside(home, beside, given)
    if given == str(STDIN):
        return STDIN
    path = beside / os.path.expanduser(given)  # noqa: PTH111 (Path's raises on an unknown user)
    exists = os.path.isfile(path)  # noqa: PTH113 (Path's raises on a name that is too long)
    if any(mark in given for mark in "./\\"):
        return path if exists else _qualified(kind, given, home) or path
    if home and (found := _called(kind, given, reversed(shelf.with_needs([home])))):
        return next(iter(found.values()))
    if found := _called(kind, given, [BUNDLED]):
        remark_on_namesake(NOUNS[kind], given, warn, beside)
    elif exists:
        return path
    found = found or _called(kind, given, shelf.given()) or _called(kind, given, shelf.available())
    if len(found) > 1:
        raise InputError(f'several packs have "{one_line(given)}": write {" or ".join(found)}')
    if not found:
        known = [*every_name(kind), *(home.files(kind) if home else ())]
        raise InputError(unknown(NOUNS[kind], one_line(given), dict.fromkeys(known)))
    return next(iter(found.values()))


def _called(kind: Kind, wanted: str, packs: Iterable[Pack]) -> dict[str, Path]:
    return {
        f"{pack.name}/{name}": path
        for pack in packs
        for name, path in pack.files(kind).items()
        if folded(name) == folded(wanted)
    }


def _qualified(kind: Kind, given: str, home: Pack | None) -> Path | None:
    """`pack/name`."""
    owner, _, name = given.partition("/")
    near = (pack for pack in (BUNDLED, home) if pack and pack.name == shelf.id_for(owner))
    if "." in owner or not name or not (pack := next(near, None) or shelf.find(owner)):
        return None
    if not (found := _called(kind, name, [pack])) and "." not in name:
        known = [f"{pack.name}/{each}" for each in pack.files(kind)]
        raise InputError(unknown(NOUNS[kind], one_line(given), known))
    return next(iter(found.values()), None)


def remark_on_namesake(noun: str, name: str, warn: Warn, beside: Path = Path()) -> None:
    """Say that something bundled is taken, where a file could have been meant."""
    for file in (name, f"{name}.toml"):
        if os.path.isfile(path := beside / file) and not is_bundled(path.absolute()):  # noqa: PTH113
            warn(f'"{name}" is taken as the bundled {noun}: for the file, write ./{file}')
