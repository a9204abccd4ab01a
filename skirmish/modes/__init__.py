"""The games that differ from the lair crawl. Each is loaded only by those who play it."""

from importlib import import_module
from typing import Annotated

from skirmish.errors import InputError, unknown
from skirmish.model.limits import Between
from skirmish.model.powers import MODES_KEYS, Small
from skirmish.modes.variant import Variant

MODES = ("coop", "keeper", "race", "quest")
"""Each is a module or package here, whose `MODE` is its `Variant`."""

# The keeper's are named here, so that a file reads alike whichever modes have been loaded.
MODES_KEYS["Effect"] |= dict.fromkeys(("recall", "discard", "patrol", "refresh"), bool)
MODES_KEYS["Effect"] |= {
    "might": Small,
    "throw": Small,
    "garrison": Annotated[int, Between(1, 500)],
}


def mode_named(name: str) -> type[Variant]:
    if name not in MODES:
        raise InputError(unknown("mode", name, MODES))
    mode: type[Variant] = import_module(f"{__name__}.{name}").MODE
    return mode
