"""The alarm: how much the dungeon knows of the party, and what its master does about it."""

from collections.abc import Callable, Sequence

from attrs import frozen

from skirmish.model.dangers import ALARM, Stage
from skirmish.model.mode_settings import ModeEvent
from skirmish.model.occasion import Occasion
from skirmish.model.results import Status
from skirmish.model.state import Group
from skirmish.rules.effects.triggers import later
from skirmish.rules.figures.leaders import leader
from skirmish.rules.table import Table


@frozen
class AlarmChanged(ModeEvent):
    """The alarm moves by `change`, and stands at `level`, in its `stage`."""

    event = "alarm_changed"
    notable = False
    level: int
    change: int
    stage: str
    cause: str

    def words(self, name: Callable[[str], str]) -> str:
        return f"Alarm {self.change:+} ({self.cause}): it stands at {self.level}, {self.stage}."


def has_an_alarm(table: Table) -> bool:
    rules = table.rules.alarm
    return bool(rules.most) and (rules.always or table.mode.has_a_garrison)


def is_listening(table: Table) -> bool:
    """Nobody is, once the main body is beaten or the objective lost."""
    if table.state.objective_lost:
        return False
    groups = table.state.groups.values()
    return has_an_alarm(table) and not any(g.main_body and not g.ready for g in groups)


def stage_of(table: Table) -> Stage:
    level = table.state.counters.get(ALARM, 0)
    return table.rules.alarm.stage_at(level)[1] if is_listening(table) else Stage(0)


def change_alarm(table: Table, by: int, cause: str) -> None:
    if not (by and is_listening(table)):
        return
    state, rules = table.state, table.rules.alarm
    before = state.counters.get(ALARM, 0)
    level = state.counters[ALARM] = max(0, min(rules.most, before + by))
    if level != before:
        table.emit(AlarmChanged, ALARM, level, level - before, rules.stage_at(level)[0], cause)
    for name, stage in rules.stages.items():
        if before < stage.at <= level and (key := f"{ALARM}:{name}") not in state.fired:
            state.fired.append(key)
            for effect in stage.do:
                later(table, Occasion(source=name, rule=ALARM), effect)


def noise_of_a_fight(table: Table, enemies: Sequence[Group]) -> None:
    rules = table.rules.alarm
    if rules.most and table.state.party.ready:
        ran = any(figure.status is Status.FLED for band in enemies for figure in band.figures)
        change_alarm(table, rules.fight + rules.runaways * ran, "runaways" if ran else "a fight")


def call_the_guard(table: Table, main_body: Group) -> None:
    """Its leader makes what use it can of the alarm, as its first fight begins."""
    if has_an_alarm(table) and ALARM not in table.state.fired:
        table.state.fired.append(ALARM)
        for effect in stage_of(table).meeting:
            later(table, Occasion(leader(main_body), source=ALARM, rule=ALARM), effect)
