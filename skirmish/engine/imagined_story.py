"""A scenario's triggers and objectives for advice, which plays on without the plan."""

from itertools import count
from typing import Any

from attrs import evolve

from skirmish.model.dungeon import AreaKind
from skirmish.model.plan import Plan
from skirmish.model.setup import Scenario
from skirmish.model.state import State
from skirmish.text.safety import folded

_FARTHER = 3
"""Chambers."""


def imagined(story: Scenario, plan: Plan, state: State) -> Scenario:
    """Known rooms go by number, and a goal's others are imagined a little farther in.

    A main body stands in for any other objectives that hang on unknown ones.
    """
    numbers: dict[str, int] = {}
    for site in state.sites:
        if site.planned is not None and (area := plan.areas[site.planned]).kind is AreaKind.CHAMBER:
            names = (str(area.number), folded(plan.key[area.id].title))
            numbers |= dict.fromkeys(names, area.number)
    unknown = []
    farther = (n for n in count(state.chambers + _FARTHER) if n not in numbers.values())

    def renamed(value: Any, key: str = "") -> Any:
        if isinstance(value, dict):
            return {name: renamed(item, name) for name, item in value.items()}
        if isinstance(value, list | tuple):
            return type(value)(map(renamed, value))
        if key == "room" and folded(str(value)) not in numbers:
            if story.goal and not story.own_objectives:
                numbers[folded(str(value))] = next(farther)
            else:
                unknown.append(value)
        return numbers.get(folded(str(value)), value) if key == "room" else value

    story = evolve(story, triggers=renamed(story.triggers), objectives=renamed(story.objectives))
    if unknown and len(state.objectives_met) < len(story.objectives):
        state.objectives_met, state.main_body_met = [], False
        return evolve(story, objectives=())
    return story
