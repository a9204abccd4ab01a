"""The bitboard, against plain sets of squares."""

from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from skirmish.dungeon.geometry.grid import Grid
from skirmish.model.dungeon import Area, AreaKind, Dungeon, Heading, distance, square_at, xy

WIDTH, HEIGHT = 6, 5
SPOTS = st.tuples(st.integers(0, WIDTH - 1), st.integers(0, HEIGHT - 1))
FLOORS = st.sets(SPOTS, min_size=1)


def area_of(spots, level=1, number=0):
    squares = tuple(sorted(square_at(x, y, level) for x, y in spots))
    return Area(number, AreaKind.CHAMBER, number + 1, level, squares, 1)


def grid_of(*areas, page=(WIDTH, HEIGHT)):
    """By default the floor runs to the very edge of the board, where bits could wrap round."""
    return Grid(Dungeon(list(areas)), page=page)


@given(FLOORS)
def test_a_step_is_to_a_neighbour_and_cuts_no_corner(spots):
    board = grid_of(area_of(spots)).board
    for x, y in spots:
        beside = {
            square_at(x + east, y + south)
            for east in (-1, 0, 1)
            for south in (-1, 0, 1)
            if {(x + east, y), (x, y + south), (x + east, y + south)} <= spots
        }
        assert set(board.squares(board.spread(board.bits[square_at(x, y)]))) == beside
        assert set(board.steps(square_at(x, y))) == beside - {square_at(x, y)}
        for way in Heading:
            assert board.may_step(square_at(x, y), way) == (square_at(x, y) + way in beside)


@given(FLOORS, FLOORS, st.booleans())
def test_a_crowd_can_step_wherever_any_of_it_can(spots, crowd, diagonals):
    board = Grid(Dungeon([area_of(spots | crowd)]), diagonals, page=(WIDTH, HEIGHT)).board
    squares = area_of(crowd).squares
    steps = {step for square in squares for step in board.steps(square)}
    assert set(board.squares(board.spread(board.patch(squares)))) == steps.union(squares)


@given(SPOTS, st.integers(0, 8))
def test_what_is_within_so_many_inches_does_not_wrap_round_the_page(spot, inches):
    area = area_of(product(range(WIDTH), range(HEIGHT)))
    board, here = grid_of(area).board, square_at(*spot)
    near = [square for square in area.squares if distance(here, square) <= inches]
    assert board.squares(board.within(here, inches) & board.floor) == near


@given(SPOTS, st.integers(0, 8))
def test_nor_does_what_is_straight_out_from_a_square(spot, inches):
    area = area_of(product(range(WIDTH), range(HEIGHT)))
    board, (x, y) = grid_of(area).board, spot
    points = {(x, y - inches), (x + inches, y), (x, y + inches), (x - inches, y)}
    expected = [square for square in area.squares if xy(square) in points]
    assert board.squares(board.straight_out(square_at(x, y), inches) & board.floor) == expected


@given(
    st.integers(0, 39), st.integers(0, 39), st.integers(0, 40), st.integers(1, 6), st.integers(1, 9)
)
def test_the_nearest_few_are_the_same_in_any_crowd(x, y, ranks, most, gap):
    area = area_of(product(range(40), range(40)))
    board, here = grid_of(area, page=(40, 40)).board, square_at(x, y)
    crowd = area.squares[: 40 * ranks : gap]
    expected = sorted(crowd, key=lambda square: distance(here, square))[:most]
    assert board.nearest(here, board.patch(crowd), most) == expected


@given(FLOORS, st.integers(1, 12))
def test_the_nearest_square_in_sight_is_found_and_of_equals_the_first(spots, reach):
    area = area_of(spots)
    board = grid_of(area).board
    for here in area.squares:
        near = [square for square in area.squares if 0 < distance(here, square) <= reach]
        seen = [square for square in near if board.sees(here, square)]
        expected = min(seen, key=lambda square: distance(here, square), default=None)
        assert board.nearest_seen(here, board.floor ^ board.bits[here], reach) == expected


@pytest.mark.parametrize(("reach", "seen"), [(24, False), (69, False), (70, True), (500, True)])
def test_a_long_reach_is_as_long_as_it_says(reach, seen):
    board = grid_of(area_of((x, 0) for x in range(71)), page=(80, 1)).board
    far = square_at(70, 0)
    assert board.nearest_seen(square_at(0, 0), board.bits[far], reach) == (far if seen else None)


@given(FLOORS, FLOORS, st.sampled_from([(1, 1), (200, 200)]))
def test_nothing_depends_on_the_size_of_the_board_or_the_order_of_its_levels(upper, lower, page):
    first, second = area_of(upper), area_of(lower, level=2, number=1)
    outgrown = grid_of(area_of(lower, level=2), page=page)
    outgrown.add(area_of(upper, number=1))
    one, other = grid_of(first, second).board, outgrown.board
    squares = first.squares + second.squares
    for a in squares:
        assert one.steps(a) == other.steps(a)
        assert [one.sees(a, b) for b in squares] == [other.sees(a, b) for b in squares]
        seen = (board.nearest_seen(a, board.floor ^ board.bits[a], 9) for board in (one, other))
        assert len(set(seen)) == 1
    assert not one.sees(first.squares[0], second.squares[0])
