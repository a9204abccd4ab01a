"""What must hold of every generated plan, checked square by square."""

from collections.abc import Iterator

from skirmish.dungeon.generators.draft import flood
from skirmish.dungeon.geometry.routes import areas_from
from skirmish.model.dungeon import LEVEL, Link, LinkKind, Square, level_of, xy
from skirmish.model.limits import MAX_PAGE
from skirmish.model.plan import Plan


def flaws(plan: Plan) -> Iterator[str]:
    """Nothing, if all the floor is on the page, in one area each, and can be walked to."""
    area_at: dict[Square, int] = {}
    blocked = {square for square, terrain in plan.terrain.items() if terrain.blocks_steps}
    for area in plan.areas:
        if not area_at.keys().isdisjoint(area.squares):
            yield f"{area.name} overlaps another area"
        area_at.update(dict.fromkeys(area.squares, area.id))
        if any(max(xy(s)) >= MAX_PAGE or level_of(s) != area.level for s in area.squares):
            yield f"{area.name} is off the page"
        floor = set(area.squares) - blocked
        if not floor or len(flood(min(floor), floor)) < len(floor):
            yield f"some of {area.name} is cut off from the rest"
    if not plan.terrain.keys() <= area_at.keys():
        yield "there is terrain off the floor"
    for link in plan.links:
        if not _fits(link, area_at, blocked):
            yield f"link {link.id} does not lead from clear floor to clear floor"
    edges = [frozenset(edge) for link in plan.links for edge in link.edges]
    if len(set(edges)) < len(edges):
        yield "two links are in the same piece of wall"
    if (plan.links[0].kind, plan.links[0].a) != (LinkKind.ENTRANCE, 0):
        yield "the first link is not the entrance to the first area"
    reached = set(areas_from(0, plan.links))
    yield from (f"{area.name} cannot be reached" for area in plan.areas if area.id not in reached)


def _fits(link: Link, area_at: dict[Square, int], blocked: set[Square]) -> bool:
    step = 0 if link.kind is LinkKind.GRATE else link.heading
    return all(
        area_at.get(near) == link.a
        and (far - near - step) % LEVEL == 0
        and near not in blocked
        and (link.b is None or (area_at.get(far) == link.b != link.a and far not in blocked))
        for near, far in link.edges
    )
