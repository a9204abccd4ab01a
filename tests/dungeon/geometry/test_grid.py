from fractions import Fraction
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from skirmish.dungeon.geometry.grid import Grid
from skirmish.model.dungeon import Area, AreaKind, DoorState, Dungeon, Heading, Link, LinkKind
from tests.scenes import at, dungeon_from, spot

RUBBLE = st.lists(st.text("...#", min_size=5, max_size=5), min_size=4, max_size=4).map(
    lambda rows: "\n".join([".....", *rows])
)
seeded = settings(max_examples=40)


def grid_of(drawing, diagonals=True):
    return Grid(dungeon_from(drawing), diagonals)


def two_rooms(door):
    """Two rooms of 3 × 3 that share a wall, with a door in the middle of it."""
    rooms = [tuple(at(left + x, y) for y in range(3) for x in range(3)) for left in (0, 3)]
    areas = [Area(n, AreaKind.CHAMBER, n + 1, 1, squares, 3) for n, squares in enumerate(rooms)]
    link = Link(0, LinkKind.DOOR, 0, Heading.EAST, ((at(2, 1), at(3, 1)),), 1, door)
    return Grid(Dungeon(areas, [link])), link


def steps(grid, x, y):
    return sorted(map(spot, grid.board.steps(at(x, y))))


@pytest.mark.parametrize(("diagonals", "count"), [(True, 8), (False, 4)])
def test_steps_on_open_floor(diagonals, count):
    assert len(steps(grid_of("...\n...\n...", diagonals), 1, 1)) == count


def test_a_diagonal_step_cannot_cut_a_corner():
    assert steps(grid_of("..\n#."), 0, 0) == [(1, 0)]


def test_a_door_is_passed_only_straight_on():
    grid, _ = two_rooms(DoorState.OPEN)
    crossings = [(y, to) for y in range(3) for to in steps(grid, 2, y) if to[0] == 3]
    assert crossings == [(1, (3, 1))]


def test_a_shut_door_stops_steps_and_sight_until_it_is_opened():
    grid, door = two_rooms(DoorState.LOCKED)
    assert (3, 1) not in steps(grid, 2, 1)
    assert not grid.board.sees(at(0, 1), at(5, 1))
    grid.open(door)
    assert (3, 1) in steps(grid, 2, 1)
    assert grid.board.sees(at(0, 1), at(5, 1))


@pytest.mark.parametrize(
    ("a", "b", "clear"),
    [
        ((0, 0), (5, 2), True),
        ((0, 0), (5, 0), False),
        ((2, 0), (3, 0), False),
        ((2, 0), (3, 1), True),
        ((2, 1), (3, 2), True),
        ((2, 0), (3, 2), True),
        ((0, 0), (3, 0), False),
    ],
)
def test_sight_through_a_door_may_graze_its_frame(a, b, clear):
    grid, _ = two_rooms(DoorState.OPEN)
    assert grid.board.sees(at(*a), at(*b)) is clear


def test_one_square_can_have_two_flights_of_stairs_found_in_either_order():
    top, feet = at(0, 0), (at(1, 0, level=2), at(0, 1, level=2))
    areas = [Area(n, AreaKind.STAIRS, n, 1, (square,), 1) for n, square in enumerate((top, *feet))]
    links = [Link(n, LinkKind.DOOR, 0, Heading.EAST, ((top, feet[n]),), n + 1) for n in (0, 1)]
    for found in (links, links[::-1]):
        assert Grid(Dungeon(areas, found)).stairs[top] == feet


@seeded
@given(RUBBLE)
def test_a_step_can_be_taken_back(drawing):
    grid = grid_of(drawing)
    assert all(a in grid.board.steps(b) for a in grid.area_at for b in grid.board.steps(a))


@seeded
@given(RUBBLE)
def test_sight_is_the_same_both_ways_and_in_a_mirror(drawing):
    grid = grid_of(drawing)
    mirror = grid_of("\n".join(row[::-1] for row in drawing.splitlines()))
    for a, b in combinations(grid.area_at, 2):
        images = (at(4 - x, y) for x, y in (spot(a), spot(b)))
        assert grid.board.sees(a, b) == grid.board.sees(b, a) == mirror.board.sees(*images)


@seeded
@given(RUBBLE)
def test_no_line_of_sight_runs_through_rock(drawing):
    grid = grid_of(drawing)
    along = [Fraction(n, 17) for n in range(17)]
    for a, b in combinations(grid.area_at, 2):
        (ax, ay), (bx, by) = spot(a), spot(b)
        if grid.board.sees(a, b):
            crossed = {at(round(ax + t * (bx - ax)), round(ay + t * (by - ay))) for t in along}
            assert crossed <= grid.area_at.keys()
