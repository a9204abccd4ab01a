"""Traps."""

from skirmish.model.events import Spared, TrapContested
from skirmish.model.facts import Roll
from skirmish.model.results import TrapResult, TrapVictim
from skirmish.model.state import Figure
from skirmish.rules.combat.shooting import margin, resolve_shot
from skirmish.rules.figures.healing import tend_the_fallen
from skirmish.rules.figures.leaders import specialist
from skirmish.rules.table import Table


def trap_result(roll: Roll, trap_roll: Roll) -> TrapResult:
    if roll.score > trap_roll.score:
        return TrapResult.DISARMED
    return TrapResult.STRUCK if margin(trap_roll, roll) else TrapResult.UNHARMED


def contest_trap(table: Table, figure: Figure, level: int) -> TrapResult:
    """Pit a figure against a trap: it disarms it, escapes it or is struck."""
    abilities = figure.abilities
    shield = abilities.shield or abilities.thief
    roll = table.pass_test("traps", figure, figure.rep, dice=figure.rep, shield=shield)
    trap_roll = table.pass_test("traps", None, level, dice=level)
    result = trap_result(roll, trap_roll)
    table.emit(TrapContested, "traps", figure.id, level, roll, trap_roll, result)
    group = table.state.groups[figure.group]
    if result is TrapResult.STRUCK:
        shot = table.pass_test("traps", None, level, dice=level)
        resolve_shot(table, None, "trap", level, shot, figure, shield)
        if not table.state.fight:
            tend_the_fallen(table, group)
    elif result is TrapResult.UNHARMED and roll.score < trap_roll.score:
        group.shaken = True
    return result


def spring_new_trap(table: Table, area: int, figure: Figure) -> None:
    spring_trap(table, area, figure, table.roll_on(table.rules.trap_level, "trap_level"))


def get_past_trap(table: Table, area: int, level: int) -> None:
    """The specialist works on a live trap, unless it goes off under someone else."""
    party = table.state.party
    victim = table.roll_on(table.rules.live_trap, "live_trap")
    if not party.ready:
        return
    if victim is TrapVictim.SPECIALIST:
        figure = specialist(party)
    else:
        figure = table.figures[table.pick([f.id for f in party.ready], "live_trap")]
    spring_trap(table, area, figure, level)


def spring_trap(table: Table, area: int | None, figure: Figure, level: int) -> None:
    """With no `area`, as in a fight, it does not stay live."""
    live = False
    if trait := figure.abilities.ignores_traps:
        table.emit(Spared, "traits", figure.id, trait, "trap")
    else:
        live = contest_trap(table, figure, level) is TrapResult.UNHARMED
    if area is not None:
        table.state.sites[area].live_trap = level if live else None
