"""Melee, a round at a time."""

from collections.abc import Sequence

from attrs import define

from skirmish.model.dungeon import AreaKind, Square
from skirmish.model.events import MeleeFought, Opponent, Roll
from skirmish.model.results import Blow, MeleeResult, Status, Wound
from skirmish.model.rulebook import Melee
from skirmish.model.state import ENEMY, Figure, Group
from skirmish.rules.abilities import Abilities, Modifiers
from skirmish.rules.movement import contacts_of, push_back, square_of
from skirmish.rules.pairing import pair_off
from skirmish.rules.shooting import margin
from skirmish.rules.table import Table
from skirmish.rules.wounds import graze, wound

_EVEN, _PUSHED, _KILLED = Blow.EVEN, Blow.PUSHED, Blow.KILLED
_WEIGHT = {blow: weight for weight, blow in enumerate(Blow)}
_WINS: dict[Blow, MeleeResult] = {
    blow: MeleeResult(f"wins_{blow}") for blow in Blow if blow is not Blow.EVEN
}
_LOSES: dict[Blow, MeleeResult] = {
    blow: MeleeResult(f"loses_{blow}") for blow in Blow if blow is not Blow.EVEN
}


@define
class Stance:
    """A figure as it stands for one round."""

    figure: Figure
    abilities: Abilities
    impact: int
    ac: int
    weapon_dice: Modifiers


def fight_round(table: Table, group: Group, withdrawing: bool = False) -> None:
    """Fight one round wherever the group's figures are in contact."""
    contacts = contacts_of(table, group)
    if not contacts:
        return
    for figure, foes in contacts.items():
        if figure.foe:
            foes.sort(key=lambda foe: foe.id != figure.foe)
    for active, others in pair_off(contacts, table.rules.melee.most_opponents):
        hero_first = len(active) == len(others) and others[0].side != ENEMY
        lone, many = (others, active) if len(active) > 1 or hero_first else (active, others)
        fight_melee(table, lone[0], many, group.side if withdrawing else None)


def fight_melee(
    table: Table, figure: Figure, opponents: Sequence[Figure], cannot_win: str | None = None
) -> None:
    """The lone figure rolls once, and its successes count against every opponent."""
    rules = table.rules.melee
    lone = stance_of(table, figure)
    many = [stance_of(table, opponent) for opponent in opponents]
    roll = _roll(table, lone, many, outnumbering=False)
    worst, worst_from = _EVEN, figure
    blows, told = [], []
    for other in many:
        other_roll = _roll(table, other, (lone,), outnumbering=len(many) > 1)
        deals = takes = _EVEN
        if figure.side != cannot_win:
            deals = blow(rules, roll, lone.impact, other_roll, other.ac)
        if other.figure.side != cannot_win:
            takes = blow(rules, other_roll, other.impact, roll, lone.ac)
        if _WEIGHT[takes] > _WEIGHT[worst]:
            worst, worst_from = takes, other.figure
        blows.append((other.figure, deals, figure, square_of(figure)))
        if table.events is not None:
            result = _WINS.get(deals) or _LOSES.get(takes) or MeleeResult.EVEN
            told.append(Opponent(other.figure.id, other_roll, other.impact, other.ac, result))
    table.emit(MeleeFought, "melee", figure.id, roll, lone.impact, lone.ac, tuple(told), cannot_win)
    blows.append((figure, worst, worst_from, square_of(worst_from)))
    _land(table, blows)


def blow(rules: Melee, roll: Roll, impact: int, against: Roll, ac: int) -> Blow:
    """What one roll does to the figure that made the other."""
    if roll.score <= against.score:
        return _EVEN
    row = rules[margin(roll, against)]
    return row.pierced if impact > ac else row.otherwise


def stance_of(table: Table, figure: Figure) -> Stance:
    abilities = table.abilities[figure.id]
    cramped = abilities.two_handed and not figure.profile.star and _cramped(table, figure)
    impact, dice = abilities.grips[figure.blooded][cramped]
    return Stance(figure, abilities, impact, table.ac(figure), dice)


def _cramped(table: Table, figure: Figure) -> bool:
    area = table.grid.area_at[square_of(figure)]
    return area.kind is not AreaKind.CHAMBER and area.width <= table.rules.lair.w


def _roll(table: Table, stance: Stance, against: Sequence[Stance], outnumbering: bool) -> Roll:
    rules, figure, abilities = table.rules.melee, stance.figure, stance.abilities
    hardest = terror = large = 0
    matched = abilities.undead_dice
    for other in against:
        theirs = other.abilities
        large += theirs.large_dice
        matched = matched or theirs.guard_dice or theirs.ward_dice
        if other.impact > hardest:
            hardest = other.impact
        if theirs.terror_dice > terror and not other.figure.dazzled:
            terror = theirs.terror_dice

    modifiers = abilities.melee_dice + stance.weapon_dice
    if stance.ac >= hardest:
        modifiers += (("armour", rules.armour_dice),)
    if len(against) > 1:
        modifiers += (("outnumbered", rules.outnumbered_dice),)
    if outnumbering:
        modifiers += abilities.pack_dice
    if terror and not abilities.terror_dice:
        modifiers += (("terror", -terror),)
    if abilities.large_dice and not large:
        modifiers += (("large", abilities.large_dice),)
    if matched:
        modifiers += _matched_against(abilities, against)
    return table.pool("melee", figure, modifiers, abilities.shield, abilities.melee_minimum)


def _matched_against(own: Abilities, against: Sequence[Stance]) -> Modifiers:
    """The dice that depend on who the enemy is. Of several, the best guarded counts."""
    theirs = (other.abilities for other in against)
    guards = (each.guard_dice + (each.ward_dice if own.caster else ()) for each in theirs)
    guard = max(guards, key=lambda modifiers: sum(dice for _, dice in modifiers))
    undead = any("undead" in other.figure.profile.traits for other in against)
    return (*((name, -dice) for name, dice in guard), *(own.undead_dice if undead else ()))


def _land(table: Table, blows: list[tuple[Figure, Blow, Figure, Square]]) -> None:
    """Every blow lands at once, so a figure is pushed from where its enemy stood."""
    for figure, suffered, by, stood in blows:
        figure.blooded = True
        if suffered is _PUSHED and figure.rep > 1:
            push_back(table, figure, stood)
            graze(table, "melee", figure)
        elif suffered is not _EVEN:
            # Pushed at Rep 1 is out, since one die against one die could never end a fight.
            wound(table, "melee", figure, Wound.KILLED if suffered is _KILLED else Wound.OUT, by)
        figure.stirred = figure.dazzled and figure.status is Status.READY
