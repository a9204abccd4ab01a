"""The party between fights: where it is, and walking into the next area."""

from typing import NamedTuple

from skirmish.dungeon.geometry.routes import middle_of
from skirmish.model.dungeon import Link, Square
from skirmish.model.events import Entered
from skirmish.model.state import Group, State
from skirmish.rules.effects.triggers import happens_to
from skirmish.rules.exploring.entering import first_visit
from skirmish.rules.exploring.places import look_about
from skirmish.rules.exploring.signs import look_for_a_sign
from skirmish.rules.table import Table


class Whereabouts(NamedTuple):
    area: int
    square: Square
    link: Link
    """The one it came by."""


def where(state: State) -> Whereabouts:
    party = state.party
    assert party.area is not None, "the party is outside the lair"
    assert party.square is not None and party.came_by is not None
    return Whereabouts(party.area, party.square, state.dungeon.links[party.came_by])


def held_areas(state: State) -> dict[int, list[Group]]:
    """The areas where enemies are waiting, and who they are."""
    held: dict[int, list[Group]] = {}
    enemies = state.enemies[state.active]
    for group in state.groups.values():
        if group.ready and group.side in enemies and group.area is not None:
            held.setdefault(group.area, []).append(group)
    return held


def march(table: Table, rule: str, group: Group, area: int | None, link: Link) -> None:
    """Put a group in an area with `link` at its back. Under other rules it has not walked there."""
    group.area, group.came_by = area, link.id
    group.square = None if area is None else middle_of(table.state.dungeon.areas[area])
    if table.events is not None:
        table.emit(Entered, rule, group.id, area, link.id)


def walk_into(table: Table, area: int | None, link: Link) -> None:
    """Go through a link: into an area, which may be trapped if it is new, or out of the lair."""
    state = table.state
    march(table, "exploration", state.party, area, link)
    if area is None:
        return
    first_time, state.sites[area].visited = not state.sites[area].visited, True
    if first_time:
        first_visit(table, area)
        look_for_a_sign(table, area)
    happens_to(table, "enters", state.party.ready, area=area, first_time=first_time)
    table.mode.entered(table, area, first_time)
    if first_time:
        look_about(table, area)
