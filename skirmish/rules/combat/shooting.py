"""Shooting, by figures and by traps."""

from collections.abc import Iterator, Sequence

from skirmish.dungeon.geometry.bit_layout import Patch
from skirmish.model.dungeon import INCHES, Square
from skirmish.model.events import Shot
from skirmish.model.facts import Hit, Roll
from skirmish.model.results import ShotResult, Wound
from skirmish.model.rulebook import Shooting
from skirmish.model.state import Figure
from skirmish.rules.combat.cover import in_cover
from skirmish.rules.effects.modifiers import dice_for, number_for
from skirmish.rules.effects.triggers import Happening, happens, run_triggers_in_a_fight
from skirmish.rules.figures.wounds import graze, wound
from skirmish.rules.table import Table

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
        foes ^= board.bits[there]


def shoot(table: Table, figure: Figure, target: Figure, inches: int = 0) -> None:
    """`inches` are given for a real table, where squares say nothing."""
    assert figure.square and target.square
    weapon, impact = figure.abilities.shots[inches or INCHES[figure.square - target.square]]
    impact = number_for(table, "impact", figure, impact, [target], "shot")
    dice = dice_for(table, "shooting", figure, figure.abilities.shooting_dice, [target], "shot")
    roll = table.pool("shooting", figure, dice)
    resolve_shot(table, figure, weapon, impact, roll, target, target.abilities.shield)


def resolve_shot(
    table: Table,
    figure: Figure | None,
    weapon: str,
    impact: int,
    roll: Roll,
    target: Figure,
    shield: bool,
) -> bool:
    """The target rolls against a shot, and takes what comes of it. True if it got through."""
    rule = "shooting" if figure else "traps"
    target_roll = resistance(table, rule, target, figure, "shot", shield)
    hit = None
    if margin(roll, target_roll):
        hit = roll_damage(table, rule, figure, impact, target, "shot")
    if table.events is not None:
        shooter = figure.id if figure else None
        told = hit or Hit(impact, target.ac, None, ShotResult.MISS)
        facts = (impact, told.ac, told.damage_die, told.result)
        table.emit(Shot, rule, shooter, target.id, weapon, roll, target_roll, *facts)
    if hit:
        has_hit(table, figure, [target], "shot")
        take_hit(table, rule, target, hit, figure, "shot")
        run_triggers_in_a_fight(table)
    return hit is not None and hit.result is not ShotResult.TURNED


def resistance(
    table: Table, rule: str, target: Figure, by: Figure | None, means: str, shield: bool
) -> Roll:
    usual, there, here = target.abilities.resist_dice, target.square, by and by.square
    if means == "shot" and here and there and in_cover(table, there, here):
        usual += (("cover", table.rules.shooting.cover_dice),)
    dice = dice_for(table, "resist", target, usual, [by] if by else (), means)
    return table.pool(rule, target, dice, shield)


def has_hit(table: Table, figure: Figure | None, targets: Sequence[Figure], means: str) -> None:
    if "hits" in table.heard or "is_hit" in table.heard:
        for target in targets:
            hitting: list[Happening] = [("hits", figure, target)] if figure else []
            happens(table, *hitting, ("is_hit", target, figure), means=means)


def roll_damage(
    table: Table, rule: str, by: Figure | None, impact: int, target: Figure, means: str
) -> Hit:
    ac = number_for(table, "ac", target, target.ac, [by] if by else (), means)
    if impact <= ac:
        return Hit(impact, ac, None, ShotResult.TURNED)
    die = table.d6(rule, by)
    return Hit(impact, ac, die, damage(table.rules.shooting, die, impact, ac))


def take_hit(
    table: Table, rule: str, target: Figure, hit: Hit, by: Figure | None, means: str
) -> None:
    if harm := _WOUNDS.get(hit.result):
        wound(table, rule, target, harm, by, means)
    elif hit.result is ShotResult.LOST_REP:
        graze(table, rule, target)
