"""Rolling on the dungeon table, which dwindles as it is met."""

from collections.abc import Callable, Sequence

from skirmish.modes.coop.events import Drawn, MeetingReplaced
from skirmish.modes.coop.state import CoopState, Meeting
from skirmish.rules.table import Table

_DICE = (2, 3, 4, 6, 8, 10, 12, 20)
"""Those that a player owns."""


def roll_among(table: Table, rule: str, what: str, results: Sequence[object]) -> int:
    """A place in a list, on the smallest die that covers it."""
    among = len(results)
    sides = next((sides for sides in _DICE if sides >= among), among)
    while among > 1:
        (die,) = table.throw(rule, None, 1, sides)
        result = str(results[die - 1]) if die <= among else None
        table.emit(Drawn, rule, what, die, sides, among, result)
        if result:
            return die - 1
    return 0


def draw(table: Table, delve: CoopState) -> Meeting:
    """Roll for a slot, and for one of its sub-options. Only that one leaves the table."""
    labels = [slot[0] if len(slot) == 1 else f"one of {len(slot)}" for slot in delve.slots]
    slot = delve.slots[roll_among(table, "dungeon_table", "dungeon table", labels)]
    return _take(table, delve, slot, roll_among(table, "dungeon_table", "sub-option", slot))


def fetch(table: Table, delve: CoopState, wanted: Callable[[Meeting], bool]) -> Meeting | None:
    """Take an entry off the table without a roll."""
    for slot in delve.slots:
        for n, entry in enumerate(slot):
            if wanted(entry):
                return _take(table, delve, slot, n)
    return None


def _take(table: Table, delve: CoopState, slot: list[Meeting], n: int) -> Meeting:
    entry = slot.pop(n)
    if slot:
        return entry
    fullest = max(delve.slots, key=len)
    if len(fullest) > 1:
        slot.append(fullest.pop())
    elif delve.evolutions:
        delve.evolutions -= 1
        slot.append(evolved(table, delve))
    else:
        delve.slots.remove(slot)
    return entry


def evolved(table: Table, delve: CoopState) -> Meeting:
    entry = delve.evolution[roll_among(table, "evolution", "evolution table", delve.evolution)]
    table.emit(MeetingReplaced, "evolution", "evolution", str(entry))
    return entry


def put_back(delve: CoopState, entry: Meeting) -> None:
    """In a slot to itself, as a boss must be. On a full table, two others share to make room."""
    if len(delve.slots) == _DICE[-1]:
        delve.slots[0] += delve.slots.pop(1)
    delve.slots.append([entry])
