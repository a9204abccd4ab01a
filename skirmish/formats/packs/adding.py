"""Adding packs to the player's home, and taking them away. Nothing is destroyed by either."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

import tomlkit
from attrs import evolve

from skirmish.data import DATA
from skirmish.errors import InputError, unknown
from skirmish.formats.files import shelf
from skirmish.formats.files.faults import in_file
from skirmish.formats.files.reading import read_bytes, read_toml
from skirmish.formats.files.replaced import keep
from skirmish.formats.files.shelf import LISTS, MANIFEST, Kind, Manifest, Pack
from skirmish.formats.files.strict import plain
from skirmish.formats.packs.laying import lenders
from skirmish.formats.packs.opening import contents, opened, scratch_for
from skirmish.formats.rosters.vocabulary import Vocabulary
from skirmish.formats.rules.rulebook import bundled_rules
from skirmish.formats.tables.recognise import read_listing
from skirmish.home import packs_folder, store_path
from skirmish.text.english import listed
from skirmish.text.safety import folded, one_line


@contextmanager
def offered(source: str | Path) -> Iterator[Pack]:
    """A pack; or a single file as a pack of its name, with all that an added namesake has."""
    path = Path(os.path.expanduser(source))  # noqa: PTH111 (Path's raises on an unknown user)
    if path.suffix.lower() not in LISTS or path.name == MANIFEST or os.path.isdir(path):  # noqa: PTH112
        with opened(source) as pack:
            yield pack
        return
    with in_file(str(path)):
        data, kind = read_bytes(path), _kind_of(path)
    with scratch_for(path) as folder:
        name = shelf.id_for(path.stem)
        manifest = Manifest(f"my-{name}" if name in ("", shelf.BUNDLED.name) else name)
        if old := _added(manifest.name):
            _copy(old.folder, folder)
            manifest = old.manifest
        if kind in ("rosters", "armylists"):
            needs = lenders(path, kind == "armylists", [old] if old else [], [])
            manifest = evolve(manifest, needs=(*manifest.needs, *{p.name: p for p in needs}))
        (folder / MANIFEST).write_text(tomlkit.dumps(plain(manifest)), "utf-8")
        pack, target = shelf.pack_in(folder), folder / kind / path.name.lstrip(".~")
        pack.files(kind).get(target.stem, target).unlink(missing_ok=True)
        target.parent.mkdir(exist_ok=True)
        target.write_bytes(data)
        try:
            yield pack
        except InputError as error:
            raise InputError(str(error).replace(str(target), str(path))) from None


def _kind_of(path: Path) -> Kind:
    if path.suffix.lower() == ".toml":
        data, rules = read_toml(path), bundled_rules()
        if not data:
            raise InputError("the file is empty")
        if not isinstance(data.get("figures"), list):
            sections = [key for key in data if isinstance(data[key], dict) and hasattr(rules, key)]
            loose = [key for key in data if not isinstance(data[key], dict)]
            return "rules" if sections and not loose else "scenarios"
    with suppress(InputError):
        rows = read_listing(path, Vocabulary(bundled_rules()), army=True).entries
        if any("roll" in row.values for row in rows):
            return "armylists"
    return "rosters"


def _added(name: str) -> Pack | None:
    return next((pack for pack in shelf.added() if folded(pack.name) == folded(name)), None)


def _copy(source: Path, target: Path) -> None:
    for file in contents(source):
        copy = target / file.relative_to(source)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, copy)


def add(pack: Pack) -> Path | None:
    """Copy in a pack that has been checked. Gives where the one that it replaces is kept."""
    home = packs_folder(store_path())
    home.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".", dir=home) as scratch:
        _copy(pack.folder, new := Path(scratch, "new"))
        old = _added(pack.name)
        kept = _set_aside(old, Path(scratch)) if old else None
        new.rename(home / pack.name)
    return kept


def remove(name: str) -> tuple[str, Path]:
    """Gives its name, and the zip that it is kept as."""
    if shelf.id_for(name) == shelf.BUNDLED.name:
        raise InputError("the bundled pack cannot be removed")
    if not (pack := _added(name)):
        raise InputError(unknown("pack", one_line(name), [each.name for each in shelf.added()]))
    needing = []
    for other in shelf.added():
        with suppress(InputError):
            needing += [other.name] * (pack.name in map(shelf.id_for, other.manifest.needs))
    if needing:
        raise InputError(f'"{pack.name}" is needed by {listed(needing)}, which must go first')
    with TemporaryDirectory(prefix=".", dir=pack.folder.parent) as scratch:
        return pack.name, _set_aside(pack, Path(scratch))


def _set_aside(pack: Pack, scratch: Path) -> Path:
    archive = pack.folder.with_name(f"{pack.name}.zip")
    with ZipFile(archive, "w", ZIP_DEFLATED, strict_timestamps=False) as zipped:
        for file in sorted(filter(Path.is_file, pack.folder.rglob("*"))):
            zipped.write(file, file.relative_to(pack.folder))
    kept = keep(archive)
    archive.unlink()
    pack.folder.rename(scratch / "old")
    return kept


def begin(folder: Path) -> Pack:
    """Write a small working pack, named after its folder."""
    from skirmish.formats.packs.schema import SCHEMAS, schema_text

    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise InputError(f"{folder} is there already: give a new or an empty folder")
    name = shelf.id_for(folder.resolve().name)[:40].strip("-")
    name = "my-pack" if name in ("", shelf.BUNDLED.name) else name
    _copy(DATA / "starter", folder)
    manifest = folder / MANIFEST
    manifest.write_text(manifest.read_text("utf-8").replace("starter", name), "utf-8")
    (folder / "schemas").mkdir()
    for kind in SCHEMAS:
        (folder / "schemas" / f"{kind}.json").write_text(schema_text(kind), "utf-8")
    return shelf.pack_in(folder)
