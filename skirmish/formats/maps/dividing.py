"""Dividing a sketch's cells into areas, and hanging each door on one face of its cell.

Rooms keep exactly their cells, so a door's cell is always passage: part of the corridor that
leads to it, or a short one of its own between two rooms.
"""

from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator
from typing import NamedTuple

from skirmish.formats.files.faults import Warn
from skirmish.formats.maps.sketch import SECRET, Cell, Room, Sketch, WayIn, around, beside, extent
from skirmish.model.dungeon import AreaKind, Heading, LinkKind

_PASSAGE_CELLS = 10
"""About as much corridor as the lair's longest passage, since an area is a turn's walk."""
_TUNNEL_CELLS = 30
_CAVERN_CELLS = 80
_SCRAP_CELLS = 3


class Patch(NamedTuple):
    """The cells of one area."""

    kind: AreaKind
    cells: list[Cell]
    room: Room | None = None


class Division:
    """All that can be reached from the way in. The first patch holds it."""

    def __init__(self, sketch: Sketch, warn: Warn) -> None:
        self._sketch = sketch
        self._room_at = {cell: room for room in reversed(sketch.rooms) for cell in room.cells}
        self._sides = {
            cell: self._sides_of(cell) for cell in sketch.doors if cell not in self._room_at
        }
        self.ways_in = self._choose_ways_in(warn)
        self._order = self._walk(self.ways_in[0].cell)
        self._report_unreached(warn)
        self.doors = self._hang_doors()
        """Two cells, either way round, and the cell of the door that hangs between them."""
        self.patches = sorted(self._divide(), key=lambda p: min(map(self._order.__getitem__, p[1])))

    def joined(self, cell: Cell) -> list[Cell]:
        """The cells that can be walked to from this one, were every door open."""
        floor, sides = self._sketch.floor, self._sides
        return [
            other
            for other in sides.get(cell) or around(cell)
            if other in floor and cell in sides.get(other, (cell,))
        ]

    def _sides_of(self, door: Cell) -> tuple[Cell, ...]:
        """The two cells that a door stands between; if it is askew, all four."""
        for heading in filter(None, (self._sketch.doors[door].through, *Heading)):
            ends = beside(door, heading), beside(door, heading.back)
            if self._sketch.floor.issuperset(ends):
                return ends
        return around(door)

    def _choose_ways_in(self, warn: Warn) -> list[WayIn]:
        """The maker's, into the largest part that has any; failing that, one of our own."""
        parts = sorted(pieces_of(sorted(self._sketch.floor), self.joined), key=len, reverse=True)
        part_at = {cell: rank for rank, part in enumerate(parts) for cell in part}
        ways = [
            way
            for given in dict.fromkeys(self._sketch.ways_in)
            if given.cell in part_at and (way := self._to_a_wall(given))
        ]
        if ways:
            best = min(part_at[way.cell] for way in ways)
            return list(dict.fromkeys(way for way in ways if part_at[way.cell] == best))
        # Like the lair's, it is at the foot of the page.
        left, top, across, _ = extent(parts[0])
        x, y = min(parts[0], key=lambda at: (-at[1], abs(2 * (at[0] - left) - across), at))
        warn(
            "the map has no entrance, so one was made in its south wall, "
            f"{x - left + 1} cells from the left and {y - top + 1} from the top"
        )
        return [WayIn((x, y), Heading.SOUTH)]

    def _to_a_wall(self, way: WayIn) -> WayIn | None:
        """The way in with a heading that leads out through rock, if it has any rock beside it."""
        floor = self._sketch.floor
        walls = [heading for heading in Heading if beside(way.cell, heading) not in floor]
        walls.sort(key=lambda h: (h is not way.outward, beside(way.cell, h.back) not in floor))
        return WayIn(way.cell, walls[0]) if walls else None

    def _walk(self, start: Cell) -> dict[Cell, int]:
        """Each cell's place in the order of finding, for a party that tries secret doors last."""
        order: dict[Cell, int] = {}
        plain, secret = deque([start]), deque[Cell]()
        while plain or secret:
            cell = (plain or secret).popleft()
            if cell not in order:
                order[cell] = len(order)
                for other in self.joined(cell):
                    hidden = self._sketch.doors.get(other, (None,))[0] is SECRET.kind
                    (secret if hidden else plain).append(other)
        return order

    def _report_unreached(self, warn: Warn) -> None:
        if lost := len(self._sketch.floor) - len(self._order):
            rooms = sum(self._order.keys().isdisjoint(room.cells) for room in self._sketch.rooms)
            among = f" ({rooms} room{'s' * (rooms > 1)})" if rooms else ""
            warn(f"left out {lost:,} unreachable cell{'s' * (lost > 1)}{among}")

    def _hang_doors(self) -> dict[tuple[Cell, Cell], Cell]:
        """In a room's wall where there is one. A secret door is flush with the nearer side."""
        hung: dict[tuple[Cell, Cell], Cell] = {}
        for cell in filter(self._sketch.doors.__contains__, self._order):
            faces = [other for other in self.joined(cell) if (cell, other) not in hung]
            faces.sort(key=self._order.__getitem__)
            if room := self._room_at.get(cell):
                faces = [other for other in faces if self._room_at.get(other) is not room]
            elif self._sketch.doors[cell].kind is not LinkKind.SECRET_DOOR:
                faces.sort(key=lambda other: other not in self._room_at)
            if faces:
                hung[cell, faces[0]] = hung[faces[0], cell] = cell
        return hung

    def _open_to(self, cell: Cell) -> list[Cell]:
        return [other for other in self.joined(cell) if (cell, other) not in self.doors]

    def _divide(self) -> list[Patch]:
        free = dict(self._order)
        patches = []

        def claim(kind: AreaKind, pieces: Iterable[list[Cell]], room: Room | None = None) -> None:
            for cells in pieces:
                patches.append(Patch(kind, cells, room))
                for cell in cells:
                    del free[cell]

        for room in self._sketch.rooms:
            cells = [cell for cell in room.cells if cell in free]
            claim(AreaKind.CHAMBER, pieces_of(cells, self.joined), room)
        claim(AreaKind.STAIRS, [[cell] for cell in self._sketch.stairs if cell in free])
        if self._sketch.finds_caverns and not self._sketch.rooms:
            claim(AreaKind.CHAMBER, self._carve(_caverns(free), _CAVERN_CELLS))
        if self._sketch.cave:
            for patch, nook in self._nooks(patches, free):
                patch.cells.extend(nook)
                for cell in nook:
                    del free[cell]
        most = _TUNNEL_CELLS if self._sketch.cave else _PASSAGE_CELLS
        claim(AreaKind.PASSAGE, self._carve(free, most))
        return patches

    def _nooks(self, patches: list[Patch], free: Iterable[Cell]) -> list[tuple[Patch, list[Cell]]]:
        """The ragged edges of caverns: scraps of corridor that lead nowhere else."""
        owner = {cell: place for place, patch in enumerate(patches) for cell in patch.cells}
        nooks = []
        for cells in pieces_of(free, self.joined):
            hosts = {owner[other] for at in cells for other in self.joined(at) if other in owner}
            if len(hosts) == 1 and len(cells) <= _PASSAGE_CELLS:
                nooks.append((patches[hosts.pop()], cells))
        return [nook for nook in nooks if nook[0].kind is AreaKind.CHAMBER]

    def _carve(self, cells: Collection[Cell], most: int) -> list[list[Cell]]:
        """Pieces of about `most` cells, each grown from the cell that is reached first."""
        pieces: list[list[Cell]] = []
        owner: dict[Cell, list[Cell]] = {}

        def has_door_to(cell: Cell, piece: list[Cell]) -> bool:
            return any(owner.get(o) is piece and (cell, o) in self.doors for o in around(cell))

        for start in cells:
            if start in owner:
                continue
            piece = owner[start] = [start]
            for cell in piece:
                for other in self._open_to(cell):
                    wanted = len(piece) < most and other in cells and other not in owner
                    if wanted and not has_door_to(other, piece):
                        piece.append(other)
                        owner[other] = piece
            earlier = (owner.get(other) for cell in piece for other in self._open_to(cell))
            host = next((other for other in earlier if other and other is not piece), None)
            if host and len(piece) <= _SCRAP_CELLS and not any(has_door_to(c, host) for c in piece):
                host += piece
                owner.update(dict.fromkeys(piece, host))
            else:
                pieces.append(piece)
        return pieces


def pieces_of(cells: Iterable[Cell], joined: Callable[[Cell], list[Cell]]) -> Iterator[list[Cell]]:
    """The connected parts of `cells`."""
    starts = list(cells)
    left = set(starts)
    for start in starts:
        if start in left:
            left.remove(start)
            piece = [start]
            for cell in piece:
                found = [other for other in joined(cell) if other in left]
                left.difference_update(found)
                piece += found
            yield piece


def _caverns(floor: Collection[Cell]) -> dict[Cell, None]:
    """The floor that is at least three cells wide, for a map that names no rooms."""
    wide: set[Cell] = set()
    for x, y in floor:
        block = [(x + across, y + down) for across in range(3) for down in range(3)]
        if all(cell in floor for cell in block):
            wide.update(block)
    return dict.fromkeys(cell for cell in floor if cell in wide)
