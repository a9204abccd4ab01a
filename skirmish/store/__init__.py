"""The one SQLite file that holds a player's saved games and warbands."""

from skirmish.store.database import Store, open_store
from skirmish.store.errors import ChangedElsewhereError, StoreError

__all__ = ["ChangedElsewhereError", "Store", "StoreError", "open_store"]
