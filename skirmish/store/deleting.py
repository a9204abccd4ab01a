"""A deleted band or game only gives up its name. Its rows stay for a while."""

import time
from sqlite3 import Connection

from skirmish.home import SECONDS_KEPT

NO_KEY = "char(10) || id"
"""SQL for a key that is a row's own, and no name's: names are one line."""


def let_the_oldest_go(db: Connection) -> None:
    for table in ("games", "warbands"):
        db.execute(f"DELETE FROM {table} WHERE deleted_at < ?", [time.time() - SECONDS_KEPT])
