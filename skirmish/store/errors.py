"""What can go wrong with the store. In every case it is left as it was."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from skirmish.errors import SkirmishError


class StoreError(SkirmishError):
    """The store cannot be read or written."""


class ChangedElsewhereError(StoreError):
    """Another terminal or tab wrote first, so this write was not made."""


class DamagedError(StoreError):
    """The store is not as it was written, or is missing. A backup may put it right."""


class GarbledError(Exception):
    """A file's bytes are not those that were written."""


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Whatever SQLite or the disk says becomes a `StoreError`, or else a `GarbledError`."""
    try:
        yield
    # SQLite quotes a damaged table's definition in its complaint, which may then not be UTF-8.
    except UnicodeDecodeError:
        raise GarbledError from None
    except sqlite3.DatabaseError as error:
        raise StoreError(f"{path}: {_cause(error)} {_REASSURANCE}") from error
    except OSError as error:
        cause = (error.strerror or str(error)).lower()
        raise StoreError(f"{path}: {cause}. {_REASSURANCE}") from error


_REASSURANCE = "All that was saved before is safe."


def _cause(error: sqlite3.DatabaseError) -> str:
    match getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) & 0xFF:
        case sqlite3.SQLITE_CORRUPT | sqlite3.SQLITE_NOTADB | sqlite3.SQLITE_ERROR:
            raise GarbledError from error
        case sqlite3.SQLITE_FULL:
            return "the disk is full. Free some space and try again."
        case sqlite3.SQLITE_IOERR:
            return "the disk is full or failing. Free some space and try again."
        case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED:
            return "another program has it locked. Close that and try again."
        case sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_READONLY | sqlite3.SQLITE_PERM:
            return (
                "it cannot be opened or written. "
                "Check its permissions and the space on the disk, or set SKIRMISH_HOME."
            )
    return f"{error}."
