"""How figures stand for a round of melee, and the dice that each gains or loses by it.

The same few matches come up again and again, so each is worked out once.
"""

from functools import lru_cache

from attrs import frozen

from skirmish.model.dungeon import AreaKind
from skirmish.model.state import Figure, square_of
from skirmish.model.abilities import Abilities, Modifiers
from skirmish.rules.table import Table


@frozen(eq=False)
class Stance:
    abilities: Abilities
    impact: int
    weapon_dice: Modifiers
    ac: int
    terror_dice: int
    shield: bool
    minimum: int


def stance_of(table: Table, figure: Figure) -> Stance:
    abilities = figure.abilities
    cramped = abilities.two_handed and not figure.profile.star and _cramped(table, figure)
    return _stance(abilities, figure.blooded, cramped, table.ac(figure), figure.dazzled)


def _cramped(table: Table, figure: Figure) -> bool:
    area = table.grid.area_at[square_of(figure)]
    return area.kind is not AreaKind.CHAMBER and area.width <= table.rules.lair.w


@lru_cache(maxsize=1024)
def _stance(abilities: Abilities, blooded: bool, cramped: bool, ac: int, dazzled: bool) -> Stance:
    terror_dice = 0 if dazzled else abilities.terror_dice
    grip, shield = abilities.grips[blooded][cramped], abilities.shield
    return _one_of_its_kind(abilities, *grip, ac, terror_dice, shield, abilities.melee_minimum)


_one_of_its_kind = lru_cache(maxsize=1024)(Stance)


@lru_cache(maxsize=8192)
def match_up(
    armour_dice: int, outnumbered_dice: int, lone: Stance, *many: Stance
) -> tuple[Modifiers, ...]:
    """The modifiers of the lone figure, and then of each of its opponents."""

    def modifiers_of(stance: Stance, against: tuple[Stance, ...]) -> Modifiers:
        own, theirs = stance.abilities, [other.abilities for other in against]
        modifiers = own.melee_dice + stance.weapon_dice
        if all(stance.ac >= other.impact for other in against):
            modifiers += (("armour", armour_dice),)
        if len(against) > 1:
            modifiers += (("outnumbered", outnumbered_dice),)
        elif len(many) > 1:
            modifiers += own.pack_dice
        terror = max(other.terror_dice for other in against)
        if terror > 0 and not own.terror_dice:
            modifiers += (("terror", -terror),)
        if own.large_dice and not sum(each.large_dice for each in theirs):
            modifiers += (("large", own.large_dice),)
        # Of several enemies, the best guarded counts.
        guards = (each.guard_dice + (each.ward_dice if own.caster else ()) for each in theirs)
        guard = max(guards, key=lambda guard: sum(dice for _, dice in guard))
        modifiers += tuple((name, -dice) for name, dice in guard)
        return modifiers + (own.undead_dice if any(each.undead for each in theirs) else ())

    return modifiers_of(lone, many), *(modifiers_of(other, (lone,)) for other in many)
