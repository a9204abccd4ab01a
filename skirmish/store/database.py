"""Opening the store, and its transactions."""

import logging
import secrets
import sqlite3
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path

from skirmish.home import backups_folder, store_path
from skirmish.store import backups, schema
from skirmish.store.backups import Occasion
from skirmish.store.connection import Connection, connect
from skirmish.store.errors import DamagedError, GarbledError, explained

_log = logging.getLogger(__name__)


class Store(AbstractContextManager["Store"]):
    """All reading and writing is done inside `reading` or `writing`.

    No file stays open between them, so the store may be restored under a game that is being played.
    """

    def __init__(self, path: Path, backed_up: bool = True) -> None:
        self.path = path
        self.trouble = ""
        """Why no backup could be kept, if the last write found that none could."""
        self._backed_up = backed_up
        self._db: Connection | None = None

    def __exit__(self, *_: object) -> None:
        """There is nothing to close."""

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """See the store as it is at one moment."""
        if self._db:
            yield self._db
            return
        with self._transaction("BEGIN") as db:
            yield db
            assert not db.writes, "a write must begin with `writing`"

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """Make changes that all happen or none do. One inside another is part of it."""
        if self._db:
            yield self._db
            return
        with self._transaction("BEGIN IMMEDIATE") as db:
            schema.format_of(db, self.path)
            mirrored = False
            if self._backed_up:
                with self._sparing():
                    backups.bring_up_to_date(self.path)
                    mirrored, self.trouble = True, ""
            yield db
            if db.writes:
                db.execute("UPDATE stamp SET value = ?", [secrets.randbits(63)])
                if mirrored:
                    with self._sparing(damage_stops=False):
                        backups.repeat_on_mirror(self.path, db.writes)
                db.commit()

    def prepare(self) -> None:
        """Make the store, or bring its tables up to today's format."""
        with self._reporting_damage(), explained(self.path):
            self.path.parent.mkdir(parents=True, exist_ok=True)
            is_new = not self.path.exists()
            if is_new and backups.newest_sound(self.path):
                raise GarbledError
            with closing(connect(self.path, create=True)) as db:
                if schema.format_of(db, self.path) == len(schema.MIGRATIONS):
                    return
                db.execute("PRAGMA foreign_keys = OFF")
                db.execute("BEGIN IMMEDIATE")
                self._migrate(db, is_new)
                db.commit()
        with self.writing():
            pass

    def _migrate(self, db: Connection, is_new: bool) -> None:
        since = schema.format_of(db, self.path)
        if since <= 0:
            # To SQLite, a file that has been cut down to nothing is a new database.
            emptied = not is_new and backups.newest_sound(self.path)
            if since or emptied or db.execute("SELECT * FROM sqlite_master").fetchall():
                raise GarbledError
        elif since < len(schema.MIGRATIONS) and self._backed_up:
            with self._sparing(), closing(connect(self.path)) as source:
                backups.keep(self.path, backups.copy_of(self.path, source), Occasion.UPGRADE)
        schema.migrate(db, since)
        db.execute("UPDATE stamp SET value = ?", [secrets.randbits(63)])

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[Connection]:
        """Closing rolls back what is not committed; or leaves the journal for the next to do so."""
        with self._reporting_damage(), explained(self.path):
            if not self.path.exists():
                raise GarbledError
            with closing(connect(self.path)) as db:
                db.execute(begin)
                self._db = db
                try:
                    yield db
                finally:
                    self._db = None

    @contextmanager
    def _sparing(self, damage_stops: bool = True) -> Iterator[None]:
        """A backup that cannot be kept must not stop a save, nor pass in silence."""
        try:
            yield
        except (OSError, sqlite3.Error) as error:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            if damage_stops and code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                raise
            folder = backups_folder(self.path)
            cause = "it is not a folder" if folder.is_file() else getattr(error, "strerror", None)
            trouble = f"no backup is being kept in {folder}: {(cause or str(error)).lower()}"
            if trouble != self.trouble:
                _log.warning(trouble)
            self.trouble = trouble

    @contextmanager
    def _reporting_damage(self) -> Iterator[None]:
        try:
            yield
        except GarbledError:
            raise _damaged(self.path) from None


def open_store(path: Path | None = None, backed_up: bool = True) -> Store:
    """The player's store, which is made if there has never been one."""
    store = Store(path or store_path(), backed_up)
    store.prepare()
    return store


def _damaged(path: Path) -> DamagedError:
    complaint = f"{path} is " + (
        "damaged, and has been left as it is" if path.exists() else "missing"
    )
    afresh = "To start with an empty store, and keep the old files:\n  skirmish backup afresh"
    if not (backup := backups.newest_sound(path)):
        return DamagedError(f"{complaint}. There is no sound backup.", to_type=afresh)
    taken = time.strftime("%Y-%m-%d %H:%M", time.localtime(backup.taken))
    return DamagedError(
        f"{complaint}. A sound backup has it as it was at {taken}.",
        to_type=f"To restore that:\n  skirmish backup restore\n{afresh}",
    )
