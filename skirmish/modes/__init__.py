"""The games that differ from the lair crawl. Each is loaded only by those who play it."""

from importlib import import_module

from skirmish.errors import InputError, unknown
from skirmish.modes.variant import Variant

MODES = ("coop", "keeper", "race", "quest")
"""Each is a module or package here, whose `MODE` is its `Variant`."""


def mode_named(name: str) -> type[Variant]:
    if name not in MODES:
        raise InputError(unknown("mode", name, MODES))
    mode: type[Variant] = import_module(f"{__name__}.{name}").MODE
    return mode
