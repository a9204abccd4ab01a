"""The room graph: rooms and ways are rolled first, and only then laid on the grid."""

from enum import Enum, auto
from math import isqrt
from typing import NamedTuple

from skirmish.dice.roller import Roller
from skirmish.dungeon.generators.draft import (
    HEADINGS,
    ORIGIN,
    Draft,
    Wall,
    bounds,
    check_page,
    rectangle,
    side_of,
)
from skirmish.model.dungeon import (
    LEVEL,
    ROW,
    AreaKind,
    Heading,
    LinkKind,
    Square,
    distance,
    level_of,
    xy,
)
from skirmish.model.presets import RoomGraph

_PLOT = 7
"""Each room has a plot so many Ws square. It covers the middle W, and keeps off the edge."""
_ROOM_SIDES = (3, 3, 4, 4, 5, 5)


class End(Enum):
    NEW_ROOM = auto()
    DRAWN_ROOM = auto()
    CAVE_IN = auto()


class RoomExit(NamedTuple):
    end: End
    room: int = 0
    """The new room's number."""
    secret: bool = False


def sketch(cup: Roller, preset: RoomGraph) -> dict[int, list[RoomExit]]:
    """The ways on from each room, in the order reached by a party that always presses on."""
    rooms, drawn = cup.total(preset.rooms), 1
    ways: dict[int, list[RoomExit]] = {}
    unvisited = [1]
    while unvisited:
        whole, half = divmod(cup.die(), 2)
        onward = ways[unvisited.pop()] = []
        for secret in [False] * whole + [True] * half:
            if drawn < rooms:
                drawn += 1
                onward.append(RoomExit(End.NEW_ROOM, drawn, secret))
            elif cup.chance(preset.joins):
                onward.append(RoomExit(End.DRAWN_ROOM, secret=secret))
            else:
                onward.append(RoomExit(End.CAVE_IN))
        unvisited += [way.room for way in reversed(onward) if way.room]
    return ways


def lay_rooms(draft: Draft, preset: RoomGraph) -> None:
    lay_sketch(draft, sketch(draft.cup, preset))


def lay_sketch(draft: Draft, ways: dict[int, list[RoomExit]]) -> None:
    plots, corridors = _arrange(draft.cup, ways)
    site = _Site(draft, list(plots.values()))
    site.stub(plots[1], Heading.SOUTH, LinkKind.DOOR, LinkKind.ENTRANCE)
    for corridor in corridors:
        site.corridor(corridor)
    # Joins go first, so that no cave-in takes the only wall that one could use.
    spare = [(plots[room], way) for room in ways for way in ways[room] if not way.room]
    failed = [p for p, way in spare if way.end is End.DRAWN_ROOM and not site.join(p, way.secret)]
    for plot in failed + [plot for plot, way in spare if way.end is End.CAVE_IN]:
        site.cave_in(plot)


class _Corridor(NamedTuple):
    plot: int
    heading: Heading
    secret: bool
    down: int = 0


def _arrange(
    cup: Roller, ways: dict[int, list[RoomExit]]
) -> tuple[dict[int, int], list[_Corridor]]:
    """A plot for each room, counted like a square. They huddle, but leave space for what's due."""
    start = ROW // 2 * (ROW + 1)
    centre = start + Heading.NORTH * (isqrt(len(ways)) // 2)
    plots, corridors, deepest = {1: start}, [], 0
    taken = {start, start + Heading.SOUTH}
    came_by = {1: Heading.SOUTH}

    def appeal(plot: int, wanted: int) -> tuple[int, int]:
        space = sum(plot + side not in taken for side in HEADINGS)
        return min(wanted, space), -distance(plot % LEVEL, centre)

    for room, onward in ways.items():
        walls = cup.shuffled(wall for wall in HEADINGS if wall is not came_by[room])
        for way in (way for way in onward if way.room):
            here, down = plots[room], 0
            if all(here + wall in taken for wall in walls):
                # Hemmed in, the way goes down to a fresh level.
                deepest += 1
                down = deepest - level_of(here)
                taken.add(here := here + down * LEVEL)
            wanted = sum(beyond.room > 0 for beyond in ways[way.room])
            appeals = {w: appeal(here + w, wanted) for w in walls if here + w not in taken}
            walls.remove(heading := max(appeals, key=appeals.__getitem__))
            plots[way.room], came_by[way.room] = here + heading, heading.back
            taken.add(here + heading)
            corridors.append(_Corridor(plots[room], heading, way.secret, down))
    return plots, corridors


class _Site:
    """A room on each plot, and the ways through their walls."""

    def __init__(self, draft: Draft, plots: list[int]) -> None:
        self._draft, self._cup = draft, draft.cup
        first, across, down = bounds([plot % LEVEL for plot in plots])
        size = _PLOT * draft.w
        check_page(across * size, down * size)
        self._floors = {
            plot: self._build(ORIGIN + level_of(plot) * LEVEL + (plot % LEVEL - first) * size)
            for plot in plots
        }
        self._walls = {plot: list(HEADINGS) for plot in plots}
        """Those that have no way through them yet."""

    def _build(self, corner: Square) -> list[Square]:
        cup, w = self._cup, self._draft.w
        across, down = cup.pick(_ROOM_SIDES), cup.pick(_ROOM_SIDES)
        x, y = (cup.between(1, _PLOT - 1 - side) for side in (across, down))
        floor = rectangle(corner + (x + y * ROW) * w, across * w, down * w)
        self._draft.add(AreaKind.CHAMBER, floor)
        return floor

    def join(self, plot: int, secret: bool) -> bool:
        for heading in self._cup.shuffled(self._walls[plot]):
            if heading.back in self._walls.get(plot + heading, ()):
                self.corridor(_Corridor(plot, heading, secret), both_ends=True)
                return True
        return False

    def cave_in(self, plot: int) -> None:
        """A room with no wall left has had its ways drawn from the other end."""
        if self._walls[plot]:
            self.stub(plot, self._cup.pick(self._walls[plot]), LinkKind.OPENING, LinkKind.CAVE_IN)

    def corridor(self, corridor: _Corridor, both_ends: bool = False) -> None:
        plot, heading, secret, down = corridor
        draft, drop = self._draft, down * LEVEL
        near = self._take_wall(plot, heading).squares
        far = self._take_wall(plot + drop + heading, heading.back).squares
        axis = abs(heading) == ROW
        length = abs(xy(far[0])[axis] - xy(near[0])[axis])
        facing = [square for square in near if square + drop + heading * length in far]
        gap = self._somewhere_along(Wall(facing, heading))
        floor = [s + drop + heading * along for along in range(1, length) for s in gap.squares]
        draft.add(AreaKind.STAIRS if down else AreaKind.PASSAGE, floor)
        first = LinkKind.SECRET_DOOR if secret else LinkKind.DOOR
        last = first if both_ends else self._cup.pick((LinkKind.DOOR, LinkKind.OPENING))
        draft.link(first, gap, down)
        draft.link(last, side_of(floor, heading))

    def stub(self, plot: int, heading: Heading, mouth: LinkKind, end: LinkKind) -> None:
        draft = self._draft
        gap = self._somewhere_along(self._take_wall(plot, heading))
        floor = [s + heading * along for along in range(1, draft.w + 1) for s in gap.squares]
        draft.add(AreaKind.PASSAGE, floor)
        draft.link(mouth, gap)
        # Two stubs may meet, at either side of one fall of rock.
        if draft.bare(last := side_of(floor, heading)):
            draft.link(end, last)

    def _take_wall(self, plot: int, heading: Heading) -> Wall:
        self._walls[plot].remove(heading)
        return side_of(self._floors[plot], heading)

    def _somewhere_along(self, wall: Wall) -> Wall:
        w = self._draft.w
        places = len(wall.squares) // w
        return wall.part(w * self._cup.between(places > 2, places - 1 - (places > 2)), w)
