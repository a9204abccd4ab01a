"""Walls whose corners are worn round, in caves and round rooms. They keep to the same squares."""

from collections.abc import Container
from itertools import product

from attrs import evolve

from skirmish.model.dungeon import AreaKind, LinkKind
from skirmish.model.plan import Plan
from skirmish.render.maps import pen
from skirmish.render.maps.dungeon.floors import Floor
from skirmish.render.maps.lattice import STEPS, Point, box_of, ends, point
from skirmish.render.maps.level_svg import masonry, spot

_BUILT = (LinkKind.DOOR, LinkKind.SECRET_DOOR, LinkKind.FALSE_DOOR)


def is_cave(plan: Plan) -> bool:
    return not any(link.kind in _BUILT for link in plan.links)


def worn_corners(floor: Floor, cave: bool) -> set[Point]:
    """All of a ragged cave's; elsewhere, those of each chamber that is cut off on every side."""
    ragged = []
    for area in floor.areas:
        left, top, right, bottom = box_of(area.squares)
        corners = product((left + 1, right - 1), (top + 1, bottom - 1))
        missing = len(set(corners).difference(map(point, area.squares)))
        if area.kind is AreaKind.CHAMBER and missing >= (1 if cave else 4):
            ragged.append(area)
    return {
        (u + du, v + dv)
        for area in (floor.areas if cave and ragged else ragged)
        for u, v in map(point, area.squares)
        for du, dv in product((-1, 1), repeat=2)
    }


def walls_of(floor: Floor, worn: Container[Point]) -> str:
    """At a worn corner, a curve runs from the middle of one wall to the middle of the next."""
    bends = {}
    for u, v in sorted({end for wall in floor.walls for end in ends(wall) if end in worn}):
        arms = [(u + du, v + dv) for du, dv in STEPS.values() if (u + du, v + dv) in floor.walls]
        if len(arms) == 2 and arms[0][0] % 2 != arms[1][0] % 2:
            bends[u, v] = arms
    bent = {arm for arms in bends.values() for arm in arms}
    lines = [
        "M{}Q{} {}".format(*(pen.xy(pen.shaken(spot(at), 0.7)) for at in (one, corner, other)))
        for corner, (one, other) in bends.items()
    ]
    for wall in sorted(bent):
        lines += [pen.stroke(spot(wall), spot(end)) for end in ends(wall) if end not in bends]
    curves = pen.path("".join(lines), width=2.4) if lines else ""
    return masonry(evolve(floor, walls=floor.walls - bent)) + curves
