"""Tiles: a shuffled deck, each card laid at a way out of those already down."""

from collections import deque
from functools import lru_cache
from typing import NamedTuple

from skirmish.dungeon.generators.draft import HEADINGS, ORIGIN, Draft, Wall, stretches
from skirmish.dungeon.generators.pictures import PASSAGE, Picture, rim, stamp, ways_up
from skirmish.errors import InputError
from skirmish.model.dungeon import ROW, AreaKind, Heading, LinkKind, Square
from skirmish.model.plan import HandStocked
from skirmish.model.presets import Deck, DungeonCard

CELL = 4
"""Cards are whole cells of so many squares a side, and meet at the middles of cells."""
_WAYS_TRIED = 16
"""For one card, before it goes to the bottom of the deck."""
_PASSES = 3


class _Exit(NamedTuple):
    cell: Square
    """The top left square of the cell that it leads out of."""
    wall: Wall


class _Turned(NamedTuple):
    """A card one way up."""

    picture: Picture
    cells: list[Square]
    exits: list[_Exit]


@lru_cache(maxsize=256)
def turnings(text: str) -> list[_Turned]:
    turned = []
    for picture in ways_up(text):
        if picture.across % CELL or picture.down % CELL:
            raise InputError("a card's sides must be 4, 8, 12, 16 ... squares long")
        rows, columns = range(0, picture.down, CELL), range(0, picture.across, CELL)
        exits = [way for side in HEADINGS for way in _exits(picture, side)]
        if not exits:
            raise InputError("no floor reaches the card's edge in the middle of four squares")
        turned.append(_Turned(picture, [y * ROW + x for y in rows for x in columns], exits))
    return turned


def _exits(picture: Picture, side: Heading) -> list[_Exit]:
    middles: dict[tuple[Square, str], list[Square]] = {}
    for square in rim(picture, side):
        y, x = divmod(square, ROW)
        if 0 < (x if abs(side) == ROW else y) % CELL < CELL - 1:
            cell = square - x % CELL - y % CELL * ROW
            middles.setdefault((cell, picture.floor[square]), []).append(square)
    return [_Exit(cell, Wall(squares, side)) for (cell, _), squares in middles.items()]


def deal(draft: Draft, preset: Deck) -> None:
    cards = [card for card in preset.cards.items() for _ in range(card[1].count * preset.decks)]
    pile = draft.cup.shuffled(cards)
    # Corridors alone can curl up and end the deal, so the first room is cut to the top.
    first = next((n for n, (_, card) in enumerate(pile) if _has_a_room(card)), 0)
    pile.insert(0, pile.pop(first))
    table = _Table(draft, preset)
    waiting: deque[tuple[str, DungeonCard]] = deque()
    for _ in range(_PASSES):
        unlaid = []
        for name, card in pile:
            if not card.picture:
                waiting.append((name, card))
            elif not (areas := table.lay(name, turnings(card.picture))):
                unlaid.append((name, card))
            elif waiting and draft.areas[areas[0]].kind is AreaKind.CHAMBER:
                _play(draft, areas[0], *waiting.popleft())
        pile = unlaid
    if not draft.areas:
        raise InputError("no card of the deck fits on the page")
    # Cards that came up after the last room go to any that has none.
    spare = [area.id for area in reversed(draft.chambers) if area.id not in draft.dealt]
    for area, (name, card) in zip(spare, waiting, strict=False):
        _play(draft, area, name, card)
    table.close_up()
    draft.add_doors(preset.loops, preset.secret)


def _has_a_room(card: DungeonCard) -> bool:
    return any(mark.islower() for mark in card.picture)


def _play(draft: Draft, area: int, name: str, card: DungeonCard) -> None:
    draft.dealt[area] = HandStocked(
        room=0,
        threat=card.threat,
        gold=draft.cup.total(card.gold),
        trap_level=card.trap_level,
        notes=card.notes or name,
    )


class _Table:
    def __init__(self, draft: Draft, preset: Deck) -> None:
        self._draft = draft
        columns, rows = preset.width // CELL, preset.height // CELL
        self._free = {ORIGIN + (y * ROW + x) * CELL for y in range(rows) for x in range(columns)}
        below = ORIGIN + (rows * ROW + columns // 2) * CELL
        self._open = [_Exit(below, Wall((below + 1, below + 2), Heading.NORTH))]
        """The ways on, with the one that the party would try next last."""
        self._passage_ends: list[Wall] = []

    def lay(self, name: str, turned: list[_Turned]) -> list[int]:
        """Returns the card's areas, or none if it does not fit."""
        shuffled = self._draft.cup.shuffled(turned)
        tried: list[_Exit] = []
        areas: list[int] = []
        while self._open and not areas and len(tried) < _WAYS_TRIED:
            way = self._open.pop()
            if way.cell + way.wall.heading * CELL in self._free:
                areas = self._lay_at(way, name, shuffled)
                tried += [] if areas else [way]
        self._open += reversed(tried)
        return areas

    def _lay_at(self, way: _Exit, name: str, turned: list[_Turned]) -> list[int]:
        heading = way.wall.heading
        fits = []
        for card in turned:
            for cell, wall in card.exits:
                if wall.heading + heading:
                    continue
                corner = way.cell + heading * CELL - cell
                gap = [s + corner for s in wall.squares if s + corner - heading in way.wall.squares]
                if gap and all(corner + cell in self._free for cell in card.cells):
                    fits.append((card, corner, Wall(gap, wall.heading)))
        if not fits:
            return []
        card, corner, gap_wall = min(fits, key=lambda fit: self._blind_ends(*fit[:2]))
        return self._put_down(name, card, corner, gap_wall)

    def _blind_ends(self, card: _Turned, corner: Square) -> int:
        """How many of a card's passages would run into rock or off the page."""
        return sum(
            corner + cell + wall.heading * CELL not in self._free
            and not any(self._draft.walkable(corner + s + wall.heading) for s in wall.squares)
            for cell, wall in card.exits
            if card.picture.floor[wall.squares[0]] == PASSAGE
        )

    def _put_down(self, name: str, card: _Turned, corner: Square, gap: Wall) -> list[int]:
        draft = self._draft
        areas = stamp(draft, card.picture, corner, name)
        self._free.difference_update(corner + cell for cell in card.cells)
        if areas[0] == 0:
            draft.link(LinkKind.ENTRANCE, gap)
        else:
            self._join(gap)
        for cell, wall in draft.cup.shuffled(card.exits):
            way = _Exit(corner + cell, Wall([corner + s for s in wall.squares], wall.heading))
            if card.picture.floor[wall.squares[0]] == PASSAGE:
                self._passage_ends.append(way.wall)
                self._open.append(way)
            else:
                # The party follows passages first, and comes back to rooms' doors.
                self._open.insert(draft.cup.between(0, len(self._open) // 2), way)
        return areas

    def _join(self, gap: Wall) -> None:
        draft, near = self._draft, gap.squares[0]
        kinds = {draft.areas[draft.area_at[s]].kind for s in (near, near + gap.heading)}
        if kinds == {AreaKind.PASSAGE}:
            draft.link(LinkKind.OPENING, gap)
        else:
            draft.link(LinkKind.DOOR, gap if AreaKind.PASSAGE in kinds else draft.doorway(gap))

    def close_up(self) -> None:
        """Each passage left open joins what it has run into, or has caved in."""
        draft = self._draft
        for wall in self._passage_ends:
            squares, heading = wall
            if not draft.bare(wall):
                continue
            met = [square for square in squares if draft.walkable(square + heading)]
            if not met:
                draft.link(LinkKind.CAVE_IN, wall)
                continue
            beyond = draft.area_at[met[0] + heading]
            (gap,) = stretches((s for s in met if draft.area_at[s + heading] == beyond), heading)
            self._join(gap)
