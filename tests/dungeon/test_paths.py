import pytest

from skirmish.dungeon.grid import Grid
from skirmish.dungeon.paths import approach, downhill, field_from, path_to, trails_from
from skirmish.model.dungeon import distance
from tests.scenes import at, dungeon_from, spot

HAIRPIN = Grid(dungeon_from("....\n###.\n...."))
CORRIDOR = Grid(dungeon_from("." * 8))


def test_on_open_floor_a_walk_is_the_larger_of_the_two_offsets():
    hall = Grid(dungeon_from(".....\n" * 5))
    field = field_from(hall, [at(1, 0)], hall.area_at)
    assert field == {square: distance(square, at(1, 0)) for square in hall.area_at}


def test_a_walk_goes_round_walls():
    field = field_from(HAIRPIN, [at(0, 0)], [at(0, 2)])
    assert field[at(0, 2)] == 8
    assert list(map(spot, downhill(HAIRPIN, field, at(2, 2))))[:3] == [(3, 2), (3, 1), (3, 0)]


def test_trails_reach_as_far_as_a_move_and_stop_at_what_blocks_them():
    trails = trails_from(CORRIDOR, at(3, 0), 3, blocked={at(1, 0)})
    assert sorted(spot(square)[0] for square in trails) == [2, 3, 4, 5, 6]
    assert path_to(trails, at(5, 0)) == (at(3, 0), at(4, 0), at(5, 0))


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
    field = field_from(CORRIDOR, [at(7, 0)], [at(0, 0)])
    taken, barred = ({at(x, 0) for x in columns} for columns in (taken, barred))
    path = approach(CORRIDOR, field, at(0, 0), move, taken, barred, nearest)
    assert path == tuple(at(x, 0) for x in range(ends_at + 1))
