"""Drawing what the party finds, and putting it on record.

A lair grows by its tables. A plan is copied, an area at a time.
"""

from collections import defaultdict

from skirmish.dungeon.generators.lair import Lair
from skirmish.dungeon.geometry.routes import routes_from
from skirmish.dungeon.revealing import hidden_doors, known, reveal, show, truth_of
from skirmish.model.dungeon import Area, DoorState, Heading, Link, LinkKind, level_of
from skirmish.model.events import AreaFound, Outlined, TerrainFound, WayNoted
from skirmish.model.plan import Feature, KeyEntry, Plan
from skirmish.model.results import Lock
from skirmish.model.state import Site
from skirmish.rules.exploring.traps import spring_new_trap, spring_trap
from skirmish.rules.figures.leaders import in_the_lead
from skirmish.rules.table import Table

_NOTHING = KeyEntry()


def entry_of(table: Table, area: int) -> KeyEntry:
    """What the key says of an area on the map. A lair has no key."""
    plan = table.setup.plan
    return plan.key[_planned(table, area)] if plan else _NOTHING


def _planned(table: Table, area: int) -> int:
    planned = table.state.sites[area].planned
    assert planned is not None, "the area was not copied from a plan"
    return planned


def note_way(table: Table, rule: str, link: Link) -> None:
    if table.events is None:
        return
    level = level_of(link.edges[0][0])
    facts = (link.id, link.kind, link.door, link.a, link.b, link.heading, level, link.edges)
    table.emit(WayNoted, rule, *facts)


def draw_entrance(table: Table) -> Area:
    if plan := table.setup.plan:
        return _copy_area(table, plan, 0)
    area = _lair(table).entrance()
    _note_area(table, area, Site())
    return area


def draw_beyond(table: Table, link: Link) -> Area | None:
    """With no area beyond, the link has become a false door or a cave-in."""
    party = table.state.party
    if plan := table.setup.plan:
        truth = truth_of(plan, _planned(table, link.a), link)
        if truth.b is not None:
            return _copy_area(table, plan, truth.b)
        link.kind = truth.kind
        note_way(table, "lair", link)
        if truth.trap_level:
            spring_trap(table, link.a, in_the_lead(party), truth.trap_level)
        return None
    found = _lair(table).explore(link)
    if found.area:
        _note_area(table, found.area, Site(fountain=found.fountain))
    note_way(table, "lair", link)
    if found.trapped:
        spring_new_trap(table, link.a, in_the_lead(party))
    return found.area


def is_locked(table: Table, door: Link) -> bool:
    """Of a door that is tried for the first time. The dice say, if no plan does."""
    if plan := table.setup.plan:
        built = truth_of(plan, _planned(table, door.a), door).door
        if built is not DoorState.UNTRIED:
            return built in (DoorState.LOCKED, DoorState.JAMMED)
    return table.layout.roll_on(table.rules.lock, "lock") is Lock.LOCKED


def draw_secret_door(table: Table, area: Area, must: bool, wall: Heading | None) -> Link | None:
    """A door that `must` be found is a way on, though it may be in another area."""
    if plan := table.setup.plan:
        way = _nearest_way_on(table, plan, area) if must else _door_in(table, plan, area, wall)
        link = show(table.grid, plan, way) if way else None
    else:
        link = _lair(table).secret_door(area, must)
    if link:
        note_way(table, "secret_doors", link)
    return link


def _door_in(table: Table, plan: Plan, area: Area, wall: Heading | None) -> Link | None:
    doors = hidden_doors(table.grid, plan, _planned(table, area.id))
    return next((door for door in doors if wall in (None, door.heading)), None)


def _nearest_way_on(table: Table, plan: Plan, area: Area) -> Link | None:
    secrets = [link for link in plan.links if link.kind is LinkKind.SECRET_DOOR]
    hosts = {end for link in secrets for end in (link.a, link.b)}
    for near in routes_from(table.grid, area.id).turns:
        if (planned := _planned(table, near)) in hosts:
            for door in hidden_doors(table.grid, plan, planned):
                if not known(table.grid, plan, door.b):
                    return door
    return None


def draw_every_secret_door(table: Table, rule: str) -> None:
    """Those of the areas that are known, and from now on of each as it is found."""
    table.state.keen_eyed = True
    if plan := table.setup.plan:
        for area in table.state.dungeon.areas:
            for door in hidden_doors(table.grid, plan, _planned(table, area.id)):
                note_way(table, rule, show(table.grid, plan, door))


def draw_outlines(table: Table, rule: str) -> None:
    """The shape of every area that is still to be found, with no doors or contents."""
    if plan := table.setup.plan:
        unseen = [area for area in plan.areas if not known(table.grid, plan, area.id)]
        for level in sorted({area.level for area in unseen}):
            table.emit(Outlined, rule, level, tuple(a.squares for a in unseen if a.level == level))


def _lair(table: Table) -> Lair:
    return Lair(table.grid, table.rules, table.layout)


def _copy_area(table: Table, plan: Plan, planned: int) -> Area:
    area, joined = reveal(table.grid, plan, planned, table.state.keen_eyed)
    fountain = plan.key[planned].feature is Feature.FOUNTAIN
    _note_area(table, area, Site(fountain=fountain, planned=planned))
    for link in joined:
        note_way(table, "lair", link)
    return area


def _note_area(table: Table, area: Area, site: Site) -> None:
    table.state.sites.append(site)
    if table.events is None:
        return
    facts = (area.id, area.kind, area.number, area.level, area.squares, area.width)
    table.emit(AreaFound, "lair", *facts, site.fountain)
    patches = defaultdict(list)
    for square, terrain in area.terrain:
        patches[terrain].append(square)
    for terrain, squares in patches.items():
        table.emit(TerrainFound, "terrain", area.id, terrain, area.level, tuple(squares))
    for link in table.state.dungeon.links:
        if link.a == area.id:
            note_way(table, "lair", link)
