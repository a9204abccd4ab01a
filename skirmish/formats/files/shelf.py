"""What a pack is, and which there are: bundled, added, or given for a while."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, TypeAlias, get_args

from attrs import Factory, define, frozen

from skirmish.data import DATA
from skirmish.errors import InputError, unknown
from skirmish.formats.files.faults import in_file
from skirmish.formats.files.reading import read_toml
from skirmish.formats.files.strict import structure
from skirmish.home import packs_folder, store_path
from skirmish.text.safety import folded, one_line

Kind: TypeAlias = Literal[
    "rules", "armylists", "rosters", "scenarios", "generators", "stockings", "campaign"
]
"""The folders of a pack."""
KINDS: tuple[Kind, ...] = get_args(Kind)

MANIFEST = "pack.toml"
LISTS = (".toml", ".csv", ".tsv", ".txt", ".md", ".json", ".xlsx")
"""How a roster or an army list may be saved. All else in a pack is TOML."""

_LONGEST_NAME = 60


@frozen
class Manifest:
    name: str
    text: str = ""
    needs: tuple[str, ...] = ()
    """Packs whose rules are laid down before its own."""
    renamed: dict[str, str] = Factory(dict)
    """From the old names of its traits, weapons and actions to the new."""


@define(eq=False, slots=False)
class Pack:
    name: str
    folder: Path
    changes: dict[str, Any] | None = None
    """Its rules, once they have been read."""

    @cached_property
    def manifest(self) -> Manifest:
        return read_manifest(self.folder)

    def files(self, kind: Kind) -> dict[str, Path]:
        """By the names that they are called by."""
        folder = self.folder / kind
        if self is BUNDLED and not folder.is_dir():
            # A wheel has these inside the package; a checkout has them alongside.
            folder = DATA.parents[1] / kind
        is_list = kind in ("rosters", "armylists") and self is not BUNDLED
        return {
            path.stem: path
            for path in sorted(folder.glob("[!.~]*"), key=lambda path: path.stem)
            if path.suffix.lower() in (LISTS if is_list else LISTS[:1])
            and path.stem.lower() != "readme"
        }


BUNDLED = Pack("standard", DATA)
BUNDLED.manifest = Manifest(BUNDLED.name, "All that comes with the game.")

_given: ContextVar[tuple[Pack, ...]] = ContextVar("given", default=())


def id_for(name: str) -> str:
    """A pack's name as it is typed, and as its folder is called on any system."""
    return "-".join(re.findall(r"[^\W_]+", one_line(name).casefold().replace("'", "")))


def read_manifest(folder: Path) -> Manifest:
    with in_file(str(folder / MANIFEST)):
        manifest = structure(read_toml(folder / MANIFEST), Manifest)
        if not 0 < len(id_for(manifest.name)) <= _LONGEST_NAME:
            raise InputError(f"name: it needs from 1 to {_LONGEST_NAME} letters or digits")
        if id_for(manifest.name) == BUNDLED.name:
            raise InputError(f'name: "{BUNDLED.name}" is the bundled pack, so choose another')
    return manifest


def pack_in(folder: Path) -> Pack:
    return Pack(id_for(read_manifest(folder).name), folder)


def added() -> list[Pack]:
    manifests = sorted(packs_folder(store_path()).glob(f"[!.]*/{MANIFEST}"))
    return [Pack(path.parent.name, path.parent) for path in manifests]


def last_changes() -> frozenset[tuple[Path, int]]:
    """What is read from the added packs holds good for as long as this is the same."""
    files = (file for pack in added() for file in pack.folder.rglob("*"))
    return frozenset((file, file.lstat().st_mtime_ns) for file in files)


def given() -> tuple[Pack, ...]:
    return _given.get()


@contextmanager
def using(packs: Iterable[Pack]) -> Iterator[None]:
    """Inside, their names are known and their rules are laid down, added or not."""
    token = _given.set((*given(), *packs))
    try:
        yield
    finally:
        _given.reset(token)


def available() -> list[Pack]:
    """One that is given takes the place of its added namesake."""
    names = {pack.name for pack in given()}
    return [*given(), *(pack for pack in added() if pack.name not in names)]


def find(name: str) -> Pack | None:
    return next((pack for pack in available() if folded(pack.name) == folded(name)), None)


def called(name: str) -> Pack:
    if pack := find(name):
        return pack
    raise InputError(unknown("pack", one_line(name), [pack.name for pack in available()]))


def pack_of(folder: Path) -> Pack | None:
    """The pack that this is one of the folders of, such as its `scenarios`."""
    top = Path(os.path.abspath(folder)).parent  # noqa: PTH100 (Path's keeps "..")
    if folder.absolute().name not in KINDS or not os.path.isfile(top / MANIFEST):  # noqa: PTH113
        return None
    same = (pack for pack in given() if pack.folder.resolve() == top.resolve())
    return next(same, None) or pack_in(Path(os.path.normpath(folder / "..")))


def with_needs(packs: Iterable[Pack]) -> list[Pack]:
    """Each once, and after those that it needs."""
    ordered: dict[str, Pack] = {}

    def visit(pack: Pack, through: tuple[str, ...]) -> None:
        if pack.name in ordered:
            return
        for name in map(id_for, pack.manifest.needs):
            if name == BUNDLED.name:
                continue
            label = f"{pack.folder / MANIFEST}: needs"
            if name in (*through, pack.name):
                raise InputError(f'{label}: "{name}" needs this pack in its turn')
            if not (needed := find(name)):
                known = [each.name for each in available()]
                raise InputError(f"{label}: {unknown('pack', name, known)}: add it first")
            visit(needed, (*through, pack.name))
        ordered[pack.name] = pack

    for pack in packs:
        visit(pack, ())
    return list(ordered.values())


def check_inside(pack: Pack | None, beside: Path, written: str) -> None:
    """A pack is a stranger's, so it may have no file read that is not its own."""
    if pack and (
        written.startswith(("~", "-"))
        or not (beside / written).resolve().is_relative_to(pack.folder.resolve())
    ):
        raise InputError(f'"{written[:60]}" is outside the pack')
