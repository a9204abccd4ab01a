"""The dungeon as the players may know it. Every players' file is made from this and no more."""

from itertools import count

from attrs import evolve

from skirmish.dungeon.geometry.grid import Floor
from skirmish.dungeon.geometry.routes import routes_from
from skirmish.model.dungeon import AreaKind, DoorState, Dungeon, Link, LinkKind
from skirmish.model.plan import KeyEntry, Origin, Plan

_BARRED = (LinkKind.SECRET_DOOR, LinkKind.CAVE_IN)


def for_players(plan: Plan) -> Plan:
    """Without secret doors, what only they lead to, traps and the key.

    All is numbered afresh, since a gap in the numbers would give a hidden room away.
    """
    ways = [
        evolve(link, door=DoorState.LOCKED if link.kind in _BARRED else DoorState.OPEN)
        for link in plan.links
    ]
    known = routes_from(Floor(Dungeon(list(plan.areas), ways)), 0).turns
    shown = [area for area in plan.areas if area.id in known]
    ids = {area.id: place for place, area in enumerate(shown)}
    numbers = {kind: count(1) for kind in AreaKind}
    links: list[Link] = []
    for link in plan.links:
        if link.kind is not LinkKind.SECRET_DOOR and (link.a in ids or link.b in ids):
            links.append(_as_seen(link if link.a in ids else _turned(link), len(links), ids))
    floor = {square for area in shown for square in area.squares}
    return Plan(
        title=plan.title,
        origin=Origin(generator=plan.origin.generator),
        areas=tuple(evolve(a, id=ids[a.id], number=next(numbers[a.kind])) for a in shown),
        links=tuple(links),
        terrain={square: kind for square, kind in plan.terrain.items() if square in floor},
        key=tuple(
            KeyEntry(title=plan.key[area.id].title if area.kind is AreaKind.STAIRS else "")
            for area in shown
        ),
        traits=plan.traits,
    )


def _turned(link: Link) -> Link:
    assert link.b is not None
    edges = tuple((far, near) for near, far in reversed(link.edges))
    return evolve(link, a=link.b, b=link.a, heading=link.heading.back, edges=edges)


def _as_seen(link: Link, place: int, ids: dict[int, int]) -> Link:
    """Locked or false, a door looks like any other; and nobody sees past a cave-in."""
    if link.kind in (LinkKind.DOOR, LinkKind.FALSE_DOOR):
        link = evolve(link, kind=LinkKind.DOOR, door=DoorState.UNTRIED)
    beyond = None if link.b is None or link.kind is LinkKind.CAVE_IN else ids[link.b]
    return Link(place, link.kind, ids[link.a], link.heading, link.edges, beyond, link.door)
