"""Shooting, by figures and by traps."""

from collections.abc import Iterator

from skirmish.dungeon.board import Patch
from skirmish.model.dungeon import INCHES, Square
from skirmish.model.events import Shot
from skirmish.model.facts import Hit, Roll
from skirmish.model.results import ShotResult, Wound
from skirmish.model.rulebook import Shooting
from skirmish.model.state import Figure, square_of
from skirmish.rules.table import Table
from skirmish.rules.wounds import graze, wound

_WOUNDS = {ShotResult.OUT: Wound.OUT, ShotResult.KILLED: Wound.KILLED}


def margin(winner: Roll, loser: Roll) -> int:
    """What one roll beats another by. Shield dice save, and never win."""
    lead = winner.score - loser.score - loser.shields
    return lead if lead > 0 else 0


def damage(rules: Shooting, die: int, impact: int, ac: int) -> ShotResult:
    """What a hit that got through the armour does."""
    if die <= rules.killed_on:
        return ShotResult.KILLED
    return ShotResult.OUT if die <= impact - ac + rules.out_bonus else ShotResult.LOST_REP


def in_sight(table: Table, square: Square, foes: Patch, reach: int) -> Iterator[Figure]:
    """The foes that can be seen within `reach` of a square, nearest first."""
    board = table.grid.board
    while there := board.nearest_seen(square, foes, reach):
        yield table.standing[there]
        foes ^= board.bit(there)


def best_missile(table: Table, figure: Figure, far: int) -> tuple[str, int]:
    """The weapon that hits hardest at this range, and its Impact."""
    abilities = table.abilities[figure.id]
    best, best_impact = "", -1
    for name, weapon in abilities.missiles:
        impact = weapon.close_impact if far < weapon.close_range else weapon.impact
        if far <= weapon.range and impact > best_impact:
            best, best_impact = name, impact
    best_impact += abilities.impact_bonus
    return best, best_impact if best_impact > 0 else 0


def shoot(table: Table, figure: Figure, target: Figure) -> None:
    weapon, impact = best_missile(table, figure, INCHES[square_of(figure) - square_of(target)])
    roll = table.pool("shooting", figure, table.abilities[figure.id].shooting_dice)
    shield = table.abilities[target.id].shield
    resolve_shot(table, figure, weapon, impact, roll, target, shield)


def resolve_shot(
    table: Table,
    figure: Figure | None,
    weapon: str,
    impact: int,
    roll: Roll,
    target: Figure,
    shield: bool,
) -> None:
    """The target rolls against a shot, and takes what comes of it."""
    rule = "shooting" if figure else "traps"
    target_roll = table.pool(rule, target, table.abilities[target.id].guard_dice, shield)
    if margin(roll, target_roll):
        hit = roll_damage(table, rule, figure, impact, target)
    else:
        hit = Hit(impact, table.ac(target), None, ShotResult.MISS)
    if table.events is not None:
        shooter = figure.id if figure else None
        facts = (impact, hit.ac, hit.damage_die, hit.result)
        table.emit(Shot, rule, shooter, target.id, weapon, roll, target_roll, *facts)
    take_hit(table, rule, target, hit, figure)


def roll_damage(table: Table, rule: str, by: Figure | None, impact: int, target: Figure) -> Hit:
    ac = table.ac(target)
    if impact <= ac:
        return Hit(impact, ac, None, ShotResult.TURNED)
    (die,) = table.throw(rule, by, 1)
    return Hit(impact, ac, die, damage(table.rules.shooting, die, impact, ac))


def take_hit(table: Table, rule: str, target: Figure, hit: Hit, by: Figure | None) -> None:
    if harm := _WOUNDS.get(hit.result):
        wound(table, rule, target, harm, by)
    elif hit.result is ShotResult.LOST_REP:
        graze(table, rule, target)
