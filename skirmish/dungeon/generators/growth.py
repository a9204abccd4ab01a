"""Growth by tables, with nobody exploring: every way is tried in turn, as a party would."""

from typing import Any

from attrs import evolve

from skirmish.dice.roller import Roller
from skirmish.dungeon.generators.draft import Draft, Wall, bounds
from skirmish.dungeon.generators.lair import Lair
from skirmish.dungeon.generators.scenery import furnish
from skirmish.dungeon.geometry.grid import Floor
from skirmish.model.dungeon import (
    LEVEL,
    ROW,
    Area,
    AreaKind,
    Dungeon,
    Heading,
    Link,
    LinkKind,
    Terrain,
    level_of,
)
from skirmish.model.plan import Feature, Role
from skirmish.model.presets import Growth, Purpose, Scenery
from skirmish.model.rulebook import ChamberSize, Rulebook

TABLES = (
    "entrance",
    "passage_length",
    "passage_width",
    "passage_end",
    "beyond_door",
    "special",
    "chamber",
    "other_doors",
)
"""The rules that a preset may give in place of the rulebook's."""
_SEARCHES = 40
"""Areas searched for a secret door, before stairs lead off a page that is full."""


def growth_rules(preset: Growth, rules: Rulebook) -> Rulebook:
    """The rulebook, with the preset's page and tables in place of its own."""
    page = evolve(
        rules.lair,
        page_width=preset.width or rules.lair.page_width,
        page_height=preset.height or rules.lair.page_height,
    )
    tables = {rule: table for rule in TABLES if (table := getattr(preset, rule))}
    rules = evolve(rules, lair=page, **tables)
    if not preset.whole_rooms:
        return rules
    # On a cramped page whole rooms might never fit, so their sizes shrink with it.
    most = min(page.page_width, page.page_height) // (3 * page.w)
    rows: list[Any] = [
        evolve(row, result=ChamberSize(min(most, row.result.width), min(most, row.result.length)))
        for row in rules.chamber.rows
    ]
    return evolve(rules, chamber=evolve(rules.chamber, rows=rows))


def grow(draft: Draft, preset: Growth, rules: Rulebook) -> None:
    rules = growth_rules(preset, rules)
    dungeon, fountains, trapped = _explore(draft.cup, preset, rules)
    pointless = _pointless_secrets(dungeon)
    for area in dungeon.areas:
        if area.id not in pointless:
            draft.add(area.kind, area.squares, area.width)
    for area in fountains:
        draft.note(draft.area_at[area.squares[0]], feature=Feature.FOUNTAIN)
    for link in dungeon.links:
        if pointless.isdisjoint((link.a, link.b)):
            _copy(draft, preset, rules, link, link.id in trapped)
    draft.add_doors(preset.loops, preset.secret)
    _give_purposes(draft, preset, rules)
    _mark(draft, preset)


def _explore(cup: Roller, preset: Growth, rules: Rulebook) -> tuple[Dungeon, list[Area], set[int]]:
    """The map, its fountains, and the links that are trapped false doors."""
    dungeon = Dungeon()
    lair = Lair(
        Floor(dungeon),
        rules,
        cup,
        whole_rooms=preset.whole_rooms,
        passages_apart=preset.passages_apart,
    )
    fountains, trapped = [], set()
    chambers = preset.chambers - (lair.entrance().kind is AreaKind.CHAMBER)
    tried = 0
    while chambers:
        if tried == len(dungeon.links):
            _search(cup, lair, dungeon)
        link = dungeon.links[tried]
        tried += 1
        if not link.unexplored:
            continue
        secret = link.kind is LinkKind.SECRET_DOOR
        if preset.passage_doors_to_rooms and _is_passage_door(dungeon, link):
            link.leads_to = AreaKind.CHAMBER
        found = lair.explore(link)
        if secret and link.kind is LinkKind.CAVE_IN:
            # With nothing behind it, it was never there.
            link.kind = LinkKind.SECRET_DOOR
        if found.trapped:
            trapped.add(link.id)
        if found.area and found.area.kind is AreaKind.CHAMBER:
            chambers -= 1
            fountains += [found.area] * found.fountain
    return dungeon, fountains, trapped


def _is_passage_door(dungeon: Dungeon, link: Link) -> bool:
    return link.kind is LinkKind.DOOR and dungeon.areas[link.a].kind is not AreaKind.CHAMBER


def _search(cup: Roller, lair: Lair, dungeon: Dungeon) -> None:
    """Every way has been tried, so there must be a secret one."""
    hosts = cup.shuffled(dungeon.areas[-_SEARCHES:])
    if not any(lair.secret_door(area, must=False) for area in hosts):
        lair.secret_door(hosts[0], must=True)


def _pointless_secrets(dungeon: Dungeon) -> set[int]:
    """The areas behind secret doors that lead to no chamber. A grown map is a tree."""
    ways = sorted((link.b, link.a, link.kind) for link in dungeon.links if link.b is not None)
    fruitful = {area.id for area in dungeon.areas if area.kind is AreaKind.CHAMBER}
    for area, before, _ in reversed(ways):
        if area in fruitful:
            fruitful.add(before)
    pointless: set[int] = set()
    for area, before, kind in ways:
        if area not in fruitful and (kind is LinkKind.SECRET_DOOR or before in pointless):
            pointless.add(area)
    return pointless


def _copy(draft: Draft, preset: Growth, rules: Rulebook, link: Link, trapped: bool) -> None:
    """Draw a link. Of those never tried, a passage has caved in and a door is seldom there."""
    near, far = link.edges[0]
    kind = link.kind
    if link.unexplored and kind is LinkKind.OPENING:
        kind = LinkKind.CAVE_IN
    elif link.unexplored:
        if kind is LinkKind.SECRET_DOOR or not draft.cup.chance(preset.false_doors):
            return
        kind, trapped = LinkKind.FALSE_DOOR, True
    gap = Wall([square for square, _ in link.edges], link.heading)
    if link.b is None and not draft.bare(gap):
        return
    drawn = draft.link(kind, gap, 0 if link.b is None else level_of(far) - level_of(near))
    if trapped:
        drawn.trap_level = draft.cup.roll_on(rules.trap_level)


def _give_purposes(draft: Draft, preset: Growth, rules: Rulebook) -> None:
    cup, chambers = draft.cup, draft.chambers
    small = min(row.result.width * row.result.length for row in rules.chamber.rows) * draft.w**2
    purposes = {}
    for area in chambers:
        table = preset.large_rooms if len(area.squares) > small else preset.small_rooms
        purposes[area] = cup.roll_on(table) if table else Purpose.NORMAL
    rows = preset.large_rooms.rows if preset.large_rooms else ()
    if any(row.result is Purpose.QUEST for row in rows) and Purpose.QUEST not in purposes.values():
        # Where there are quest rooms there is at least one: the last found of the largest.
        purposes[max(reversed(chambers), key=lambda area: len(area.squares))] = Purpose.QUEST
    for area, purpose in purposes.items():
        if purpose in (Purpose.LAIR, Purpose.QUEST):
            draft.note(area.id, role=Role(purpose.value))
        elif purpose is not Purpose.NORMAL and _add_hazard(draft, area, purpose):
            draft.note(area.id, role=Role.HAZARD)


def _add_hazard(draft: Draft, area: Area, purpose: Purpose) -> bool:
    if purpose is not Purpose.GRATE:
        return furnish(draft, area, Scenery(purpose.value))
    below = [square + LEVEL for square in area.squares]
    if not draft.area_at.keys().isdisjoint(below):
        return False
    corner, across, down = bounds(area.squares)
    draft.add(AreaKind.CHAMBER, below, area.width)
    draft.link(LinkKind.GRATE, Wall([corner + down // 2 * ROW + across // 2], Heading.SOUTH), 1)
    return True


def _mark(draft: Draft, preset: Growth) -> None:
    """Caches, wandering monsters, sentries, one-sided doors and rubble."""
    cup = draft.cup
    ways = [0] * len(draft.areas)
    for link in draft.links:
        if link.b is not None:
            ways[link.a] += 1
            ways[link.b] += 1
        elif link.kind is LinkKind.CAVE_IN and preset.rubble:
            heap = [near for near, _ in link.edges if near not in draft.terrain]
            draft.terrain.update(dict.fromkeys(heap, Terrain.RUBBLE))
        if link.kind is LinkKind.SECRET_DOOR and preset.one_sided:
            link.seen_from = link.b
    for area, entry in zip(draft.areas, list(draft.key), strict=True):
        if area.kind is not AreaKind.CHAMBER:
            draft.note(area.id, wandering=cup.chance(preset.wandering))
        elif entry.role in (Role.LAIR, Role.QUEST):
            # A sentry needs a second door to run through.
            draft.note(area.id, sentry=ways[area.id] > 1 and cup.chance(preset.sentries))
        elif cup.chance(preset.caches):
            draft.note(area.id, cache=cup.total(preset.cache_gold))
