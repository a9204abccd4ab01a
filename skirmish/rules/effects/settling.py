"""The end of a step: every trigger has run, and the rules have taken stock of what they did."""

from skirmish.model.occasion import Occasion
from skirmish.rules.combat.fights import check_for_the_end
from skirmish.rules.effects.objectives import judge
from skirmish.rules.effects.triggers import run_triggers
from skirmish.rules.figures.healing import tend_the_fallen
from skirmish.rules.table import Table


def settle(table: Table) -> None:
    _run_all(table)
    while table.setup.scenario.objectives:
        judge(table, Occasion())
        if not table.waiting:
            break
        _run_all(table)


def _run_all(table: Table) -> None:
    state = table.state
    while table.waiting or table.unsettled:
        run_triggers(table)
        unsettled, table.unsettled = table.unsettled, False
        if unsettled and state.fight:
            check_for_the_end(table, state.fight, state.active)
        elif unsettled:
            tend_the_fallen(table, state.party)
