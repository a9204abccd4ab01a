"""Writing a goal and a twist into a scenario of any mode. What a twist does is in `twists.toml`."""

from typing import Any

from attrs import asdict, evolve

from skirmish.data import bundled_table
from skirmish.model.plan import Plan
from skirmish.model.presets import Growth
from skirmish.model.references import resolved
from skirmish.model.setup import Recipe, Setup, Twist
from skirmish.modes.quest.goals import chambers_of, with_its_goal
from skirmish.modes.quest.settings import settings_of
from skirmish.modes.variant import variant_of

_TWISTS = "rules/twists.toml"
_LOCKED = 33
"""Per cent of doors, as the lair's own table has it."""
_GRACE = 20
"""Turns that a deadline allows for fighting."""


def words_for(twist: Twist) -> str:
    return str(bundled_table(_TWISTS).get(twist, {}).get("text", ""))


def with_a_size(setup: Setup) -> Setup:
    """A goal or a twist must know how big the place is, so even the lair is laid out beforehand."""
    if setup.plan or setup.recipe or variant_of(setup.mode).needs_a_plan:
        return setup
    lair = Growth(name="lair", chambers=settings_of(setup).lair_chambers, locked=_LOCKED)
    return evolve(setup, recipe=Recipe(preset=lair))


def last_turn(setup: Setup) -> int | None:
    """Of its deadline, if it has one."""
    if not (setup.plan and setup.scenario.twist is Twist.DEADLINE):
        return None
    return _GRACE + settings_of(setup).turns_an_area * len(setup.plan.areas)


def with_goal_and_twist(setup: Setup) -> Setup:
    story, last = setup.scenario, last_turn(setup)
    setup = with_its_goal(setup, last) if story.goal else setup
    return setup if story.twist is Twist.NONE else _twisted(setup, last)


def _twisted(setup: Setup, last: int | None) -> Setup:
    story, plan = setup.scenario, setup.plan
    settings = asdict(settings_of(setup)) | {"last_turn": last}
    twist = resolved(bundled_table(_TWISTS)[story.twist], {"quest": settings})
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
