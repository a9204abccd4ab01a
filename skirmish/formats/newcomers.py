"""The enemies that a player asks for by name: "3 skeletons", "a chariot"."""

import re

from skirmish.errors import InputError
from skirmish.formats.catalogue import every_army
from skirmish.formats.files.faults import ignore
from skirmish.model.chapters import Edit
from skirmish.model.naming import figure_called, so_many
from skirmish.model.rulebook import Rulebook
from skirmish.model.setup import Setup
from skirmish.rules.figures.bestiary import known_figures
from skirmish.text.safety import folded


def read_add(words: str, setup: Setup, rules: Rulebook) -> Edit:
    """From the game's own list, by its name or the end of it; or else from any other list."""
    match = re.fullmatch(r"(?:([0-9]{1,3}) +)?(\D.*)", words.strip())
    if not match or not (count := int(match[1] or 1)):
        raise InputError("type it like this: add 3 skeleton")
    own, name = known_figures(setup.armies, rules), match[2]
    alike = {p for p in own if folded(name).removesuffix("s") == folded(p.name.split()[-1])}
    profile = figure_called(name, own) or (alike.pop() if len(alike) == 1 else None)
    if not profile:
        _, profile = so_many(name, own + known_figures([*every_army(ignore).values()], rules))
    return Edit(add=(profile,) * count)
