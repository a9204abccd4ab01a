"""Melee, a round at a time."""

from collections.abc import Sequence

from attrs import define

from skirmish.model.dungeon import AreaKind
from skirmish.model.events import MeleeFought, Opponent, Roll
from skirmish.model.results import Blow, MeleeResult, Status, Wound
from skirmish.model.rulebook import Melee
from skirmish.model.state import ENEMY, Figure, Group
from skirmish.rules.abilities import Modifiers
from skirmish.rules.movement import contacts_of, push_back, square_of
from skirmish.rules.pairing import pair_off
from skirmish.rules.shooting import margin
from skirmish.rules.table import Table
from skirmish.rules.wounds import graze, wound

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
    worst, worst_from = Blow.EVEN, figure
    dealt, told = [], []
    for other in many:
        other_roll = _roll(table, other, [lone], outnumbering=len(many) > 1)
        deals = takes = Blow.EVEN
        if figure.side != cannot_win:
            deals = blow(rules, roll, lone.impact, other_roll, other.ac)
        if other.figure.side != cannot_win:
            takes = blow(rules, other_roll, other.impact, roll, lone.ac)
        if _WEIGHT[takes] > _WEIGHT[worst]:
            worst, worst_from = takes, other.figure
        dealt.append(deals)
        result = _WINS.get(deals) or _LOSES.get(takes) or MeleeResult.EVEN
        told.append(Opponent(other.figure.id, other_roll, other.impact, other.ac, result))
    table.emit(MeleeFought, "melee", figure.id, roll, lone.impact, lone.ac, tuple(told), cannot_win)

    blows = [(loser, deals, figure) for loser, deals in zip(opponents, dealt, strict=True)]
    blows.append((figure, worst, worst_from))
    _land(table, blows)


def blow(rules: Melee, roll: Roll, impact: int, against: Roll, ac: int) -> Blow:
    """What one roll does to the figure that made the other."""
    if roll.score <= against.score:
        return Blow.EVEN
    row = rules[margin(roll, against)]
    return row.pierced if impact > ac else row.otherwise


def stance_of(table: Table, figure: Figure) -> Stance:
    """Take up the weapon that hits hardest this round, or failing that rolls the most dice."""
    abilities = table.abilities[figure.id]
    best: tuple[int, int, Modifiers] = (-1, 0, ())
    for name, weapon in abilities.arms:
        impact, dice = weapon.impact, 0
        modifiers: Modifiers = ()
        if not figure.blooded:
            impact = weapon.first_round_impact or impact
            if dice := weapon.first_round_dice:
                modifiers = ((name, dice),)
        if weapon.two_handed and not figure.profile.star and _cramped(table, figure):
            dice += table.rules.melee.cramped_dice
            modifiers += (("cramped", table.rules.melee.cramped_dice),)
        if (impact, dice) > best[:2]:
            best = (impact, dice, modifiers)
    return Stance(figure, max(0, best[0] + abilities.impact_bonus), table.ac(figure), best[2])


def _cramped(table: Table, figure: Figure) -> bool:
    area = table.grid.area_at[square_of(figure)]
    return area.kind is not AreaKind.CHAMBER and area.width <= table.rules.lair.w


def _roll(table: Table, stance: Stance, against: Sequence[Stance], outnumbering: bool) -> Roll:
    rules, figure = table.rules.melee, stance.figure
    abilities = table.abilities[figure.id]
    hardest = terror = large = 0
    matched = abilities.undead_dice
    for other in against:
        theirs = table.abilities[other.figure.id]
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
        modifiers += _matched_against(table, figure, against)
    return table.pool("melee", figure, modifiers, abilities.shield, abilities.melee_minimum)


def _matched_against(table: Table, figure: Figure, against: Sequence[Stance]) -> Modifiers:
    """The dice that depend on who the enemy is. Of several, the best guarded counts."""
    own = table.abilities[figure.id]
    theirs = (table.abilities[other.figure.id] for other in against)
    guards = (each.guard_dice + (each.ward_dice if own.caster else ()) for each in theirs)
    guard = max(guards, key=lambda modifiers: sum(dice for _, dice in modifiers))
    undead = any("undead" in other.figure.profile.traits for other in against)
    return (*((name, -dice) for name, dice in guard), *(own.undead_dice if undead else ()))


def _land(table: Table, blows: list[tuple[Figure, Blow, Figure]]) -> None:
    """Every blow lands at once, so a figure is pushed from where its enemy stood."""
    stood = {by: square_of(by) for _, _, by in blows}
    for figure, suffered, by in blows:
        figure.blooded = True
        if suffered is Blow.PUSHED and figure.rep > 1:
            push_back(table, figure, stood[by])
            graze(table, "melee", figure)
        elif suffered is not Blow.EVEN:
            # Pushed at Rep 1 is out, since one die against one die could never end a fight.
            wound(
                table, "melee", figure, Wound.KILLED if suffered is Blow.KILLED else Wound.OUT, by
            )
        figure.stirred = figure.dazzled and figure.status is Status.READY
