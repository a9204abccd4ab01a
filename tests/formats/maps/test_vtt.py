import base64
import io
import json
from collections import Counter
from itertools import chain, pairwise

import numpy as np
import pytest
from PIL import Image

from skirmish.formats.dungeons.presets import PRESETS
from skirmish.formats.maps import vtt
from skirmish.formats.maps.writing import MapOptions, files_of
from skirmish.model.dungeon import LinkKind, xy
from skirmish.render.maps.dungeon import plain, printing
from tests.maps import read, rolled, stocked_crypt, watabou


def exported(plan, **options):
    files = files_of(plan, "map.dd2vtt", MapOptions(**options))
    return {name: json.loads(data) for name, data in files.items()}


def edges(lines):
    """Each square's length of the lines, as the two squares that it lies between."""
    found = set()
    for a, b in chain.from_iterable(map(pairwise, lines)):
        (x0, x1), (y0, y1) = (sorted((int(a[axis]), int(b[axis]))) for axis in "xy")
        found |= {frozenset({(x, y0 - 1), (x, y0)}) for x in range(x0, x1)}
        found |= {frozenset({(x0 - 1, y), (x0, y)}) for y in range(y0, y1)}
    return found


def between(links):
    return {frozenset(map(xy, edge)) for link in links for edge in link.edges}


@pytest.mark.parametrize("generator", PRESETS)
def test_walls_close_every_area_except_at_its_doors_and_arches(generator, monkeypatch):
    monkeypatch.setattr(printing, "png", lambda svg, pixels: b"")
    plan = rolled(generator, stocking="none")
    for level in plan.levels:
        document = vtt.vtt_json(plan, level)
        walls = edges(document["line_of_sight"])
        portals = edges(portal["bounds"] for portal in document["portals"])
        outlines = set()
        for area in (area for area in plan.areas if area.level == level):
            floor = set(map(xy, area.squares))
            outlines |= {
                frozenset({(x, y), other})
                for x, y in floor
                for other in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1))
                if other not in floor
            }
        arches, doors = [], []
        for link in plan.links:
            levels = {plan.areas[area].level for area in (link.a, link.b) if area is not None}
            if link.kind is LinkKind.OPENING and levels == {level}:
                arches.append(link)
            elif level in levels and link.kind not in ("false_door", "cave_in", "grate"):
                doors.append(link)
        assert portals == between(doors)
        assert walls == outlines - portals - between(arches)


def test_every_key_is_there_and_the_walls_lie_on_the_pictures_ink():
    (document,) = exported(stocked_crypt()).values()
    assert document["format"] == 0.3
    assert document["environment"] == {"baked_lighting": False, "ambient_light": "ffffffff"}
    assert (document["lights"], len(document["objects_line_of_sight"])) == ([], 1)
    assert document["portals"][1] == {
        "position": {"x": 5, "y": 8},
        "bounds": [{"x": 4, "y": 8}, {"x": 6, "y": 8}],
        "rotation": 0,
        "closed": True,
        "freestanding": False,
    }
    size, pixels = document["resolution"]["map_size"], document["resolution"]["pixels_per_grid"]
    image = Image.open(io.BytesIO(base64.b64decode(document["image"])))
    assert (image.format, image.size) == ("PNG", (size["x"] * pixels, size["y"] * pixels))
    grey = np.asarray(image.convert("L"))

    def shade(edge):
        x, y = (int((sum(axis) + 1) / 2 * pixels) for axis in zip(*edge, strict=True))
        return grey[y, x]

    links = stocked_crypt().links
    assert max(map(shade, edges(document["line_of_sight"]))) < 80
    assert max(map(shade, between(link for link in links if link.kind == "secret_door"))) < 80
    assert min(map(shade, between(link for link in links if link.kind == "opening"))) > 150


def test_for_players_a_secret_door_is_wall(monkeypatch):
    monkeypatch.setattr(printing, "png", lambda svg, pixels: b"")
    (document,) = exported(stocked_crypt(), player=True).values()
    secret = between(link for link in stocked_crypt().links if link.kind == "secret_door")
    assert secret <= edges(document["line_of_sight"])
    assert len(document["portals"]) == 3


def test_each_level_has_a_file(monkeypatch):
    monkeypatch.setattr(printing, "png", lambda svg, pixels: b"")
    plans = (rolled("lair", seed, stocking="none") for seed in range(100))
    plan = next(plan for plan in plans if plan.levels == [1, 2] and plan.areas[0].level == 1)
    assert list(exported(plan)) == ["map.dd2vtt", "map-level-2.dd2vtt"]


@pytest.mark.parametrize(("across", "down"), [(248, 248), (248, 2), (120, 15), (110, 110)])
def test_a_picture_has_20_pixels_to_the_square_or_more_and_16384_a_side_at_most(
    across, down, monkeypatch
):
    monkeypatch.setattr(printing, "png", lambda svg, pixels: b"")
    plan = read(watabou([(0, 0, across, 1), (0, 0, 2, down)], []))
    resolution = vtt.vtt_json(plan, 1)["resolution"]
    assert 20 <= resolution["pixels_per_grid"] <= 16_384 / resolution["map_size"]["x"]


@pytest.mark.parametrize("generator", PRESETS)
def test_walls_that_meet_at_a_corner_are_one_line_and_none_is_there_twice(generator, monkeypatch):
    monkeypatch.setattr(printing, "png", lambda svg, pixels: b"")
    plan = rolled(generator, stocking="none")
    walls = vtt.vtt_json(plan, plan.levels[0])["line_of_sight"]
    lines = [[(at["x"], at["y"]) for at in line] for line in walls]
    loose_ends = Counter(end for line in lines for end in {line[0], line[-1]})
    assert set(loose_ends.values()) == {1}
    runs = [run for line in lines for run in pairwise(line)]
    assert sum(abs(a[0] - b[0]) + abs(a[1] - b[1]) for a, b in runs) == len(edges(walls))


def test_a_bare_png_is_the_tabletops_picture_and_exactly_the_maps_size():
    (document,) = exported(stocked_crypt()).values()
    (picture,) = files_of(stocked_crypt(), "map.png", MapOptions(bare=True)).values()
    assert picture == base64.b64decode(document["image"])
    size = document["resolution"]["map_size"]
    assert Image.open(io.BytesIO(picture)).size == (70 * size["x"], 70 * size["y"])


def test_a_plain_picture_has_its_walls_doors_and_terrain_where_the_file_does(monkeypatch):
    monkeypatch.setattr(plain, "_MOST_IN_PEN", 0)
    plan = stocked_crypt()
    (document,) = exported(plan).values()
    size, pixels = document["resolution"]["map_size"], document["resolution"]["pixels_per_grid"]
    image = Image.open(io.BytesIO(base64.b64decode(document["image"])))
    assert image.size == (size["x"] * pixels, size["y"] * pixels)
    grey = np.asarray(image.convert("L"))

    def shade(squares):
        middle = (sum(axis) / len(axis) + 0.5 for axis in zip(*squares, strict=True))
        x, y = (int(at * pixels) for at in middle)
        return grey[y, x]

    def shades(kind):
        return set(map(shade, between(link for link in plan.links if link.kind == kind)))

    (wall,) = set(map(shade, edges(document["line_of_sight"])))
    assert shades("secret_door") == {wall}
    assert wall < min(shades("door")) < min(shades("opening"))
    assert shade([(11, 3)]) < 128 < shade([(12, 3)])
