"""The numbered key in words, which every format then sets in its own way."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from skirmish.errors import InputError
from skirmish.model.dungeon import Area, AreaKind, Link, LinkKind
from skirmish.model.plan import Contents, KeyEntry, Plan, Role
from skirmish.model.profile import Profile
from skirmish.render.terminal.statlines import kit, starred
from skirmish.rules.exploring.residents import seat_of_the_main_body
from skirmish.text.english import capital, plural

_PREFIXES = {AreaKind.CHAMBER: "", AreaKind.PASSAGE: "P", AreaKind.STAIRS: "St"}
_REMARKED = (LinkKind.FALSE_DOOR, LinkKind.GRATE)
_TOOLS = {"watabou": "Watabou's One Page Dungeon", "donjon": "donjon"}


class Item(NamedTuple):
    """One area's place in the key."""

    area: Area
    label: str
    heading: str
    gist: str
    """What is here, in a few words."""
    prose: list[str]
    monsters: list[tuple[str, str]]
    """How many of what, and their stat line."""
    facts: list[str]


def label(area: Area) -> str:
    """What the map and the key both call it: "3" for chamber 3, and "P3" for passage 3."""
    return f"{_PREFIXES[area.kind]}{area.number}"


def find_area(plan: Plan, wanted: str) -> Area:
    for area in plan.areas:
        if label(area).casefold() == wanted.casefold():
            return area
    rooms = [area.number for area in plan.areas if area.kind is AreaKind.CHAMBER]
    span = f": the rooms are {min(rooms)} to {max(rooms)}" if rooms else ""
    raise InputError(f'there is no room "{wanted[:20]}"{span}')


def byline(plan: Plan) -> str:
    """Where a dungeon came from, with enough to roll it again."""
    origin = plan.origin
    rooms = sum(area.kind is AreaKind.CHAMBER for area in plan.areas)
    size = f"{rooms} {'room' if rooms == 1 else 'rooms'}"
    parts = [
        f"{size} on {len(plan.levels)} levels" if len(plan.levels) > 1 else size,
        f"drawn by {_TOOLS[origin.generator]}" if origin.generator in _TOOLS else origin.generator,
        "" if origin.seed is None else f"seed {origin.seed}",
        origin.stocking and f"{origin.stocking}: {origin.army} for {origin.party_cv} CV",
    ]
    return ", ".join(filter(None, parts))


def key_of(plan: Plan, level: int | None = None) -> list[Item]:
    """Every chamber by its number, then each other area of which there is something to say."""
    ways, levels = defaultdict(list), len(plan.levels) > 1
    areas = [area for area in plan.areas if level in (None, area.level)]
    for link in (link for link in plan.links if link.kind in _REMARKED):
        for place, remark in _remarks(plan, link):
            ways[place].append(remark)
    items, seat = [], seat_of_the_main_body(plan)
    where = "in whichever chamber is found last" if seat is None else "here"
    villain, seat = f"The villain is {where}: {plan.villain}", seat or 0
    for area in sorted(areas, key=lambda area: (_PREFIXES[area.kind], area.number)):
        entry = plan.key[area.id]
        prose = [line for line in (entry.dressing, *entry.notes.splitlines()) if line]
        prose += [villain] * bool(plan.villain and area.id == seat)
        facts = [*_facts(entry), *ways[area.id]]
        monsters = [_stat_line(*kind) for kind in Counter(entry.monsters).items()]
        if area.kind is AreaKind.CHAMBER or prose or facts or monsters:
            heading = _heading(area, entry, levels)
            items.append(Item(area, label(area), heading, _gist(entry), prose, monsters, facts))
    return items


def _heading(area: Area, entry: KeyEntry, levels: bool) -> str:
    role = {Role.LAIR: "Lair", Role.QUEST: "Quest room", Role.HAZARD: "Hazard"}.get(entry.role)
    name = ": ".join(filter(None, (role, entry.title))) or capital(area.kind)
    return f"{name}, level {area.level}" if levels else name


def _gist(entry: KeyEntry) -> str:
    if entry.cleared:
        return "cleared"
    parts = [
        "monsters" * bool(entry.monsters),
        "trap" * bool(entry.trap_level),
        entry.feature,
        "treasure" * entry.treasure,
    ]
    return ", ".join(filter(None, parts)) or "empty" * (entry.contents is Contents.EMPTY)


def _stat_line(profile: Profile, count: int) -> tuple[str, str]:
    name = starred(profile) if count == 1 else plural(profile.name) + "*" * profile.star
    hardiness = f"Hardiness {profile.hardiness}, " * bool(profile.hardiness)
    stats = f"Rep {profile.rep}, {hardiness}AC {profile.ac}, Move {profile.move}, CV {profile.cv}"
    return f"{count} {name}", f"{stats}; {kit(profile)}"


def _facts(entry: KeyEntry) -> Iterator[str]:
    if entry.sentry and entry.monsters:
        yield "A sentry runs for help."
    if entry.trap_level:
        yield f"Trap, level {entry.trap_level}."
    if entry.feature and not entry.dressing:
        yield f"{capital(entry.feature)}."
    if entry.treasure:
        yield f"Treasure: {entry.gold:,} gold." if entry.gold else "Treasure."
    if entry.cache:
        yield f"Hidden cache: {entry.cache:,} gold."


def _remarks(plan: Plan, link: Link) -> Iterator[tuple[int, str]]:
    """What the key says of a link, and under which area."""
    beyond = plan.areas[link.a if link.b is None else link.b]
    if link.kind is LinkKind.FALSE_DOOR:
        trap = f": trap, level {link.trap_level}" * bool(link.trap_level)
        yield link.a, f"False door, {link.heading}{trap}."
    elif link.kind is LinkKind.GRATE:
        below = "down" if beyond.level > plan.areas[link.a].level else "up"
        yield link.a, f"A grate leads {below} to {beyond.name}."
