"""The race's own board, and making one of any other dungeon."""

from attrs import evolve

from skirmish.dice.roller import PLAN_CHANNEL, Roller
from skirmish.dice.stream import Stream
from skirmish.dungeon.generators.draft import Draft, Wall, rectangle, side_of
from skirmish.errors import InputError
from skirmish.model.dungeon import (
    LEVEL,
    ROW,
    AreaKind,
    DoorState,
    Heading,
    LinkKind,
    Square,
    square_at,
)
from skirmish.model.plan import Origin, Plan, Traits
from skirmish.model.presets import Growth
from skirmish.model.setup import Setup
from skirmish.modes.dungeons import beyond_the_entrance, emptied

_WIDTHS, _DEPTHS = (4, 5, 6), (4, 5, 6)
_STAIRS = 3
"""Squares long."""


def board(levels: int, chambers: int, w: int, seed: int) -> Plan:
    """On each level a corridor with chambers down both sides, and stairs at its end.

    It holds no secrets: what is behind a door is rolled when somebody opens it.
    """
    draft = Draft(Roller(Stream(seed, PLAN_CHANNEL)), w)
    corridor = _level(draft, square_at(1, 1 + max(_DEPTHS)), chambers)
    draft.link(LinkKind.ENTRANCE, side_of(corridor, Heading.WEST))
    for _ in range(levels - 1):
        head = side_of(corridor, Heading.EAST)
        stairs = rectangle(head.squares[0] + Heading.EAST + LEVEL, _STAIRS, w)
        draft.add(AreaKind.STAIRS, stairs)
        draft.link(LinkKind.OPENING, head, down=1)
        corridor = _level(draft, stairs[0] + _STAIRS, chambers)
        draft.link(LinkKind.OPENING, side_of(stairs, Heading.EAST))
    return _bare(draft.finish())


def as_a_board(plan: Plan) -> Plan:
    """Another dungeon, with no door locked or hidden."""
    if is_own_board(plan) and plan.traits.shape_known:
        return _bare(plan)
    if not any(area.kind is AreaKind.CHAMBER for area in beyond_the_entrance(plan)):
        raise InputError(f"{plan.title} has no chamber beyond its entrance to hold treasure")
    links = (
        evolve(link, kind=LinkKind.DOOR, door=DoorState.UNLOCKED, seen_from=None)
        if link.kind is LinkKind.SECRET_DOOR or (link.kind is LinkKind.DOOR and link.shut)
        else link
        for link in plan.links
    )
    was = plan.origin
    origin = Origin(generator=was.generator or "map", seed=was.seed, stocking=was.stocking)
    return _bare(evolve(plan, links=tuple(links), origin=origin))


def on_its_own_board(setup: Setup) -> bool:
    """No dungeon was asked for. A stocking alone comes with the lair, which is passed over."""
    recipe = setup.recipe
    if recipe is None or not recipe.stocking or recipe.names_the_place:
        return not (setup.plan or recipe)
    return isinstance(recipe.preset, Growth) and recipe.preset.grown_in_play


def is_own_board(plan: Plan | None) -> bool:
    return plan is None or not plan.origin.generator


def zones(plan: Plan, count: int) -> dict[int, int]:
    """Each area's, from 1. The chambers are shared out evenly, the nearest the entrance first."""
    areas = beyond_the_entrance(plan)
    chambers = sum(area.kind is AreaKind.CHAMBER for area in areas)
    found, passed = {}, 0
    for area in areas:
        found[area.id] = min(count, 1 + passed * count // chambers)
        passed += area.kind is AreaKind.CHAMBER
    return found


def _bare(plan: Plan) -> Plan:
    return evolve(emptied(plan), traits=Traits(shape_known=True))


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
