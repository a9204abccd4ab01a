"""The sheet that a generator draws on, in any order, before it is numbered as a `Plan`."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from attrs import evolve

from skirmish.dice.roller import Roller
from skirmish.dungeon.geometry.routes import areas_from
from skirmish.errors import InputError
from skirmish.model.dungeon import (
    LEVEL,
    ROW,
    Area,
    AreaKind,
    DoorState,
    Heading,
    Link,
    LinkKind,
    Square,
    Terrain,
    level_of,
    square_at,
    xy,
)
from skirmish.model.limits import MAX_PAGE
from skirmish.model.plan import HandStocked, KeyEntry, Plan

HEADINGS = tuple(Heading)
ORIGIN = square_at(1, 1)
"""The first square that may be floor: what lies beyond its walls is still on the page."""
_LEAD_NOWHERE = (LinkKind.ENTRANCE, LinkKind.FALSE_DOOR, LinkKind.CAVE_IN)


class Wall(NamedTuple):
    """A straight stretch: the squares along it, and the way through it."""

    squares: Sequence[Square]
    heading: Heading

    def part(self, start: int, width: int) -> "Wall":
        return Wall(self.squares[start : start + width], self.heading)


class Parts:
    """Which things have been joined to which, directly or not."""

    def __init__(self) -> None:
        self._joined_to: dict[int, int] = {}

    def root(self, thing: int) -> int:
        trail = []
        while thing in self._joined_to:
            trail.append(thing)
            thing = self._joined_to[thing]
        self._joined_to.update(dict.fromkeys(trail, thing))
        return thing

    def join(self, a: int, b: int) -> bool:
        """Returns False if they were joined already."""
        a, b = self.root(a), self.root(b)
        if a != b:
            self._joined_to[a] = b
        return a != b


def rectangle(corner: Square, across: int, down: int) -> list[Square]:
    rows = range(corner, corner + down * ROW, ROW)
    return [square for row in rows for square in range(row, row + across)]


def bounds(squares: Sequence[Square]) -> tuple[Square, int, int]:
    """The `rectangle` that holds the squares."""
    columns = [square % ROW for square in squares]
    left, top = min(columns), min(squares) // ROW
    return top * ROW + left, max(columns) - left + 1, max(squares) // ROW - top + 1


def side_of(squares: Iterable[Square], heading: Heading) -> Wall:
    """The squares that lie farthest in one direction."""
    axis = abs(heading) == ROW
    lines = {square: xy(square)[axis] * heading for square in squares}
    farthest = max(lines.values())
    return Wall(sorted(square for square, line in lines.items() if line == farthest), heading)


def stretches(squares: Iterable[Square], heading: Heading) -> list[Wall]:
    """Sort squares that have a wall on one side into unbroken stretches of it."""
    step = abs(heading.right)
    by_last: dict[Square, list[Square]] = {}
    for square in sorted(squares):
        by_last[square] = [*by_last.pop(square - step, ()), square]
    return [Wall(run, heading) for run in by_last.values()]


def flood(start: Square, floor: set[Square]) -> list[Square]:
    """All of `floor` that straight steps lead to, nearest first."""
    reached, left = [start], floor - {start}
    for square in reached:
        for beside in (square - ROW, square + 1, square + ROW, square - 1):
            if beside in left:
                left.remove(beside)
                reached.append(beside)
    return reached


def check_page(across: int, down: int) -> None:
    if max(across, down) > MAX_PAGE - 2:
        raise InputError(
            f"the map would be {across} × {down} squares, and the limit is {MAX_PAGE} × {MAX_PAGE} "
            "with its border"
        )


class Draft:
    def __init__(self, cup: Roller, w: int) -> None:
        self.cup = cup
        self.w = w
        """The width of a passage."""
        self.areas: list[Area] = []
        self.links: list[Link] = []
        self.key: list[KeyEntry] = []
        self.dealt: dict[int, HandStocked] = {}
        """By area. The room's number is filled in at the finish."""
        self.terrain: dict[Square, Terrain] = {}
        self.area_at: dict[Square, int] = {}
        self.thresholds: set[Square] = set()
        """The squares on both sides of every link."""
        self._gaps: set[tuple[Square, Square]] = set()
        self._parts = Parts()
        self._neighbours: set[tuple[int, int]] = set()

    @property
    def chambers(self) -> list[Area]:
        return [area for area in self.areas if area.kind is AreaKind.CHAMBER]

    def add(self, kind: AreaKind, squares: Iterable[Square], width: int = 0) -> int:
        floor, area = tuple(sorted(squares)), len(self.areas)
        width = width or (min(bounds(floor)[1:]) if kind is AreaKind.CHAMBER else self.w)
        self.areas.append(Area(area, kind, 0, level_of(floor[0]), floor, width))
        self.key.append(KeyEntry())
        self.area_at.update(dict.fromkeys(floor, area))
        return area

    def note(self, area: int, **facts: Any) -> None:
        self.key[area] = evolve(self.key[area], **facts)

    def link(self, kind: LinkKind, gap: Wall, down: int = 0) -> Link:
        """Make a gap in a wall, to whatever is drawn beyond it or so many levels `down`."""
        step = down * LEVEL + (0 if kind is LinkKind.GRATE else gap.heading)
        edges = tuple((square, square + step) for square in gap.squares)
        link = Link(len(self.links), kind, self.area_at[edges[0][0]], gap.heading, edges)
        if kind not in _LEAD_NOWHERE:
            link.b = self.area_at[edges[0][1]]
            self._parts.join(link.a, link.b)
            self._neighbours.add((min(link.a, link.b), max(link.a, link.b)))
        if kind in (LinkKind.DOOR, LinkKind.SECRET_DOOR, LinkKind.FALSE_DOOR, LinkKind.GRATE):
            link.door = DoorState.UNLOCKED
        self.links.append(link)
        self.thresholds.update(square for edge in edges for square in edge)
        self._gaps.update(edges, ((far, near) for near, far in edges))
        return link

    def bare(self, wall: Wall) -> bool:
        """Whether no link is in this stretch, from either side."""
        return self._gaps.isdisjoint((square, square + wall.heading) for square in wall.squares)

    def walkable(self, square: Square) -> bool:
        terrain = self.terrain.get(square)
        return square in self.area_at and not (terrain and terrain.blocks_steps)

    def shared_walls(self) -> dict[tuple[int, int], list[Wall]]:
        """Where a link could go, for each two areas that touch and have none."""
        at = self.area_at
        touching: dict[tuple[int, int, Heading], list[Square]] = {}
        for heading in (Heading.EAST, Heading.SOUTH):
            step = heading.value
            for square, area in at.items():
                beyond = at.get(square + step, area)
                if beyond == area or (square, square + step) in self._gaps:
                    continue
                if self.walkable(square) and self.walkable(square + step):
                    touching.setdefault((area, beyond, heading), []).append(square)
        walls: dict[tuple[int, int], list[Wall]] = {}
        for (a, b, heading), squares in touching.items():
            if (pair := (min(a, b), max(a, b))) not in self._neighbours:
                walls.setdefault(pair, []).extend(stretches(squares, heading))
        return walls

    def doorway(self, wall: Wall) -> Wall:
        """A square of the wall, out of the corners if it is long enough."""
        margin = len(wall.squares) > 2
        return wall.part(self.cup.between(margin, len(wall.squares) - 1 - margin), 1)

    def add_doors(self, loops: int, secret: int) -> None:
        """Put doors in shared walls until all is joined, and by chance in the rest."""
        longest = [max(walls, key=_length) for walls in self.shared_walls().values()]
        # A door squeezed into one square of wall is the last resort.
        for wall in sorted(self.cup.shuffled(longest), key=lambda wall: _length(wall) == 1):
            near, gap = wall.squares[0], self.doorway(wall)
            if self._parts.join(self.area_at[near], self.area_at[near + wall.heading]):
                self.link(LinkKind.DOOR, gap)
            elif gap.squares[0] not in self.thresholds and self.cup.chance(loops):
                self.link(LinkKind.SECRET_DOOR if self.cup.chance(secret) else LinkKind.DOOR, gap)

    def finish(self) -> Plan:
        """Number everything as a party would come upon it, with each link leading inward."""
        entrance = next(link for link in self.links if link.kind is LinkKind.ENTRANCE)
        ids = {area: place for place, area in enumerate(areas_from(entrance.a, self.links))}
        assert len(ids) == len(self.areas), "every area has been joined to the entrance"
        counts = Counter[AreaKind]()
        areas = []
        for old, new in ids.items():
            area = self.areas[old]
            counts[area.kind] += 1
            areas.append(evolve(area, id=new, number=counts[area.kind]))
        links = sorted(
            (_inward(link, ids) for link in self.links),
            key=lambda link: (link.kind is not LinkKind.ENTRANCE, link.a),
        )
        for number, link in enumerate(links):
            link.id = number
        dealt = [evolve(card, room=areas[ids[area]].number) for area, card in self.dealt.items()]
        return Plan(
            areas=tuple(areas),
            links=tuple(links),
            terrain=dict(sorted(self.terrain.items())),
            key=tuple(self.key[old] for old in ids),
            dealt=tuple(dealt),
        )


def _length(wall: Wall) -> int:
    return len(wall.squares)


def _inward(link: Link, ids: dict[int, int]) -> Link:
    a, b = ids[link.a], None if link.b is None else ids[link.b]
    heading, edges = link.heading, link.edges
    if b is not None and b < a:
        a, b, heading, edges = b, a, heading.back, tuple((far, near) for near, far in edges)
    left_to_right = tuple(sorted(edges, reverse=heading.right < 0))
    seen_from = None if link.seen_from is None else ids[link.seen_from]
    return evolve(link, a=a, b=b, heading=heading, edges=left_to_right, seen_from=seen_from)
