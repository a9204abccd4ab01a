"""How figures stand for a round of melee, and the dice that each gains or loses by it.

The same few matches come up again and again, so each is worked out once.
"""

from collections.abc import Sequence
from functools import lru_cache

from attrs import frozen

from skirmish.model.abilities import Abilities, Modifiers
from skirmish.model.dungeon import AreaKind
from skirmish.model.state import Figure, square_of
from skirmish.rules.table import Table


@frozen(eq=False)
class Stance:
    """All that tells in a match. Figures that are alike in it share one."""

    impact: int
    ac: int
    dice: Modifiers
    """Its own and its weapon's. The rest depend on whom it fights."""
    terror_dice: int
    feels_terror: bool
    pack_dice: Modifiers
    large_dice: int
    guard_dice: Modifiers
    ward_dice: Modifiers
    undead_dice: Modifiers
    undead: bool
    caster: bool


@frozen(eq=False)
class Match:
    """A lone figure against one or more, with the modifiers of each."""

    lone: Stance
    modifiers: Modifiers
    many: tuple[tuple[Stance, Modifiers], ...]


def match_of(table: Table, lone: Figure, many: Sequence[Figure]) -> Match:
    rules, stances = table.rules.melee, []
    for figure in (lone, *many):
        abilities = figure.abilities
        cramped = abilities.two_handed and not figure.profile.star and _cramped(table, figure)
        stances.append(_stance(abilities, figure.blooded, cramped, figure.ac, figure.dazzled))
    return _match(rules.armour_dice, rules.outnumbered_dice, *stances)


def _cramped(table: Table, figure: Figure) -> bool:
    area = table.grid.area_at[square_of(figure)]
    return area.kind is not AreaKind.CHAMBER and area.width <= table.rules.lair.w


@lru_cache(maxsize=1024)
def _stance(abilities: Abilities, blooded: bool, cramped: bool, ac: int, dazzled: bool) -> Stance:
    impact, weapon_dice = abilities.grips[blooded][cramped]
    return _one_of_its_kind(
        impact=impact,
        ac=ac,
        dice=abilities.melee_dice + weapon_dice,
        terror_dice=0 if dazzled else abilities.terror_dice,
        feels_terror=not abilities.terror_dice,
        pack_dice=abilities.pack_dice,
        large_dice=abilities.large_dice,
        guard_dice=abilities.guard_dice,
        ward_dice=abilities.ward_dice,
        undead_dice=abilities.undead_dice,
        undead=abilities.undead,
        caster=abilities.caster,
    )


_one_of_its_kind = lru_cache(maxsize=1024)(Stance)


@lru_cache(maxsize=8192)
def _match(armour_dice: int, outnumbered_dice: int, lone: Stance, *many: Stance) -> Match:
    outnumbered = (("outnumbered", outnumbered_dice),) if len(many) > 1 else ()
    theirs = tuple(
        (other, _modifiers(armour_dice, other, (lone,), other.pack_dice if outnumbered else ()))
        for other in many
    )
    return Match(lone, _modifiers(armour_dice, lone, many, outnumbered), theirs)


@lru_cache(maxsize=8192)
def _modifiers(
    armour_dice: int, own: Stance, against: tuple[Stance, ...], for_numbers: Modifiers
) -> Modifiers:
    modifiers = own.dice
    if all(own.ac >= other.impact for other in against):
        modifiers += (("armour", armour_dice),)
    modifiers += for_numbers
    terror = max(other.terror_dice for other in against)
    if terror > 0 and own.feels_terror:
        modifiers += (("terror", -terror),)
    if own.large_dice and not any(other.large_dice for other in against):
        modifiers += (("large", own.large_dice),)
    # Of several enemies, the best guarded counts.
    guards = [other.guard_dice + (other.ward_dice if own.caster else ()) for other in against]
    guard = max(guards, key=lambda guard: sum(dice for _, dice in guard))
    modifiers += tuple((name, -dice) for name, dice in guard)
    return modifiers + (own.undead_dice if any(other.undead for other in against) else ())
