"""What the modes do to a dungeon that they did not lay out themselves."""

from collections import defaultdict

from attrs import evolve

from skirmish.model.dungeon import WAYS_ON, Area
from skirmish.model.plan import Contents, KeyEntry, Plan
from skirmish.model.setup import Setup
from skirmish.rules.exploring.turn import ENTRANCE


def was_set(setup: Setup, *keys: str) -> bool:
    """Whether the player gave any of these with `--set`."""
    return any(setting.partition("=")[0].strip() in keys for setting in setup.settings)


def emptied(plan: Plan) -> Plan:
    """The key keeps only its words, for a mode that fills the rooms itself."""
    key = (KeyEntry(title=e.title, notes=e.notes, contents=Contents.EMPTY) for e in plan.key)
    return evolve(plan, key=tuple(key))


def beyond_the_entrance(plan: Plan) -> list[Area]:
    """The areas that can be reached, those that are fewest doors away first."""
    ways = [(link.a, link.b) for link in plan.links if link.kind in WAYS_ON and link.b is not None]
    exits = defaultdict(list)
    for here, there in (*ways, *((b, a) for a, b in ways)):
        exits[here].append(there)
    order, seen = [ENTRANCE], {ENTRANCE}
    for area in order:
        order += (found := [there for there in dict.fromkeys(exits[area]) if there not in seen])
        seen.update(found)
    return [plan.areas[area] for area in order[1:]]
