"""The figures that a game can call on by name."""

from collections.abc import Sequence

from skirmish.dice.expression import Dice
from skirmish.model.naming import so_many
from skirmish.model.profile import ArmyList, Profile
from skirmish.model.rulebook import Rulebook


def known_figures(armies: Sequence[ArmyList], rules: Rulebook) -> list[Profile]:
    listed = [row.result.alone() for army in armies for row in army.table.rows]
    return [*listed, *rules.figures.values()]


def summons(words: str, armies: Sequence[ArmyList], rules: Rulebook) -> tuple[Dice, Profile]:
    """How many of what."""
    return so_many(words, known_figures(armies, rules))
