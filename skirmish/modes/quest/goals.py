"""Writing a goal into a scenario of any mode. What each one asks is in `goals.toml`."""

from collections import Counter
from math import ceil

from attrs import asdict, evolve

from skirmish.data import bundled_table
from skirmish.model.dungeon import AreaKind
from skirmish.model.plan import Plan, Role
from skirmish.model.references import goal_as_powers
from skirmish.model.setup import Goal, Setup
from skirmish.modes.quest.settings import settings_of
from skirmish.rules.exploring.residents import seat_of_the_main_body

_GOALS = "rules/goals.toml"


def triumph_of(goal: Goal) -> str:
    return str(bundled_table(_GOALS)[goal]["triumph"])


def chambers_of(plan: Plan) -> list[int]:
    """In the order of the key; on a map that has none, its last area."""
    chambers = [area.id for area in plan.areas if area.kind is AreaKind.CHAMBER]
    return chambers or [plan.areas[-1].id]


def heart_of(plan: Plan) -> int:
    """Where the main body is, or will be at the latest."""
    if (seat := seat_of_the_main_body(plan)) is not None:
        return seat
    chambers = chambers_of(plan)
    return next((n for n in chambers if plan.key[n].role is Role.QUEST), chambers[-1])


def with_its_goal(setup: Setup, last_turn: int | None) -> Setup:
    story, quest = setup.scenario, settings_of(setup)
    assert setup.plan and story.goal
    plan = _with_a_room_at_heart(setup.plan)
    chambers = [plan.areas[n] for n in chambers_of(plan)]
    ((level, _),) = Counter(area.level for area in chambers).most_common(1)
    areas = ceil(sum(area.level == level for area in plan.areas) * quest.map_percent / 100)
    facts = asdict(quest) | {"chambers": len(chambers), "level": level, "areas": areas}
    rooms = [plan.areas[heart_of(plan)].number, chambers[len(chambers) // 2].number]
    objective, triggers = goal_as_powers(
        story.goal, bundled_table(_GOALS)[story.goal], facts, rooms
    )
    objective["text"] += f", by turn {last_turn}" * bool(last_turn)
    story = evolve(
        story, objectives=(objective, *story.objectives), triggers=(*story.triggers, *triggers)
    )
    return evolve(setup, scenario=story, plan=plan)


def _with_a_room_at_heart(plan: Plan) -> Plan:
    """A filter can name only a chamber, and a map may have none."""
    areas, heart = list(plan.areas), heart_of(plan)
    if areas[heart].kind is AreaKind.CHAMBER:
        return plan
    number = 1 + sum(area.kind is AreaKind.CHAMBER for area in areas)
    areas[heart] = evolve(areas[heart], kind=AreaKind.CHAMBER, number=number)
    return evolve(plan, areas=tuple(areas))
