"""Putting figures on the map when a fight starts, and bringing up reserves."""

from collections.abc import Iterable, Sequence
from itertools import islice
from operator import attrgetter

from skirmish.dungeon.geometry.bit_layout import Patch
from skirmish.dungeon.geometry.grid import Grid
from skirmish.dungeon.geometry.paths import depth, field_from, outward
from skirmish.dungeon.geometry.routes import Crossing, footing
from skirmish.model.dungeon import ROW, Area, Heading, Square, level_of, measure, offsets, xy
from skirmish.model.state import ENEMY, Group
from skirmish.rules.combat.movement import deploy, nearest_free
from skirmish.rules.table import Table

_FAR_SIDE_FIRST = measure(lambda east, south: abs(south) - ROW * abs(east))
_FAR_END_FIRST = measure(lambda east, south: abs(east) - ROW * abs(south))
_BIG_BAD = attrgetter("big_bad")


def far_half(area: Area, way_in: Crossing) -> tuple[Square, ...]:
    """Where a chamber's occupants stand: from the far wall forward, facing the door first."""
    door, floor = way_in.inside[0], footing(area)
    order = _FAR_SIDE_FIRST if way_in.heading in (Heading.EAST, Heading.WEST) else _FAR_END_FIRST
    ranks = {square: order[square - door] for square in floor}
    return tuple(sorted(ranks, key=ranks.__getitem__)[: max(1, len(floor) // 2)])


def in_ranks(grid: Grid, front: Square, facing: Heading, count: int, barred: Patch) -> list[Square]:
    """Places two abreast behind `front`, and where the ranks meet a wall, the nearest left."""
    places = _two_abreast(grid, front, facing, count, barred)
    if len(places) == count and not grid.board.bits[front] & barred:
        return places
    return list(islice(outward(grid, places, blocked=barred, passing=barred), count))


def _two_abreast(
    grid: Grid, front: Square, facing: Heading, count: int, barred: Patch
) -> list[Square]:
    board = grid.board
    places: list[Square] = []
    square = front
    while len(places) < count:
        places.append(square)
        for side in (facing.right, facing.left):
            if board.may_step(square, side) and not board.bits[square + side] & barred:
                places.append(square + side)
                break
        if not board.may_step(square, facing.back) or board.bits[square + facing.back] & barred:
            break
        square += facing.back
    return places[:count]


def kept_in_order(
    table: Table, places: list[Square], start: Square, facing: Heading, taken: Patch, foes: Patch
) -> list[Square]:
    """These places, if they make ranks. Else a column from `start` that stops short of the foes.

    Any who are left over stand as near as they can. The foremost places come first.
    """
    if table.state.loose_ranks:
        return places
    grid, board, count = table.grid, table.grid.board, len(places)
    if count < 3 or (
        places == _front_first(places, facing)
        and _how_far(places[2], facing) < _how_far(places[0], facing)
    ):
        return places
    front, barred = start, taken | board.spread(foes)
    column = _two_abreast(grid, front, facing, count, taken)
    while len(column) < count and board.may_step(front, facing):
        front += facing
        if board.bits[front] & barred:
            break
        column = _two_abreast(grid, front, facing, count, taken)
    column = [square for square in column if not board.bits[square] & taken]
    rest = outward(grid, [start], passing=taken | board.patch(column))
    return _front_first([*column, *islice(rest, count - len(column))], facing)


def _front_first(places: Iterable[Square], facing: Heading) -> list[Square]:
    return sorted(places, key=lambda square: -_how_far(square, facing))


def _how_far(square: Square, heading: Heading) -> int:
    x, y = xy(square)
    east, south = offsets(heading)
    return x * east + y * south


def before_the_door(
    table: Table,
    group: Group,
    area: Area,
    way_in: Crossing,
    enemy_places: Sequence[Square],
    enemies: int,
) -> tuple[Square, ...]:
    """The party's places outside an area; inside, for those who find no room there."""
    grid, board, count = table.grid, table.grid.board, len(group.ready)
    door = way_in.outside[0]
    outside: list[Square] = []
    if door in grid.area_at and level_of(door) == area.level:
        outside = in_ranks(grid, door, way_in.heading, count, board.areas[area.id])
        field = field_from(grid, board.patch(way_in.outside), board.patch(outside))
        if not table.state.loose_ranks:
            outside.sort(key=lambda square: depth(field, board.bits[square]))
    if len(outside) == count:
        return tuple(outside)
    taken, facing = board.patch((*outside, *enemy_places)), way_in.heading
    inside = list(islice(outward(grid, way_in.inside, passing=taken), count - len(outside)))[::-1]
    left, foes = _front_first(way_in.inside, facing.left)[0], board.patch(enemy_places[:enemies])
    return (*kept_in_order(table, inside, left, facing, taken, foes), *outside)


def around_the_marker(table: Table, group: Group, marker: Square) -> tuple[Square, ...]:
    """A wandering band's places: by its PEF and behind it, as many as half that area."""
    grid = table.grid
    field = field_from(grid, table.hostile[group.side], grid.board.bits[marker])
    nearer = field[-2] if field[1:] and field[-1] & grid.board.bits[marker] else 0
    behind = outward(grid, [marker], passing=table.taken | nearer)
    return tuple(islice(behind, max(1, len(grid.area_at[marker].squares) // 2)))


def farthest_free(
    table: Table, sources: Iterable[Square], inches: int, stairs: bool = False
) -> list[Square]:
    """The free squares so far off on foot; or failing them, as far off as there are any."""
    board = table.grid.board
    field = field_from(table.grid, board.patch(sources), most=inches, stairs=stairs)
    while len(field) > 1:
        if free := field.pop() & ~(field[-1] | table.taken):
            return sorted(board.squares(free))
    return []


def bring_up_reserves(table: Table, group: Group) -> None:
    """Figures not yet on the map take the group's free places, the Big Bad first."""
    if table.setup.refereed and group.side != ENEMY:
        # However cramped the lair's own map, the player has found room for every hero.
        deploy(table, "placing", group, [(hero, 0) for hero in group.ready if not hero.square])
    room = len(group.places) - len(group.on_map)
    if room <= 0 or len(group.ready) == len(group.on_map):
        return
    free = [square for square in group.places if square not in table.standing]
    if not group.on_map and not free and (square := nearest_free(table, group.places[0])):
        free = [square]
    reserves = [figure for figure in group.ready if not figure.square]
    reserves.sort(key=_BIG_BAD, reverse=True)
    deploy(table, "placing", group, zip(reserves[:room], free, strict=False))
