"""Putting a backup in the store's place, so that no kill can lose either of them."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from skirmish.errors import InputError
from skirmish.home import backups_folder
from skirmish.store import backups, schema
from skirmish.store.backups import Backup, Occasion
from skirmish.store.connection import connect
from skirmish.store.database import open_store
from skirmish.store.errors import GarbledError, explained


def restore(store: Path, file: Path | None = None) -> tuple[Backup, Path | None]:
    """With no `file`, the newest sound backup. Gives it, and where what it replaced is kept."""
    backup = backups.newest_sound(store) if file is None else _checked(store, file)
    if backup is None:
        raise InputError(f"there is no sound backup in {backups_folder(store)}")
    with explained(store), closing(connect(backup.path)) as source:
        ready = _ready(store, source)
    return backup, _put_in_place(store, ready)


def start_afresh(store: Path) -> Path | None:
    """Put an empty store in its place. Gives where what it replaced is kept."""
    with explained(store), closing(sqlite3.connect(":memory:", isolation_level=None)) as empty:
        schema.migrate(empty, 0)
        ready = _ready(store, empty)
    return _put_in_place(store, ready)


def _checked(store: Path, file: Path) -> Backup:
    if not file.is_file():
        raise InputError(f"{file}: there is no such file")
    if store.exists() and file.samefile(store):
        raise InputError(f"{file} is the store itself")
    with suppress(GarbledError), explained(file), closing(connect(file)) as db:
        schema.format_of(db, file)
    if not (backup := backups.inspected(file)).sound:
        raise InputError(f"{file} is damaged, or is not a backup of Skirmish's")
    return backup


def _ready(store: Path, source: sqlite3.Connection) -> Path:
    """A copy of its own, since the backup may be the mirror, or be let go to make room."""
    store.parent.mkdir(parents=True, exist_ok=True)
    return backups.copy_of(store, source).replace(backups_folder(store) / "restoring")


def _put_in_place(store: Path, ready: Path) -> Path | None:
    with explained(store):
        try:
            kept = _write_over(store, ready) if store.exists() else _move_in(store, ready)
        except GarbledError:
            kept = _move_in(store, ready)
        finally:
            ready.unlink(missing_ok=True)
    with open_store(store).writing():
        return kept


def _write_over(store: Path, ready: Path) -> Path:
    """A sound store is replaced in one transaction, once SQLite has rolled back any journal."""
    with explained(store), closing(connect(store)) as db, closing(connect(ready)) as source:
        if db.execute("PRAGMA user_version").fetchone() == (0,):
            raise GarbledError
        db.execute("PRAGMA locking_mode = EXCLUSIVE")
        db.execute("BEGIN EXCLUSIVE")
        db.commit()
        kept = backups.keep(store, backups.copy_of(store, db), Occasion.REPLACED)
        backups.drop_mirror_like(store, kept)
        source.backup(db)
    return kept


def _move_in(store: Path, ready: Path) -> Path | None:
    """A damaged one is moved away whole. Its journal must never meet the file that follows it."""
    kept = backups.keep(store, store, Occasion.REPLACED) if store.exists() else None
    backups.journal_of(store).unlink(missing_ok=True)
    ready.replace(store)
    return kept
