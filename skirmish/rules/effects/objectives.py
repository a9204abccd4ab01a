"""A scenario's own objectives, which take the place of defeating the main body."""

from attrs import evolve

from skirmish.model.events import ObjectiveChanged
from skirmish.model.occasion import Occasion
from skirmish.model.powers import Filter
from skirmish.rules.effects.filters import holds
from skirmish.rules.table import Table

_COUNTING = frozenset(("counter", "at_least", "at_most"))


def judge(table: Table, occasion: Occasion) -> None:
    """All must be met. Until the party is out, any that is lost loses them all."""
    state, objectives = table.state, table.setup.scenario.objectives
    if not objectives:
        return
    # To fight at a room's door is not yet to have reached it.
    reached = (
        occasion if state.active in occasion.winners else evolve(occasion, area=state.party.area)
    )
    for number, objective in enumerate(objectives):
        if state.objective_lost or (state.party.area is None and not (state.fight or occasion.on)):
            break
        was_met, lost = number in state.objectives_met, objective.get("lost")
        if lost and holds(table, occasion, lost):
            state.objective_lost = True
            table.emit(ObjectiveChanged, "objectives", False, objective["text"])
        elif holds(table, reached, objective["met"]):
            if not was_met:
                state.objectives_met.append(number)
                table.emit(ObjectiveChanged, "objectives", True, objective["text"])
        elif was_met and _can_be_undone(objective["met"]):
            state.objectives_met.remove(number)
    state.objective_met = all_met(table) and table.mode.goal_met(table)


def all_met(table: Table) -> bool:
    state, objectives = table.state, table.setup.scenario.objectives
    return not state.objective_lost and len(state.objectives_met) == len(objectives)


def _can_be_undone(met: Filter) -> bool:
    """A count can go back. A room that was reached, or a fight that was won, stays so."""
    return met.keys() <= _COUNTING
