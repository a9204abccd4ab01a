"""The task, which is one of `objectives.toml`, and the counts that it hangs on."""

from attrs import evolve

from skirmish.data import bundled_table
from skirmish.model import powers
from skirmish.model.occasion import Occasion
from skirmish.model.references import resolved
from skirmish.model.results import Status
from skirmish.model.setup import Setup
from skirmish.model.state import ENEMY
from skirmish.modes.coop.events import Judged
from skirmish.modes.coop.settings import Objective
from skirmish.modes.coop.state import CoopState
from skirmish.rules.effects.objectives import judge
from skirmish.rules.table import Table


def with_its_task(setup: Setup, objective: Objective, target_cv: int) -> Setup:
    written = bundled_table("objectives.toml")[objective] | {"rule": "coop_objective"}
    task: powers.Objective = resolved(written, {"level": {"target_cv": target_cv}})
    story = setup.scenario
    return evolve(setup, scenario=evolve(story, objectives=(task, *story.objectives)))


def count_up(table: Table, delve: CoopState) -> None:
    """Between fights. Monsters that flee are not destroyed."""
    state, down = table.state, (Status.OUT, Status.DEAD)
    felled = (f for f in table.figures.values() if f.side == ENEMY and f.status in down)
    dead = sum(table.figures[friend].status is Status.DEAD for friend in delve.friends)
    state.counters["locked"] = int(delve.locked)
    state.counters |= {
        Objective.MONSTERS: {"destroyed": delve.traps_cv + sum(f.profile.cv for f in felled)},
        Objective.STATUES: {"statues": delve.statues},
        Objective.FRIENDS: {"friends": len(delve.friends), "dead": dead},
    }[delve.objective]
    before = state.objective_met, state.objective_lost
    judge(table, Occasion(on="turn_ends"))
    if (state.objective_met, state.objective_lost) != before:
        table.emit(Judged, "coop_objective", delve.objective, state.objective_met)
