"""Rectangles of floor, and where one might be put beyond a gap in a wall.

A block is measured from the first square of the gap's mouth, so the same few serve every gap.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import product, starmap
from operator import add

from attrs import field, frozen

from skirmish.model.dungeon import Heading, Square, offsets

Mouth = tuple[Square, ...]
"""The squares just beyond a gap, from left to right as one walks through it."""


@frozen
class Block:
    """A rectangle as one enters it: from its near left `corner`, `length` along `heading`."""

    corner: int
    heading: Heading
    length: int
    width: int
    offsets: list[int] = field(init=False)
    """Of its squares, in reading order."""
    bounds: tuple[int, int, int, int] = field(init=False)
    """How far east and south its first square is, and then its last."""

    @offsets.default
    def _in_reading_order(self) -> list[int]:
        rows = range(self.corner, self.corner + self.length * self.heading, self.heading)
        across = range(0, self.width * self.heading.right, self.heading.right)
        return sorted(starmap(add, product(rows, across)))

    @bounds.default
    def _corners(self) -> tuple[int, int, int, int]:
        return (*offsets(self.offsets[0]), *offsets(self.offsets[-1]))

    def squares(self, at: Square) -> tuple[Square, ...]:
        return tuple([at + offset for offset in self.offsets])

    def flanks(self, at: Square) -> Iterator[range]:
        """The squares just outside its left and right walls."""
        ahead, right = self.heading, self.heading.right
        for first in (at + self.corner - right, at + self.corner + self.width * right):
            yield range(first, first + self.length * ahead, ahead)

    def wall(self, at: Square, facing: Heading) -> range:
        """The squares along one wall, from left to right as one faces it."""
        ahead, right = self.heading, self.heading.right
        first, count = at + self.corner, self.width if facing in (ahead, -ahead) else self.length
        if facing is ahead or facing is right:
            first += ahead * (self.length - 1)
        if facing is right or facing is ahead.back:
            first += right * (self.width - 1)
        return range(first, first + facing.right * count, facing.right)

    def side(self, at: Square, facing: Heading) -> range:
        """The same, in reading order."""
        wall = self.wall(at, facing)
        return wall if wall.step > 0 else wall[::-1]

    def end(self, at: Square, facing: Heading, width: int) -> range:
        """`width` squares of a wall at the far end: mid-way if ahead, in the corner if aside."""
        wall = self.wall(at, facing)
        width = min(width, len(wall))
        if facing is self.heading:
            first = (len(wall) - width) // 2
        else:
            first = 0 if facing is self.heading.right else len(wall) - width
        return wall[first : first + width]


@lru_cache(maxsize=4096)
def ahead_of(gap: int, heading: Heading, length: int, width: int) -> list[Block]:
    """Blocks that run straight on from a mouth `gap` wide and cover it, the best centred first."""
    slack = width - gap
    shifts = sorted(range(slack + 1), key=lambda shift: abs(2 * shift - slack))
    return [Block(-heading.right * shift, heading, length, width) for shift in shifts]


@lru_cache(maxsize=4096)
def turned_from(gap: int, heading: Heading, length: int, width: int) -> list[Block]:
    """Blocks that start at such a mouth and run off to the right, or to the left."""
    if length < gap:
        return []
    return [
        Block(heading * (width - 1), heading.right, length, width),
        Block(heading.right * (gap - 1), heading.left, length, width),
    ]
