"""How the task stands: monsters destroyed, statues found or friends saved."""

from collections.abc import Mapping

from skirmish.model.results import Status
from skirmish.model.state import ENEMY, Figure
from skirmish.modes.coop.events import Judged
from skirmish.modes.coop.settings import TO_FIND, TO_SAVE, Objective
from skirmish.modes.coop.state import CoopState
from skirmish.rules.effects.objectives import all_met
from skirmish.rules.table import Table


def destroyed(delve: CoopState, figures: Mapping[str, Figure]) -> int:
    """In CV. Monsters that flee are not destroyed."""
    down = (Status.OUT, Status.DEAD)
    felled = (f for f in figures.values() if f.side == ENEMY and f.status in down)
    return delve.traps_cv + sum(figure.profile.cv for figure in felled)


def _dead_friends(delve: CoopState, figures: Mapping[str, Figure]) -> int:
    return sum(figures[friend].status is Status.DEAD for friend in delve.friends)


def is_done(table: Table, delve: CoopState, target_cv: int) -> bool:
    return (
        not delve.locked
        and {
            Objective.MONSTERS: destroyed(delve, table.figures) >= target_cv,
            Objective.STATUES: delve.statues == TO_FIND,
            Objective.FRIENDS: len(delve.friends) == TO_FIND,
        }[delve.objective]
    )


def judge(table: Table, delve: CoopState, target_cv: int) -> None:
    """Between fights. A rescue can still be lost after the last friend is found."""
    state = table.state
    if state.objective_lost:
        return
    if _dead_friends(delve, table.figures) > TO_FIND - TO_SAVE:
        state.objective_met, state.objective_lost = False, True
    elif not state.objective_met and is_done(table, delve, target_cv) and all_met(table):
        state.objective_met = True
    else:
        return
    table.emit(Judged, "coop_objective", delve.objective, state.objective_met)


def progress(delve: CoopState, figures: Mapping[str, Figure], target_cv: int) -> str:
    dead = _dead_friends(delve, figures)
    words = {
        Objective.MONSTERS: f"destroy {target_cv} CV: {destroyed(delve, figures)} so far",
        Objective.STATUES: f"find {TO_FIND} statues: {delve.statues} so far",
        Objective.FRIENDS: f"find {TO_FIND} friends and save {TO_SAVE}: {len(delve.friends)} found"
        + f", {dead} dead" * bool(dead),
    }[delve.objective]
    return words + "; find the key" * delve.locked
