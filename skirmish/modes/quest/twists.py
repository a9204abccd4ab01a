"""Writing a twist into a scenario of any mode. What each one does is in `twists.toml`."""

import tomllib
from functools import cache
from typing import Any

from attrs import asdict, evolve

from skirmish.data import DATA
from skirmish.model.plan import Plan
from skirmish.model.presets import Growth
from skirmish.model.references import resolved
from skirmish.model.setup import Recipe, Setup, Twist
from skirmish.modes.quest.goals import chambers_of
from skirmish.modes.quest.settings import QuestSettings
from skirmish.modes.variant import variant_of

_LOCKED = 33
"""Per cent of doors, as the lair's own table has it."""
_GRACE = 20
"""Turns that a deadline allows for fighting."""


@cache
def _twists() -> dict[str, Any]:
    return tomllib.loads((DATA / "rules" / "twists.toml").read_text("utf-8"))


def words_for(twist: Twist) -> str:
    return str(_twists().get(twist, {}).get("text", ""))


def _settings(setup: Setup) -> QuestSettings:
    return setup.mode if isinstance(setup.mode, QuestSettings) else QuestSettings()


def last_turn(setup: Setup) -> int | None:
    if setup.plan and setup.scenario.twist is Twist.DEADLINE:
        return _GRACE + _settings(setup).turns_an_area * len(setup.plan.areas)
    return None


def with_a_size(setup: Setup) -> Setup:
    """A goal or a twist must know how big the place is, so even the lair is laid out beforehand."""
    if setup.plan or setup.recipe or variant_of(setup.mode).needs_a_plan:
        return setup
    lair = Growth(name="lair", chambers=_settings(setup).lair_chambers, locked=_LOCKED)
    return evolve(setup, recipe=Recipe(preset=lair))


def twisted(setup: Setup) -> Setup:
    story, plan, last = setup.scenario, setup.plan, last_turn(setup)
    settings = asdict(_settings(setup)) | {"last_turn": last}
    twist = resolved(_twists()[story.twist], {"quest": settings})
    words = twist["text"] + f" It must be done by turn {last}." * bool(last)
    first = {"on": "sets_out", "say": words, "do": twist.get("at_first", [])}
    triggers: list[Any] = [
        each | {"rule": "quest_twists"} for each in (*twist.get("triggers", ()), first)
    ]
    may_rest = story.may_rest and twist.get("may_rest", True)
    story = evolve(story, triggers=(*story.triggers, *triggers), may_rest=may_rest)
    if plan and "traps" in twist:
        plan = _trapped(plan, twist["traps"])
    return evolve(setup, scenario=story, plan=plan)


def _trapped(plan: Plan, level: int) -> Plan:
    key = list(plan.key)
    for n in chambers_of(plan)[::2]:
        key[n] = evolve(key[n], trap_level=key[n].trap_level or level)
    return evolve(plan, key=tuple(key))
