"""The JSON of donjon's generators: a grid of bit masks, with its rooms described beside it."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

from skirmish.errors import InputError
from skirmish.formats.files.faults import in_file
from skirmish.formats.maps.foreign_json import part, rows, sentence, whole, words
from skirmish.formats.maps.sketch import (
    ARCH,
    LOCKED,
    PLAIN,
    SECRET,
    Cell,
    Door,
    Room,
    Sketch,
    WayIn,
    beside,
)
from skirmish.model.dungeon import DoorState, Heading
from skirmish.model.limits import MAX_PAGE

_BITS = {
    "room": 0x2,
    "corridor": 0x4,
    "room_id": 0xFFC0,
    "arch": 0x1_0000,
    "door": 0x2_0000,
    "locked": 0x4_0000,
    "trapped": 0x8_0000,
    "secret": 0x10_0000,
    "portcullis": 0x20_0000,
    "stair_down": 0x40_0000,
    "stair_up": 0x80_0000,
    "label": 0xFF00_0000,
}
"""What the bits mean in a file whose `cell_bit` does not say."""

_DOORS = {
    "secret": SECRET,
    "locked": LOCKED,
    "portcullis": LOCKED,
    "trapped": PLAIN,
    "door": PLAIN,
    "arch": ARCH,
}
_HEADINGS = {str(heading): heading for heading in Heading}
_SHAPES = {"circle": "Round room", "polygon": "Many-sided room"}


def read_donjon(data: Mapping[str, Any]) -> Sketch:
    settings = part(data, "settings")
    with in_file("settings"):
        bleed = whole(settings, "bleed", 0)
    with in_file("cell_bit"):
        bits = {name: whole(part(data, "cell_bit"), name, bit) for name, bit in _BITS.items()}
    masks = dict(_masks(data["cells"]))
    sketch = Sketch("donjon", words(settings.get("name")), _story(data))
    room_cells = _add_cells(sketch, masks, bits)
    _add_rooms(sketch, data, room_cells, bleed)
    _add_ways_in(sketch, data, bleed)
    for place, feature in rows(data, "corridor_features"):
        text = sentence(words(feature.get("detail") or feature.get("summary")))
        with in_file(place):
            for _, mark in rows(feature, "marks"):
                # Unlike all else, marks seem to allow for the bleed. Their letter settles it.
                cells = _cell(mark, 0), _cell(mark, bleed)
                lettered = (cell for cell in cells if masks.get(cell, 0) & bits["label"])
                sketch.notes.append((next(lettered, cells[0]), text))
    sketch.cave = not sketch.doors
    return sketch


def _masks(cells: object) -> Iterator[tuple[Cell, int]]:
    if not isinstance(cells, list) or not all(isinstance(row, list) for row in cells):
        raise InputError('"cells" is not a list of rows')
    across = max(map(len, cells), default=0)
    if max(across, len(cells)) > MAX_PAGE:
        raise InputError(
            f"the map is {across:,} × {len(cells):,} cells, "
            f"and the limit for a level is {MAX_PAGE} × {MAX_PAGE} squares"
        )
    for y, row in enumerate(cells):
        with in_file(f"cells, row {y + 1}"):
            for x, mask in enumerate(row):
                if mask:
                    yield (x, y), mask if type(mask) is int else whole({"cell": mask}, "cell")


def _add_cells(
    sketch: Sketch, masks: Mapping[Cell, int], bits: Mapping[str, int]
) -> dict[int, list[Cell]]:
    """Mark floor, doors and stairs, and return each room's cells by its number."""
    rooms = defaultdict(list)
    lowest_bit = bits["room_id"] & -bits["room_id"] or 1
    for cell, mask in masks.items():
        door = next((door for name, door in _DOORS.items() if mask & bits[name]), None)
        if mask & bits["stair_up"]:
            sketch.stairs[cell] = "Stairs up"
            sketch.ways_in.append(WayIn(cell))
        elif mask & bits["stair_down"]:
            sketch.stairs[cell] = "Stairs down"
        elif door:
            sketch.doors[cell] = door
        elif mask & bits["room"]:
            rooms[(mask & bits["room_id"]) // lowest_bit].append(cell)
        elif not mask & bits["corridor"]:
            continue
        sketch.floor.add(cell)
    return rooms


def _add_rooms(
    sketch: Sketch, data: Mapping[str, Any], cells: Mapping[int, list[Cell]], bleed: int
) -> None:
    described = {}
    for order, (place, room) in enumerate(rows(data, "rooms"), 1):
        with in_file(place):
            described[whole(room, "id", order)] = room
            for wall, heading in _HEADINGS.items():
                for _, door in rows(part(room, "doors"), wall):
                    if (cell := _cell(door, bleed)) in sketch.doors:
                        hung = _as_described(sketch.doors[cell], words(door.get("desc")))
                        sketch.doors[cell] = hung._replace(through=heading)
                        texts = [door.get(key) for key in ("desc", "secret", "trap")]
                        sketch.door_notes[cell] = words(texts)
    for number in sorted(cells):
        room = described.get(number, {})
        title = _SHAPES.get(words(room.get("shape")), "")
        notes = _description(part(room, "contents"))
        sketch.rooms.append(Room(tuple(cells[number]), number or None, title=title, notes=notes))


def _as_described(door: Door, description: str) -> Door:
    """A cell has one bit for its door, so only the words say that a trapped one is locked too."""
    said = re.search(r"\b(un)?locked\b", description.partition("(")[0].lower())
    if said and door.state is DoorState.UNTRIED:
        return door._replace(state=DoorState(said[0]))
    return door


def _add_ways_in(sketch: Sketch, data: Mapping[str, Any], bleed: int) -> None:
    """A way out to the open air comes before any stairs up."""
    ways = []
    for place, egress in rows(data, "egress"):
        with in_file(place):
            cell, outward = _cell(egress, bleed), _HEADINGS.get(words(egress.get("dir")))
        # The tunnel runs on through the bleed, past the cell that the file names.
        while outward and beside(cell, outward) in sketch.floor:
            cell = beside(cell, outward)
        ways.append(WayIn(cell, outward))
    sketch.ways_in[:0] = ways
    for place, stairs in rows(data, "stairs"):
        with in_file(place):
            cell, up = _cell(stairs, bleed), stairs.get("key") == "up"
        if cell in sketch.floor and cell not in sketch.stairs:
            sketch.stairs[cell] = "Stairs up" if up else "Stairs down"
            sketch.ways_in += [WayIn(cell)] * up


def _cell(row: Mapping[str, Any], bleed: int) -> Cell:
    return whole(row, "col") + bleed, whole(row, "row") + bleed


def _description(contents: Mapping[str, Any]) -> str:
    detail = part(contents, "detail")
    lines = [
        sentence(words(detail.get("room_features"))),
        *_labelled({key: text for key, text in detail.items() if key != "room_features"}),
    ]
    summary = words(contents.get("summary"))
    return "\n".join(filter(None, lines)) or ("" if summary == "Empty" else sentence(summary))


def _story(data: Mapping[str, Any]) -> str:
    lines = list(_labelled(part(data, "details")))
    for roll, monsters in part(data, "wandering_monsters").items():
        lines.append(sentence(f"Wandering monsters, {words(roll)}: {words(monsters)}"))
    return "\n".join(lines)


def _labelled(table: Mapping[str, Any]) -> Iterator[str]:
    for key, value in table.items():
        if text := words(value):
            yield sentence(f"{words(key).replace('_', ' ').capitalize()}: {text}")
