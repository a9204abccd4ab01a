"""Rest, and healing fountains."""

from skirmish.model.events import Drank, Paused, Tested
from skirmish.model.state import Figure, Group
from skirmish.rules.effects.conditions import end_with
from skirmish.rules.effects.triggers import happens_to
from skirmish.rules.exploring.alarm import change_alarm
from skirmish.rules.figures.wounds import set_rep
from skirmish.rules.table import Table


def weary(group: Group) -> list[Figure]:
    """The figures that have lost Rep or casting dice, or have a condition that a rest would end."""
    return [f for f in group.ready if f.rep < f.profile.rep or f.casting_lost or f.needs_rest]


def rest(table: Table, group: Group) -> bool:
    """Spend a turn resting. Returns True when the rest is complete."""
    group.rested += 1
    table.emit(Paused, "rest", group.id)
    if group.rested < table.rules.rest.turns:
        return False
    group.rested = 0
    for figure in weary(group):
        figure.casting_lost = 0
        if figure.rep < figure.profile.rep:
            roll = table.pass_test("rest", figure, figure.profile.rep)
            table.emit(Tested, "rest", figure.id, roll, "recovers" if roll.score else "no_better")
            set_rep(table, "rest", figure, figure.rep + roll.score)
    change_alarm(table, table.rules.alarm.rest, "a rest")
    happens_to(table, "rests", group.ready)
    end_with(table, group.figures, "rests")
    return True


def drink_from_fountain(table: Table, group: Group, area: int) -> None:
    table.state.sites[area].fountain = False
    table.emit(Drank, "fountain", None, None)
    for figure in weary(group):
        figure.casting_lost = 0
        set_rep(table, "fountain", figure, figure.profile.rep)
