"""The store's tables. A store of format N has had the first N migrations.

They change only the tables. A record stays as it was written, and is upgraded as it is read.
"""

import sqlite3
from contextlib import closing
from pathlib import Path

from skirmish.store.blobs import unsealed
from skirmish.store.errors import GarbledError, StoreError

MIGRATIONS: tuple[tuple[str, ...], ...] = (
    (
        # AUTOINCREMENT: a writer that holds a removed row's id must never find another's.
        """CREATE TABLE warbands (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            key TEXT NOT NULL UNIQUE,
            revision INTEGER NOT NULL
        )""",
        """CREATE TABLE pages (
            warband INTEGER NOT NULL REFERENCES warbands ON DELETE CASCADE,
            number INTEGER NOT NULL,
            departed BLOB,
            page BLOB NOT NULL,
            PRIMARY KEY (warband, number)
        )""",
        """CREATE TABLE games (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            key TEXT NOT NULL UNIQUE,
            name TEXT NOT NULL,
            revision INTEGER NOT NULL,
            saved_at REAL NOT NULL,
            finished INTEGER NOT NULL,
            warband INTEGER REFERENCES warbands ON DELETE SET NULL,
            page INTEGER,
            card BLOB NOT NULL,
            aftermath BLOB,
            setup BLOB NOT NULL
        )""",
        "CREATE UNIQUE INDEX one_adventure_at_a_time ON games (warband) WHERE NOT finished",
        """CREATE TABLE maps (
            game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
            digest TEXT NOT NULL,
            areas BLOB NOT NULL,
            PRIMARY KEY (game, digest)
        )""",
        """CREATE TABLE chapters (
            game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
            number INTEGER NOT NULL,
            map TEXT NOT NULL,
            chapter BLOB NOT NULL,
            PRIMARY KEY (game, number)
        )""",
    ),
    (
        "CREATE TABLE stamp (value INTEGER NOT NULL)",
        "INSERT INTO stamp VALUES (0)",
        "ALTER TABLE warbands ADD head INTEGER NOT NULL DEFAULT 1",
        "ALTER TABLE warbands ADD deleted_at REAL",
        "ALTER TABLE warbands ADD base INTEGER REFERENCES warbands ON DELETE CASCADE",
        "UPDATE warbands SET head = (SELECT max(number) FROM pages WHERE warband = id)",
        "CREATE INDEX departures ON pages (warband, number) WHERE departed NOT NULL",
        """CREATE TABLE setups (
            game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
            setup BLOB NOT NULL
        )""",
        "INSERT INTO setups SELECT id, setup FROM games",
        """CREATE TABLE new_games (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            key TEXT NOT NULL UNIQUE,
            name TEXT NOT NULL,
            revision INTEGER NOT NULL,
            saved_at REAL NOT NULL,
            deleted_at REAL,
            finished INTEGER NOT NULL,
            warband INTEGER REFERENCES warbands ON DELETE SET NULL,
            page INTEGER,
            reversed INTEGER NOT NULL DEFAULT FALSE,
            card BLOB NOT NULL,
            aftermath BLOB,
            undone BLOB
        )""",
        """INSERT INTO new_games SELECT
            id, key, name, revision, saved_at, NULL, finished, warband,
            CASE WHEN finished THEN page
                ELSE (SELECT head + 1 FROM warbands WHERE warbands.id = warband) END,
            finished AND warband NOT NULL AND aftermath IS NULL, card, aftermath, NULL
            FROM games""",
        "DROP TABLE games",
        "ALTER TABLE new_games RENAME TO games",
        """CREATE UNIQUE INDEX one_adventure_at_a_time ON games (warband)
            WHERE NOT finished AND deleted_at IS NULL""",
        "CREATE INDEX adventures ON games (warband, page)",
        "CREATE INDEX deleted_games ON games (deleted_at) WHERE deleted_at NOT NULL",
        "ALTER TABLE chapters ADD snapshot BLOB",
    ),
)

_COLUMNS = (
    "SELECT t.name, c.name, c.type FROM sqlite_master t, pragma_table_info(t.name) c"
    " WHERE t.type = 'table'"
)


def format_of(db: sqlite3.Connection, path: Path) -> int:
    number: int = db.execute("PRAGMA user_version").fetchone()[0]
    if number > len(MIGRATIONS):
        raise StoreError(
            f"{path} was written by a newer version of Skirmish (its format is {number}, "
            f"and this one reads up to {len(MIGRATIONS)}). Upgrade Skirmish to open it. "
            "It has not been changed."
        )
    return number


def migrate(db: sqlite3.Connection, since: int, until: int | None = None) -> None:
    """Foreign keys must be off, since a table that is rebuilt is dropped for a moment."""
    for migration in MIGRATIONS[since:until]:
        for statement in migration:
            db.execute(statement)
    db.execute(f"PRAGMA user_version = {len(MIGRATIONS[:until])}")


def check(db: sqlite3.Connection) -> None:
    """Go over the whole store. SQLite checks its own structure, but not what the rows hold."""
    if db.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
        raise GarbledError
    with closing(sqlite3.connect(":memory:")) as model:
        migrate(model, 0, db.execute("PRAGMA user_version").fetchone()[0])
        columns = model.execute(_COLUMNS).fetchall()
    if not columns or not set(columns) <= set(db.execute(_COLUMNS)):
        raise GarbledError
    for table, column in [(table, name) for table, name, kind in columns if kind == "BLOB"]:
        for (blob,) in db.execute(f'SELECT "{column}" FROM "{table}" WHERE "{column}" NOT NULL'):
            unsealed(blob)
