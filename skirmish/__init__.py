"""Skirmish: a skirmish-wargame dungeon crawl simulator.

The public API is `skirmish.api`, whose names can also be imported from here. Everything deeper in
the package may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from skirmish.api import *  # noqa: F403
else:

    def __getattr__(name: str) -> object:
        """The engine is loaded on first use, so that the command line decides when."""
        if name[:1].isupper() or name in ("__all__", "load_setup", "new_game", "play_crawl"):
            return getattr(import_module("skirmish.api"), name)
        raise AttributeError(f"module 'skirmish' has no attribute '{name}'")
