"""Traps."""

import re
from collections.abc import Callable

from attrs import frozen

from skirmish.model.dangers import TrapKind
from skirmish.model.events import Spared, TrapContested
from skirmish.model.facts import Roll
from skirmish.model.mode_settings import ModeEvent
from skirmish.model.occasion import Occasion
from skirmish.model.plan import KeyEntry
from skirmish.model.results import TrapResult, TrapVictim
from skirmish.model.state import Figure, Site
from skirmish.rules.combat.shooting import margin, resolve_shot
from skirmish.rules.effects.triggers import later
from skirmish.rules.figures.healing import tend_the_fallen
from skirmish.rules.figures.leaders import specialist
from skirmish.rules.table import Table
from skirmish.text.english import a

_PLAIN = TrapKind()


@frozen
class TrapMet(ModeEvent):
    """The `trap` that follows is of this `kind`. Not every kind shoots."""

    event = "trap_met"
    notable = False
    figure: str
    kind: str

    def words(self, name: Callable[[str], str]) -> str:
        return f"{name(self.figure)} has to deal with {a(self.kind)}."


def trap_result(roll: Roll, trap_roll: Roll) -> TrapResult:
    if roll.score > trap_roll.score:
        return TrapResult.DISARMED
    return TrapResult.STRUCK if margin(trap_roll, roll) else TrapResult.UNHARMED


def contest_trap(table: Table, figure: Figure, level: int, name: str = "") -> TrapResult:
    """Pit a figure against a trap: it disarms it, escapes it or is struck."""
    abilities = figure.abilities
    shield = abilities.shield or abilities.thief
    roll = table.pass_test("traps", figure, figure.rep, dice=figure.rep, shield=shield)
    trap_roll = table.pass_test("traps", None, level, dice=level)
    result = trap_result(roll, trap_roll)
    table.emit(TrapContested, "traps", figure.id, level, roll, trap_roll, result)
    group = table.state.groups[figure.group]
    if result is TrapResult.STRUCK:
        kind, felt = table.rules.trap_kinds.kinds.get(name, _PLAIN), True
        if kind.shoots:
            shot = table.pass_test("traps", None, level, dice=level)
            felt = resolve_shot(table, None, "trap", level, shot, figure, shield)
        for effect in kind.do if felt else ():
            later(table, Occasion(figure, source=a(name), rule="trap_kinds"), effect)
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
    live, kind = False, ""
    if trait := figure.abilities.ignores_traps:
        table.emit(Spared, "traits", figure.id, trait, "trap")
    else:
        kind = _kind_of(table, area, figure)
        live = contest_trap(table, figure, level, kind) is TrapResult.UNHARMED
    if area is not None:
        site = table.state.sites[area]
        site.live_trap, site.trap_kind = (level, kind) if live else (None, "")


def _kind_of(table: Table, area: int | None, figure: Figure) -> str:
    """One that was left live is what it was, and one in a key is what the key says."""
    rules = table.rules.trap_kinds
    kinds = [name for name, kind in rules.kinds.items() for _ in range(kind.weight)]
    if not (rules.rolled and kinds):
        return ""
    site, plan = Site() if area is None else table.state.sites[area], table.setup.plan
    entry = plan.key[site.planned] if plan and site.planned is not None else KeyEntry()
    words = re.findall(r"\w+", f"{entry.dressing} {entry.notes}".casefold()) * bool(
        entry.trap_level
    )
    keyed = (name for name, kind in rules.kinds.items() if set(kind.keyed).intersection(words))
    name = site.trap_kind or next(keyed, "") or table.pick(kinds, "trap_kinds")
    table.emit(TrapMet, "trap_kinds", figure.id, name)
    return name
