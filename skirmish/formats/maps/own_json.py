"""Our own JSON: what `skirmish dungeon --json` prints, and `--map` reads back unchanged."""

import json
from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

import attrs

from skirmish.errors import InputError, unknown
from skirmish.formats.files.faults import Faults
from skirmish.formats.files.strict import as_list, as_table, plain, record, structure
from skirmish.formats.maps.soundness import check_plan
from skirmish.model.dungeon import (
    ROW,
    Area,
    Heading,
    Link,
    LinkKind,
    Square,
    Terrain,
    square_at,
    xy,
)
from skirmish.model.limits import MAX_PAGE
from skirmish.model.plan import HandStocked, KeyEntry, Origin, Plan, Traits

FORMAT = "skirmish-dungeon"
VERSION = 1

_LISTS = ("areas", "links", "loose_ends")
_SHAPE = ("id", "kind", "number", "level", "width")
_HEADINGS = {str(heading): heading for heading in Heading}


def plan_json(plan: Plan) -> dict[str, Any]:
    """`links` join two areas. Entrances, false doors and blind cave-ins are `loose_ends`."""
    return {
        "format": FORMAT,
        "version": VERSION,
        "title": plan.title,
        **plain(plan.origin),
        "traits": plain(plan.traits),
        "notes": plan.notes,
        **({"villain": plan.villain} if plan.villain else {}),
        "dealt": [_unusual(card) for card in plan.dealt],
        "entrance": plan.links[0].a,
        "areas": [_area_json(plan, area) for area in plan.areas],
        "links": [_link_json(link) for link in plan.links if link.b is not None],
        "loose_ends": [_link_json(link) for link in plan.links if link.b is None],
    }


def plan_text(plan: Plan) -> str:
    """In ASCII, with a line for each area and link, so that it can be edited and compared."""
    lines = []
    for key, value in plan_json(plan).items():
        text = json.dumps(value)
        if key in _LISTS and value:
            text = "[\n" + ",\n".join(f"    {json.dumps(row)}" for row in value) + "\n  ]"
        lines.append(f'  "{key}": {text}')
    return "{\n" + ",\n".join(lines) + "\n}\n"


def _unusual(value: Any) -> dict[str, Any]:
    """The fields that differ from their defaults."""
    fields = attrs.fields(type(value))
    return {
        field.name: plain(getattr(value, field.name))
        for field in fields
        if getattr(value, field.name) != field.default
    }


def _pairs(squares: Iterable[Square]) -> list[list[int]]:
    return [list(xy(square)) for square in squares]


def _area_json(plan: Plan, area: Area) -> dict[str, Any]:
    entry = plan.key[area.id]
    row = _unusual(attrs.evolve(area, squares=()))
    del row["squares"]
    if entry.contents:
        row |= {"contents": str(entry.contents), "treasure": entry.treasure}
    terrain = defaultdict(list)
    for square in filter(plan.terrain.__contains__, area.squares):
        terrain[str(plan.terrain[square])].append(list(xy(square)))
    row |= _unusual(entry) | ({"terrain": dict(terrain)} if terrain else {})
    return row | {"squares": _pairs(area.squares)}


def _link_json(link: Link) -> dict[str, Any]:
    near, far = zip(*link.edges, strict=True)
    row = _unusual(attrs.evolve(link, edges=()))
    del row["edges"]
    return row | {"heading": str(link.heading), "squares": _pairs(near), "beyond": _pairs(far)}


def read_saved(data: Mapping[str, Any]) -> Plan:
    version = data.get("version")
    if version != VERSION:
        raise InputError(
            f"this dungeon is in version {str(version)[:20]} of the format, "
            f"and this Skirmish reads version {VERSION}"
        )
    terrain: dict[Square, Terrain] = {}
    rooms, links = [], []
    with Faults() as faults:
        with faults.at():
            own = ("format", "version", "title", "traits", "notes", "dealt", "entrance", *_LISTS)
            origin = record(data, Origin, (*own, "villain"))
        with faults.at("traits"):
            traits = record(data.get("traits", {}), Traits)
        with faults.at("dealt"):
            dealt = structure(data.get("dealt", []), tuple[HandStocked, ...])
        texts, lists = {}, {}
        for key in ("title", "notes", "villain"):
            with faults.at(key):
                texts[key] = structure(data.get(key, ""), str)
        for key in _LISTS:
            with faults.at(key):
                lists[key] = as_list(data.get(key, []))
        for place, row in enumerate(lists.get("areas", ()), 1):
            with faults.at("areas", f"row {place}"):
                rooms.append(_area(as_table(row), terrain))
    levels = {area.id: area.level for area, _ in rooms}
    with Faults() as faults:
        for key in _LISTS[1:]:
            for place, row in enumerate(lists[key], 1):
                with faults.at(key, f"row {place}"):
                    links.append(_link(as_table(row), levels))
    rooms.sort(key=lambda room: room[0].id)
    plan = Plan(
        title=texts["title"],
        origin=origin,
        areas=tuple(area for area, _ in rooms),
        links=tuple(sorted(links, key=lambda link: link.id)),
        terrain=terrain,
        key=tuple(entry for _, entry in rooms),
        dealt=dealt,
        traits=traits,
        notes=texts["notes"],
        villain=texts["villain"],
    )
    check_plan(plan)
    if data.get("entrance", 0) != 0:
        raise InputError("entrance: the way in must be to area 0")
    return plan


def _area(row: Mapping[str, Any], terrain: dict[Square, Terrain]) -> tuple[Area, KeyEntry]:
    """Adds the area's terrain to `terrain`."""
    shape = {key: row[key] for key in _SHAPE if key in row}
    area = record({**shape, "squares": []}, Area)
    if not 1 <= area.level <= 999:
        raise InputError(f"level {area.level} is not from 1 to 999")
    for kind, squares in as_table(row.get("terrain", {})).items():
        terrain |= dict.fromkeys(_squares(squares, area.level), structure(kind, Terrain))
    entry = record(row, KeyEntry, (*_SHAPE, "squares", "terrain"))
    return attrs.evolve(area, squares=_squares(row.get("squares"), area.level)), entry


def _link(row: Mapping[str, Any], levels: Mapping[int, int]) -> Link:
    word = structure(row.get("heading", ""), str)
    if word not in _HEADINGS:
        raise InputError(unknown("heading", word, _HEADINGS))
    link = record({**row, "heading": 0, "edges": []}, Link, ("squares", "beyond"))
    link.heading = _HEADINGS[word]
    for area in (link.a, link.b):
        if area is not None and area not in levels:
            raise InputError(f"there is no area {area}")
    near = _squares(row.get("squares"), levels[link.a])
    far = _squares(row.get("beyond"), levels[link.a if link.b is None else link.b], edge=ROW - 1)
    if len(near) != len(far):
        raise InputError('"squares" and "beyond" are not the same length')
    link.edges = tuple(zip(near, far, strict=True))
    if link.b is None:
        # What is beyond may be off the page, which [x, y] cannot say.
        link.edges = tuple((square, square + link.heading) for square in near)
        if link.kind is LinkKind.DOOR:
            link.kind = LinkKind.FALSE_DOOR  # As the players' map has it.
    return link


def _squares(pairs: object, level: int, edge: int = MAX_PAGE - 1) -> tuple[Square, ...]:
    if not isinstance(pairs, list) or not pairs:
        raise InputError("a list of [x, y] squares is missing")
    squares = []
    for pair in pairs:
        match pair:
            case [int(x), int(y)] if 0 <= x <= edge and 0 <= y <= edge:
                squares.append(square_at(x, y, level))
            case _:
                raise InputError(
                    f"{json.dumps(pair)[:40]} is not an [x, y] square "
                    f"within the limit of {MAX_PAGE} × {MAX_PAGE}"
                )
    return tuple(squares)
