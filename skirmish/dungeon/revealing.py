"""Copying a plan on to the party's map, as far as it has been seen.

The map numbers its areas and links in the order found, and holds nothing that a party standing
there could not know: a false door is a door, and no door says what is behind it.
"""

from collections.abc import Iterator

from attrs import evolve

from skirmish.dungeon.geometry.grid import Grid
from skirmish.model.dungeon import Area, AreaKind, DoorState, Link, LinkKind, Square
from skirmish.model.plan import Plan


def ways_out(plan: Plan, planned: int) -> Iterator[Link]:
    """The plan's links as they are met from one of its areas, which is always their `a`."""
    for link in plan.links:
        if link.a == planned:
            yield link
        elif link.b == planned:
            yield _from_beyond(link)


def _from_beyond(link: Link) -> Link:
    assert link.b is not None
    edges = tuple((far, near) for near, far in reversed(link.edges))
    return evolve(link, a=link.b, b=link.a, heading=link.heading.back, edges=edges)


def truth_of(plan: Plan, planned: int, link: Link) -> Link:
    """The plan's own link for one on the map, whose `a` is the plan's area `planned`."""
    return next(way for way in ways_out(plan, planned) if _place(way) == _place(link))


def _place(link: Link) -> tuple[Square, int]:
    """A grate is in the floor, so it may share a square and a heading with a door."""
    return link.edges[0][0], 0 if link.kind is LinkKind.GRATE else link.heading


def known(grid: Grid, plan: Plan, planned: int | None) -> Area | None:
    """One of the plan's areas as it is on the map, if it is there yet."""
    return None if planned is None else grid.area_at.get(plan.areas[planned].squares[0])


def reveal(grid: Grid, plan: Plan, planned: int, keen_eyed: bool) -> tuple[Area, list[Link]]:
    """Add an area and its ways out. Also returns the older links that turn out to lead to it."""
    whole = plan.areas[planned]
    terrain = tuple((s, plan.terrain[s]) for s in whole.squares if s in plan.terrain)
    area = evolve(whole, id=len(grid.dungeon.areas), terrain=terrain)
    grid.add(area)
    loose_ends = {_place(link): link for link in grid.dungeon.links if link.unexplored}
    joined = []
    for way in ways_out(plan, planned):
        if way.b is not None and (theirs := loose_ends.get(_place(_from_beyond(way)))):
            theirs.b, theirs.edges = area.id, _from_beyond(way).edges
            joined.append(theirs)
            if not theirs.shut:
                grid.open(theirs)
        elif way.kind is not LinkKind.SECRET_DOOR or keen_eyed or way.seen_from == planned:
            show(grid, plan, way)
    return area, joined


def show(grid: Grid, plan: Plan, way: Link) -> Link:
    """Put one of the plan's links on the map, as it looks from its `a`."""
    links, beyond = grid.dungeon.links, known(grid, plan, way.b)
    link = Link(len(links), way.kind, grid.area_at[way.edges[0][0]].id, way.heading, way.edges)
    if way.kind is LinkKind.GRATE:
        link.leads_to = AreaKind.CHAMBER
    elif beyond is None or way.kind is LinkKind.CAVE_IN:
        # Stairs are not seen until somebody looks.
        link.edges = tuple((near, near + way.heading) for near, _ in way.edges)
    if way.kind is LinkKind.FALSE_DOOR:
        link.kind, link.door = LinkKind.DOOR, DoorState.UNTRIED
    elif way.kind in (LinkKind.SECRET_DOOR, LinkKind.GRATE):
        link.door = DoorState.UNLOCKED
    elif way.kind is LinkKind.DOOR:
        link.door = DoorState.UNTRIED if way.shut else way.door
    if beyond and way.kind is not LinkKind.CAVE_IN:
        link.b = beyond.id
    links.append(link)
    return link


def hidden_doors(grid: Grid, plan: Plan, planned: int) -> list[Link]:
    """An area's secret doors that are not on the map. Those to new ground come first."""
    shown = {_place(link) for link in grid.dungeon.links if link.kind is LinkKind.SECRET_DOOR}
    doors = [
        way
        for way in ways_out(plan, planned)
        if way.kind is LinkKind.SECRET_DOOR
        and shown.isdisjoint((_place(way), _place(_from_beyond(way))))
    ]
    return sorted(doors, key=lambda way: known(grid, plan, way.b) is not None)
