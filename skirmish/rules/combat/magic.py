"""Spells, and shaking off a Dazzle."""

from collections.abc import Iterable

from skirmish.model.decisions import Option, Verb, options_to
from skirmish.model.events import Cast, DazzleChanged, Tested
from skirmish.model.facts import Hit, Roll
from skirmish.model.results import CastResult, DazzleResult, Spell
from skirmish.model.state import Figure, Group
from skirmish.rules.combat.shooting import roll_damage, take_hit
from skirmish.rules.figures.leaders import leader
from skirmish.rules.table import Table

_DAZZLE = options_to(Verb.DAZZLE)
_DAMAGE = options_to(Verb.DAMAGE)
_DEFEND = Option(Verb.DEFEND)


def spell_options(table: Table, groups: Iterable[str], targets: Iterable[Figure]) -> list[Option]:
    """Dazzle at those `groups` that are not all dazzled, Damage at the `targets`, and Defend."""
    options = []
    for group in groups:
        for figure in table.state.groups[group].on_map:
            if not figure.dazzled:
                options.append(_DAZZLE[group])
                break
    for target in targets:
        options.append(_DAMAGE[target.id])
    options.append(_DEFEND)
    return options


def cast_dazzle(table: Table, caster: Figure, group: Group) -> None:
    if _cast(table, caster, Spell.DAZZLE, leader(group)):
        figures = group.on_map
        for figure in figures:
            figure.dazzled, figure.stirred = True, False
        if table.events is not None:
            table.emit(DazzleChanged, "dazzle", tuple(figure.id for figure in figures), True)


def cast_damage(table: Table, caster: Figure, target: Figure) -> None:
    _cast(table, caster, Spell.DAMAGE, target)


def cast_defend(table: Table, caster: Figure) -> None:
    if _cast(table, caster, Spell.DEFEND, None):
        group = table.state.groups[caster.group]
        table.defend(group, max(group.defended_until, table.state.turn + 1))


def cast_result(roll: Roll, against: Roll) -> CastResult:
    if roll.score == against.score:
        return CastResult.NOTHING
    return CastResult.WORKS if roll.score > against.score else CastResult.DRAINED


def _cast(table: Table, caster: Figure, spell: Spell, target: Figure | None) -> bool:
    rules = table.rules.spells
    modifiers = caster.abilities.casting_dice
    if caster.casting_lost:
        modifiers += (("drained", -caster.casting_lost),)
    roll = table.pool("spells", caster, modifiers)
    if target:
        theirs = target.abilities
        against = table.pool("spells", target, theirs.guard_dice + theirs.ward_dice)
    else:
        against = table.roll("spells", None, rules.defend_dice, table.rules.dice.success)
    result = cast_result(roll, against)
    if caster.abilities.spells:
        caster.spells_cast += 1
        table.refresh(caster)
    hit: Hit | None = None
    if result is CastResult.DRAINED:
        caster.casting_lost += 1
    elif result is CastResult.WORKS and target and spell is Spell.DAMAGE:
        hit = roll_damage(table, "spells", caster, rules.damage_impact, target)
    if table.events is not None:
        resisted_by = target.id if target else None
        table.emit(Cast, "spells", caster.id, spell, resisted_by, roll, against, result, hit)
    if hit and target:
        take_hit(table, "spells", target, hit, caster)
    return result is CastResult.WORKS


def shake_off_dazzle(table: Table, figure: Figure) -> bool:
    """Pass 2 recovers. Pass 1 rolls again, once. Returns whether it has recovered."""
    for last_chance in (False, True):
        roll = table.pass_test("dazzle", figure, figure.rep)
        result = table.rules.dazzle[roll.score]
        if last_chance and result is DazzleResult.ROLLS_AGAIN:
            result = DazzleResult.STAYS_DAZZLED
        if table.events is not None:
            table.emit(Tested, "dazzle", figure.id, roll, result)
        if result is not DazzleResult.ROLLS_AGAIN:
            break
    if result is DazzleResult.RECOVERS:
        figure.dazzled = figure.stirred = False
    return not figure.dazzled


def end_defend(table: Table) -> None:
    """At the start of a turn, for the groups whose Defend has run out."""
    for group in table.fighting():
        if 0 <= group.defended_until < table.state.turn:
            table.defend(group, -1)


def rouse_the_stirred(table: Table) -> None:
    """At the start of a turn, the dazzled who have survived a round of melee recover."""
    stirred = []
    for figure in table.standing.values():
        if figure.stirred:
            figure.dazzled = figure.stirred = False
            stirred.append(figure.id)
    if stirred and table.events is not None:
        table.emit(DazzleChanged, "dazzle", tuple(sorted(stirred)), False)
