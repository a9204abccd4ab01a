"""Cover against shots, and taking it."""

from functools import reduce
from operator import or_

from skirmish.dungeon.geometry.bit_layout import Patch
from skirmish.model.dungeon import INCHES, Square
from skirmish.model.state import Figure, square_of
from skirmish.rules.combat.movement import walk, within_a_move
from skirmish.rules.table import Table


def in_cover(table: Table, square: Square, shooter: Square) -> bool:
    """It is among furniture or rubble, or just behind those or a pillar, a statue or a tree."""
    if table.setup.refereed:
        return table.covered
    terrain = table.grid.area_at[square].terrain
    if not (terrain and table.rules.shooting.cover_dice):
        return False
    far = INCHES[square - shooter]
    return any(
        spot == square or 0 < INCHES[spot - shooter] < far
        for spot, what in terrain
        if INCHES[spot - square] <= 1 and what.shelters
    )


def take_cover(table: Table, figure: Figure, mark: Figure, barred: Patch) -> None:
    """A shooter who might be shot at moves to the nearest cover that keeps its mark in sight."""
    here, there, board = square_of(figure), square_of(mark), table.grid.board
    foes = (foe for group in table.sides.against[figure.side] for foe in group.on_map)
    shooter = next((foe.square for foe in foes if foe.abilities.range), None)
    if not (shooter and table.rules.shooting.cover_dice) or in_cover(table, here, shooter):
        return
    things = (spot for spot, what in table.grid.area_at[here].terrain if what.shelters)
    beside = reduce(or_, (board.within(spot, 1) for spot in things), 0)
    reach = within_a_move(table, figure, barred)[-1]
    free = reach & ~(table.taken | board.around(table.hostile[figure.side]))
    for square in board.nearest(here, free & beside, 8):
        no_farther = INCHES[square - there] <= INCHES[here - there]
        if no_farther and board.sees(square, there) and in_cover(table, square, shooter):
            walk(table, "cover", figure, square, reach)
            return
