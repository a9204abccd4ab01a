"""What the modes do to a dungeon that they did not lay out themselves."""

from collections import defaultdict

from attrs import evolve

from skirmish.errors import InputError
from skirmish.model.dungeon import WAYS_ON, Area
from skirmish.model.plan import Contents, KeyEntry, Plan
from skirmish.model.setup import Setup
from skirmish.rules.exploring.mapping import entry_of
from skirmish.rules.exploring.turn import ENTRANCE
from skirmish.rules.table import Table


def was_set(setup: Setup, *keys: str) -> bool:
    """Whether the player gave any of these with `--set`."""
    return any(setting.partition("=")[0].strip() in keys for setting in setup.settings)


def to_be_filled(setup: Setup, game: str) -> Setup:
    """Only a stocking that was asked for now has a say, and not the one that a map came with."""
    if setup.recipe and setup.recipe.rooms:
        raise InputError(f"{game} musters its own monsters, so it takes no rooms stocked by hand")
    plan = setup.plan
    return evolve(setup, plan=plan and evolve(plan, origin=evolve(plan.origin, stocking="")))


def stocked_as(table: Table, area: Area) -> Contents | None:
    """What kind of room the stocking table has made it, if there is one."""
    plan = table.setup.plan
    stocked = plan and plan.origin.stocking and any(e.contents != Contents.EMPTY for e in plan.key)
    return entry_of(table, area.id).contents if stocked else None


def unpeopled(plan: Plan) -> Plan:
    """The key keeps all that a stocking table has put there but the monsters themselves."""
    key = (evolve(e, monsters=(), budget=0, sentry=False, wandering=False) for e in plan.key)
    return evolve(plan, key=tuple(key)) if plan.origin.stocking else emptied(plan)


def emptied(plan: Plan) -> Plan:
    """The key keeps only its words and any stocking's kinds of room."""
    kinds = [(plan.origin.stocking and e.contents) or Contents.EMPTY for e in plan.key]
    key = (
        KeyEntry(title=e.title, notes=e.notes, contents=kind)
        for e, kind in zip(plan.key, kinds, strict=True)
    )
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
