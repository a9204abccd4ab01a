"""Rectangles of floor, and where one might be put beyond a gap in a wall."""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import repeat
from operator import add

from attrs import define

from skirmish.model.dungeon import ROW, Heading, Square

Mouth = tuple[Square, ...]
"""The squares just beyond a gap, from left to right as one walks through it."""


@define
class Block:
    """A rectangle as one enters it: from its near left `corner`, `length` along `heading`."""

    corner: Square
    heading: Heading
    length: int
    width: int

    def squares(self) -> Iterator[Square]:
        return map(add, repeat(self.corner), _offsets(self.heading, self.length, self.width))

    def flanks(self) -> Iterator[range]:
        """The squares just outside its left and right walls."""
        ahead, right = self.heading, self.heading.right
        for first in (self.corner - right, self.corner + self.width * right):
            yield range(first, first + self.length * ahead, ahead)

    def on_page(self, width: int, height: int) -> bool:
        """Two opposite corners tell, since a square just off the page reads as far beyond it."""
        far = self.heading * (self.length - 1) + self.heading.right * (self.width - 1)
        near = self.corner
        far += near
        return near % ROW < width > far % ROW and near // ROW % ROW < height > far // ROW % ROW

    def wall(self, facing: Heading) -> tuple[Square, ...]:
        """The squares along one wall, from left to right as one faces it."""
        ahead, right = self.heading, self.heading.right
        far, across = ahead * (self.length - 1), right * (self.width - 1)
        first, count = {
            ahead: (far, self.width),
            right: (far + across, self.length),
            ahead.back: (across, self.width),
            ahead.left: (0, self.length),
        }[facing]
        return tuple(
            range(self.corner + first, self.corner + first + facing.right * count, facing.right)
        )

    def end(self, facing: Heading, width: int) -> tuple[Square, ...]:
        """`width` squares of a wall at the far end: mid-way if ahead, in the corner if aside."""
        wall = self.wall(facing)
        width = min(width, len(wall))
        if facing is self.heading:
            first = (len(wall) - width) // 2
        else:
            first = 0 if facing is self.heading.right else len(wall) - width
        return wall[first : first + width]


@lru_cache(maxsize=1024)
def _offsets(ahead: Heading, length: int, width: int) -> list[int]:
    return [row * ahead + file * ahead.right for row in range(length) for file in range(width)]


def ahead_of(mouth: Mouth, heading: Heading, length: int, width: int) -> Iterator[Block]:
    """Blocks that run straight on from a mouth and cover it, the best centred first."""
    for shift in _from_the_middle(width - len(mouth)):
        yield Block(mouth[0] - heading.right * shift, heading, length, width)


@cache
def _from_the_middle(slack: int) -> list[int]:
    return sorted(range(slack + 1), key=lambda shift: abs(2 * shift - slack))


def turned_from(mouth: Mouth, heading: Heading, length: int, width: int) -> Iterator[Block]:
    """Blocks that start at a mouth and run off to the right, or to the left."""
    if length >= len(mouth):
        yield Block(mouth[0] + heading * (width - 1), heading.right, length, width)
        yield Block(mouth[-1], heading.left, length, width)
