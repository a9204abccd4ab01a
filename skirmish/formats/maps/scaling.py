"""From a sketch to a plan: each cell becomes W × W squares."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import count, product
from math import ceil, dist, floor

from skirmish.errors import InputError
from skirmish.formats.files.faults import Warn
from skirmish.formats.maps.dividing import Division, Patch
from skirmish.formats.maps.foreign_json import sentence
from skirmish.formats.maps.sketch import ARCH, Cell, Sketch, beside, check_size, extent
from skirmish.model.dungeon import (
    ROW,
    Area,
    AreaKind,
    Heading,
    Link,
    LinkKind,
    Square,
    Terrain,
    square_at,
    xy,
)
from skirmish.model.plan import KeyEntry, Origin, Plan

_RING = (-ROW, 1 - ROW, 1, 1 + ROW, ROW, ROW - 1, -1, -1 - ROW)
"""A square's neighbours, clockwise."""


def scale_up(sketch: Sketch, w: int, warn: Warn) -> Plan:
    if not sketch.floor:
        raise InputError("the map has no floor")
    check_size(*extent(sketch.floor)[2:], w)
    page = _Page(sketch, Division(sketch, warn), w)
    areas, links = page.areas(), page.links()
    return Plan(
        title=sketch.title,
        origin=Origin(generator=sketch.tool),
        areas=areas,
        links=links,
        terrain=page.terrain(areas, links),
        key=page.key(),
        notes=sketch.story.strip(),
    )


class _Page:
    def __init__(self, sketch: Sketch, survey: Division, w: int) -> None:
        self._sketch, self._survey, self._w = sketch, survey, w
        self._area_at = {cell: n for n, patch in enumerate(survey.patches) for cell in patch.cells}
        # A cell of rock is left above and to the left, for a way out to open on to.
        left, top, _, _ = extent(sketch.floor)
        self._left, self._top = left - 1, top - 1

    def _squares(self, cell: Cell) -> list[Square]:
        w = self._w
        corner = square_at((cell[0] - self._left) * w, (cell[1] - self._top) * w)
        return [corner + down * ROW + across for down in range(w) for across in range(w)]

    def _face(self, cell: Cell, heading: Heading) -> list[tuple[Square, Square]]:
        """The edges along one side of a cell, from left to right as one faces it."""
        squares = self._squares(cell)
        near = sorted((s for s in squares if s + heading not in squares), reverse=heading.right < 0)
        return [(square, square + heading) for square in near]

    def areas(self) -> tuple[Area, ...]:
        patches = self._survey.patches
        makers = {patch.room.number for patch in patches if patch.room and patch.room.number}
        numbers = {kind: count(1) for kind in AreaKind}
        numbers[AreaKind.CHAMBER] = count(max(makers, default=0) + 1)
        areas = []
        for place, patch in enumerate(patches):
            number = patch.room.number if patch.room else None
            if number in makers:
                makers.remove(number)
            else:
                number = next(numbers[patch.kind])
            squares = [square for cell in patch.cells for square in self._squares(cell)]
            if patch.room and patch.room.round:
                squares = self._rounded(patch)
            cells = min(extent(patch.cells)[2:]) if patch.kind is AreaKind.CHAMBER else 1
            areas.append(Area(place, patch.kind, number, 1, (*sorted(squares),), cells * self._w))
        return tuple(areas)

    def _rounded(self, patch: Patch) -> list[Square]:
        """The squares inside the circle, and those between it and each way out."""
        left, top, across, down = extent(patch.cells)
        lanes: set[Cell] = set()
        inside = set(patch.cells)
        for cell, heading in product(patch.cells, Heading):
            other = beside(cell, heading)
            leads_out = other not in inside and other in self._survey.joined(cell)
            if leads_out or (cell, heading) in self._survey.ways_in:
                step = cell
                for _ in range((across if abs(heading) == 1 else down) // 2 + 1):
                    lanes.add(step)
                    step = beside(step, heading.back)
        # What another room has bitten into is left square, since a circle might cut it in two.
        whole = len(inside) == across * down
        kept = []
        for cell in patch.cells:
            for place, square in enumerate(self._squares(cell)):
                x = (cell[0] - left + (place % self._w + 0.5) / self._w) / across - 0.5
                y = (cell[1] - top + (place // self._w + 0.5) / self._w) / down - 0.5
                if x * x + y * y <= 0.25 or cell in lanes or not whole:
                    kept.append(square)
        return kept

    def links(self) -> tuple[Link, ...]:
        links: list[Link] = []
        for cell, outward in self._survey.ways_in:
            assert outward, "the survey gives every way in its heading"
            edges = tuple(self._face(cell, outward))
            links.append(Link(len(links), LinkKind.ENTRANCE, self._area_at[cell], outward, edges))
        for cells, heading in self._gaps():
            beyond = beside(cells[0], heading)
            hung = self._survey.doors.get((cells[0], beyond))
            door = self._sketch.doors[hung] if hung else ARCH
            a, b = self._area_at[cells[0]], self._area_at[beyond]
            edges = tuple(edge for cell in cells for edge in self._face(cell, heading))
            links.append(Link(len(links), door.kind, a, heading, edges, b, door.state))
        return tuple(links)

    def _gaps(self) -> Iterator[tuple[list[Cell], Heading]]:
        """Each straight run of cells along which an area meets one that is found later."""
        at, doors = self._area_at, self._survey.doors
        faces = {
            (cell, heading): (area, at[other], doors.get((cell, other)))
            for cell, area in at.items()
            for heading in Heading
            if at.get(other := beside(cell, heading), -1) > area
            and other in self._survey.joined(cell)
        }
        for (cell, heading), between in faces.items():
            if faces.get((beside(cell, heading.left), heading)) != between:
                run = [cell]
                while faces.get((following := beside(run[-1], heading.right), heading)) == between:
                    run.append(following)
                yield run, heading

    def terrain(self, areas: tuple[Area, ...], links: tuple[Link, ...]) -> dict[Square, Terrain]:
        area_at = {square: area for area in areas for square in area.squares}
        pools = (self._squares(cell) for cell in self._sketch.water if cell in self._area_at)
        terrain = {square: Terrain.WATER for pool in pools for square in pool if square in area_at}
        doorways = {square for link in links for edge in link.edges for square in edge}
        for squares in self._pillars(area_at):
            for square in squares if doorways.isdisjoint(squares) else ():
                if square in area_at:
                    free = [area_at.get(square + step) is area_at[square] for step in _RING]
                    # With one unbroken arc of floor around it, a pillar cuts nothing off.
                    if any(free) and sum(free[n] != free[n - 1] for n in range(8)) <= 2:
                        terrain[square] = Terrain.PILLAR
                        del area_at[square]
        return terrain

    def _pillars(self, area_at: dict[Square, Area]) -> list[list[Square]]:
        """A column takes the squares that meet at its middle: four, on a corner.

        Where those would join the next column's into a wall, or be wider than a cell, it takes
        the one farthest from its room's middle, so that the two sides of a colonnade match.
        """
        blocks, w = [], self._w
        for x, y in dict.fromkeys(self._sketch.columns):
            if (floor(x), floor(y)) in self._area_at:
                spans = (round(at * w, 3) for at in (x - self._left, y - self._top))
                touched = product(*({ceil(at) - 1, floor(at)} for at in spans))
                blocks.append(sorted(s for at in touched if (s := square_at(*at)) in area_at))
        claims = Counter(square for block in blocks for square in block)
        middle = cache(lambda first: _middle(area_at[first].squares))

        def fitted(block: list[Square]) -> list[Square]:
            around = {square + step for square in block for step in _RING}.difference(block)
            if w > 1 and not any(claims[square] for square in around):
                return block
            centre = middle(area_at[block[0]].squares[0])
            return [max(block, key=lambda square: dist(xy(square), centre))]

        return [fitted(block) for block in blocks if block]

    def key(self) -> tuple[KeyEntry, ...]:
        notes = defaultdict(list)
        for cell, text in self._sketch.notes:
            notes[self._area_at.get(cell)].append(text)
        for area, text in self._door_notes():
            notes[area].append(text)
        return tuple(
            KeyEntry(
                title=room.title if room else self._sketch.stairs.get(cells[0], ""),
                notes="\n".join(filter(None, [room.notes if room else "", *notes[area]])),
            )
            for area, (_, cells, room) in enumerate(self._survey.patches)
        )

    def _door_notes(self) -> Iterator[tuple[int, str]]:
        """What the maker says of a door, for each room that it opens on; else for its passage."""
        for door, text in self._sketch.door_notes.items():
            if text and door in self._area_at:
                rooms = [
                    (area, heading)
                    for heading in Heading
                    if (cell := beside(door, heading.back)) in self._survey.joined(door)
                    and self._survey.patches[area := self._area_at[cell]].room
                ]
                for area, heading in rooms:
                    yield area, sentence(f"{str(heading).capitalize()}: {text}")
                if not rooms:
                    yield self._area_at[door], sentence(text)


def _middle(squares: tuple[Square, ...]) -> list[float]:
    return [sum(axis) / len(squares) for axis in zip(*map(xy, squares), strict=True)]
