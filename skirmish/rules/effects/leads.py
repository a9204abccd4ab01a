"""What the party could do, in the places that it knows, to bring a scenario's objectives nearer."""

from collections.abc import Iterator
from typing import NamedTuple

from skirmish.model.occasion import Occasion
from skirmish.model.powers import Filter, Trigger, every_effect
from skirmish.model.state import Figure
from skirmish.rules.effects.filters import holds, turns_of
from skirmish.rules.effects.uses import times_used
from skirmish.rules.table import Table

_DEEDS = ("enters", "searches", "rests", "turn_ends")
"""The moments that a party can bring about with no enemy at hand."""
LATER = "later"
"""In place of a moment: time must pass, anywhere."""
_A_WHOLE_LAIR = 12
"""Chambers. A lair has no end, since a search at a dead end always finds more."""


class Lead(NamedTuple):
    moment: str
    area: int


class _Unfired(NamedTuple):
    figure: Figure | None
    trigger: Trigger


def leads(table: Table) -> list[Lead]:
    """Each moment that would help if it came now; and waiting, if a later turn would."""
    if not table.setup.scenario.objectives:
        return []
    state, here = table.state, table.state.party.area
    objectives = enumerate(table.setup.scenario.objectives)
    wanted = [each["met"] for number, each in objectives if number not in state.objectives_met]
    if not wanted or here is None:
        return []
    visited = [area for area, site in enumerate(state.sites) if site.visited]
    found = [
        Lead("enters", area)
        for met in wanted
        for area in visited
        if area != here and holds(table, Occasion(area=area), met)
    ]
    helpful = _helpful(table, wanted)
    for figure, trigger in helpful:
        for area in visited if (on := trigger["on"]) in _DEEDS else ():
            first = on == "searches" and not state.sites[area].searched
            others = () if figure else state.party.ready[:1]
            occasion = Occasion(figure, others, on, area=area, first_time=first)
            if holds(table, occasion, trigger.get("if")):
                anywhere = on == "turn_ends" and not any(_rooms(trigger.get("if", {})))
                found.append(Lead(LATER, here) if anywhere else Lead(on, area))
    filters = [*wanted, *(trigger.get("if", {}) for _, trigger in helpful)]
    if any(
        "turn" in part and turns_of(part).get("at_least", 0) > state.turn
        for each in filters
        for part in _parts(each)
    ):
        found.append(Lead(LATER, here))
    return found


def all_is_found(table: Table) -> bool:
    """Whether exploring has no more to give: as much as a search at a dead end would tell."""
    state, plan, story = table.state, table.setup.plan, table.setup.scenario
    if plan:
        return len(state.sites) == len(plan.areas) and all(site.visited for site in state.sites)
    filters = [*(o["met"] for o in story.objectives), *(t.get("if", {}) for t in story.triggers)]
    named = [int(room) for each in filters for room in _rooms(each) if room.isdecimal()]
    return state.main_body_met and state.chambers > max([_A_WHOLE_LAIR, *named])


def _rooms(wanted: Filter) -> Iterator[str]:
    return (str(part["room"]) for part in _parts(wanted) if "room" in part)


def _parts(wanted: Filter) -> Iterator[Filter]:
    """Itself and all within it, but for what must not hold."""
    yield wanted
    for each in (*wanted.get("any", ()), *wanted.get("all", ())):
        yield from _parts(each)


def _shortfalls(table: Table, wanted: Filter) -> Iterator[tuple[str, bool]]:
    """Each counter that is not yet as it should be, and whether it must go up."""
    for part in _parts(wanted):
        if "counter" in part:
            count = table.state.counters.get(part["counter"], 0)
            if count < part.get("at_least", count if "at_most" in part else 1):
                yield part["counter"], True
            elif count > part.get("at_most", count):
                yield part["counter"], False


def _helpful(table: Table, wanted: list[Filter]) -> list[_Unfired]:
    """The triggers that count what is wanted, or what those triggers wait for."""
    state = table.state
    unfired = [
        _Unfired(None, trigger)
        for number, trigger in enumerate(table.setup.scenario.triggers)
        if str(number) not in state.fired
    ]
    unfired += [
        _Unfired(hero, trigger)
        for hero in state.party.ready
        for triggers in hero.abilities.triggers.values()
        for key, _, trigger in triggers
        if not (trigger.get("once") and times_used(hero, key))
    ]
    needs = {need for each in wanted for need in _shortfalls(table, each)}
    helpful: list[_Unfired] = []
    while fresh := [each for each in unfired if not needs.isdisjoint(_counts(each.trigger))]:
        helpful += fresh
        unfired = [each for each in unfired if each not in fresh]
        needs |= {need for _, t in fresh for need in _shortfalls(table, t.get("if", {}))}
    return helpful


def _counts(trigger: Trigger) -> Iterator[tuple[str, bool]]:
    for effect in every_effect(trigger.get("do", ())):
        if "count" in effect:
            yield effect["count"], effect.get("add", 1) > 0
