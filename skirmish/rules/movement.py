"""Figures on the grid: placing, moving, contact and being pushed."""

from collections.abc import Iterable

from skirmish.dungeon.paths import Trails, outward, trails_from
from skirmish.model.dungeon import Square, distance, level_of, xy
from skirmish.model.events import Moved, Placed
from skirmish.model.state import Figure, Group
from skirmish.rules.ranks import on_map
from skirmish.rules.table import Table


def square_of(figure: Figure) -> Square:
    assert figure.square is not None, f"{figure.id} is not on the map"
    return figure.square


def place(table: Table, rule: str, figure: Figure, square: Square) -> None:
    leave_map(table, figure)
    figure.square = square
    table.standing[square] = figure
    table.emit(Placed, rule, figure.id, level_of(square), square)


def leave_map(table: Table, figure: Figure) -> None:
    if figure.square is not None and table.standing.get(figure.square) is figure:
        del table.standing[figure.square]
    figure.square = None


def walk(table: Table, rule: str, figure: Figure, path: tuple[Square, ...]) -> None:
    """Move a figure along a path that starts where it stands."""
    if len(path) > 1:
        del table.standing[path[0]]
        figure.square = path[-1]
        table.standing[path[-1]] = figure
        table.emit(Moved, rule, figure.id, level_of(path[0]), path)


def nearest_free(table: Table, square: Square) -> Square | None:
    return next((s for s in outward(table.grid, [square]) if s not in table.standing), None)


def stand_up(table: Table, rule: str, figure: Figure) -> None:
    """A fallen figure gets up where it lies, or as near as there is room."""
    if figure.square is None:
        return
    free = nearest_free(table, figure.square)
    assert free is not None, "aid is only offered where there is room to get up"
    if free == figure.square:
        table.standing[free] = figure
    else:
        place(table, rule, figure, free)


def foes_on_map(table: Table, side: str) -> list[Figure]:
    enemies = table.state.enemies[side]
    return [f for group in table.fighting() if group.side in enemies for f in on_map(group.figures)]


def foes_beside(table: Table, side: str, square: Square) -> list[Figure]:
    """The side's enemies that are in contact with a square: one legal step away."""
    enemies, standing = table.state.enemies[side], table.standing
    return [
        standing[step]
        for step in table.grid.steps[square]
        if step in standing and standing[step].side in enemies
    ]


def in_contact(table: Table, figure: Figure) -> bool:
    enemies, standing = table.state.enemies[figure.side], table.standing
    for step in table.grid.steps[square_of(figure)]:
        if step in standing and standing[step].side in enemies:
            return True
    return False


def contacts_of(table: Table, group: Group) -> dict[Figure, list[Figure]]:
    """The group's figures that are in contact, each with the enemies beside it."""
    steps, standing = table.grid.steps, table.standing
    foes = {foe.square for foe in foes_on_map(table, group.side)}
    return {
        figure: [standing[step] for step in steps[square] if step in foes]
        for figure in on_map(group.figures)
        if (square := figure.square) and not foes.isdisjoint(steps[square])
    }


def within_a_move(table: Table, figure: Figure, barred: Iterable[Square] = ()) -> Trails:
    """Where a figure could walk: through friends, but not through enemies."""
    blocked = {*barred, *map(square_of, foes_on_map(table, figure.side))}
    return trails_from(table.grid, square_of(figure), table.abilities[figure.id].move, blocked)


def stops(table: Table, figure: Figure, trails: Trails) -> list[Square]:
    """The squares of `trails` that a figure could end its move on, its own first."""
    return [s for s in trails if s not in table.standing or s == figure.square]


def push_back(table: Table, figure: Figure, by: Square) -> None:
    """One inch away from the winner, as straight back as there is room for."""
    start = square_of(figure)
    (by_x, by_y), best, best_far = xy(by), start, 0
    for step in table.grid.steps[start]:
        if step not in table.standing and distance(step, by) > 1:
            x, y = xy(step)
            far = 100 if step - start == start - by else abs(x - by_x) + abs(y - by_y)
            if far > best_far:
                best, best_far = step, far
    if best != start:
        walk(table, "melee", figure, (start, best))
