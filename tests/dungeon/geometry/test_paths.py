import pytest
from hypothesis import given
from hypothesis import strategies as st

from skirmish.dungeon.geometry.grid import Grid
from skirmish.dungeon.geometry.paths import (
    closest_stop,
    depth,
    downhill,
    field_from,
    path_to,
    reach_from,
)
from skirmish.model.dungeon import distance
from tests.scenes import at, dungeon_from, spot

HAIRPIN = Grid(dungeon_from("....\n###.\n...."))
CORRIDOR = Grid(dungeon_from("." * 8))


def test_on_open_floor_a_walk_is_the_larger_of_the_two_offsets():
    hall = Grid(dungeon_from(".....\n" * 5))
    field = field_from(hall, hall.board.bits[at(1, 0)])
    for square in hall.area_at:
        assert depth(field, hall.board.bits[square]) == distance(square, at(1, 0))


def test_a_walk_goes_round_walls():
    start, end = HAIRPIN.board.bits[at(0, 0)], HAIRPIN.board.bits[at(0, 2)]
    field = field_from(HAIRPIN, start, end)
    assert depth(field, end) == 8
    assert list(map(spot, downhill(HAIRPIN, field, at(2, 2))))[:3] == [(3, 2), (3, 1), (3, 0)]


def test_a_reach_is_as_far_as_a_move_and_stops_at_what_blocks_it():
    board = CORRIDOR.board
    reach = reach_from(CORRIDOR, board.bits[at(3, 0)], 3, board.floor & ~board.bits[at(1, 0)])
    assert [spot(square)[0] for square in board.squares(reach[-1])] == [2, 3, 4, 5, 6]
    assert path_to(CORRIDOR, at(3, 0), at(5, 0), reach[-1]) == (at(3, 0), at(4, 0), at(5, 0))


@pytest.mark.parametrize(
    ("move", "taken", "barred", "nearest", "ends_at"),
    [
        (3, [], [], 1, 3),
        (9, [], [], 1, 6),
        (9, [], [], 2, 5),
        (9, [2, 6], [], 1, 5),
        (2, [1, 2], [], 1, 0),
        (9, [], [4], 1, 3),
    ],
)
def test_approaching_the_end_of_a_corridor(move, taken, barred, nearest, ends_at):
    board = CORRIDOR.board
    field = field_from(CORRIDOR, board.bits[at(7, 0)], board.bits[at(0, 0)])
    taken, barred = (board.patch(at(x, 0) for x in columns) for columns in (taken, barred))
    ground = board.floor & ~(barred | field[nearest - 1])
    end = closest_stop(CORRIDOR, field, at(0, 0), move, taken, ground)
    assert path_to(CORRIDOR, at(0, 0), end, ground) == tuple(at(x, 0) for x in range(ends_at + 1))


def test_without_diagonals_a_move_across_a_room_is_no_longer_than_any_other():
    hall = Grid(dungeon_from(".....\n" * 5), diagonals=False)
    board = hall.board
    field = field_from(hall, board.bits[at(0, 0)], board.bits[at(2, 2)])
    # The squares behind these are two inches off as the crow flies, but three steps.
    taken = board.patch([at(0, 2), at(1, 1), at(2, 0)])
    end = closest_stop(hall, field, at(2, 2), 2, taken, board.floor ^ field[0])
    assert spot(end) == (2, 1)


TWO_ROOMS = "....#...\n....'...\n....#...\n....#..."
SQUARES = st.sampled_from([s for area in dungeon_from(TWO_ROOMS).areas for s in area.squares])


@given(st.booleans(), st.lists(SQUARES, min_size=3, max_size=14, unique=True), st.integers(1, 6))
def test_a_move_ends_on_the_closest_free_square_that_it_can_reach(diagonals, squares, move):
    grid = Grid(dungeon_from(TWO_ROOMS), diagonals)
    board, start = grid.board, squares[0]
    foes, taken = board.patch(squares[1:3]), board.patch(squares)
    field, ground = field_from(grid, foes, board.bits[start]), board.floor ^ foes
    end = closest_stop(grid, field, start, move, taken, ground)
    reach = reach_from(grid, board.bits[start], move, ground & field[-1])[-1]
    stops = reach & ~taken | board.bits[start]
    assert board.bits[end] & stops
    assert depth(field, board.bits[end]) == depth(field, stops)
