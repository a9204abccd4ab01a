"""The map as figures meet it: whose floor each square is, and where one can step from it."""

from skirmish.dungeon.board import Board
from skirmish.model.dungeon import Area, Dungeon, Link, Square, level_of, xy

_MARGIN = 16
"""Squares to spare when a board is outgrown, so that the next area need not outgrow it again."""


class Floor:
    """As much of a grid as a generator needs."""

    def __init__(self, dungeon: Dungeon) -> None:
        self.dungeon = dungeon
        self.area_at: dict[Square, Area] = {}
        for area in dungeon.areas:
            self._index(area)

    def add(self, area: Area) -> None:
        self.dungeon.areas.append(area)
        self._index(area)

    def _index(self, area: Area) -> None:
        self.area_at.update(dict.fromkeys(area.squares, area))

    def open(self, link: Link) -> None:
        """Let steps and sight through a link whose far side is known."""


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

    def add(self, area: Area) -> None:
        super().add(area)
        self._draw(area)
        self.board.settle()

    def open(self, link: Link) -> None:
        self._join(link)
        self.board.settle()

    def _draw(self, area: Area) -> None:
        for square, terrain in area.terrain:
            if terrain.harms:
                self.harmful.add(square)
        if area.id not in self.board.areas and not self.board.add(area):
            columns, rows = zip(*map(xy, self.area_at), strict=True)
            self.board = Board(max(columns) + _MARGIN, max(rows) + _MARGIN, self.board.diagonals)
            for each in self.dungeon.areas:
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
