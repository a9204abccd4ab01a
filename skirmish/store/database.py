"""Opening the store, its transactions, and what to say when the file or the disk fails."""

import os
import shutil
import sqlite3
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from pathlib import Path

from platformdirs import user_data_path

from skirmish.store import backups, schema
from skirmish.store.backups import Occasion
from skirmish.store.blobs import GarbledError, check
from skirmish.store.errors import StoreError

PATIENCE = 10
"""Seconds to wait for another process to finish writing."""
ROOM_TO_PLAY = 2_000_000
"""Bytes that a routine backup leaves free."""


class DamagedError(StoreError):
    """The file is not as it was written."""


class Store:
    """An open store. All reading and writing is done inside `reading` or `writing`."""

    def __init__(self, path: Path, db: sqlite3.Connection) -> None:
        self.path = path
        self._db = db
        self._checked = False

    def reading(self) -> AbstractContextManager[sqlite3.Connection]:
        """See the store as it is at one moment."""
        return self._transaction("BEGIN")

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """Make changes that all happen or none do. One inside another is part of it."""
        with self._transaction("BEGIN IMMEDIATE") as db:
            self._version()
            if not self._checked:
                # Writing to a damaged file spreads the damage, and buries the good backups.
                check(db)
                self._checked = True
            yield db

    def back_up(self, occasion: Occasion) -> Path:
        """Copy the store as it was before the transaction in hand."""
        with self._transaction("BEGIN IMMEDIATE"):
            return backups.take(self.path, occasion)

    def back_up_if_room(self, occasion: Occasion) -> None:
        """A spare copy must neither stop a save for want of room, nor take the room for one."""
        try:
            with _explained(self.path):
                spare = shutil.disk_usage(self.path.parent).free - self.path.stat().st_size
            if spare >= ROOM_TO_PLAY:
                self.back_up(occasion)
        except DamagedError:
            raise
        except StoreError:
            pass

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[sqlite3.Connection]:
        with _explained(self.path):
            if self._db.in_transaction:
                yield self._db
                return
            try:
                self._db.execute(begin)
                yield self._db
                self._db.commit()
            finally:
                # If even this fails, the journal stays, and the next to open the store rolls back.
                with suppress(sqlite3.Error):
                    self._db.rollback()

    def _version(self) -> int:
        version: int = self._db.execute("PRAGMA user_version").fetchone()[0]
        if version > len(schema.MIGRATIONS):
            raise StoreError(
                f"{self.path} was written by a newer version of Skirmish (its format is {version}, "
                f"and this one reads up to {len(schema.MIGRATIONS)}). Upgrade Skirmish to open it. "
                "It has not been changed."
            )
        return version

    def _migrate(self, is_new: bool) -> None:
        with self.reading():
            if self._version() == len(schema.MIGRATIONS):
                return
        with self._transaction("BEGIN IMMEDIATE") as db:
            version = self._version()
            if version <= 0:
                # To SQLite, a file that has been cut down to nothing is a new database.
                emptied = not is_new and backups.backups_of(self.path)
                if version or emptied or db.execute("SELECT * FROM sqlite_master").fetchall():
                    raise GarbledError
            elif version < len(schema.MIGRATIONS):
                self.back_up(Occasion.UPGRADE)
            for migration in schema.MIGRATIONS[version:]:
                for statement in migration:
                    db.execute(statement)
            db.execute(f"PRAGMA user_version = {len(schema.MIGRATIONS)}")


def store_path() -> Path:
    home = os.environ.get("SKIRMISH_HOME")
    folder = Path(home).expanduser() if home else user_data_path("skirmish", appauthor=False)
    return folder.absolute() / "skirmish.db"


@contextmanager
def open_store(path: Path | None = None) -> Iterator[Store]:
    """Open the player's store, or make it. If it is changed, it is backed up on closing."""
    path = path or store_path()
    with _explained(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        is_new = not path.exists()
        db = sqlite3.connect(path, timeout=PATIENCE, isolation_level=None)
    with closing(db):
        with _explained(path):
            db.execute("PRAGMA foreign_keys = ON")
        store = Store(path, db)
        store._migrate(is_new)
        unchanged = db.total_changes
        yield store
        if db.total_changes != unchanged:
            store.back_up_if_room(Occasion.LATEST)


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    # SQLite quotes a damaged table's definition in its complaint, which may then not be UTF-8.
    except (GarbledError, UnicodeDecodeError):
        raise _damaged(path) from None
    except sqlite3.DatabaseError as error:
        raise _failure(path, error) from error
    except OSError as error:
        raise _unusable(path, f"{(error.strerror or str(error)).lower()}.") from error


def _failure(path: Path, error: sqlite3.DatabaseError) -> StoreError:
    match getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) & 0xFF:
        case sqlite3.SQLITE_CORRUPT | sqlite3.SQLITE_NOTADB | sqlite3.SQLITE_ERROR:
            return _damaged(path)
        case sqlite3.SQLITE_FULL:
            return _unusable(path, "the disk is full. Free some space and try again.")
        case sqlite3.SQLITE_IOERR:
            return _unusable(path, "the disk is full or failing. Free some space and try again.")
        case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED:
            return _unusable(path, "another program has it locked. Close that and try again.")
        case sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_READONLY | sqlite3.SQLITE_PERM:
            advice = "Check its permissions and the space on the disk, or set SKIRMISH_HOME."
            return _unusable(path, f"it cannot be opened or written. {advice}")
    return _unusable(path, f"{error}.")


def _unusable(path: Path, cause: str) -> StoreError:
    return StoreError(f"{path}: {cause} All that was saved before is safe.")


def _damaged(path: Path) -> DamagedError:
    complaint = f"{path} is damaged, and has been left as it is."
    if not (backup := backups.newest_sound(path)):
        return DamagedError(f"{complaint} There is no sound backup. Move it away to start afresh.")
    taken = time.strftime("%Y-%m-%d %H:%M", time.localtime(backup.stat().st_mtime))
    return DamagedError(
        f"{complaint}\nTo restore it as it was at {taken}, copy this backup over it:\n  {backup}"
    )
