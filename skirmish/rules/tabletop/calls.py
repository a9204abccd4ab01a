"""What the player may call for, and reading a call against its usage."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple, TypeAlias

from skirmish.errors import InputError, unknown
from skirmish.model.decisions import Answer
from skirmish.model.limits import MAX_PAGE
from skirmish.model.results import Status
from skirmish.model.state import ENEMY, Fight, Figure, State
from skirmish.rules.table import Table

NUMBERS = {"INCHES": MAX_PAGE, "LEVEL": 20, "CV": 5000, "N": 100, "DICE": 100}
"""The most that each may be. In a usage, any other word in capitals is a figure or a name."""
NAMES = ("ACTION", "TABLE")
"""These are an answer's `action`, since they may have spaces."""


class Call(NamedTuple):
    """An answer's arguments, sorted."""

    word: str
    figures: list[Figure]
    numbers: list[int]
    flags: list[str]
    name: str


Play: TypeAlias = Callable[[], object]
Plan: TypeAlias = Callable[[Table, Call], Play]
"""It refuses what cannot be done, changing nothing, or gives what will do it."""


class Procedure(NamedTuple):
    usage: str
    text: str
    plan: Plan
    standing: bool
    """Every figure that is named must be on its feet, and on the table."""


PROCEDURES: dict[str, Procedure] = {}


def procedure(word: str, usage: str = "", standing: bool = True) -> Callable[[Plan], Plan]:
    """Its docstring is its help."""

    def register(plan: Plan) -> Plan:
        PROCEDURES[word] = Procedure(f"{word} {usage}".strip(), plan.__doc__ or "", plan, standing)
        return plan

    return register


def on_the_table(state: State) -> list[Figure]:
    """The heroes, and the enemies in the fight."""
    groups = state.fight.groups if state.fight else [state.active]
    return [figure for group in groups for figure in state.groups[group].figures]


def planned(table: Table, answer: Answer) -> Play:
    """Refuse a call that does not fit its usage, or the figures as they stand."""
    if answer.subject not in PROCEDURES:
        raise InputError(unknown("procedure", answer.subject, PROCEDURES))
    usage, _, plan, standing = PROCEDURES[answer.subject]
    slots = [(word.strip("[.]"), word) for word in usage.split()[1:]]
    misfit = InputError(f"type it like this: {usage}")
    flags = [flag for name, _ in slots if name.islower() for flag in name.split("|")]
    call = _sorted(table, answer)
    if not set(call.flags) <= set(flags):
        raise misfit
    numbers = [slot for slot in slots if slot[0] in NUMBERS]
    named = [slot for slot in slots if slot[0] in NAMES]
    worded = [slot for slot in slots if slot[0].islower()]
    figures = [slot for slot in slots if slot not in (*numbers, *named, *worded)]
    counts = len(call.figures), len(call.numbers), len(call.flags), bool(call.name)
    for given, wanted in zip(counts, (figures, numbers, worded, named), strict=True):
        least = sum(not word.startswith("[") for _, word in wanted)
        if given < least or (given > len(wanted) and not any("..." in w for _, w in wanted)):
            raise misfit
    for number, (name, _) in zip(call.numbers, numbers, strict=False):
        if not 1 <= number <= NUMBERS[name]:
            raise InputError(f"{name} is from 1 to {NUMBERS[name]} in: {usage}")
    check_standing(table, *call.figures * standing)
    return plan(table, call)


def _sorted(table: Table, answer: Answer) -> Call:
    call = Call(answer.subject, [], [], [], answer.action)
    present = {figure.id: figure for figure in on_the_table(table.state)}
    for word in answer.arguments:
        if present.get(word) in call.figures:
            raise InputError(f"{present[word].name} is named twice")
        if word in present:
            call.figures.append(present[word])
        elif word.isascii() and word.isdigit() and len(word) < 7:
            call.numbers.append(int(word))
        else:
            call.flags.append(word)
    return call


def the_fight(table: Table) -> Fight:
    if not table.state.fight:
        raise InputError("there is no fight: explore, or add some enemies")
    return table.state.fight


def check_standing(table: Table, *figures: Figure) -> None:
    for figure in figures:
        if figure.status is not Status.READY:
            words = {Status.OUT: "is out of the fight", Status.FLED: "has left the table"}
            raise InputError(f"{figure.name} {words.get(figure.status, 'is dead')}")
        if table.state.fight and not figure.square and figure.side == ENEMY:
            raise InputError(f"{figure.name} is still in reserve")


@contextmanager
def as_seen(table: Table, nearby: Sequence[Figure] = (), covered: bool = False) -> Iterator[None]:
    """While it lasts, the rules take the player's word for where the figures stand."""
    table.nearby = [figure.id for figure in nearby]
    table.covered = covered and bool(table.rules.shooting.cover_dice)
    try:
        yield
    finally:
        table.nearby, table.covered = (), False
