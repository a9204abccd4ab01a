"""The board: on each level a corridor with chambers down both sides, and stairs at its end."""

from attrs import evolve

from skirmish.dice.stream import Stream
from skirmish.dungeon.cup import PLAN_CHANNEL, Cup
from skirmish.dungeon.generators.draft import Draft, Wall, rectangle, side_of
from skirmish.model.dungeon import LEVEL, ROW, AreaKind, Heading, LinkKind, Square, square_at
from skirmish.model.plan import Contents, Entry, Plan, Traits

_WIDTHS, _DEPTHS = (4, 5, 6), (4, 5, 6)
_STAIRS = 3
"""Squares long."""


def board(levels: int, chambers: int, w: int, seed: int) -> Plan:
    """It holds no secrets: what is behind a door is rolled when somebody opens it."""
    draft = Draft(Cup(Stream(seed, PLAN_CHANNEL)), w)
    corridor = _level(draft, square_at(1, 1 + max(_DEPTHS)), chambers)
    draft.link(LinkKind.ENTRANCE, side_of(corridor, Heading.WEST))
    for _ in range(levels - 1):
        head = side_of(corridor, Heading.EAST)
        stairs = rectangle(head.squares[0] + Heading.EAST + LEVEL, _STAIRS, w)
        draft.add(AreaKind.STAIRS, stairs)
        draft.link(LinkKind.OPENING, head, down=1)
        corridor = _level(draft, stairs[0] + _STAIRS, chambers)
        draft.link(LinkKind.OPENING, side_of(stairs, Heading.EAST))
    plan = draft.finish()
    key = (Entry(contents=Contents.EMPTY),) * len(plan.areas)
    return evolve(plan, key=key, traits=Traits(shape_known=True))


def _level(draft: Draft, corner: Square, chambers: int) -> list[Square]:
    """Returns the corridor, whose top left square is `corner`."""
    cup = draft.cup
    widths = [cup.pick(_WIDTHS) for _ in range(-(-chambers // 2))]
    corridor = rectangle(corner, sum(widths), draft.w)
    draft.add(AreaKind.PASSAGE, corridor)
    for heading, row in (
        (Heading.NORTH, widths),
        (Heading.SOUTH, cup.shuffled(widths)[: chambers // 2]),
    ):
        wall, along = side_of(corridor, heading), 0
        for width in row:
            _chamber(draft, wall.part(along, width))
            along += width
    return corridor


def _chamber(draft: Draft, wall: Wall) -> None:
    depth = draft.cup.pick(_DEPTHS)
    corner = wall.squares[0] + (ROW if wall.heading is Heading.SOUTH else -depth * ROW)
    draft.add(AreaKind.CHAMBER, rectangle(corner, len(wall.squares), depth))
    draft.link(LinkKind.DOOR, draft.doorway(wall))
