"""Putting figures on the map when a fight starts, and bringing up reserves."""

from collections.abc import Collection, Container
from itertools import islice
from operator import attrgetter

from skirmish.dungeon.grid import Grid
from skirmish.dungeon.paths import field_from, outward
from skirmish.dungeon.routes import Crossing, footing
from skirmish.model.dungeon import ROW, Area, Heading, Square, level_of, xy
from skirmish.model.state import Group
from skirmish.rules.movement import nearest_free, place
from skirmish.rules.ranks import on_map, ready
from skirmish.rules.table import Table


def far_half(area: Area, way_in: Crossing) -> tuple[Square, ...]:
    """Where a chamber's occupants stand: from the far wall forward, facing the door first."""
    door_x, door_y = xy(way_in.inside[0])
    sideways = way_in.heading in (Heading.EAST, Heading.WEST)

    def from_far_side(square: Square) -> tuple[int, int]:
        across, down = abs(square % ROW - door_x), abs(square // ROW % ROW - door_y)
        return (-across, down) if sideways else (-down, across)

    floor = footing(area)
    return tuple(sorted(floor, key=from_far_side)[: max(1, len(floor) // 2)])


def in_ranks(
    grid: Grid, front: Square, facing: Heading, count: int, barred: Container[Square]
) -> list[Square]:
    """Places two abreast behind `front`, and where the ranks meet a wall, the nearest left."""

    def free_step(square: Square, way: Heading) -> bool:
        return square + way in grid.steps[square] and square + way not in barred

    places: list[Square] = []
    square = front
    while len(places) < count:
        beside = facing.right if free_step(square, facing.right) else facing.left
        places += [square, square + beside] if free_step(square, beside) else [square]
        if not free_step(square, facing.back):
            break
        square += facing.back
    return list(islice((s for s in outward(grid, places, barred) if s not in barred), count))


def before_the_door(
    table: Table, group: Group, area: Area, way_in: Crossing, enemy_places: Collection[Square]
) -> tuple[Square, ...]:
    """The party's places outside an area; inside, for those who find no room there."""
    grid, count = table.grid, len(ready(group.figures))
    door = way_in.outside[0]
    outside: list[Square] = []
    if door in grid.area_at and level_of(door) == area.level:
        outside = in_ranks(grid, door, way_in.heading, count, frozenset(area.squares))
    barred = {*outside, *enemy_places}
    room = (square for square in outward(grid, way_in.inside) if square not in barred)
    inside = list(islice(room, count - len(outside)))
    return (*reversed(inside), *outside)


def around_the_marker(table: Table, group: Group, marker: Square) -> tuple[Square, ...]:
    """A wandering band's places: by its PEF and behind it, as many as half that area."""
    grid = table.grid
    field = field_from(grid, table.hostile[group.side], [marker])
    near = field.get(marker, 0)
    behind = (
        square
        for square in outward(grid, [marker])
        if square not in table.standing and field.get(square, near) >= near
    )
    return tuple(islice(behind, max(1, len(grid.area_at[marker].squares) // 2)))


def bring_up_reserves(table: Table, group: Group) -> None:
    """Figures not yet on the map take the group's free places, the Big Bad first."""
    reserves = ready([figure for figure in group.figures if figure.square is None])
    if not reserves:
        return
    standing = len(on_map(group.figures))
    free = [square for square in group.places if square not in table.standing]
    if not standing and not free and (square := nearest_free(table, group.places[0])):
        free = [square]
    reserves.sort(key=attrgetter("big_bad"), reverse=True)
    room = max(0, len(group.places) - standing)
    for figure, square in zip(reserves[:room], free, strict=False):
        place(table, "placing", figure, square)
