"""A single fight: the party at the door of a chamber, played by the engine's own turn loop."""

from attrs import evolve, frozen

from skirmish.engine.autoplay import seat
from skirmish.engine.summary import summary_of
from skirmish.engine.turns import play_step
from skirmish.model.dungeon import Area, AreaKind, Heading, Link, LinkKind, square_at
from skirmish.model.events import AreaFound, Event, Mustered
from skirmish.model.facts import Summary
from skirmish.model.profile import Profile
from skirmish.model.results import Force, Outcome
from skirmish.model.setup import Setup
from skirmish.model.state import Group, Site
from skirmish.rules.combat.fights import fight_for
from skirmish.rules.exploring.marching import walk_into
from skirmish.rules.figures.mustering import enlist, entrants, muster, new_band
from skirmish.rules.table import Table
from skirmish.starting import new_state, players_for

PASSAGE_LENGTH = 7
"""The commonest on 2d6."""


@frozen
class Opposition:
    """Who holds the chamber: these figures, or else so much CV from the army list."""

    figures: tuple[Profile, ...] = ()
    cv: int | None = None
    """Without it, the party's own."""


def resolve_fight(
    setup: Setup, enemy: Opposition, seed: int, tactics: str, events: list[Event] | None = None
) -> Summary:
    """A fight that is won is a `success`. Nobody wanders in, and there is no loot."""
    state = new_state(seed)
    table = seat(evolve(setup, plan=None), state, players_for(tactics, seed), events)
    play_step(table)
    state.wandering_bands = table.rules.wandering.most_bands
    entrance, door = _lay_out(table)
    walk_into(table, entrance.a, entrance)
    band = _bring_on(table, enemy)
    band.area = door.b
    fight_for(table, 1, door, [band])
    while state.fight and not state.outcome:
        play_step(table)
    outcome = Outcome.WITHDREW if band.ready else Outcome.SUCCESS
    return evolve(summary_of(state), outcome=state.outcome or outcome)


def _lay_out(table: Table) -> tuple[Link, Link]:
    """A passage, and through an open door at its end a chamber off the rulebook's table."""
    w, size = table.rules.lair.w, table.layout.roll_on(table.rules.chamber, "chamber")
    across, deep = size.width * w, size.length * w
    row, wall = 1 + across // 2, 1 + PASSAGE_LENGTH
    _add(table, AreaKind.PASSAGE, range(1, wall), range(row - w // 2, row - w // 2 + w))
    _add(table, AreaKind.CHAMBER, range(wall, wall + deep), range(1, 1 + across))
    gate, sill = square_at(1, row), square_at(wall - 1, row)
    entrance = Link(0, LinkKind.ENTRANCE, 0, Heading.WEST, ((gate, gate + Heading.WEST),))
    door = Link(1, LinkKind.DOOR, 0, Heading.EAST, ((sill, sill + Heading.EAST),), b=1)
    table.state.dungeon.links += [entrance, door]
    table.grid.open(door)
    return entrance, door


def _add(table: Table, kind: AreaKind, columns: range, rows: range) -> None:
    squares = tuple(square_at(x, y) for y in rows for x in columns)
    area = Area(len(table.state.sites), kind, 1, 1, squares, len(rows))
    table.grid.add(area)
    # As if visited, so that no trap is rolled for.
    table.state.sites.append(Site(visited=True))
    table.emit(AreaFound, "lair", area.id, kind, 1, 1, squares, area.width, False)


def _bring_on(table: Table, enemy: Opposition) -> Group:
    band = new_band(table)
    if not enemy.figures:
        muster(table, band, Force.STRAGGLERS, enemy.cv or table.state.party_cv)
        return band
    for place, profile in enumerate(enemy.figures, 1):
        enlist(table, band, f"{profile.name} {enemy.figures[:place].count(profile)}", profile)
    cv = sum(profile.cv for profile in enemy.figures)
    table.emit(Mustered, "mustering", band.id, Force.STRAGGLERS, cv, entrants(band.figures))
    return band
