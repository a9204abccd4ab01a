"""Figures on the grid: placing, moving, contact and being pushed."""

from collections.abc import Container

from skirmish.dungeon.paths import Trails, outward, trails_from
from skirmish.model.dungeon import Square, distance, level_of, xy
from skirmish.model.events import Moved, Placed
from skirmish.model.state import Figure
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
    return bool(foes_beside(table, figure.side, square_of(figure)))


def within_a_move(table: Table, figure: Figure, barred: Container[Square] = ()) -> Trails:
    """Where a figure could walk: through friends, but not through enemies."""
    enemies = table.state.enemies[figure.side]
    blocked = _Blocked(table.standing, enemies, barred)
    return trails_from(table.grid, square_of(figure), table.abilities[figure.id].move, blocked)


class _Blocked:
    def __init__(
        self, standing: dict[Square, Figure], enemies: list[str], barred: Container[Square]
    ) -> None:
        self._standing, self._enemies, self._barred = standing, enemies, barred

    def __contains__(self, square: object) -> bool:
        assert isinstance(square, int)
        figure = self._standing.get(square)
        return square in self._barred or (figure is not None and figure.side in self._enemies)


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
