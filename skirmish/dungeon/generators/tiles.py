"""Tiles: a grid of them, each rolled for, then turned to meet its neighbours.

A tile's place is counted like a square's, from 0 at the top left of the grid.
"""

from skirmish.dice.roller import Roller
from skirmish.dungeon.generators.draft import (
    HEADINGS,
    ORIGIN,
    Draft,
    Parts,
    Wall,
    rectangle,
    side_of,
)
from skirmish.model.dungeon import ROW, AreaKind, Heading, LinkKind, Square
from skirmish.model.presets import Tile, Tiles

_FEWEST_ROOMS = 3
_ROLLS = 20
"""A grid with too few rooms is rolled again, up to so many times."""

Arms = dict[int, tuple[Heading, ...]]
"""The sides by which each tile can be left."""


def lay_tiles(draft: Draft, preset: Tiles) -> None:
    size = preset.tile_size
    for _ in range(_ROLLS):
        tiles, rooms = roll_tiles(draft.cup, preset)
        if len(rooms) >= min(_FEWEST_ROOMS, max(1, len(tiles) // 3)):
            break
    way_in = (preset.rows - 1) * ROW + preset.columns // 2
    arms, hidden = _turn(draft.cup, tiles, way_in)
    for room in rooms:
        floor = (s for place in room for s in rectangle(ORIGIN + place * size, size, size))
        draft.add(AreaKind.CHAMBER, floor)
    for place, tile in tiles.items():
        if tile is not Tile.ROOM:
            floor = (s for arm in arms[place] for s in _arm(draft, size, place, arm))
            draft.add(AreaKind.PASSAGE, {*floor, *_hub(draft, size, place)})
    for place, heading in hidden:
        draft.add(AreaKind.PASSAGE, _arm(draft, size, place, heading))
        draft.link(LinkKind.SECRET_DOOR, side_of(_hub(draft, size, place), heading))
        arms[place] += (heading,)
    draft.link(LinkKind.ENTRANCE, _end(draft, size, way_in, Heading.SOUTH))
    _join(draft, size, tiles, arms, way_in)


def roll_tiles(cup: Roller, preset: Tiles) -> tuple[dict[int, Tile], list[list[int]]]:
    """The tile at each place, and the places that make up each room."""
    tiles = {place: cup.roll_on(preset.tile) for place in rectangle(0, preset.columns, preset.rows)}
    places = [place for place, tile in tiles.items() if tile is Tile.ROOM]
    parts = Parts()
    for place in places:
        for beside in (place + 1, place + ROW):
            if tiles.get(beside) is Tile.ROOM and cup.chance(preset.merge):
                parts.join(place, beside)
    rooms: dict[int, list[int]] = {}
    for place in places:
        rooms.setdefault(parts.root(place), []).append(place)
    return tiles, list(rooms.values())


def _turnings(tile: Tile, entered_by: Heading) -> list[tuple[Heading, ...]]:
    ahead, left, right = entered_by.back, entered_by.left, entered_by.right
    onward: dict[Tile, list[tuple[Heading, ...]]] = {
        Tile.STRAIGHT: [(ahead,)],
        Tile.TURN: [(left,), (right,)],
        Tile.T_JUNCTION: [(left, right), (ahead, left), (ahead, right)],
        Tile.ROOM: [(ahead, left, right)],
    }
    return [(entered_by, *arms) for arms in onward[tile]]


def _turn(
    cup: Roller, tiles: dict[int, Tile], way_in: int
) -> tuple[Arms, list[tuple[int, Heading]]]:
    """Turn the tiles outward from the way in. One that no arm leads to gets a hidden way."""
    arms: Arms = {}
    hidden = []
    ways = [(way_in - Heading.NORTH, Heading.NORTH)]
    walls: list[tuple[int, Heading]] = []

    def leads_on(place: int, arm: Heading) -> bool:
        return place + arm in tiles and arm.back in arms.get(place + arm, HEADINGS)

    while len(arms) < len(tiles):
        walled_in = not ways
        among = ways or walls
        before, heading = among.pop(cup.die(len(among)) - 1)
        place = before + heading
        if place in arms or place not in tiles:
            continue
        if walled_in:
            hidden.append((before, heading))
        turnings = cup.shuffled(_turnings(tiles[place], heading.back))
        arms[place] = max(turnings, key=lambda sides: sum(leads_on(place, arm) for arm in sides))
        for side in HEADINGS:
            (ways if side in arms[place] else walls).append((place, side))
    return arms, hidden


def _hub(draft: Draft, size: int, place: int) -> list[Square]:
    inset = (size - draft.w) // 2
    return rectangle(ORIGIN + place * size + inset * (ROW + 1), draft.w, draft.w)


def _arm(draft: Draft, size: int, place: int, heading: Heading) -> list[Square]:
    """The floor between the middle of a tile and one edge."""
    length = (size - draft.w + (heading > 0)) // 2
    start = side_of(_hub(draft, size, place), heading).squares
    return [square + heading * along for along in range(1, length + 1) for square in start]


def _end(draft: Draft, size: int, place: int, heading: Heading) -> Wall:
    return side_of(_arm(draft, size, place, heading), heading)


def _join(draft: Draft, size: int, tiles: dict[int, Tile], arms: Arms, way_in: int) -> None:
    for place, tile in tiles.items():
        for heading in arms[place]:
            beyond, end = place + heading, _end(draft, size, place, heading)
            near = end.squares[0]
            if heading.back not in arms.get(beyond, ()):
                if tile is not Tile.ROOM and (place, heading) != (way_in, Heading.SOUTH):
                    draft.link(LinkKind.CAVE_IN, end)
            elif heading > 0 and draft.area_at[near] != draft.area_at[near + heading]:
                has_door = Tile.ROOM in (tile, tiles[beyond])
                draft.link(LinkKind.DOOR if has_door else LinkKind.OPENING, end)
