"""The map as figures meet it: where one can step, and what one can see."""

from collections.abc import Callable

from skirmish.model.dungeon import LEVEL, ROW, Area, Dungeon, Heading, Link, Square, level_of, xy

_STRAIGHT = tuple(heading.value for heading in Heading)
_CORNERS = tuple((heading.value, heading.right.value) for heading in Heading)
_AROUND = (*_STRAIGHT, *(one + other for one, other in _CORNERS))


class Steps(dict[Square, tuple[Square, ...]]):
    """The squares one legal step from each square, worked out when first asked for."""

    def __init__(self, work_out: Callable[[Square], tuple[Square, ...]]) -> None:
        self._work_out = work_out

    def __missing__(self, square: Square) -> tuple[Square, ...]:
        steps = self[square] = self._work_out(square)
        return steps


class Grid:
    """Caches over a `Dungeon`. They are never saved, and the map grows only through here."""

    def __init__(self, dungeon: Dungeon, diagonals: bool = True, hindering_inches: int = 1) -> None:
        self.dungeon = dungeon
        self.area_at: dict[Square, Area] = {}
        self.steps = Steps(self._steps_from)
        self.stairs: dict[Square, tuple[Square, ...]] = {}
        """Steps between levels. PEFs take them; a fight stays on one level."""
        self.rough: dict[Square, int] = {}
        """The squares that it costs more than an inch to step into, and how much."""
        self.harmful: set[Square] = set()
        self.links_opened = 0
        """It changes whenever a way from one area to another might have."""
        self._solid: set[Square] = set()
        self._opaque: set[Square] = set()
        self._hindering_inches = hindering_inches
        self._ways = _AROUND if diagonals else _STRAIGHT
        self._gaps: set[tuple[Square, Square]] = set()
        self._by_a_gap: set[Square] = set()
        self._rectangles: dict[Area, frozenset[Square]] = {}
        """The areas with nothing in the way between any two of their squares: most of them."""
        self._sight: dict[tuple[Square, Square], bool] = {}
        for area in dungeon.areas:
            self._index(area)
        for link in dungeon.links:
            if link.b is not None and not link.shut:
                self.open(link)

    def add(self, area: Area) -> None:
        self.dungeon.areas.append(area)
        self._index(area)

    def _index(self, area: Area) -> None:
        squares = area.squares
        self.area_at.update(dict.fromkeys(squares, area))
        if area.terrain:
            self._furnish(area)
            if not self._solid.isdisjoint(squares):
                return
        (left, top), (right, bottom) = xy(min(squares)), xy(max(squares))
        columns = {square % ROW for square in squares}
        filled = len(squares) == (right - left + 1) * (bottom - top + 1)
        if filled and left <= min(columns) and max(columns) <= right:
            self._rectangles[area] = frozenset(squares)

    def _furnish(self, area: Area) -> None:
        for square, terrain in area.terrain:
            if terrain.blocks_steps:
                self._solid.add(square)
            if terrain.blocks_sight:
                self._opaque.add(square)
            if terrain.hinders:
                self.rough[square] = self._hindering_inches
            if terrain.harms:
                self.harmful.add(square)

    def open(self, link: Link) -> None:
        """Let steps and sight through a link whose far side is known."""
        self.links_opened += 1
        for near, far in link.edges:
            if level_of(near) != level_of(far):
                # Sorted, so that the order in which they were found is not part of the game.
                for one, other in ((near, far), (far, near)):
                    self.stairs[one] = tuple(sorted((*self.stairs.get(one, ()), other)))
                continue
            self._gaps.update(((near, far), (far, near)))
            self._by_a_gap.update((near, far))
            for stale in self.steps.keys() & [s + way for s in (near, far) for way in _AROUND]:
                del self.steps[stale]
        self._sight.clear()

    def _no_wall(self, a: Square, b: Square) -> bool:
        """Whether the edge between a floor square and the one beside it can be crossed."""
        return self.area_at[a] is self.area_at.get(b) or (a, b) in self._gaps

    def _walkable(self, a: Square, b: Square) -> bool:
        return b not in self._solid and self._no_wall(a, b)

    def _see_through(self, a: Square, b: Square) -> bool:
        return b not in self._opaque and self._no_wall(a, b)

    def _steps_from(self, square: Square) -> tuple[Square, ...]:
        area = self.area_at[square]
        if area in self._rectangles and square not in self._by_a_gap:
            floor = self._rectangles[area]
            return tuple([step for way in self._ways if (step := square + way) in floor])
        no_wall = self._walkable if self._solid else self._no_wall
        steps = [square + way for way in _STRAIGHT if no_wall(square, square + way)]
        if self._ways is not _STRAIGHT:
            steps += [
                corner
                for one, other in _CORNERS
                if square + one in steps
                and square + other in steps
                and no_wall(square + one, corner := square + one + other)
                and no_wall(square + other, corner)
            ]
        return tuple(steps)

    def sees(self, a: Square, b: Square) -> bool:
        """Whether no wall, closed door or pillar lies between the middles of two squares."""
        area = self.area_at[a]
        if area is self.area_at[b] and area in self._rectangles:
            return True
        pair = (a, b) if a < b else (b, a)
        clear = self._sight.get(pair)
        if clear is None:
            clear = self._sight[pair] = a // LEVEL == b // LEVEL and self._trace(*pair)
        return clear

    def _trace(self, square: Square, end: Square) -> bool:
        """Follow the line edge by edge. `end` is never above `square`."""
        across, down = end % ROW - square % ROW, end // ROW - square // ROW
        side, across = (1, across) if across > 0 else (-1, -across)
        no_wall = self._see_through if self._opaque else self._no_wall
        lag = down - across
        # Only where the line leaves a plain rectangle can there be anything in its way.
        floor = self._rectangles.get(self.area_at[square], ())
        while square != end:
            if lag < 0:
                beyond, lag = square + side, lag + 2 * down
                clear = beyond in floor or no_wall(square, beyond)
            elif lag > 0:
                beyond, lag = square + ROW, lag - 2 * across
                clear = beyond in floor or no_wall(square, beyond)
            else:
                # Dead on a corner: a line may graze a wall's end, though a figure may not.
                beyond, lag = square + side + ROW, 2 * (down - across)
                beside, below = square + side, square + ROW
                clear = (
                    beyond in floor
                    or (no_wall(square, beside) and no_wall(beside, beyond))
                    or (no_wall(square, below) and no_wall(below, beyond))
                )
            if not clear:
                return False
            square = beyond
            if square not in floor:
                floor = self._rectangles.get(self.area_at[square], ())
                if end in floor:
                    break
        return True
