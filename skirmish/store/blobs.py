"""Records as the store keeps them: compressed JSON behind a checksum."""

import sqlite3
import zlib
from contextlib import closing
from typing import Any, TypeVar

from skirmish.engine.snapshot import dump, load
from skirmish.store import schema

T = TypeVar("T")

_COLUMNS = (
    "SELECT t.name, c.name, c.type FROM sqlite_master t, pragma_table_info(t.name) c"
    " WHERE t.type = 'table'"
)


class GarbledError(Exception):
    """The store's bytes are not those that were written."""


def pack(value: object, kind: Any = None) -> bytes:
    # zlib has a checksum of its own, but to read that one everything must be inflated.
    body = zlib.compress(dump(value, kind).encode())
    return _checksum(body) + body


def unpack(blob: bytes, kind: type[T]) -> T:
    if not _intact(blob):
        raise GarbledError
    return load(zlib.decompress(blob[4:]).decode(), kind)


def check(db: sqlite3.Connection) -> None:
    """Go over the whole store. SQLite checks its own structure, but not what the rows hold."""
    if db.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
        raise GarbledError
    (version,) = db.execute("PRAGMA user_version").fetchone()
    with closing(sqlite3.connect(":memory:")) as model:
        for migration in schema.MIGRATIONS[:version]:
            model.executescript(";".join(migration))
        columns = model.execute(_COLUMNS).fetchall()
    if not columns or not set(columns) <= set(db.execute(_COLUMNS)):
        raise GarbledError
    for table, column in [(table, name) for table, name, kind in columns if kind == "BLOB"]:
        blobs = db.execute(f'SELECT "{column}" FROM "{table}" WHERE "{column}" NOT NULL')
        if not all(_intact(blob) for (blob,) in blobs):
            raise GarbledError


def _checksum(body: bytes) -> bytes:
    return zlib.crc32(body).to_bytes(4)


def _intact(blob: object) -> bool:
    return isinstance(blob, bytes) and len(blob) > 4 and blob[:4] == _checksum(blob[4:])
