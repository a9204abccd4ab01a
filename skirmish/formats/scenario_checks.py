"""What a scenario names must be there: its rooms, their monsters and its counters."""

from collections.abc import Iterator, Mapping
from typing import Any

from skirmish.errors import InputError, nearest, unknown
from skirmish.formats.files.faults import Fault, Faults
from skirmish.formats.files.strict import plain
from skirmish.formats.rules.power_checks import (
    Place,
    in_the_mode,
    in_the_scenario,
    in_the_summonses,
)
from skirmish.model.dangers import ALARM
from skirmish.model.dungeon import AreaKind
from skirmish.model.naming import so_many
from skirmish.model.setup import Goal, Setup
from skirmish.rules.figures.bestiary import known_figures
from skirmish.text.safety import folded


def check_scenario(setup: Setup) -> None:
    story, mode = setup.scenario, setup.mode and setup.mode.tag
    if (story.objectives or story.goal) and mode == "race":
        raise InputError("objectives: a race is won by one of its heroes, and takes no others")
    if story.goal is Goal.FIELD:
        raise InputError('goal: a fight in the open is a game of its own: give objective = "field"')
    for checks in (
        [in_the_scenario(setup.scenario, setup.rules), in_the_mode(setup)],
        [in_the_summonses(setup), _in_the_rooms(setup), _in_the_filters(setup)],
    ):
        with Faults() as faults:
            for fault in (fault for check in checks for fault in check):
                faults.add(fault.cause, *fault.place)


def _numbers(setup: Setup) -> list[str]:
    areas = setup.plan.areas if setup.plan else ()
    return [str(n) for n in sorted(a.number for a in areas if a.kind is AreaKind.CHAMBER)]


def _in_the_rooms(setup: Setup) -> Iterator[Fault]:
    rooms, villain = setup.recipe.rooms if setup.recipe else (), setup.villain
    if not rooms:
        return
    known = [*([villain.in_the_key] if villain else []), *known_figures(setup.armies, setup.rules)]
    noun = f"{setup.armies[0].name} figure" if len(setup.armies) == 1 else "figure"
    numbers, placed = _numbers(setup), False
    for row, room in enumerate(rooms, 1):
        if setup.plan and str(room.room) not in numbers:
            cause = f"the map has no room {room.room} (it has {', '.join(numbers[:30]) or 'none'})"
            yield Fault(cause, ("rooms", f"row {row}", "room"))
        for words in room.monsters:
            try:
                many, profile = so_many(words, known, noun)
                if villain and profile is known[0]:
                    if placed or many.count or many.plus != 1:
                        raise InputError(f"there is only one {villain.name}")
                    placed = True
            except InputError as error:
                yield Fault(str(error), ("rooms", f"row {row}", "monsters"))


def _under(key: str, value: Any, place: Place = ()) -> Iterator[tuple[Place, Any]]:
    """Each plain value that has this key, at any depth."""
    if isinstance(value, list | tuple):
        for row, item in enumerate(value, 1):
            yield from _under(key, item, (*place, f"row {row}"))
    elif isinstance(value, Mapping):
        for name, item in value.items():
            if name == key and isinstance(item, str | int):
                yield (*place, key), item
            yield from _under(key, item, (*place, name))


def _in_the_filters(setup: Setup) -> Iterator[Fault]:
    story, rules = setup.scenario, setup.rules
    own = {"triggers": story.triggers, "objectives": story.objectives}
    for place, room in _under("room", own):
        if cause := _no_such_room(str(room), setup):
            yield Fault(cause, place)
    if read := list(_under("counter", own)):
        powers = [
            own,
            rules.actions,
            rules.finds,
            plain(rules.traits),
            plain(setup.mode),
        ]
        counted = dict.fromkeys(n for _, n in _under("count", powers) if isinstance(n, str))
        counted |= dict.fromkeys(name for _, name in _under("tally", powers))
        for place, name in read:
            if name not in counted and not (name == ALARM and rules.alarm.most):
                meant = nearest(name[:60], counted)
                hint = f'did you mean "{meant}"?' if meant else 'give a trigger a "count" of it'
                yield Fault(f'nothing counts "{name[:60]}" ({hint})', place)


def _no_such_room(room: str, setup: Setup) -> str | None:
    """A dungeon that is still to be generated may have any number, and titles of its own."""
    plan, by_hand = setup.plan, setup.recipe.rooms if setup.recipe else ()
    titles = [each.title for each in by_hand if each.title]
    titles += [entry.title for entry in (plan.key if plan else ()) if entry.title]
    known = dict.fromkeys([*titles, *_numbers(setup)])
    if folded(room) in map(folded, known) or (not plan and room.isdecimal()):
        return None
    if not (plan or setup.recipe):
        return f'unknown room "{room[:60]}": those of a lair have only numbers'
    return unknown("room", room, known) if plan or nearest(room[:60], titles) else None
