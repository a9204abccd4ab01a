"""Cards and boards, drawn in characters.

`#` is rock and `.` is passage. Each lower-case letter is the floor of one room. Terrain belongs
to the nearest floor on its left, or else above it, on its right or below it.
"""

from functools import lru_cache
from string import ascii_lowercase
from typing import NamedTuple

from skirmish.dungeon.generators.draft import Draft, bounds, flood
from skirmish.errors import InputError
from skirmish.model.dungeon import ROW, AreaKind, Heading, Square, Terrain, xy

ROCK, PASSAGE = "#", "."
MOST_SQUARES = 48
"""Along a side."""
TERRAIN = {
    "O": Terrain.PILLAR,
    "&": Terrain.STATUE,
    "X": Terrain.CHASM,
    "=": Terrain.FURNITURE,
    "~": Terrain.WATER,
    ":": Terrain.RUBBLE,
    "%": Terrain.MOULD,
}


class Picture(NamedTuple):
    """Its squares are counted from its top left corner."""

    across: int
    down: int
    floor: dict[Square, str]
    """The letter or dot of each square's area."""
    terrain: dict[Square, Terrain]

    def walkable(self, square: Square) -> bool:
        terrain = self.terrain.get(square)
        return square in self.floor and not (terrain and terrain.blocks_steps)

    def areas(self) -> dict[str, list[Square]]:
        areas: dict[str, list[Square]] = {}
        for square, mark in self.floor.items():
            areas.setdefault(mark, []).append(square)
        return areas


@lru_cache(maxsize=256)
def ways_up(text: str) -> tuple[Picture, ...]:
    """A picture in its four turnings, then their mirror images."""
    picture = _read(text)
    ways = []
    for _ in range(2):
        for _ in range(4):
            ways.append(picture := _mirrored(_transposed(picture)))
        picture = _mirrored(picture)
    return tuple(ways)


def stamp(draft: Draft, picture: Picture, corner: Square, title: str) -> list[int]:
    """Draw a picture's areas, largest first, with no doors yet. The largest room has the title."""
    drawn = []
    for mark, squares in sorted(picture.areas().items(), key=lambda area: -len(area[1])):
        floor = [corner + square for square in squares]
        if mark == PASSAGE:
            across = min(bounds(floor)[1:])
            broad = any({s + 1, s + ROW, s + ROW + 1} <= set(squares) for s in squares)
            drawn.append(draft.add(AreaKind.PASSAGE, floor, min(across, 1 + broad)))
        else:
            drawn.append(draft.add(AreaKind.CHAMBER, floor))
            draft.note(drawn[-1], title=title[:1].upper() + title[1:])
            title = ""
    draft.terrain.update({corner + square: kind for square, kind in picture.terrain.items()})
    return drawn


def _read(text: str) -> Picture:
    rows = text.split()
    if not rows or any(len(row) != len(rows[0]) for row in rows):
        raise InputError("the picture needs rows of one length, with no spaces in them")
    if max(len(rows), len(rows[0])) > MOST_SQUARES:
        raise InputError(f"the picture is more than {MOST_SQUARES} squares across")
    marks = {y * ROW + x: mark for y, row in enumerate(rows) for x, mark in enumerate(row)}
    for mark in marks.values():
        if mark not in TERRAIN and mark not in ROCK + PASSAGE + ascii_lowercase:
            raise InputError(f'"{mark}" means nothing: use # . a-z or {" ".join(TERRAIN)}')
    terrain = {square: TERRAIN[mark] for square, mark in marks.items() if mark in TERRAIN}
    floor = {s: mark for s, mark in marks.items() if mark != ROCK and s not in terrain}
    for step in (-1, -ROW, 1, ROW):
        for square in sorted(terrain, reverse=step > 0):
            if square not in floor and square + step in floor:
                floor[square] = floor[square + step]
    picture = Picture(len(rows[0]), len(rows), floor, terrain)
    _check_joined(picture)
    return picture


def _check_joined(picture: Picture) -> None:
    if not picture.floor or not picture.terrain.keys() <= picture.floor.keys():
        raise InputError("the picture needs floor, a letter or a dot, beside any terrain")
    parts = {f'the floor of "{mark}"': squares for mark, squares in picture.areas().items()}
    for name, squares in (parts | {"the floor": list(picture.floor)}).items():
        clear = set(filter(picture.walkable, squares))
        if len(flood(min(clear), clear)) < len(clear):
            raise InputError(f"{name} is in pieces, with no way from one to another")


def _moved(picture: Picture, across: int, down: int, to: dict[Square, Square]) -> Picture:
    floor = {to[square]: mark for square, mark in picture.floor.items()}
    return Picture(across, down, floor, {to[s]: kind for s, kind in picture.terrain.items()})


def _transposed(picture: Picture) -> Picture:
    to = {square: square % ROW * ROW + square // ROW for square in picture.floor}
    return _moved(picture, picture.down, picture.across, to)


def _mirrored(picture: Picture) -> Picture:
    to = {square: square + picture.across - 1 - 2 * (square % ROW) for square in picture.floor}
    return _moved(picture, picture.across, picture.down, to)


def rim(picture: Picture, side: Heading) -> list[Square]:
    """The walkable squares along one edge."""
    line = {Heading.EAST: picture.across - 1, Heading.SOUTH: picture.down - 1}.get(side, 0)
    on_it = (square for square in picture.floor if xy(square)[abs(side) == ROW] == line)
    return sorted(filter(picture.walkable, on_it))
