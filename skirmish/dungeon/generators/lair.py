"""The lair, which grows by tables as it is explored.

What would overlap or leave the page turns 90°, else is cut short, else ends in a cave-in.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache, partial
from itertools import product
from typing import NamedTuple

from skirmish.dice.roller import Roller
from skirmish.dungeon.generators.blocks import Block, Mouth, ahead_of, turned_from
from skirmish.dungeon.geometry.grid import Floor
from skirmish.model.dungeon import (
    LEVEL,
    Area,
    AreaKind,
    DoorState,
    Heading,
    Link,
    LinkKind,
    Square,
    level_of,
    square_at,
    xy,
)
from skirmish.model.results import Beyond, Entrance, PassageEnd, Special
from skirmish.model.rulebook import ChamberSize, Rulebook

_FALSE_DOORS = (Special.FALSE_DOOR, Special.TRAPPED_FALSE_DOOR)
_SHUT = {LinkKind.DOOR: DoorState.UNTRIED, LinkKind.SECRET_DOOR: DoorState.UNLOCKED}
_LEFT, _AHEAD, _RIGHT = range(3)
_ENDS = {
    PassageEnd.TURN: ((_LEFT, _RIGHT), 1, AreaKind.PASSAGE),
    PassageEnd.T_JUNCTION: ((_LEFT, _RIGHT), 2, AreaKind.PASSAGE),
    PassageEnd.ONE_DOOR: ((_AHEAD, _LEFT, _RIGHT), 1, None),
    PassageEnd.THREE_DOORS: ((_LEFT, _AHEAD, _RIGHT), 3, None),
    PassageEnd.CHAMBER: ((_AHEAD, _LEFT, _RIGHT), 1, AreaKind.CHAMBER),
}
"""The walls to try, how many ways on to make, and what they open on, if they are not doors."""


class Discovery(NamedTuple):
    """What lies beyond a link. With no area, the link has become a false door or a cave-in."""

    area: Area | None = None
    fountain: bool = False
    trapped: bool = False


class Lair:
    def __init__(
        self,
        grid: Floor,
        rules: Rulebook,
        dice: Roller,
        *,
        whole_rooms: bool = False,
        passages_apart: bool = False,
    ) -> None:
        self._grid = grid
        self._links = grid.dungeon.links
        self._rules = rules
        self._dice = dice
        self._w = rules.lair.w
        # Nothing is built over the far side of a way that is still to be tried.
        self._spoken_for: set[Square] = set()
        for link in self._links:
            self._speak_for(link)
        self._whole_rooms = whole_rooms
        self._passages_apart = passages_apart
        self._numbers = {area.kind: area.number for area in grid.dungeon.areas}
        self._gaps: defaultdict[Heading, set[Square]] = defaultdict(set)
        """The squares that have a link in their wall on each side."""
        self._older_links = self._links.copy()
        """Their gaps are not noted until a door is wanted in an area that is already drawn."""

    def entrance(self) -> Area:
        """Draw the first area, at the foot of the page."""
        rolled = self._dice.roll_on(self._rules.entrance, "entrance")
        page = self._rules.lair
        level = 2 if rolled is Entrance.STAIRS_DOWN else 1
        left = (page.page_width - self._w) // 2
        mouth = tuple(square_at(left + x, page.page_height - 1, level) for x in range(self._w))
        way_out = self._link(LinkKind.ENTRANCE, 0, Heading.SOUTH, mouth[::-1])
        kind = AreaKind.STAIRS if rolled is Entrance.STAIRS_DOWN else AreaKind(rolled.value)
        drawn = self._draw(kind, mouth, way_out.heading.back)
        assert drawn, "an empty page has room for anything that is cut short enough"
        area, block = drawn
        self._grid.add(area)
        self._add_ways_on(area, block, mouth[0])
        return area

    def explore(self, link: Link) -> Discovery:
        """Find out what lies beyond an opening, or a door that has just opened."""
        mouth = tuple([far for _, far in link.edges])
        self._spoken_for.difference_update(mouth)
        kind, special = link.leads_to, None
        if kind is None:
            beyond = self._dice.roll_on(self._rules.beyond_door, "beyond_door")
            if beyond is not Beyond.SPECIAL:
                kind = AreaKind(beyond.value)
            else:
                special = self._dice.roll_on(self._rules.special, "special")
                kind = AreaKind.CHAMBER if special is Special.FOUNTAIN else AreaKind.STAIRS
        if special in _FALSE_DOORS:
            link.kind = LinkKind.FALSE_DOOR
            return Discovery(trapped=special is Special.TRAPPED_FALSE_DOOR)
        if stairs := kind is AreaKind.STAIRS:
            mouth = self._landing(mouth, link.heading, special)
        drawn = self._draw(kind, mouth, link.heading)
        if drawn is None:
            link.kind = LinkKind.CAVE_IN
            return Discovery()
        area, block = drawn
        link.b = area.id
        if stairs:
            link.edges = tuple(zip([near for near, _ in link.edges], mouth, strict=True))
        self._grid.add(area, link)
        self._add_ways_on(area, block, mouth[0])
        self._note_gaps(link)
        return Discovery(area, special is Special.FOUNTAIN)

    def secret_door(self, area: Area, must: bool) -> Link | None:
        """Put a door in a wall that has room. If it `must`, and none has, stairs are behind it."""
        while self._older_links:
            self._note_gaps(self._older_links.pop())
        if link := self._door_in(area, LinkKind.SECRET_DOOR, list(Heading), partial(_side, area)):
            return link
        if not must:
            return None
        # A tiny area can run out of wall altogether, and then the door is in another.
        spots = (
            (host, heading, square)
            for host in (area, *reversed(self._grid.dungeon.areas))
            for heading in Heading
            for square in _side(host, heading)
            if square not in self._gaps[heading] and self._on_page(square + heading)
        )
        for host, heading, square in spots:
            return self._link(LinkKind.SECRET_DOOR, host.id, heading, (square,), AreaKind.STAIRS)
        # Advice may grow a lair from the one square that is known of a map.
        return None

    def _landing(self, mouth: Mouth, heading: Heading, special: Special | None) -> Mouth:
        """The same place on the page that stairs lead to."""
        if special is None:
            # The way on of last resort goes down until there is room.
            down = LEVEL
            while not self._has_room(mouth[0] + down, len(mouth), heading, 1):
                down += LEVEL
            return tuple(square + down for square in mouth)
        up = special is Special.STAIRS_UP and level_of(mouth[0]) > 1
        return tuple(square + (-LEVEL if up else LEVEL) for square in mouth)

    def _draw(self, kind: AreaKind, mouth: Mouth, heading: Heading) -> tuple[Area, Block] | None:
        block = (self._chamber if kind is AreaKind.CHAMBER else self._passage)(mouth, heading)
        if block is None:
            return None
        areas, squares = self._grid.dungeon.areas, block.squares(mouth[0])
        number = self._numbers[kind] = self._numbers.get(kind, 0) + 1
        return Area(len(areas), kind, number, level_of(squares[0]), squares, block.width), block

    def _add_ways_on(self, area: Area, block: Block, at: Square) -> None:
        if area.kind is not AreaKind.CHAMBER:
            self._end_passage(area, block, at)
            return
        walls = [block.heading.left, block.heading, block.heading.right]
        for _ in range(self._dice.roll_on(self._rules.other_doors, "other_doors")):
            if door := self._door_in(area, LinkKind.DOOR, walls, partial(block.side, at)):
                walls.remove(door.heading)

    def _passage(self, mouth: Mouth, heading: Heading) -> Block | None:
        length = self._dice.total(self._rules.passage_length.dice, "passage_length")
        wide = self._dice.roll_on(self._rules.passage_width, "passage_width")
        cut, least = (self._w, 2 * self._w) if self._passages_apart else (1, self._w)
        at, gap = mouth[0], len(mouth)
        for width in range(wide * self._w, 0, -self._w):
            for short in range(length, min(length, least) - 1, -cut):
                for way in (ahead_of, turned_from):
                    blocks = way(gap, heading, short, width)
                    if self._passages_apart:
                        blocks = self._standing_clear(at, blocks)
                    if block := self._first_fit(at, blocks):
                        return block
        if self._passages_apart or self._whole_rooms:
            return None
        return self._first_fit(at, ahead_of(gap, heading, 1, gap))

    def _standing_clear(self, at: Square, blocks: list[Block]) -> list[Block]:
        unbuilt = self._grid.area_at.keys().isdisjoint
        return [block for block in blocks if all(map(unbuilt, block.flanks(at)))]

    def _chamber(self, mouth: Mouth, heading: Heading) -> Block | None:
        at, gap = mouth[0], len(mouth)
        for across, along in self._sizes(self._dice.roll_on(self._rules.chamber, "chamber")):
            block = self._first_fit(at, ahead_of(gap, heading, along, across))
            if not block and across != along:
                block = self._first_fit(at, ahead_of(gap, heading, across, along))
            if block:
                return block
        return None

    def _sizes(self, rolled: ChamberSize) -> list[tuple[int, int]]:
        """In squares, all that a chamber might be cut down to, the largest first."""
        width, length = rolled.width * self._w, rolled.length * self._w
        # The entrance must be drawn, even if it has to be cut.
        if self._whole_rooms and self._grid.dungeon.areas:
            table = [row.result for row in self._rules.chamber.rows]
            sizes = [(size.width * self._w, size.length * self._w) for size in table]
            return _largest_first([size for size in sizes if size[0] * size[1] <= width * length])
        return _cut_down(width, length, max(2, min(width, length, self._w + 1)))

    def _end_passage(self, area: Area, block: Block, at: Square) -> None:
        end = self._dice.roll_on(self._rules.passage_end, "passage_end")
        ahead, left, right = block.heading, block.heading.left, block.heading.right
        if end is PassageEnd.TURN and self._dice.pick((left, right), "passage_end") is right:
            left, right = right, left
        walls, wanted, leads_to = _ENDS[end]
        kind, width = (LinkKind.OPENING, self._w) if leads_to else (LinkKind.DOOR, 1)
        made = 0
        for wall in walls:
            facing = (left, ahead, right)[wall]
            gap = block.end(at, facing, width)
            bare = self._gaps[facing].isdisjoint(gap)
            if bare and self._has_room(gap[0] + facing, len(gap), facing, self._w):
                self._link(kind, area.id, facing, gap, leads_to)
                made += 1
                if made == wanted:
                    break
        if not made:
            self._link(LinkKind.CAVE_IN, area.id, ahead, block.wall(at, ahead))

    def _door_in(
        self,
        area: Area,
        kind: LinkKind,
        walls: list[Heading],
        along: Callable[[Heading], Iterable[Square]],
    ) -> Link | None:
        """A door at a random place `along` one of the walls, if any has room behind it."""
        untried = walls.copy()
        while untried:
            facing = self._dice.pick(untried, "lair")
            untried.remove(facing)
            gaps, spots = self._gaps[facing], []
            for square in along(facing):
                if square not in gaps and self._has_room(square + facing, 1, facing, self._w):
                    spots.append(square)
            if spots:
                spot = spots[self._dice.pick(range(1, len(spots) + 1), "lair") - 1]
                return self._link(kind, area.id, facing, (spot,))
        return None

    def _note_gaps(self, link: Link) -> None:
        for near, far in link.edges:
            self._gaps[link.heading].add(near)
            self._gaps[link.heading.back].add(far)

    def _speak_for(self, link: Link) -> None:
        if link.unexplored:
            for _, far in link.edges:
                self._spoken_for.add(far)

    def _link(
        self,
        kind: LinkKind,
        area: int,
        heading: Heading,
        gap: Sequence[Square],
        leads_to: AreaKind | None = None,
    ) -> Link:
        edges = tuple([(square, square + heading) for square in gap])
        door = _SHUT.get(kind, DoorState.OPEN)
        link = Link(len(self._links), kind, area, heading, edges, None, door, leads_to)
        self._links.append(link)
        self._speak_for(link)
        self._note_gaps(link)
        return link

    def _has_room(self, at: Square, gap: int, heading: Heading, size: int) -> bool:
        if at in self._grid.area_at:
            return False
        blocks = ahead_of(gap, heading, size, size if size > gap else gap)
        return self._first_fit(at, blocks) is not None

    def _first_fit(self, at: Square, blocks: Iterable[Block]) -> Block | None:
        page, built, spoken_for = self._rules.lair, self._grid.area_at, self._spoken_for
        x, y = xy(at)
        for block in blocks:
            left, top, right, bottom = block.bounds
            if -left <= x < page.page_width - right and -top <= y < page.page_height - bottom:
                for offset in block.offsets:
                    if (square := at + offset) in built or square in spoken_for:
                        break
                else:
                    return block
        return None

    def _on_page(self, square: Square) -> bool:
        x, y = xy(square)
        return x < self._rules.lair.page_width and y < self._rules.lair.page_height


def _side(area: Area, facing: Heading) -> list[Square]:
    """The squares along that side of an area of any shape."""
    inside = set(area.squares)
    return [square for square in area.squares if square + facing not in inside]


def _largest_first(sizes: Iterable[tuple[int, int]]) -> list[tuple[int, int]]:
    return sorted(sizes, key=lambda size: -size[0] * size[1])


@lru_cache(maxsize=256)
def _cut_down(width: int, length: int, least: int) -> list[tuple[int, int]]:
    widths, lengths = [range(max(side, least), least - 1, -1) for side in (width, length)]
    return _largest_first(product(widths, lengths))
