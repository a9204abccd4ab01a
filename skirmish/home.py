"""The folder in which Skirmish keeps what is a player's."""

import os
from pathlib import Path

DAYS_KEPT = 30
"""Whatever is deleted or replaced can be had back for at least so long."""
SECONDS_KEPT = DAYS_KEPT * 24 * 60 * 60


def store_path() -> Path:
    from platformdirs import user_data_path  # A plain crawl never needs it.

    home = os.environ.get("SKIRMISH_HOME")
    folder = Path(home).expanduser() if home else user_data_path("skirmish", appauthor=False)
    return folder.absolute() / "skirmish.db"


def backups_folder(store: Path) -> Path:
    return store.with_name("backups")


def replaced_folder(store: Path) -> Path:
    """For the files that commands have written over."""
    return store.with_name("replaced")


def packs_folder(store: Path) -> Path:
    return store.with_name("packs")
