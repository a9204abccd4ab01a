"""Drawing what the party finds, and putting it on record."""

from skirmish.dungeon.generators.lair import Discovery, Lair
from skirmish.model.dungeon import Area, Link, level_of
from skirmish.model.events import AreaFound, WayNoted
from skirmish.model.state import Site
from skirmish.rules.table import Table


def note_way(table: Table, rule: str, link: Link) -> None:
    level = level_of(link.edges[0][0])
    facts = (link.id, link.kind, link.door, link.a, link.b, link.heading, level, link.edges)
    table.emit(WayNoted, rule, *facts)


def draw_entrance(table: Table) -> Area:
    area = _lair(table).entrance()
    _note_area(table, area, fountain=False)
    return area


def draw_beyond(table: Table, link: Link) -> Discovery:
    found = _lair(table).explore(link)
    if found.area:
        _note_area(table, found.area, found.fountain)
    note_way(table, "lair", link)
    return found


def draw_secret_door(table: Table, area: Area, must: bool) -> Link | None:
    link = _lair(table).secret_door(area, must)
    if link:
        note_way(table, "secret_doors", link)
    return link


def _lair(table: Table) -> Lair:
    return Lair(table.grid, table.rules, table.layout)


def _note_area(table: Table, area: Area, fountain: bool) -> None:
    table.state.sites.append(Site(fountain=fountain))
    facts = (area.id, area.kind, area.number, area.level, area.squares, area.width, fountain)
    table.emit(AreaFound, "lair", *facts)
    for link in table.state.dungeon.links:
        if link.a == area.id:
            note_way(table, "lair", link)
