"""The JSON of Watabou's One Page Dungeon: rectangles of floor, some of which are doors."""

from collections.abc import Mapping
from itertools import product
from typing import Any, NamedTuple

from skirmish.errors import InputError
from skirmish.formats.files.faults import Warn, in_file
from skirmish.formats.maps.foreign_json import number, part, rows, whole, words
from skirmish.formats.maps.sketch import (
    ARCH,
    LOCKED,
    PLAIN,
    SECRET,
    Cell,
    Room,
    Sketch,
    WayIn,
    check_size,
    extent,
)
from skirmish.model.dungeon import Heading
from skirmish.model.limits import MAX_PAGE
from skirmish.render.maps.lattice import STEPS

_OPEN, _ENTRANCE, _STAIRS_DOWN, _STEPS = 0, 3, 8, 9
_DOORS = {1: PLAIN, 2: ARCH, 4: LOCKED, 5: LOCKED, 6: SECRET, 7: LOCKED}
_CALLED = {4: "A portcullis", 5: "A door with a keyhole", 7: "A barred door"}
"""Doors that our maps draw like any other, so that the key has to tell them apart."""


class _Rect(NamedTuple):
    x: int
    y: int
    w: int
    h: int
    rotunda: bool


def read_watabou(data: Mapping[str, Any], w: int, warn: Warn) -> Sketch:
    sketch = Sketch("watabou", words(data.get("title")), words(data.get("story")))
    for rect in _rects(data, w):
        cells = tuple(product(range(rect.x, rect.x + rect.w), range(rect.y, rect.y + rect.h)))
        sketch.floor.update(cells)
        if min(rect.w, rect.h) > 1:
            title = "Rotunda" if rect.rotunda else ""
            sketch.rooms.append(Room(cells, round=rect.rotunda, title=title))
    for place, note in rows(data, "notes"):
        with in_file(place):
            if position := part(note, "pos"):
                sketch.notes.append((_cell(position), words(note.get("text"))))
            else:
                sketch.story += f"\n{words(note.get('text'))}"
    _add_doors(sketch, data, warn)
    for place, pool in rows(data, "water"):
        with in_file(place):
            sketch.water.append(_cell(pool))
    for place, column in rows(data, "columns"):
        with in_file(place):
            sketch.columns.append((number(column, "x"), number(column, "y")))
    return sketch


def _rects(data: Mapping[str, Any], w: int) -> list[_Rect]:
    """The largest first, measured before any is filled in."""
    rects = []
    for place, row in rows(data, "rects"):
        with in_file(place):
            rotunda = row.get("rotunda") in (True, "true", "1")
            rect = _Rect(*_cell(row), whole(row, "w"), whole(row, "h"), rotunda)
            if min(rect.w, rect.h) < 0:
                raise InputError(f"a rectangle cannot be {rect.w} × {rect.h}")
        if rect.w and rect.h:
            rects.append(rect)
    if rects:
        corners = [at for r in rects for at in ((r.x, r.y), (r.x + r.w - 1, r.y + r.h - 1))]
        check_size(*extent(corners)[2:], w)
    rects = list(dict.fromkeys(rects))
    if sum(rect.w * rect.h for rect in rects) > 2 * MAX_PAGE**2:
        raise InputError("its rectangles lie on top of one another, many deep")
    return sorted(rects, key=lambda rect: -rect.w * rect.h)


def _add_doors(sketch: Sketch, data: Mapping[str, Any], warn: Warn) -> None:
    strange = set()
    for place, row in rows(data, "doors"):
        with in_file(place):
            cell, kind, heading = _cell(row), whole(row, "type", 1), _heading(part(row, "dir"))
        sketch.floor.add(cell)
        if kind == _ENTRANCE:
            sketch.ways_in.append(WayIn(cell, heading and heading.back))
        elif kind == _STAIRS_DOWN:
            sketch.stairs[cell] = "Stairs down"
        elif kind not in (_OPEN, _STEPS):
            sketch.doors[cell] = _DOORS.get(kind, PLAIN)._replace(through=heading)
            if kind in _CALLED:
                sketch.door_notes[cell] = _CALLED[kind]
            elif kind not in _DOORS:
                strange.add(kind)
    # The tool starts every dungeon from its front door, at the origin.
    sketch.ways_in.sort(key=lambda way: way.cell != (0, 0))
    if strange:
        warn(f"doors of an unknown type ({min(strange)}) are read as plain doors")


def _cell(row: Mapping[str, Any]) -> Cell:
    return whole(row, "x"), whole(row, "y")


def _heading(direction: Mapping[str, Any]) -> Heading | None:
    step = whole(direction, "x", 0), whole(direction, "y", 0)
    return next((heading for heading in Heading if STEPS[heading] == step), None)
