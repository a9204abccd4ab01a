"""How figures stand for a round of melee, and the dice that each gains or loses by it.

The same few matches come up again and again, so each is worked out once.
"""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

from skirmish.model.abilities import Modifiers
from skirmish.model.dungeon import AreaKind
from skirmish.model.state import Figure, square_of
from skirmish.rules.effects.modifiers import dice_for, number_for
from skirmish.rules.table import Table

_MOST_KNOWN = 1 << 15


class Stance(NamedTuple):
    impact: int
    ac: int
    modifiers: Modifiers


_known: dict[Hashable, list[Stance]] = {}
"""Abilities are made under one rulebook, so they stand for it too."""


def stances_of(table: Table, lone: Figure, many: Sequence[Figure]) -> list[Stance]:
    """The lone figure's, and then each of the others'."""
    alike: list[Hashable] = []
    for figure in (lone, *many):
        can = figure.abilities
        if not can.steady:
            return _stances(table, lone, many)
        alike += can, figure.blooded, can.two_handed and _cramped(table, figure)
    if (stances := _known.get(key := tuple(alike))) is None:
        if len(_known) >= _MOST_KNOWN:
            _known.clear()
        stances = _known[key] = _stances(table, lone, many)
    return stances


def _cramped(table: Table, figure: Figure) -> bool:
    area = table.grid.area_at[square_of(figure)]
    if table.setup.refereed and (fight := table.state.fight) and not fight.by_hand:
        area = table.state.dungeon.areas[fight.area]
    narrow = area.kind is not AreaKind.CHAMBER and area.width <= table.rules.lair.w
    return narrow and not figure.profile.star


def _stances(table: Table, lone: Figure, many: Sequence[Figure]) -> list[Stance]:
    rules, beset = table.rules.melee, lone if len(many) > 1 else None
    against = {lone: many} | {figure: [lone] for figure in many}
    impacts, dice = {}, {}
    for figure, others in against.items():
        can = figure.abilities
        impact, grip = can.grips[figure.blooded][can.two_handed and _cramped(table, figure)]
        impacts[figure] = number_for(table, "impact", figure, impact, others, "melee", beset)
        dice[figure] = can.melee_dice + grip
    stances = []
    for figure, others in against.items():
        ac, usual = number_for(table, "ac", figure, figure.ac, others, "melee", beset), dice[figure]
        if all(ac >= impacts[other] for other in others):
            usual += (("armour", rules.armour_dice),)
        if figure is beset:
            usual += (("outnumbered", rules.outnumbered_dice),)
        modifiers = dice_for(table, "melee", figure, usual, others, "melee", beset)
        stances.append(Stance(impacts[figure], ac, modifiers))
    return stances
