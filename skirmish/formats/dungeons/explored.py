"""A dungeon as a crawl has left it, to be saved, revisited and restocked."""

from collections.abc import Sequence

from attrs import evolve

from skirmish.model.dungeon import Area, AreaKind, DoorState, Link, LinkKind
from skirmish.model.events import Event, WayNoted
from skirmish.model.plan import Feature, KeyEntry, Origin, Plan
from skirmish.model.results import Status
from skirmish.model.setup import Setup
from skirmish.render.rebuilt_state import RebuiltState, rebuild
from skirmish.text.english import capital


def crawled_plan(setup: Setup, events: Sequence[Event]) -> Plan | None:
    """A room is cleared if the party has been in it, and left no enemy or live trap there."""
    rebuilt = rebuild(events)
    if not (setup.plan or rebuilt.areas):
        return None
    plan = setup.plan or _lair_as_drawn(setup, rebuilt)
    held = {f.area for f in rebuilt.fights if any(e.status is Status.READY for e in f.enemies)}
    cleared = {
        rebuilt.areas[area].squares[0]
        for _, area, *_ in rebuilt.trail
        if area is not None and area not in held and not rebuilt.traps.get(area)
    }
    key = (
        _cleared(entry)
        if area.squares[0] in cleared and (area.kind is AreaKind.CHAMBER or entry.contents)
        else entry
        for area, entry in zip(plan.areas, plan.key, strict=True)
    )
    return evolve(plan, key=tuple(key))


def _cleared(entry: KeyEntry) -> KeyEntry:
    return evolve(
        entry, cleared=True, monsters=(), budget=0, treasure=False, gold=0, cache=0, trap_level=0
    )


def _lair_as_drawn(setup: Setup, rebuilt: RebuiltState) -> Plan:
    found = rebuilt.areas.values()
    return Plan(
        title=capital(setup.scenario.title),
        origin=Origin(generator="lair"),
        areas=tuple(Area(a.area, a.kind, a.number, a.level, a.squares, a.width) for a in found),
        links=tuple(_as_built(rebuilt, rebuilt.links[link]) for link in sorted(rebuilt.links)),
        key=tuple(KeyEntry(feature=Feature.FOUNTAIN if a.fountain else None) for a in found),
    )


def _as_built(rebuilt: RebuiltState, way: WayNoted) -> Link:
    """The lair ends where the party's map does, so a way that it never took is caved in."""
    kind = LinkKind.CAVE_IN if rebuilt.unexplored(way) else way.kind
    hinged = kind in (LinkKind.DOOR, LinkKind.SECRET_DOOR, LinkKind.FALSE_DOOR)
    door = DoorState.UNLOCKED if hinged else DoorState.OPEN
    return Link(way.link, kind, way.a, way.heading, way.edges, way.b, door)
