"""A store for play that is not to be kept."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from skirmish.store.database import Store, open_store


@contextmanager
def scratch_store(original: Store | None) -> Iterator[Store]:
    """A store that is thrown away afterwards: a copy of `original`, or an empty one."""
    with TemporaryDirectory() as folder:
        path = Path(folder) / "scratch.sqlite3"
        if original:
            with original.reading() as db, closing(sqlite3.connect(path)) as copy:
                db.backup(copy)
        yield open_store(path, backed_up=False)
