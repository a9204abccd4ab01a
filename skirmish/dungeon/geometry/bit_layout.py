"""Which bit of a `Board` stands for which square, and the masks that are laid over them.

The bits run backwards from the foot of the page, where a lair begins, so the integers stay short.
A blank column and row keep the rows and the levels apart. All here is shared by boards of one size.
"""

from functools import lru_cache, partial
from itertools import pairwise
from typing import TypeAlias

from skirmish.dungeon.geometry.sight import line_of_sight
from skirmish.memo import Memo
from skirmish.model.dungeon import ROW, Square, level_of, square_at, xy

Patch: TypeAlias = int
"""A set of squares. It means something only on the board that made it."""
_AROUND = ((0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1))
_BITS_KEPT = 1 << 25
_SMALL = 4500
"""Bits: two levels of the usual page. More come in too many orders to be worked out whole."""


def most_patches(size: int) -> int:
    """How many patches of so many bits one memo may keep. They can be tens of kilobytes."""
    return 1 + _BITS_KEPT // max(1, size)


class Layout:
    """The first of the `levels` has the lowest bits."""

    def __init__(self, width: int, height: int, levels: tuple[int, ...]) -> None:
        self._width, self._height, self.levels = width, height, levels
        self.size = (width + 1) * (height + 1) * len(levels)
        self.squares: dict[int, Square] | list[Square] = Memo(self._square)
        """By the number of the bit, which is its place."""
        self.places: dict[Square, int] = Memo(self._place)
        self.bits: dict[Square | None, Patch] = Memo(self._bit, most_patches(self.size))
        if self.size <= _SMALL:
            # These are read in half the time.
            self.squares = list(map(self._square, range(self.size)))
            self.places = {square: place for place, square in enumerate(self.squares)}
            self.bits = {None: 0} | {square: 1 << place for square, place in self.places.items()}

    def _square(self, place: int) -> Square:
        rows, leftward = divmod(place, self._width + 1)
        page, upward = divmod(rows, self._height + 1)
        return square_at(self._width - leftward, self._height - upward, self.levels[page])

    def _place(self, square: Square) -> int:
        x, y = xy(square)
        rows = self.levels.index(level_of(square)) * (self._height + 1) + self._height - y
        return rows * (self._width + 1) + self._width - x

    def _bit(self, square: Square | None) -> Patch:
        return 0 if square is None else 1 << self._place(square)


class Masks:
    """Shapes that are shifted to wherever they are wanted."""

    def __init__(self, width: int, height: int) -> None:
        self._width, self._row, self._farthest = width, width + 1, max(width, height)
        most = most_patches(width * height)
        self.lines = Memo(partial(line_of_sight, self._row), most)
        """By the difference between their ends."""
        self.ways = Memo(self._ways)
        """The steps to some of a square's neighbours, whose bits start from the south-east one."""
        self.boxes = Memo(self._box, most)
        """By column and inches: the place of a square in that column, and all within so far."""
        self.compasses = Memo(self._compass, most)
        """The same, with only the squares that are just so far due north, east, south and west."""
        self.rings = Memo(self._rings, 1 + most // 32)
        """The same as `boxes`, and then a patch for each inch: those that are just so far."""

    def _ways(self, around: Patch) -> list[int]:
        return [x + y * ROW for x, y in _AROUND if around >> (1 - x) + (1 - y) * self._row & 1]

    def _box(self, column_and_inches: tuple[int, int]) -> tuple[int, Patch]:
        column, inches = column_and_inches
        east, west = min(inches, self._width - 1 - column), min(inches, column)
        upright = _upright(self._row, 2 * inches + 1)
        return inches * self._row + east, (upright << west + 1 + east) - upright

    def _compass(self, column_and_inches: tuple[int, int]) -> tuple[int, Patch]:
        column, inches = column_and_inches
        centre, _ = self.boxes[column_and_inches]
        ways = [self._row, -self._row]
        ways += [-east for east in (-1, 1) if 0 <= column + east * inches < self._width]
        return centre, sum({1 << centre + way * inches for way in ways})

    def _rings(self, column_and_reach: tuple[int, int]) -> tuple[int, Patch, list[Patch]]:
        column, reach = column_and_reach
        reach = min(reach, self._farthest)
        centre = reach * (self._row + 1)
        boxes = [self.boxes[column, inches] for inches in range(reach + 1)]
        around = [box << centre - middle for middle, box in boxes]
        return centre, around[-1], [outer ^ inner for inner, outer in pairwise(around)]


@lru_cache(maxsize=128)
def _upright(row: int, height: int) -> Patch:
    return int("1".zfill(row) * height, 2)


layout_of = lru_cache(maxsize=64)(Layout)
masks_of = lru_cache(maxsize=16)(Masks)
