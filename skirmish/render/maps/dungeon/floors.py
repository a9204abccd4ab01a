"""Each level's walls and gates, worked out as they are for the map of a crawl."""

from collections.abc import Iterable

from skirmish.model.dungeon import Area, DoorState, Link, LinkKind, Square, level_of
from skirmish.model.events import AreaFound, WayNoted
from skirmish.model.plan import Plan
from skirmish.render.maps.lattice import Lattice as Floor
from skirmish.render.maps.lattice import plan_of
from skirmish.render.rebuilt_state import RebuiltState

__all__ = ["Floor", "floor_of", "grates_on"]


def floor_of(plan: Plan, level: int, only: Area | None = None) -> Floor:
    """A whole level, or `only` one area of it. A grate is in the floor, so it is no gate."""
    areas: Iterable[Area] = [only] if only else (a for a in plan.areas if a.level == level)
    rebuilt = RebuiltState({area.id: _found(area) for area in areas})
    for link in plan.links:
        if link.kind is not LinkKind.GRATE and (link.a in rebuilt.areas or link.b in rebuilt.areas):
            rebuilt.links[link.id] = _noted(link)
    return plan_of(rebuilt, level)


def grates_on(plan: Plan, level: int) -> dict[Square, bool]:
    """The squares with a grate in the floor (True) or in the roof."""
    pairs = (link.edges[0] for link in plan.links if link.kind is LinkKind.GRATE)
    return {end: end == min(pair) for pair in pairs for end in pair if level_of(end) == level}


def _found(area: Area) -> AreaFound:
    return AreaFound(
        turn=0,
        rule="",
        area=area.id,
        kind=area.kind,
        number=area.number,
        level=area.level,
        squares=area.squares,
        width=area.width,
        fountain=False,
    )


def _noted(link: Link) -> WayNoted:
    """Maps draw a shut door solid. Here every door is shut, so that is kept for a locked one."""
    locked = link.door in (DoorState.LOCKED, DoorState.JAMMED)
    return WayNoted(
        turn=0,
        rule="",
        link=link.id,
        kind=link.kind,
        door=DoorState.LOCKED if locked else DoorState.OPEN,
        a=link.a,
        b=link.b,
        heading=link.heading,
        level=level_of(link.edges[0][0]),
        edges=link.edges,
    )
