"""The bitboard, against plain sets of squares."""

from hypothesis import given
from hypothesis import strategies as st

from skirmish.dungeon.grid import Grid
from skirmish.model.dungeon import Area, AreaKind, Dungeon, distance, square_at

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


@given(FLOORS, st.integers(1, 12))
def test_the_nearest_square_in_sight_is_found_and_of_equals_the_first(spots, reach):
    area = area_of(spots)
    board = grid_of(area).board
    for here in area.squares:
        near = [square for square in area.squares if 0 < distance(here, square) <= reach]
        seen = [square for square in near if board.sees(here, square)]
        expected = min(seen, key=lambda square: distance(here, square), default=None)
        assert board.nearest_seen(here, board.floor ^ board.bits[here], reach) == expected


@given(FLOORS, FLOORS)
def test_nothing_depends_on_the_size_of_the_board_or_the_order_of_its_levels(upper, lower):
    first, second = area_of(upper), area_of(lower, level=2, number=1)
    outgrown = grid_of(area_of(lower, level=2), page=(1, 1))
    outgrown.add(area_of(upper, number=1))
    one, other = grid_of(first, second).board, outgrown.board
    squares = first.squares + second.squares
    for a in squares:
        assert one.steps(a) == other.steps(a)
        assert [one.sees(a, b) for b in squares] == [other.sees(a, b) for b in squares]
    assert not one.sees(first.squares[0], second.squares[0])
