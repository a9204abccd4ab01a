"""The map as figures meet it: whose floor each square is, and where one can step from it."""

from bisect import insort
from collections.abc import Iterable

from skirmish.dungeon.geometry.board import Board
from skirmish.model.dungeon import (
    TRAY,
    Area,
    AreaKind,
    Dungeon,
    Link,
    Square,
    level_of,
    square_at,
    xy,
)

_ROUNDED_TO = 32
"""An outgrown board is redrawn at a multiple of this, so that boards often share a layout."""
_TRAY = 38
TRAY_SPOTS = [square_at(x, y, TRAY) for y in range(0, _TRAY, 2) for x in range(1, _TRAY, 2)]
"""No two are in contact, so that no rule fights a melee which the player has not called."""


def _room_for(lines: Iterable[int]) -> int:
    return (max(lines) // _ROUNDED_TO + 1) * _ROUNDED_TO


class Floor:
    """As much of a grid as a generator or a route needs."""

    def __init__(self, dungeon: Dungeon) -> None:
        self.dungeon = dungeon
        self.area_at: dict[Square, Area] = {}
        self.exits: dict[int, list[tuple[int, int]]] = {}
        """For each area, its open links in order, each with the area beyond. All are ids."""
        for area in dungeon.areas:
            self._index(area)
        for link in dungeon.links:
            if not link.shut:
                self._add_exits(link)

    def add(self, area: Area, way_in: Link | None = None) -> None:
        """Add an area, and open the link that leads to it, if one is given."""
        self.dungeon.areas.append(area)
        self._index(area)
        if way_in:
            self._add_exits(way_in)

    def open(self, link: Link) -> None:
        """Let figures through a link whose far side is known."""
        self._add_exits(link)

    def _index(self, area: Area) -> None:
        for square in area.squares:
            self.area_at[square] = area
        self.exits[area.id] = []

    def _add_exits(self, link: Link) -> None:
        if link.b is not None:
            insort(self.exits[link.a], (link.id, link.b))
            insort(self.exits[link.b], (link.id, link.a))


class Grid(Floor):
    """Indexes over a `Dungeon`. They are never saved, and the map grows only through here."""

    def __init__(
        self,
        dungeon: Dungeon,
        diagonals: bool = True,
        hindering_inches: int = 1,
        page: tuple[int, int] = (1, 1),
    ) -> None:
        """`page` is a guess at the map's width and height, which saves redrawing if it is right."""
        super().__init__(dungeon)
        self.hindering_inches = hindering_inches
        self.stairs: dict[Square, tuple[Square, ...]] = {}
        """Steps between levels. PEFs take them; a fight stays on one level."""
        self.harmful: set[Square] = set()
        self.links_opened = 0
        """It changes whenever a way from one area to another might have."""
        self.board = Board(*page, diagonals)
        """Its patches last until the map grows, which it never does in a fight."""
        self._gaps: list[tuple[Square, Square]] = []
        for area in dungeon.areas:
            self._draw(area)
        for link in dungeon.links:
            if link.b is not None and not link.shut:
                self._join(link)
        self.board.settle()

    def add(self, area: Area, way_in: Link | None = None) -> None:
        super().add(area, way_in)
        self._draw(area)
        if way_in:
            self._join(way_in)
        self.board.settle()

    def open(self, link: Link) -> None:
        super().open(link)
        self._join(link)
        self.board.settle()

    def lay_tray(self) -> None:
        """Floor that is no part of the dungeon, to hold the figures of a real table."""
        if TRAY_SPOTS[0] not in self.area_at:
            squares = tuple(square_at(x, y, TRAY) for y in range(_TRAY) for x in range(1, _TRAY))
            self._index(tray := Area(-1, AreaKind.CHAMBER, 0, TRAY, squares, _TRAY))
            self._draw(tray)
            self.board.settle()

    def _draw(self, area: Area) -> None:
        for square, terrain in area.terrain:
            if terrain.harms:
                self.harmful.add(square)
        if area.id not in self.board.areas and not self.board.add(area):
            columns, rows = zip(*map(xy, self.area_at), strict=True)
            self.board = Board(_room_for(columns), _room_for(rows), self.board.diagonals)
            for each in dict.fromkeys(self.area_at.values()):
                self.board.add(each)
            for gap in self._gaps:
                self.board.open(*gap)

    def _join(self, link: Link) -> None:
        self.links_opened += 1
        for near, far in link.edges:
            if level_of(near) == level_of(far):
                self._gaps.append((near, far))
                self.board.open(near, far)
                continue
            # Sorted, so that the order in which they were found is not part of the game.
            for one, other in ((near, far), (far, near)):
                self.stairs[one] = tuple(sorted((*self.stairs.get(one, ()), other)))
