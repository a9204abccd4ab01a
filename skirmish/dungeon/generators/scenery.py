"""Terrain in chambers, laid so that it never cuts off a door or any of the floor."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from attrs import evolve

from skirmish.dice.roller import Roller
from skirmish.dungeon.generators.draft import HEADINGS, Draft, bounds, flood, rectangle
from skirmish.model.dungeon import ROW, Area, Square, Terrain
from skirmish.model.plan import Plan
from skirmish.model.presets import Scenery

_TRIES = 4


class _Room(NamedTuple):
    """A chamber's bounds, measured along its length and across it."""

    corner: Square
    along: int
    """The step that goes along it."""
    across: int
    length: int
    width: int
    squares: tuple[Square, ...]

    def at(self, along: int, across: int) -> Square:
        return self.corner + along * self.along + across * self.across


def furnish(draft: Draft, area: Area, scenery: Scenery) -> bool:
    """Returns False if there is no room for it. The area's links must be drawn already."""
    corner, across, down = bounds(area.squares)
    steps = (1, ROW) if across >= down else (ROW, 1)
    room = _Room(corner, *steps, max(across, down), min(across, down), area.squares)
    terrain, pattern = _PATTERNS[scenery]
    floor = set(area.squares)
    doors = floor & draft.thresholds
    approaches = doors.union(door + heading for door in doors for heading in HEADINGS)
    free = floor.difference(approaches, [square for square in floor if square in draft.terrain])
    walkable = set(filter(draft.walkable, area.squares))
    for _ in range(_TRIES):
        wanted = floor.intersection(pattern(draft.cup, room))
        squares = wanted & free
        # A chasm with a piece missing is no chasm.
        if not squares or (scenery is Scenery.CHASM and squares != wanted):
            continue
        if terrain.blocks_steps:
            left = walkable - squares
            if 2 * len(left) < len(floor) or len(flood(min(left), left)) < len(left):
                continue
        draft.terrain.update(dict.fromkeys(sorted(squares), terrain))
        return True
    return False


def add_scenery(
    plan: Plan, cup: Roller, places: Iterable[tuple[Area, Scenery]], count: int
) -> Plan:
    """Furnish a finished plan, in the first `count` of the places that have room."""
    draft = Draft(cup, w=1)
    draft.terrain = dict(plan.terrain)
    draft.area_at = {square: area.id for area in plan.areas for square in area.squares}
    draft.thresholds = {square for link in plan.links for edge in link.edges for square in edge}
    for area, scenery in places:
        if count > 0 and furnish(draft, area, scenery):
            count -= 1
    return evolve(plan, terrain=dict(sorted(draft.terrain.items())))


def _evenly(length: int, inset: int, gap: int) -> list[int]:
    """Places about `gap` apart, the same from either end."""
    half = [place for place in range(inset, length // 2, gap) if length - 1 - 2 * place > 1]
    return half + [length - 1 - place for place in half]


def _pillars(cup: Roller, room: _Room) -> Iterator[Square]:
    if room.width >= 6:
        inset = 1 + room.width // 10
        for along in _evenly(room.length, inset, cup.between(2, 3) + room.length // 16):
            yield from (room.at(along, inset), room.at(along, room.width - 1 - inset))


def _statues(cup: Roller, room: _Room) -> Iterator[Square]:
    if room.width >= 4:
        inset = room.width // 8
        ends = (inset, room.length - 1 - inset)
        for along in cup.pick((ends, ends[:1], ends[1:])):
            yield from (room.at(along, inset), room.at(along, room.width - 1 - inset))


def _chasm(cup: Roller, room: _Room) -> Iterator[Square]:
    """From wall to wall, but for a bridge two squares wide."""
    if room.length < 6 or room.width < 4:
        return
    breadth = 1 + (room.length >= 8) + (room.length >= 16)
    along = cup.between(room.length // 3, room.length - room.length // 3 - breadth)
    bridge = cup.between(1, room.width - 3)
    for across in range(room.width):
        if not bridge <= across <= bridge + 1:
            yield from (room.at(along + n, across) for n in range(breadth))
            if breadth > 1 and across % 2:
                along = max(2, min(room.length - 2 - breadth, along + cup.between(-1, 1)))


def _patch(cup: Roller, start: Square, size: int) -> list[Square]:
    """A ragged heap. A square is likelier to be added the more of the heap it touches."""
    patch: dict[Square, None] = {}
    edge = [start]
    while len(patch) < size:
        square = edge.pop(cup.die(min(len(edge), 2 + len(edge) // 2)) - 1)
        if square not in patch:
            patch[square] = None
            edge += [square + heading for heading in HEADINGS if square + heading not in patch]
    return list(patch)


def _pool(cup: Roller, room: _Room) -> Iterator[Square]:
    yield from _patch(cup, cup.pick(room.squares), len(room.squares) // 4)


def _mould(cup: Roller, room: _Room) -> Iterator[Square]:
    for _ in range(3):
        yield from _patch(cup, cup.pick(room.squares), min(12, len(room.squares) // 4))


def _rubble(cup: Roller, room: _Room) -> Iterator[Square]:
    for _ in range(1 + len(room.squares) // 80):
        yield from _patch(cup, cup.pick(room.squares), cup.between(3, 3 + room.width // 2))


def _furniture(cup: Roller, room: _Room) -> Iterator[Square]:
    """A long table, or two."""
    if room.width >= 4:
        inset = cup.between(room.length // 4, room.length // 3)
        rows = (room.width // 3, room.width - 1 - room.width // 3)
        for across in rows if room.width >= 8 else rows[:1]:
            yield from (room.at(along, across) for along in range(inset, room.length - inset))


def _stalagmites(cup: Roller, room: _Room) -> Iterator[Square]:
    """Each with clear floor all round it."""
    clear = set(room.squares)
    for _ in range(2 + len(room.squares) // 20):
        square = cup.pick(room.squares)
        if clear.issuperset(rectangle(square - ROW - 1, 3, 3)):
            clear.difference_update(rectangle(square - ROW - 1, 3, 3))
            yield square


_PATTERNS: dict[Scenery, tuple[Terrain, Callable[[Roller, _Room], Iterator[Square]]]] = {
    Scenery.PILLARS: (Terrain.PILLAR, _pillars),
    Scenery.STATUES: (Terrain.STATUE, _statues),
    Scenery.CHASM: (Terrain.CHASM, _chasm),
    Scenery.POOL: (Terrain.WATER, _pool),
    Scenery.RUBBLE: (Terrain.RUBBLE, _rubble),
    Scenery.MOULD: (Terrain.MOULD, _mould),
    Scenery.FURNITURE: (Terrain.FURNITURE, _furniture),
    Scenery.STALAGMITES: (Terrain.PILLAR, _stalagmites),
}
