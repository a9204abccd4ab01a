"""Figures on the grid: placing, moving, contact and being pushed."""

from collections.abc import Iterable
from itertools import combinations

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
    table.occupy(square, figure)
    if table.events is not None:
        table.emit(Placed, rule, figure.id, level_of(square), square)


def leave_map(table: Table, figure: Figure) -> None:
    if figure.square is not None and table.standing.get(figure.square) is figure:
        table.vacate(figure.square)
    figure.square = None


def walk(table: Table, rule: str, figure: Figure, path: tuple[Square, ...]) -> None:
    """Move a figure along a path that starts where it stands."""
    if len(path) > 1:
        table.vacate(path[0])
        figure.square = path[-1]
        table.occupy(path[-1], figure)
        if table.events is not None:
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
        table.occupy(free, figure)
    else:
        place(table, rule, figure, free)


def foes_beside(table: Table, side: str, square: Square) -> list[Figure]:
    """The side's enemies that are in contact with a square: one legal step away."""
    hostile = table.hostile[side]
    return [hostile[step] for step in table.grid.steps[square] if step in hostile]


def within_reach(table: Table, figure: Figure, square: Square) -> tuple[Square, ...]:
    """The squares that it could attack from `square`, and so those it could attack that from."""
    steps = table.grid.steps
    beside = steps[square]
    arms = table.abilities[figure.id].arms
    if table.rules.movement.diagonals or not any(weapon.long for _, weapon in arms):
        return beside
    corners = (
        corner
        for one, other in combinations(beside, 2)
        if (corner := one + other - square) != square
        and corner in steps[one]
        and corner in steps[other]
    )
    return (*beside, *corners)


def foes_in_reach(table: Table, figure: Figure, square: Square) -> list[Figure]:
    hostile = table.hostile[figure.side]
    return [hostile[near] for near in within_reach(table, figure, square) if near in hostile]


def unengaged(table: Table, side: str, figures: Iterable[Figure]) -> list[Figure]:
    """Those of the figures who are on the map and in contact with no enemy."""
    clear, steps = table.hostile[side].keys().isdisjoint, table.grid.steps
    return [figure for figure in figures if figure.square and clear(steps[figure.square])]


def contacts_of(table: Table, group: Group) -> dict[Figure, list[Figure]]:
    """The group's figures that are in contact, each with the enemies beside it."""
    if not table.rules.movement.diagonals:
        reached = ((f, foes_in_reach(table, f, square_of(f))) for f in on_map(group.figures))
        return {figure: foes for figure, foes in reached if foes}
    hostile, steps = table.hostile[group.side], table.grid.steps
    clear = hostile.keys().isdisjoint
    return {
        figure: [hostile[step] for step in beside if step in hostile]
        for figure in on_map(group.figures)
        if (square := figure.square) and not clear(beside := steps[square])
    }


def within_a_move(table: Table, figure: Figure) -> Trails:
    """Where a figure could walk: through friends, but not through enemies."""
    move, hostile = table.abilities[figure.id].move, table.hostile[figure.side]
    return trails_from(table.grid, square_of(figure), move, hostile)


def stops(table: Table, figure: Figure, trails: Trails) -> list[Square]:
    """The squares of `trails` that a figure could end its move on, its own first."""
    return [s for s in trails if s not in table.standing or s == figure.square]


def push_back(table: Table, figure: Figure, by: Square) -> None:
    """One inch away from the winner, as straight back as there is room for."""
    start = square_of(figure)
    steps = table.grid.steps[start]
    back = 2 * start - by
    if back not in steps or back in table.standing:
        by_x, by_y = xy(by)
        room = [step for step in steps if step not in table.standing and distance(step, by) > 1]
        back = max(room, key=lambda s: abs(xy(s)[0] - by_x) + abs(xy(s)[1] - by_y), default=start)
    if back != start:
        walk(table, "melee", figure, (start, back))
