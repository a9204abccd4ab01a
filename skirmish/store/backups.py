"""Copies of the store: a mirror that is given every write, and older ones that stand still."""

import shutil
import sqlite3
import time
from collections.abc import Sequence
from contextlib import closing, suppress
from enum import StrEnum, auto
from pathlib import Path

from attrs import frozen

from skirmish.home import SECONDS_KEPT, backups_folder
from skirmish.store import schema
from skirmish.store.connection import Write, connect
from skirmish.store.errors import GarbledError, StoreError, explained

KEPT = 3
"""Of each kind, so that everyday play never pushes out the copy from before an upgrade."""
ROOM_TO_PLAY = 2_000_000
"""Bytes that a backup leaves free."""
_A_DAY = 24 * 60 * 60


class Occasion(StrEnum):
    DAILY = auto()
    UPGRADE = auto()
    REPLACED = auto()
    """The store that a restore replaced, or a mirror that had what the store lacked."""


@frozen
class Backup:
    path: Path
    taken: float
    bands: int | None = None
    """None if it is not sound."""
    games: int | None = None
    empty: bool = False
    """It has not even a deleted band or game."""

    @property
    def sound(self) -> bool:
        return self.bands is not None

    @property
    def kind(self) -> str:
        return self.path.stem.rpartition("-")[2]


def mirror_of(store: Path) -> Path:
    return backups_folder(store) / "mirror.db"


def backups_of(store: Path) -> list[Path]:
    """Newest first."""
    return [*filter(Path.is_file, [mirror_of(store)]), *_numbered(store)]


def inspected(path: Path) -> Backup:
    """Whatever damaged the store may have damaged its backups too."""
    taken = path.stat().st_mtime
    with suppress(StoreError, GarbledError), explained(path), closing(connect(path)) as db:
        live = " WHERE deleted_at IS NULL" if schema.format_of(db, path) > 1 else ""
        schema.check(db)
        counts = (f"SELECT count(*) FROM {table}{live}" for table in ("warbands", "games"))
        bands, games = (db.execute(query).fetchone()[0] for query in counts)
        held = db.execute("SELECT 1 FROM warbands UNION SELECT 1 FROM games").fetchall()
        return Backup(path, taken, bands, games, empty=not held)
    return Backup(path, taken)


def newest_sound(store: Path) -> Backup | None:
    """An empty one only if there is no other."""
    sound = (backup for backup in map(inspected, backups_of(store)) if backup.sound)
    return min(sound, key=lambda backup: backup.empty, default=None)


def before_removals(store: Path) -> list[Path]:
    """Version 0.1 kept nothing that was deleted, but copied the whole store first."""
    return _numbered(store, "removal")


def copy_of(store: Path, source: sqlite3.Connection) -> Path:
    """A checked draft among the backups. The caller has the write lock, and has written nothing."""
    folder = backups_folder(store)
    folder.mkdir(exist_ok=True)
    pages, size = (source.execute(f"PRAGMA page_{n}").fetchone()[0] for n in ("count", "size"))
    if shutil.disk_usage(folder).free - pages * size < ROOM_TO_PLAY:
        raise OSError("the disk is nearly full")
    draft = folder / "draft"
    draft.unlink(missing_ok=True)
    try:
        with closing(connect(draft, create=True)) as copy:
            copy.execute("PRAGMA journal_mode = OFF")
            source.backup(copy)
            schema.check(copy)
    except BaseException:
        draft.unlink(missing_ok=True)
        raise
    return draft


def keep(store: Path, file: Path, occasion: Occasion) -> Path:
    """Move a file among the numbered backups, with any journal, and let the oldest of them go."""
    number = max((int(path.name[:8]) for path in _numbered(store)), default=0) + 1
    backup = file.rename(backups_folder(store) / f"{number:08}-{occasion}.db")
    with suppress(FileNotFoundError):
        journal_of(file).rename(journal_of(backup))
    backup.touch()
    for old in _numbered(store, occasion)[KEPT:]:
        if occasion is Occasion.DAILY or old.stat().st_mtime < time.time() - SECONDS_KEPT:
            journal_of(old).unlink(missing_ok=True)
            old.unlink()
    return backup


def journal_of(file: Path) -> Path:
    return file.with_name(f"{file.name}-journal")


def bring_up_to_date(store: Path) -> None:
    """See that the mirror is as the store is. Once a day it is kept, and a new one is made."""
    mirror = mirror_of(store)
    with closing(connect(store)) as source:
        in_step = _stamp_of(mirror) == source.execute("SELECT value FROM stamp").fetchall()
        newest = _numbered(store)[:1]
        recent = newest and newest[0].stat().st_mtime > time.time() - _A_DAY
        unused = not source.execute("SELECT * FROM sqlite_sequence WHERE seq").fetchall()
        if in_step and (recent or unused):
            return
        draft = copy_of(store, source)
    if mirror.exists():
        keep(store, mirror, Occasion.DAILY if in_step else Occasion.REPLACED)
    journal_of(mirror).unlink(missing_ok=True)
    draft.replace(mirror)


def repeat_on_mirror(store: Path, writes: Sequence[Write]) -> None:
    """The mirror is given the statements and not the bytes, so the store's damage stays there."""
    with closing(connect(mirror_of(store))) as mirror:
        mirror.execute("BEGIN IMMEDIATE")
        for write in writes:
            mirror.execute(*write)
        mirror.commit()


def drop_mirror_like(store: Path, backup: Path) -> None:
    """It need not be kept a second time."""
    if (stamp := _stamp_of(backup)) and stamp == _stamp_of(mirror_of(store)):
        mirror_of(store).unlink()


def _stamp_of(file: Path) -> object:
    with suppress(sqlite3.Error, UnicodeDecodeError), closing(connect(file)) as db:
        return db.execute("SELECT value FROM stamp").fetchall()
    return None


def _numbered(store: Path, occasion: str = "*") -> list[Path]:
    return sorted(backups_folder(store).glob(f"{'[0-9]' * 8}-{occasion}.db"), reverse=True)
