"""A connection to a store, or to a copy of one."""

import sqlite3
from pathlib import Path
from typing import Any

PATIENCE = 10
"""Seconds to wait for another process to finish writing."""

Write = tuple[str, Any]
"""A statement and its parameters."""


class Connection(sqlite3.Connection):
    """It remembers the statements that changed anything, so that a copy can be given the same."""

    writes: list[Write]

    def execute(self, sql: str, parameters: Any = (), /) -> sqlite3.Cursor:
        before = self.total_changes
        cursor = super().execute(sql, parameters)
        if self.total_changes != before:
            self.writes.append((sql, parameters))
        return cursor


def connect(path: Path, create: bool = False) -> Connection:
    address = f"{path.absolute().as_uri()}?mode={'rwc' if create else 'rw'}"
    db = sqlite3.connect(address, PATIENCE, isolation_level=None, factory=Connection, uri=True)
    db.writes = []
    db.execute("PRAGMA foreign_keys = ON")
    return db
