import json
from collections import defaultdict

import pytest

from skirmish.formats.maps.reading import load_map
from skirmish.formats.maps.soundness import check_plan
from skirmish.model.dungeon import AreaKind, DoorState, Heading, LinkKind
from tests.maps import cells_of, crypt, donjon, read, samples


def chambers(plan):
    return {area.number: area for area in plan.areas if area.kind is AreaKind.CHAMBER}


@pytest.mark.parametrize("path", samples("donjon_*.json"))
def test_real_rooms_and_doors_are_where_their_maker_put_them(path):
    data, warnings = json.loads(path.read_text("utf-8")), []
    plan = load_map(path, warnings.append)
    check_plan(plan)
    floor = {(x, y): c for y, row in enumerate(data["cells"]) for x, c in enumerate(row) if c & 6}
    left, top = (min(axis) - 1 for axis in zip(*floor, strict=True))
    floor = {(x - left, y - top): mask for (x, y), mask in floor.items()}
    ours = cells_of(square for area in plan.areas for square in area.squares)
    sealed = {(41, 45), (42, 45), (43, 45)} if path.stem == "donjon_keep" else set()
    assert ours == floor.keys() - sealed
    assert any("3 unreachable cells" in warning for warning in warnings) == bool(sealed)
    rooms = defaultdict(set)
    for cell, mask in floor.items():
        if mask & 2:
            rooms[mask >> 6 & 1023].add(cell)
    assert sorted(chambers(plan)) == sorted(rooms) == list(range(1, len(data["rooms"])))
    for number, area in chambers(plan).items():
        cells = cells_of(area.squares)
        assert cells >= rooms[number] if "cave" in path.name else cells == rooms[number]
        features = data["rooms"][number]["contents"].get("detail", {}).get("room_features", "")
        assert " ".join(features.split()) in plan.key[area.id].notes
    for kind, bits in {LinkKind.DOOR: 0x2E_0000, LinkKind.SECRET_DOOR: 0x10_0000}.items():
        theirs = {cell for cell, mask in floor.items() if mask & bits}
        ours = [cells_of(sum(link.edges, ())) & theirs for link in plan.links if link.kind is kind]
        assert sorted(cell for (cell,) in ours) == sorted(theirs)
    passages = [plan.key[area.id].notes for area in plan.areas if area.kind is AreaKind.PASSAGE]
    for feature in data.get("corridor_features", {}).values():
        assert any(feature["summary"] in notes for notes in passages)


def test_the_stairs_up_are_the_entrance_and_rooms_keep_their_numbers():
    plan = crypt()
    assert (plan.areas[0].kind, plan.key[0].title) == (AreaKind.STAIRS, "Stairs up")
    assert plan.links[0].heading is Heading.SOUTH
    assert {n: len(area.squares) for n, area in chambers(plan).items()} == {1: 36, 2: 48, 3: 36}
    assert [link.door for link in plan.links if link.kind is LinkKind.DOOR] == [
        DoorState.UNTRIED,
        DoorState.LOCKED,
    ]


def test_a_secret_door_is_flush_with_the_side_that_is_reached_first():
    plan = read(donjon("####### #<.S11# ####11# #######"))
    (secret,) = (link for link in plan.links if link.kind is LinkKind.SECRET_DOOR)
    near, far = zip(*secret.edges, strict=True)
    assert (cells_of(near), cells_of(far)) == ({(2, 1)}, {(3, 1)})


def test_the_bleed_offsets_doors_stairs_and_the_way_out():
    room = {
        "id": "1",
        "doors": {"north": [{"row": 1, "col": "0", "desc": "Iron Door", "trap": "Darts"}]},
        "contents": {"detail": {"monster": ["2 x Rat", "--", "Treasure: 3 gp"]}},
    }
    plan = read(
        donjon(
            "##.### ##.### ##.### ##T### ##11.. ##11##",
            settings={"bleed": "2"},
            rooms=[None, room],
            egress=[{"row": 0, "col": 0, "dir": "north"}],
            stairs=[{"row": 2, "col": 3, "key": "down"}],
        )
    )
    check_plan(plan)
    assert plan.links[0].heading is Heading.NORTH
    assert cells_of(near for near, _ in plan.links[0].edges) == {(1, 1)}
    assert plan.key[1].notes == "Monster: 2 x Rat; Treasure: 3 gp.\nNorth: Iron Door; Darts."
    assert plan.key[-1].title == "Stairs down"


def test_the_files_own_bits_are_used():
    bits = {"room": 1, "corridor": 2, "door": 4, "room_id": 0xF0}
    plan = read({"cells": [[0x31, 0x31, 6, "2"]], "cell_bit": bits})
    assert list(chambers(plan)) == [3]
    assert LinkKind.DOOR in [link.kind for link in plan.links]


def test_unreachable_cells_are_left_out_with_a_warning():
    warnings = []
    plan = read(donjon("<.+11#22# ###11#22#"), warnings)
    assert list(chambers(plan)) == [1]
    assert warnings == ["map.json: left out 4 unreachable cells (1 room)"]


def test_a_long_corridor_is_cut_into_passages_a_turn_long():
    plan = read(donjon("<+" + "." * 42))
    assert [len(area.squares) // 4 for area in plan.areas] == [1, 10, 10, 10, 13]


def test_a_cave_without_rooms_or_stairs_gets_chambers_and_an_entrance():
    warnings = []
    cave = """
        #.###########
        ....#####....
        .............
        ....#####....
        ....#####...#
    """
    plan = read(donjon(cave, rooms=[None]), warnings)
    check_plan(plan)
    sizes = [(str(area.kind), len(area.squares) // 4) for area in plan.areas]
    assert sizes == [("chamber", 15), ("passage", 5), ("chamber", 17)]
    assert "no entrance, so one was made in its south wall" in warnings[0]


@pytest.mark.parametrize(
    ("words", "state"),
    [
        ("Trapped and Locked Iron Door (DC 20 to open)", DoorState.LOCKED),
        ("Trapped and Unlocked Iron Door (60 hp)", DoorState.UNLOCKED),
        ("Trapped and Stuck Iron Door (DC 20 to break)", DoorState.UNTRIED),
    ],
)
def test_a_trapped_door_is_as_locked_as_its_words_say(words, state):
    room = {"id": 1, "doors": {"west": [{"row": 1, "col": 3, "desc": words}]}}
    plan = read(donjon("####### #<.T11# ####11# #######", rooms=[None, room]))
    assert [link.door for link in plan.links if link.kind is LinkKind.DOOR] == [state]
