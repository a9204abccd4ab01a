"""The rosters, army lists and scenarios that come with the game."""

import os
from pathlib import Path
from typing import Literal, TypeAlias

from skirmish.data import DATA
from skirmish.errors import InputError, unknown
from skirmish.formats.files.faults import Warn, ignore
from skirmish.formats.files.reading import STDIN, is_bundled
from skirmish.text.safety import folded, one_line

Kind: TypeAlias = Literal["rosters", "armylists", "scenarios"]

_NOUNS = {"rosters": "roster", "armylists": "army list", "scenarios": "scenario"}


def _folder(kind: Kind) -> Path:
    """A wheel has the data inside the package; a checkout has it alongside."""
    packaged = DATA / kind
    return packaged if packaged.is_dir() else DATA.parents[1] / kind


def names(kind: Kind) -> list[str]:
    return sorted(path.stem for path in _folder(kind).glob("*.toml"))


def locate(
    kind: Kind, name_or_path: str | Path, beside: Path = Path(), warn: Warn = ignore
) -> Path:
    """The file that a bundled name or a path stands for. A relative path starts at `beside`."""
    given = str(name_or_path)
    if given == str(STDIN):
        return STDIN
    path = beside / os.path.expanduser(given)  # noqa: PTH111 (Path's raises on an unknown user)
    if any(mark in given for mark in "./\\"):
        return path
    for name in names(kind):
        if folded(name) == folded(given):
            remark_on_namesake(_NOUNS[kind], given, warn, beside)
            return _folder(kind) / f"{name}.toml"
    if os.path.isfile(path):  # noqa: PTH113 (Path's raises on a name that is too long)
        return path
    raise InputError(unknown(_NOUNS[kind], one_line(given), names(kind)))


def remark_on_namesake(noun: str, name: str, warn: Warn, beside: Path = Path()) -> None:
    """Say that something bundled is taken, where a file could have been meant."""
    for file in (name, f"{name}.toml"):
        if os.path.isfile(path := beside / file) and not is_bundled(path.absolute()):  # noqa: PTH113
            warn(f'"{name}" is taken as the bundled {noun}: for the file, write ./{file}')
