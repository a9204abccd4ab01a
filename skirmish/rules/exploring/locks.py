"""Doors: their locks, and picking or breaking them."""

from skirmish.model.decisions import Option, Question, Verb
from skirmish.model.dungeon import DoorState, Link
from skirmish.model.events import Tested
from skirmish.model.results import DoorResult
from skirmish.model.state import Figure, Group
from skirmish.rules.exploring.alarm import change_alarm
from skirmish.rules.exploring.mapping import is_locked, note_way
from skirmish.rules.figures.leaders import specialist
from skirmish.rules.table import Table

_AT_A_LOCK = (Option(Verb.PICK), Option(Verb.BREAK), Option(Verb.STOP))


def try_door(table: Table, group: Group, door: Link) -> None:
    """One turn's work on a shut door. Coming back to a jammed one means to break it."""
    if door.door is DoorState.UNTRIED:
        door.door = DoorState.LOCKED if is_locked(table, door) else DoorState.UNLOCKED
    if door.door is DoorState.UNLOCKED:
        door.door = DoorState.OPEN
    elif door.door is DoorState.JAMMED:
        break_door(table, strongest(group), door)
    else:
        picker = specialist(group)
        verb = table.choose(Question.LOCKED_DOOR, group.side, _AT_A_LOCK, picker, str(door.id)).verb
        if verb is Verb.PICK and group.ready:
            pick_lock(table, specialist(group), door)
        elif verb is Verb.BREAK and group.ready:
            break_door(table, strongest(group), door)
    if door.b is not None and not door.shut:
        table.grid.open(door)
    note_way(table, "locks", door)


def strongest(group: Group) -> Figure:
    return max(group.ready, key=lambda figure: figure.rep)


def pick_lock(table: Table, figure: Figure, door: Link) -> None:
    """There is one try for each door."""
    opens = _opens(table, figure, Verb.PICK, table.rules.locks.passes_to_pick)
    door.door = DoorState.OPEN if opens else DoorState.JAMMED


def break_door(table: Table, figure: Figure, door: Link) -> None:
    """A broken door is heard all through the lair."""
    if _opens(table, figure, Verb.BREAK, table.rules.locks.passes_to_break):
        door.door = DoorState.BROKEN
        table.state.broken_doors += 1
        change_alarm(table, table.rules.alarm.broken_door, "a broken door")


def _opens(table: Table, figure: Figure, how: Verb, passes: int) -> bool:
    roll = table.pass_test("locks", figure, figure.rep)
    result = DoorResult.OPENS if roll.score >= passes else DoorResult.HOLDS
    table.emit(Tested, "locks", figure.id, roll, result, how)
    return result is DoorResult.OPENS
