"""Figures on the grid: placing, moving, contact and being pushed."""

from collections.abc import Iterable, Sequence
from itertools import combinations

from skirmish.dungeon.geometry.bit_layout import Patch
from skirmish.dungeon.geometry.grid import TRAY_SPOTS
from skirmish.dungeon.geometry.paths import (
    Field,
    first_met,
    outward,
    path_to,
    reach_from,
    straightest,
)
from skirmish.model.dungeon import CROW_FLIES, INCHES, TRAY, Square, level_of
from skirmish.model.events import Moved, Placed
from skirmish.model.results import Status
from skirmish.model.state import Figure, Group, square_of
from skirmish.rules.effects.modifiers import move_of
from skirmish.rules.table import Table


def stands(figure: Figure) -> bool:
    """Ready, and on the map. An edit can end that at any question or throw, so look again."""
    return figure.status is Status.READY and figure.square is not None


def place(table: Table, rule: str, figure: Figure, square: Square) -> None:
    leave_map(table, figure)
    deploy(table, rule, table.state.groups[figure.group], [(figure, square)])


def deploy(table: Table, rule: str, group: Group, places: Iterable[tuple[Figure, Square]]) -> None:
    """Put some of a group's reserves on free squares."""
    squares, bits = 0, table.grid.board.bits
    if table.setup.refereed:
        held = {figure.square for figure in table.figures.values()}
        spots = (spot for spot in TRAY_SPOTS if spot not in held)
        places = zip((figure for figure, _ in places), spots, strict=False)
    for figure, square in places:
        figure.square, table.standing[square] = square, figure
        squares |= bits[square]
        if table.events is not None:
            table.emit(Placed, rule, figure.id, level_of(square), square)
    table.toggle_squares(squares, group.side)
    group.count_on_map()


def leave_map(table: Table, figure: Figure) -> None:
    square, figure.square = figure.square, None
    if square is not None and table.standing.get(square) is figure:
        table.vacate(square)
        table.state.groups[figure.group].count_on_map()


def walk(table: Table, rule: str, figure: Figure, end: Square, ground: Patch = 0) -> None:
    """Move a figure to a free square: over `ground`, or wherever its enemies are not."""
    start, board = figure.square, table.grid.board
    assert start
    if end == start:
        return
    if table.events is not None:
        path = path_to(table.grid, start, end, ground or board.floor & ~table.hostile[figure.side])
        table.emit(Moved, rule, figure.id, level_of(start), path)
    figure.square, table.standing[end] = end, table.standing.pop(start)
    table.toggle_squares(board.bits[start] | board.bits[end], figure.side)


def nearest_free(table: Table, square: Square) -> Square | None:
    return next(outward(table.grid, [square], passing=table.taken), None)


def stand_up(table: Table, rule: str, figure: Figure) -> None:
    """A fallen figure gets up where it lies, or as near as there is room; with none, in reserve."""
    if figure.square is None:
        return
    free = nearest_free(table, figure.square)
    if free is None:
        leave_map(table, figure)
        table.state.groups[figure.group].count_on_map()
    elif free == figure.square:
        table.occupy(free, figure)
    else:
        place(table, rule, figure, free)


def foes_beside(table: Table, side: str, square: Square) -> list[Figure]:
    """The side's enemies that are in contact with a square: one legal step away."""
    foes = []
    for way in table.grid.board.ways(square, table.hostile[side]):
        foes.append(table.standing[square + way])
    return foes


def within_reach(table: Table, figure: Figure, square: Square) -> Sequence[Square]:
    """The squares that it could attack from `square`, and so those it could attack that from."""
    steps = table.grid.board.steps
    beside = steps(square)
    arms = figure.abilities.arms
    if table.rules.movement.diagonals or not any(weapon.long for _, weapon in arms):
        return beside
    corners = [
        corner
        for one, other in combinations(beside, 2)
        if (corner := one + other - square) != square
        and corner in steps(one)
        and corner in steps(other)
    ]
    return (*beside, *corners)


def foes_in_reach(table: Table, figure: Figure, square: Square) -> list[Figure]:
    foes, bits = table.hostile[figure.side], table.grid.board.bits
    return [table.standing[s] for s in within_reach(table, figure, square) if bits[s] & foes]


def front_line(table: Table, side: str) -> Patch:
    """The squares of all who are in contact with the side's enemies, and are not among them."""
    foes = table.hostile[side]
    return table.grid.board.around(foes) & (table.taken ^ foes)


def unengaged(table: Table, side: str, figures: Iterable[Figure]) -> list[Figure]:
    """Those of the figures who are on the map and in contact with no enemy."""
    engaged, bits = front_line(table, side), table.grid.board.bits
    return [figure for figure in figures if figure.square and not bits[figure.square] & engaged]


def contacts_of(table: Table, group: Group) -> dict[Figure, list[Figure]]:
    """The group's figures that are in contact, each with the enemies beside it."""
    if not table.rules.movement.diagonals:
        return _in_reach_of(table, group)
    contacts, bits = {}, table.grid.board.bits
    if engaged := front_line(table, group.side):
        for figure in group.on_map:
            if bits[figure.square] & engaged and figure.square:
                contacts[figure] = foes_beside(table, group.side, figure.square)
    return contacts


def _in_reach_of(table: Table, group: Group) -> dict[Figure, list[Figure]]:
    """Without diagonal steps, a long weapon reaches farther than contact does."""
    reached = [(figure, foes_in_reach(table, figure, square_of(figure))) for figure in group.on_map]
    return {figure: foes for figure, foes in reached if foes}


def on_the_spot(table: Table, figure: Figure) -> Field:
    """The reach of a figure that may not move."""
    return [table.grid.board.bits[figure.square]]


def within_a_move(table: Table, figure: Figure, barred: Patch = 0) -> Field:
    """Where a figure could walk: through friends, but not through enemies."""
    board = table.grid.board
    ground = board.floor & ~(table.hostile[figure.side] | barred)
    move = move_of(table, figure)
    return reach_from(table.grid, board.bits[figure.square], move, ground)


def stops(table: Table, figure: Figure, reach: Field) -> list[Square]:
    """The squares of its `reach` that a figure could end on: its own, then the nearest."""
    here, passed = square_of(figure), table.taken
    squares = [here]
    for within in reach:
        ring = table.grid.board.squares(within & ~passed)
        squares += sorted(ring, key=lambda square: CROW_FLIES[square - here])
        passed |= within
    return squares


def nearest_stop(table: Table, figure: Figure, reach: Field, among: Patch) -> Square | None:
    """The first of its `stops` that is `among` some squares."""
    nearest = first_met(reach, among & (~table.taken | reach[0]))
    return straightest(table.grid, square_of(figure), nearest) if nearest else None


def push_back(table: Table, rule: str, figure: Figure, by: Square) -> None:
    """One inch away from a square, as straight back as there is room for."""
    start = square_of(figure)
    if table.setup.refereed and table.state.fight:
        table.state.fight.part(figure.id)
        table.emit(Moved, rule, figure.id, TRAY, (start, start))
        return
    free, away = table.grid.board.ways(start, ~table.taken), start - by
    if INCHES[away] > 1:
        away = next((way for way in free if way * INCHES[away] == away), away)
    if away in free:
        walk(table, rule, figure, start + away)
        return
    back = 0
    for way in free:
        if INCHES[away + way] > INCHES[away] and (
            not back or CROW_FLIES[away + way] > CROW_FLIES[away + back]
        ):
            back = way
    walk(table, rule, figure, start + back)
