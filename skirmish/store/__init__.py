"""The one SQLite file that holds a player's saved games and warbands."""

from skirmish.store.database import Store, open_store
from skirmish.store.errors import ChangedElsewhereError, DamagedError, StoreError

__all__ = ["ChangedElsewhereError", "DamagedError", "Store", "StoreError", "open_store"]
