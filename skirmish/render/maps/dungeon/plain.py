"""A level too large to draw stroke by stroke: straight lines and flat colours, from one array."""

import struct
import zlib
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from skirmish.model.dungeon import AreaKind, Square, Terrain
from skirmish.model.plan import Plan
from skirmish.render.maps import pen
from skirmish.render.maps.dungeon.floors import Floor
from skirmish.render.maps.lattice import GAPS, Bounds, Gap, Point, point, stretch
from skirmish.render.maps.level_svg import HALF
from skirmish.render.maps.pen import BLACK, FLOOR, RULING, SQUARE

_MOST_IN_PEN = 25_000
"""Squares of floor in a whole dungeon."""
_TERRAIN = {
    Terrain.PILLAR: "#6f6c76",
    Terrain.STATUE: "#9a86b0",
    Terrain.CHASM: "#b98f8f",
    Terrain.FURNITURE: "#eadfc8",
    Terrain.WATER: "#a9cdea",
    Terrain.RUBBLE: "#bdb29c",
    Terrain.MOULD: "#c3d18a",
    Terrain.TREE: "#6f9a55",
}
_COLOURS = ("#cfcdd2", FLOOR, BLACK, "#a8672a", RULING, "#e4e1dc", *_TERRAIN.values())
_ROCK, _FLOOR, _WALL, _DOOR, _RULING, _STAIRS = range(6)
_CODES = {kind: _COLOURS.index(colour) for kind, colour in _TERRAIN.items()}
_JOINTS = " ╵╶└╷│┌├╴┘─┴┐┤┬┼"
"""By the ways in which wall leaves a corner: 1 for north, 2 east, 4 south and 8 west."""

SWATCHES = {
    kind: pen.path(f"M-{HALF} -{HALF}h{SQUARE}v{SQUARE}h-{SQUARE}z", "none", 0, colour)
    for kind, colour in _TERRAIN.items()
}


def is_large(plan: Plan) -> bool:
    return sum(len(area.squares) for area in plan.areas) > _MOST_IN_PEN


class Lattice:
    """What is at each point of a floor's lattice, from (0, 0) to a square beyond its box."""

    def __init__(self, floor: Floor, box: Bounds, terrain: Mapping[Square, Terrain]) -> None:
        self._floor = floor
        self._cells = np.full((box.bottom + 3, box.right + 3), _ROCK, np.uint8)
        self._put(map(point, chain.from_iterable(area.squares for area in floor.areas)), _FLOOR)
        stairs = (area.squares for area in floor.areas if area.kind is AreaKind.STAIRS)
        self._put(map(point, chain.from_iterable(stairs)), _STAIRS)
        for kind in set(terrain.values()):
            self._put((point(at) for at in terrain if terrain[at] is kind), _CODES[kind])
        self._put(floor.walls, _WALL)

    def _put(self, points: Iterable[Point], code: int) -> None:
        flat = np.fromiter(chain.from_iterable(points), np.int32)
        self._cells[flat[1::2], flat[::2]] = code

    def windows_with_floor(self, corner: Point, across: int, down: int) -> set[Point]:
        """The column and row of each, when the level is cut into windows from a corner."""
        ys, xs = np.nonzero(self._cells[1::2, 1::2])
        columns, rows = (2 * xs + 1 - corner[0]) // across, (2 * ys + 1 - corner[1]) // down
        return set(zip(columns.tolist(), rows.tolist(), strict=True))

    def svg(self, window: Bounds) -> tuple[str, str]:
        """The ground and the walls within a square of a window, in the level's own units."""
        left, top = max(0, window.left - 2), max(0, window.top - 2)
        cells = self._cells[top : window.bottom + 3, left : window.right + 3]
        squares, ground = cells[1::2, 1::2], []
        for code in np.unique(squares):
            runs = (
                f"M{x * SQUARE} {y * SQUARE}h{far * SQUARE}v{SQUARE}h-{far * SQUARE}z"
                for y, x, far in _runs(squares == code)
            )
            if code != _ROCK:
                ground.append(pen.path("".join(runs), "none", 0, _COLOURS[code]))
        across, down = _runs(cells[::2, 1::2] == _WALL), _runs(cells[1::2, ::2].T == _WALL)
        lines = "".join(f"M{x * SQUARE} {y * SQUARE}h{far * SQUARE}" for y, x, far in across)
        lines += "".join(f"M{x * SQUARE} {y * SQUARE}v{far * SQUARE}" for x, y, far in down)
        corner = left * HALF, top * HALF
        rock = pen.path(lines, _COLOURS[_ROCK], SQUARE) + "".join(ground)
        return pen.at(corner, rock), pen.at(corner, pen.path(lines, width=2.4))

    def characters(self) -> NDArray[np.str_]:
        """A character for each point."""
        walls = np.pad(self._cells == _WALL, 1).astype(np.uint8)
        arms = walls[:-2, 1:-1] + 2 * walls[1:-1, 2:] + 4 * walls[2:, 1:-1] + 8 * walls[1:-1, :-2]
        signs = np.full(self._cells.shape, " ")
        signs[1::2, 1::2][self._cells[1::2, 1::2] != _ROCK] = "·"
        signs[self._cells == _STAIRS] = "≡"
        signs[::2, ::2] = np.array(list(_JOINTS))[arms[::2, ::2]]
        signs[::2][self._cells[::2] == _WALL] = "─"
        signs[1::2][self._cells[1::2] == _WALL] = "│"
        return signs

    def png(self, pixels: int) -> bytes:
        """From (0, 0), at so many pixels to the square. A secret door is wall.

        It is packed a row at a time, since the whole picture could be a hundred million pixels.
        """
        cells = self._as_painted()
        along = np.arange(max(cells.shape) // 2 * pixels)
        square, within = np.divmod(along + 1, pixels)
        lattice = 2 * square + (within > 1)
        height, width = (side // 2 * pixels for side in cells.shape)
        packer, data = zlib.compressobj(1), []
        for row, count in enumerate(np.bincount(lattice[:height])):
            line = np.append(cells[row, lattice[:width]], np.uint8(0))
            packed = (line[:-1:2] << 4 | line[1::2]).tobytes()
            # Filter 2 says that a row is the same as the one above.
            data.append(
                packer.compress(b"\0" + packed + (b"\2" + bytes(len(packed))) * (count - 1))
            )
        chunks = (
            b"IHDR" + struct.pack(">IIBBBBB", width, height, 4, 3, 0, 0, 0),
            b"PLTE" + bytes.fromhex("".join(colour[1:] for colour in _COLOURS)),
            b"IDAT" + b"".join(data) + packer.flush(),
            b"IEND",
        )
        framed = (struct.pack(f">I{len(c)}sI", len(c) - 4, c, zlib.crc32(c)) for c in chunks)
        return b"\x89PNG\r\n\x1a\n" + b"".join(framed)

    def _as_painted(self) -> NDArray[np.uint8]:
        """With doors, the floor's ruling, and the corners between walls."""
        cells = self._cells.copy()
        for link, way, _, _ in self._floor.gates:
            if way not in (*GAPS, Gap.SECRET_DOOR, Gap.CAVE_IN, Gap.GRATE):
                for u, v in stretch(link):
                    cells[v, u] = _DOOR
        for lines in (cells, cells.T):
            ruled = lines[2::2, 1::2]
            ruled[(ruled == _ROCK) & (lines[1::2, 1::2] != _ROCK)] = _RULING
        around = np.pad(cells, 1)
        arms = np.stack([around[:-2, 1:-1], around[2:, 1:-1], around[1:-1, :-2], around[1:-1, 2:]])
        for code in (_RULING, _DOOR, _WALL):
            cells[::2, ::2][(arms[:, ::2, ::2] == code).any(axis=0)] = code
        return cells


def _runs(marked: NDArray[np.bool_]) -> Iterator[tuple[int, int, int]]:
    """The row, first column and length of each unbroken run."""
    rows, ends = np.nonzero(np.diff(marked, axis=1, prepend=False, append=False))
    return zip(
        rows[::2].tolist(), ends[::2].tolist(), (ends[1::2] - ends[::2]).tolist(), strict=True
    )
