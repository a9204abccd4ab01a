"""Rotating copies of the store, each checked before it is trusted."""

import sqlite3
from contextlib import closing, suppress
from enum import StrEnum, auto
from pathlib import Path

from skirmish.store.blobs import GarbledError, check

KEPT = 3
"""Of each kind, so that everyday play never pushes out the copy from before an upgrade."""


class Occasion(StrEnum):
    LATEST = auto()
    AFTERMATH = auto()
    REMOVAL = auto()
    UPGRADE = auto()


def backups_of(store: Path, occasion: str = "*") -> list[Path]:
    """Newest first."""
    pattern = f"{'[0-9]' * 8}-{occasion}.db"
    return sorted((store.parent / "backups").glob(pattern), reverse=True)


def take(store: Path, occasion: Occasion) -> Path:
    """Copy all that is committed. The caller has the write lock, so none else is copying."""
    folder = store.parent / "backups"
    folder.mkdir(exist_ok=True)
    number = max((int(path.name[:8]) for path in backups_of(store)), default=0) + 1
    draft, backup = folder / "draft", folder / f"{number:08}-{occasion}.db"
    draft.unlink(missing_ok=True)
    try:
        with closing(sqlite3.connect(store)) as source, closing(sqlite3.connect(draft)) as copy:
            copy.execute("PRAGMA journal_mode = OFF")
            source.backup(copy)
            check(copy)
        draft.replace(backup)
    finally:
        draft.unlink(missing_ok=True)
    for old in backups_of(store, occasion)[KEPT:]:
        old.unlink()
    return backup


def newest_sound(store: Path) -> Path | None:
    """Whatever damaged the store may have damaged its backups too."""
    for backup in backups_of(store):
        with (
            suppress(sqlite3.Error, GarbledError, UnicodeDecodeError),
            closing(sqlite3.connect(backup)) as db,
        ):
            check(db)
            return backup
    return None
