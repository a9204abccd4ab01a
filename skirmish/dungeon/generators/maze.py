"""Carving: rooms scattered in a maze.

The page is a lattice of cells, each W square with W of rock between it and the next. A cell is
named by its top left square.
"""

from skirmish.dungeon.generators.draft import HEADINGS, ORIGIN, Draft, Parts, rectangle, side_of
from skirmish.model.dungeon import ROW, AreaKind, Heading, LinkKind, Square
from skirmish.model.presets import Maze

_ROOM_SIDES = (2, 2, 2, 3, 3)
"""In cells."""
_SHORT_PASSAGE, _LONG_PASSAGE = 3, 8
"""In cells. A short one runs on through a junction, and a long one ends at its next bend."""


def carve_maze(draft: Draft, preset: Maze) -> None:
    maze = _Maze(draft, preset)
    # On a tiny page, every size that is rolled may be too big.
    while not draft.areas:
        maze.scatter_rooms()
    maze.dig()
    maze.open_doors()
    maze.remove_dead_ends()
    maze.draw()


class _Maze:
    def __init__(self, draft: Draft, preset: Maze) -> None:
        self._draft, self._cup, self._preset = draft, draft.cup, preset
        self._pitch = pitch = 2 * draft.w
        self._columns = max(3, (preset.width + draft.w) // pitch)
        self._rows = max(3, preset.height // pitch)
        self._way_in = self._cell(self._columns // 2, self._rows - 1)
        self._ways: dict[Square, list[Heading]] = {
            self._cell(x, y): [] for y in range(self._rows) for x in range(self._columns)
        }
        """For each cell outside the rooms."""
        self._room_at: dict[Square, int] = {}
        self._secret: set[tuple[Square, Heading]] = set()
        self._parts = Parts()

    def _cell(self, x: int, y: int) -> Square:
        return ORIGIN + (x + y * ROW) * self._pitch

    def _cells(self, x: int, y: int, across: int, down: int) -> list[Square]:
        return [self._cell(x + i, y + j) for j in range(down) for i in range(across)]

    def scatter_rooms(self) -> None:
        cup, pitch, w = self._cup, self._pitch, self._draft.w
        wanted = max(1, len(self._ways) * self._preset.room_share // 100)
        corners = [(x, y) for y in range(self._rows) for x in range(self._columns)]
        for x, y in cup.shuffled(corners):
            across = min(cup.pick(_ROOM_SIDES), self._columns - x)
            down = min(cup.pick(_ROOM_SIDES), self._rows - y)
            cells = self._cells(x, y, across, down)
            around = self._cells(x - 1, y, across + 2, down) + self._cells(
                x, y - 1, across, down + 2
            )
            crowded = self._way_in in cells or not self._room_at.keys().isdisjoint(around)
            if min(across, down) < 2 or crowded:
                continue
            floor = rectangle(cells[0], across * pitch - w, down * pitch - w)
            self._room_at.update(dict.fromkeys(cells, self._draft.add(AreaKind.CHAMBER, floor)))
            for cell in cells:
                del self._ways[cell]
            if len(self._room_at) >= wanted:
                return

    def dig(self) -> None:
        """Fill all that the rooms leave, backing up from each dead end."""
        cup, pitch, ways = self._cup, self._pitch, self._ways
        solid = set(ways)
        for start in ways:
            trail = [(start, Heading.SOUTH)] if start in solid else []
            solid.discard(start)
            while trail:
                cell, ahead = trail[-1]
                onward = [heading for heading in HEADINGS if cell + heading * pitch in solid]
                if not onward:
                    trail.pop()
                    continue
                turns = [heading for heading in onward if heading is not ahead]
                if turns and (ahead not in onward or cup.chance(self._preset.twistiness)):
                    ahead = cup.pick(turns)
                beyond = cell + ahead * pitch
                solid.remove(beyond)
                ways[cell].append(ahead)
                ways[beyond].append(ahead.back)
                self._parts.join(beyond, start)
                trail.append((beyond, ahead))

    def open_doors(self) -> None:
        """Each room gets its doors, in different walls, and any more that the whole needs."""
        cup = self._cup
        spots = [
            (cell, heading, self._room_at[beyond])
            for cell in self._ways
            for heading in HEADINGS
            if (beyond := cell + heading * self._pitch) in self._room_at
        ]
        wanted = [cup.total(self._preset.doors) for _ in self._draft.areas]
        pierced: set[tuple[int, Heading]] = set()
        for cell, heading, room in cup.shuffled(spots):
            needed = self._parts.join(room, cell)
            if needed or (wanted[room] > 0 and (room, heading) not in pierced):
                wanted[room] -= 1
                pierced.add((room, heading))
                self._ways[cell].append(heading)
                if not needed and cup.chance(self._preset.secret):
                    self._secret.add((cell, heading))

    def remove_dead_ends(self) -> None:
        ways = self._ways
        for cell in [cell for cell in ways if len(ways[cell]) == 1]:
            if not self._cup.chance(self._preset.dead_ends_removed):
                continue
            while cell != self._way_in and len(ways.get(cell, ())) == 1:
                (heading,) = ways.pop(cell)
                cell += heading * self._pitch
                if cell in ways:
                    ways[cell].remove(heading.back)

    def draw(self) -> None:
        draft, w = self._draft, self._draft.w
        gaps: list[tuple[LinkKind, Square, Heading]] = []
        undrawn = set(self._ways)
        for first in (self._way_in, *self._ways):
            starts = [(first, Heading.NORTH if first == self._way_in else None)]
            while starts and starts[-1][0] in undrawn:
                starts += self._draw_passage(*starts.pop(), undrawn, gaps)
        gaps.append((LinkKind.ENTRANCE, self._way_in + Heading.SOUTH * w, Heading.SOUTH))
        for kind, block, heading in gaps:
            draft.link(kind, side_of(rectangle(block, w, w), heading))

    def _draw_passage(
        self,
        cell: Square,
        ahead: Heading | None,
        undrawn: set[Square],
        gaps: list[tuple[LinkKind, Square, Heading]],
    ) -> list[tuple[Square, Heading]]:
        """Draw one area, noting the `gaps` in its walls. Returns where others branch from it."""
        w, pitch = self._draft.w, self._pitch
        blocks, branches, length = [], [], 0
        while cell in undrawn:
            undrawn.remove(cell)
            length += 1
            blocks += [cell, cell - ahead * w] if ahead else [cell]
            onward = []
            for heading in self._ways[cell]:
                if cell + heading * pitch in self._room_at:
                    blocks.append(cell + heading * w)
                    secret = (cell, heading) in self._secret
                    kind = LinkKind.SECRET_DOOR if secret else LinkKind.DOOR
                    gaps.append((kind, blocks[-1], heading))
                elif cell + heading * pitch in undrawn:
                    onward.append(heading)
            follows = length < (_LONG_PASSAGE if len(onward) == 1 else _SHORT_PASSAGE)
            if ahead not in onward:
                ahead = onward[0] if onward and follows else None
            for heading in onward:
                if heading is not ahead:
                    branches.append((cell + heading * pitch, heading))
                    gaps.append((LinkKind.OPENING, cell, heading))
            cell += ahead * pitch if ahead else 0
        self._draft.add(AreaKind.PASSAGE, (s for block in blocks for s in rectangle(block, w, w)))
        return branches
