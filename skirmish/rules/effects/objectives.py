"""A scenario's own objectives, which take the place of defeating the main body."""

from attrs import evolve

from skirmish.model.events import ObjectiveChanged
from skirmish.model.occasion import Occasion
from skirmish.model.powers import Filter, Objective
from skirmish.rules.effects.filters import holds
from skirmish.rules.effects.triggers import later, run_those_of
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
            _tell_of(table, objective, met=False)
        elif holds(table, reached, objective["met"]):
            if not was_met:
                state.objectives_met.append(number)
                _tell_of(table, objective, met=True)
        elif was_met and _can_be_undone(objective["met"]):
            state.objectives_met.remove(number)
    all_met = not state.objective_lost and len(state.objectives_met) == len(objectives)
    state.objective_met = all_met and table.mode.goal_met(table)


def judge_a_fight(table: Table, ended: Occasion) -> None:
    """A goal's own triggers, such as a chase, are settled before the party moves."""
    rules = [each["rule"] for each in table.setup.scenario.objectives if "rule" in each]
    run_those_of(table, rules)
    judge(table, ended)
    run_those_of(table, rules)


def _tell_of(table: Table, objective: Objective, met: bool) -> None:
    if "rule" not in objective:
        table.emit(ObjectiveChanged, "objectives", met, objective["text"])
    now = Occasion(source=table.setup.scenario.name, rule=objective.get("rule", "powers"))
    for effect in objective.get("when_met", ()) if met else objective.get("when_lost", ()):
        later(table, now, effect)


def _can_be_undone(met: Filter) -> bool:
    """A count can go back. A room that was reached, or a fight that was won, stays so."""
    return met.keys() <= _COUNTING
