import pytest

from skirmish.dungeon.grid import Grid
from skirmish.dungeon.paths import closest_stop, depth, downhill, field_from, path_to, reach_from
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
