import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from skirmish.errors import InputError
from skirmish.formats.maps.own_json import plan_json, plan_text
from skirmish.formats.maps.reading import load_map, read_map
from skirmish.formats.maps.soundness import check_plan
from skirmish.model.dungeon import LinkKind
from tests.maps import crypt, donjon, read, watabou

fuzz = settings(max_examples=80)

ONE_PAGE = watabou(
    [(-1, -3, 3, 3, True)],
    [(0, 0, 3, 0, -1), (2, -2, 4, 1, 0)],
    title="A",
    notes=[{"text": "B", "pos": {"x": 0, "y": -1}}],
    water=[{"x": 0, "y": -1}],
    columns=[{"x": 0, "y": -2}],
)
KEEP = donjon(
    "..+11 ###11",
    settings={"name": "A", "bleed": 0},
    cell_bit={"room": 2, "room_id": 65472},
    rooms=[None, {"id": 1, "doors": {"west": [{"row": 0, "col": 2}]}, "contents": {"detail": {}}}],
    egress=[{"row": 0, "col": 0, "dir": "west"}],
    stairs=[{"row": 0, "col": 1, "key": "up"}],
    corridor_features={"a": {"detail": "B", "marks": [{"row": 0, "col": 1}]}},
    wandering_monsters={"1": "C"},
)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "the file is empty"),
        (json.dumps(ONE_PAGE).encode()[:90], "cut short"),
        (b'{"rects": [}', "not valid JSON"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(32)) * 9, "this is not a map"),
        (b"[1, 2]", "this is not a map"),
        (b'{"name": "Brass Dragons"}', "this JSON is not a map"),
        (b'{"format": 0.3, "line_of_sight": []}', "Universal VTT"),
        (b'{"a":' * 100_000, "too deep"),
        (b'{"rects": []}', "no floor"),
        (b'{"rects": [{"x": 0, "y": 0, "w": 1}]}', 'rects, row 1: "h" is missing'),
        (b'{"rects": [{"x": NaN, "y": 0, "w": 1, "h": 1}]}', '"x" is not a number'),
        (b'{"rects": [{"x": 0, "y": 0, "w": 99999999, "h": 99999999}]}', "500 × 500"),
        (json.dumps({"cells": [[4] * 300]}).encode(), "500 × 500"),
        (b'{"cells": [[4, "wall"]]}', "cells, row 1"),
        (b'{"format": "skirmish-dungeon", "version": 2}', "version 2"),
        (b'{"rects": [' + b" " * 5_000_000, "over the limit of 5 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_named_with_its_cause(data, cause, tmp_path):
    (path := tmp_path / "bad.json").write_bytes(data)
    with pytest.raises(InputError, match=r"bad\.json: ") as error:
        load_map(path)
    assert cause in str(error.value)


def test_our_own_files_may_be_larger(tmp_path):
    (path := tmp_path / "big.json").write_text(plan_text(crypt()) + " " * 5_000_000)
    assert load_map(path) == crypt()


def test_utf_16_as_a_windows_shell_redirects_it():
    assert read_map(plan_text(crypt()).encode("utf-16"), "map.json") == crypt()


def survives(document):
    """Whatever is read at all is sound, and is the same after being saved."""
    plan = read(document)
    check_plan(plan)
    assert read(plan_json(plan)) == plan
    return plan


spots, sizes, steps = st.integers(-5, 5), st.integers(1, 6), st.integers(-1, 1)


@fuzz
@given(
    st.lists(st.tuples(spots, spots, sizes, sizes, st.booleans()), min_size=1, max_size=7),
    st.lists(st.tuples(spots, spots, st.integers(0, 9), steps, steps), max_size=12),
    st.lists(st.fixed_dictionaries({"x": st.floats(-5, 5), "y": spots}), max_size=20),
)
def test_any_heap_of_rectangles_is_a_sound_dungeon(rooms, doors, columns):
    survives(watabou(rooms, doors, columns=columns, water=columns[::2]))


@fuzz
@given(st.lists(st.text("....###1122+S'<>", min_size=1, max_size=9), max_size=9))
def test_any_grid_of_cells_is_a_sound_dungeon_with_no_door_invented(rows):
    picture = " ".join([".", *rows])
    kinds = [link.kind for link in survives(donjon(picture)).links]
    assert kinds.count(LinkKind.SECRET_DOOR) <= picture.count("S")


def places(value):
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


junk = st.sampled_from(
    [None, True, -1, 0, 3, 511, 10**30, 0.5, float("inf"), "", "7", "\ud800", [], [[]], [0], {}]
)


@pytest.mark.parametrize(
    "original", [ONE_PAGE, KEEP, plan_json(read(ONE_PAGE))], ids=["watabou", "donjon", "ours"]
)
@fuzz
@given(st.data())
def test_a_damaged_file_is_read_soundly_or_refused_cleanly(original, data):
    document = json.loads(json.dumps(original))
    for _ in range(data.draw(st.integers(1, 2))):
        spots = list(places(document))
        holder, key = spots[data.draw(st.integers(0, len(spots) - 1))]
        if data.draw(st.booleans()):
            holder[key] = json.loads(json.dumps(data.draw(junk)))
        else:
            del holder[key]
    with suppress(InputError):
        read(document)
        try:
            survives(document)
        except InputError as error:
            pytest.fail(f"it was read, but is not sound: {error}")
