import json
from itertools import product

import pytest

from skirmish.formats.maps.reading import load_map
from skirmish.formats.maps.soundness import check_plan
from skirmish.model.dungeon import AreaKind, DoorState, Heading, LinkKind, Terrain, square_at, xy
from tests.maps import cells_of, read, samples, watabou

WAY_IN = (0, 0, 3, 0, -1)
HALL = (-1, -3, 3, 3)


def chambers(plan):
    return [area for area in plan.areas if area.kind is AreaKind.CHAMBER]


def kinds(plan):
    return [link.kind for link in plan.links if link.kind is not LinkKind.OPENING]


@pytest.mark.parametrize("path", samples("watabou_*.json"))
def test_real_rooms_and_doors_are_where_their_maker_put_them(path):
    data, warnings = json.loads(path.read_text("utf-8")), []
    plan = load_map(path, warnings.append)
    check_plan(plan)
    left, top = (min(rect[axis] for rect in data["rects"]) - 1 for axis in "xy")

    def cells(r):
        x, y = r["x"] - left, r["y"] - top
        return frozenset(product(range(x, x + r.get("w", 1)), range(y, y + r.get("h", 1))))

    rooms = [rect for rect in data["rects"] if min(rect["w"], rect["h"]) > 1]
    assert len(chambers(plan)) == len(rooms)
    for room in rooms:
        (area,) = (area for area in chambers(plan) if cells_of(area.squares) <= cells(room))
        full = 4 * len(cells(room))
        assert 0.75 * full < len(area.squares) <= full
        assert (len(area.squares) < full) == room.get("rotunda", False)
    for kind, types in {LinkKind.DOOR: (1, 4, 5, 7), LinkKind.SECRET_DOOR: (6,)}.items():
        theirs = {cell for door in data["doors"] if door["type"] in types for cell in cells(door)}
        ours = [cells_of(sum(link.edges, ())) & theirs for link in plan.links if link.kind is kind]
        assert sorted(cell for (cell,) in ours) == sorted(theirs)
    assert kinds(plan).count(LinkKind.ENTRANCE) == sum(d["type"] == 3 for d in data["doors"])
    assert all(any(note["text"] in entry.notes for entry in plan.key) for note in data["notes"])
    assert (plan.title, plan.notes, warnings) == (data["title"], data["story"], [])


@pytest.mark.parametrize("w", [1, 2, 3])
def test_a_cell_is_w_squares_each_way_however_negative_its_place(w):
    plan = read(watabou([HALL], [WAY_IN]), w=w)
    (hall,) = chambers(plan)
    span = range(w, 4 * w)
    assert set(hall.squares) == {square_at(x, y) for x in span for y in span}
    assert (plan.links[0].heading, len(plan.links[0].edges)) == (Heading.SOUTH, w)


@pytest.mark.parametrize(
    ("kind", "link", "state"),
    [
        (0, LinkKind.OPENING, DoorState.OPEN),
        (1, LinkKind.DOOR, DoorState.UNTRIED),
        (2, LinkKind.OPENING, DoorState.OPEN),
        (4, LinkKind.DOOR, DoorState.LOCKED),
        (5, LinkKind.DOOR, DoorState.LOCKED),
        (6, LinkKind.SECRET_DOOR, DoorState.UNLOCKED),
        (7, LinkKind.DOOR, DoorState.LOCKED),
        (9, LinkKind.OPENING, DoorState.OPEN),
    ],
)
def test_each_type_of_door(kind, link, state):
    plan = read(watabou([HALL, (3, -3, 2, 2)], [WAY_IN, (2, -2, kind, 1, 0)]))
    (east,) = (way for way in plan.links if way.a == chambers(plan)[0].id)
    assert (east.kind, east.door, east.heading) == (link, state, Heading.EAST)


def test_an_unknown_type_is_a_door_with_a_warning():
    warnings = []
    plan = read(watabou([HALL, (3, -3, 2, 2)], [WAY_IN, (2, -2, 12, 1, 0)]), warnings)
    assert kinds(plan) == [LinkKind.ENTRANCE, LinkKind.DOOR]
    assert warnings == ["map.json: doors of an unknown type (12) are read as plain doors"]


def test_doors_side_by_side_and_one_behind_another_are_all_kept():
    doors = [WAY_IN, (2, -3, 1, 1, 0), (2, -2, 6, 1, 0), (-2, -2, 1, -1, 0), (-3, -2, 1, -1, 0)]
    plan = read(watabou([HALL, (3, -3, 2, 2), (-5, -3, 2, 2)], doors))
    check_plan(plan)
    assert (kinds(plan).count(LinkKind.DOOR), kinds(plan).count(LinkKind.SECRET_DOOR)) == (3, 1)
    # Neither door of the pair can be walked round by way of the other's cell.
    passages = {area.id for area in plan.areas if area.kind is AreaKind.PASSAGE}
    ways = [link for link in plan.links if {link.a, link.b} <= passages]
    assert not [way for way in ways if way.heading in (Heading.NORTH, Heading.SOUTH)]


def test_the_front_door_is_the_entrance_and_a_back_door_is_kept():
    plan = read(watabou([HALL], [(0, -4, 3, 0, 1), WAY_IN]))
    ways = [link.heading for link in plan.links if link.kind is LinkKind.ENTRANCE]
    assert ways == [Heading.SOUTH, Heading.NORTH]


def test_without_an_entrance_one_is_made_and_said():
    warnings = []
    plan = read({"rects": [{"x": "-4", "y": "2", "w": "3", "h": 2.0}]}, warnings)
    assert cells_of(near for near, _ in plan.links[0].edges) == {(2, 2)}
    assert "no entrance" in warnings[0]
    assert plan.title == "map"


def test_rooms_that_touch_or_overlap_are_open_to_each_other():
    plan = read(watabou([HALL, (2, -3, 2, 2), (-2, -4, 2, 2), (0, -2, 2, 2)], [WAY_IN]))
    check_plan(plan)
    assert sorted(len(area.squares) for area in chambers(plan)) == [12, 16, 36]
    assert kinds(plan) == [LinkKind.ENTRANCE]


def test_a_rotunda_is_round_but_reaches_a_door_in_its_corner():
    plan = read(watabou([(-3, -7, 7, 7, True)], [WAY_IN, (4, -7, 8, 1, 0)]))
    check_plan(plan)
    cells = cells_of(chambers(plan)[0].squares)
    assert (7, 1) in cells
    assert not cells & {(1, 1), (1, 7), (7, 7)}
    assert [entry.title for entry in plan.key] == ["", "Rotunda", "Stairs down"]


def test_water_off_the_floor_and_a_column_in_a_doorway_are_left_out():
    water = [{"x": -1, "y": -3}, {"x": 40, "y": -90}]
    columns = [{"x": 1, "y": -2}, {"x": 0, "y": -0.5}, {"x": 9, "y": 9}]
    plan = read(watabou([HALL], [WAY_IN], water=water, columns=columns))
    pool = {square_at(x, y): Terrain.WATER for x in (2, 3) for y in (2, 3)}
    assert plan.terrain == pool | {square_at(x, y): Terrain.PILLAR for x in (5, 6) for y in (3, 4)}


def pillars_of_a_nave(columns, w=2):
    """Each pillar's middle, in squares from the middle of a room of 4 × 6 cells."""
    columns = [{"x": x, "y": y} for x, y in columns]
    plan = read(watabou([(-2, -6, 4, 6)], [WAY_IN], columns=columns), w=w)
    check_plan(plan)
    return {(x + 0.5 - 3 * w, y + 0.5 - 4 * w) for x, y in map(xy, plan.terrain)}


@pytest.mark.parametrize("w", [2, 3])
def test_a_column_is_centred_on_its_corner(w):
    assert pillars_of_a_nave([(0, -3)], w) == set(product((-0.5, 0.5), repeat=2))


@pytest.mark.parametrize("w", [1, 2])
def test_a_colonnade_is_alike_on_both_sides(w):
    pillars = pillars_of_a_nave(product((-1, 1), (-5, -4, -2) if w > 1 else (-4,)), w)
    assert pillars
    assert pillars == {(-x, y) for x, y in pillars}


def test_close_columns_do_not_join_into_a_wall():
    pillars = pillars_of_a_nave(product((-1, 1), (-5, -4, -3, -2)))
    assert len(pillars) == 8
    assert not pillars & {(x, y + 1) for x, y in pillars}


def test_a_note_joins_its_rooms_entry_as_plain_text():
    notes = [{"text": "A \x1b[31mred\x1b[0m\nchest.", "ref": "1", "pos": {"x": 0.5, "y": -1.5}}]
    assert read(watabou([HALL], [WAY_IN], notes=notes)).key[1].notes == "A red chest."
