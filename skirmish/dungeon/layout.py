"""Which bit of a `Board` stands for which square, and the masks that depend on nothing else.

The bits run backwards from the foot of the page, where a lair begins, so the integers stay short.
A blank column and row keep the rows and the levels apart.
"""

from functools import lru_cache, partial
from itertools import pairwise
from typing import TypeAlias

from skirmish.dungeon.sight import line_of_sight
from skirmish.memo import Memo
from skirmish.model.dungeon import ROW, Square, level_of, square_at, xy

Patch: TypeAlias = int
"""A set of squares. It means something only on the board that made it."""
_AROUND = ((0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1))
_BITS_KEPT = 1 << 25


class Layout:
    """It is worked out as it is asked for, and shared by all boards of one size."""

    def __init__(self, width: int, height: int, levels: tuple[int, ...]) -> None:
        self.width, self.height, self.levels = width, height, levels
        self.row = width + 1
        self.size = self.row * (height + 1) * len(levels)
        self.most_patches = 1 + _BITS_KEPT // max(1, self.size)
        """How many any one memo may keep. On a large map a patch is tens of kilobytes."""
        self.places: Memo[Square, int] = Memo(self._place)
        """The number of a square's bit."""
        self.squares: Memo[int, Square] = Memo(self._square)
        """The square in a place."""
        self.bits: Memo[Square | None, Patch] = Memo(self._bit, self.most_patches)
        self.lines = Memo(partial(line_of_sight, self.row), self.most_patches)
        """By the difference between their ends."""
        self.ways: Memo[Patch, list[int]] = Memo(self._ways)
        """The steps to some of a square's neighbours, whose bits start from the south-east one."""
        self.boxes = Memo(self._box, self.most_patches)
        """By column and inches: the place of a square in that column, and all within so far."""
        self.rings = Memo(self._rings, 1 + self.most_patches // 16)
        """The same, with a patch for each inch: those that are just so far."""

    def _place(self, square: Square) -> int:
        (x, y), page = xy(square), self.levels.index(level_of(square))
        return (page * (self.height + 1) + self.height - y) * self.row + self.width - x

    def _square(self, place: int) -> Square:
        rows, leftward = divmod(place, self.row)
        page, upward = divmod(rows, self.height + 1)
        return square_at(self.width - leftward, self.height - upward, self.levels[page])

    def _bit(self, square: Square | None) -> Patch:
        return 0 if square is None else 1 << self._place(square)

    def _ways(self, around: Patch) -> list[int]:
        return [x + y * ROW for x, y in _AROUND if around >> (1 - x) + (1 - y) * self.row & 1]

    def _box(self, column_and_inches: tuple[int, int]) -> tuple[int, Patch]:
        column, inches = column_and_inches
        east, west = min(inches, self.width - 1 - column), min(inches, column)
        upright = ((1 << (2 * inches + 1) * self.row) - 1) // ((1 << self.row) - 1)
        return inches * self.row + east, (upright << west + 1 + east) - upright

    def _rings(self, column_and_reach: tuple[int, int]) -> tuple[int, list[Patch]]:
        column, reach = column_and_reach
        reach = min(reach, max(self.width, self.height))
        centre = reach * (self.row + 1)
        boxes = (self.boxes[column, inches] for inches in range(reach + 1))
        around = (box << centre - middle for middle, box in boxes)
        return centre, [outer ^ inner for inner, outer in pairwise(around)]


layout_of = lru_cache(maxsize=16)(Layout)
