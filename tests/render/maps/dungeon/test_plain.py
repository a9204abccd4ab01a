"""Dungeons too large to draw in pen."""

import io
import re
from pathlib import Path
from xml.etree import ElementTree

import pypdfium2
import pytest
from PIL import Image

from skirmish.errors import InputError
from skirmish.formats.maps.writing import EXTENSIONS, MapOptions, files_of
from skirmish.render.maps import pen
from skirmish.render.maps.dungeon import plain
from skirmish.render.maps.dungeon.drawing import LevelDrawing
from skirmish.render.maps.dungeon.text import text_map
from skirmish.render.maps.lattice import Bounds
from tests.commands import skirmish
from tests.maps import read, rolled, stocked_crypt, watabou


@pytest.fixture(scope="module")
def largest():
    return rolled("maze", settings=("width=498", "height=498"))


@pytest.fixture
def all_plain(monkeypatch):
    monkeypatch.setattr(plain, "_MOST_IN_PEN", 0)


def test_a_sheet_of_the_largest_level_holds_only_what_is_on_it(largest):
    assert len(LevelDrawing(largest, 1, keyed=True).draw(Bounds(400, 400, 476, 502))) < 40_000


@pytest.mark.usefixtures("all_plain")
@pytest.mark.parametrize("extension", EXTENSIONS)
def test_no_wall_of_a_large_dungeon_is_drawn_by_hand(extension, monkeypatch):
    plan = read(watabou([(0, 0, 4, 4), (4, 1, 3, 1), (7, 0, 3, 3)], [(4, 1, 1, 1, 0)]))
    monkeypatch.delattr(pen, "stroke")
    (data,) = files_of(plan, f"map{extension}").values()
    readers = {
        ".svg": ElementTree.fromstring,
        ".png": lambda data: Image.open(io.BytesIO(data)).load(),
        ".pdf": pypdfium2.PdfDocument,
    }
    assert readers.get(extension, bytes.decode)(data) is not None


@pytest.mark.usefixtures("all_plain")
def test_plain_walls_are_the_levels_walls():
    level = LevelDrawing(stocked_crypt(), 1, keyed=True)
    _, lines = level.lattice.svg(Bounds(0, 0, level.box.right, level.box.bottom))
    drawn = {
        (int(x) // 10 + n * (way == "h"), int(y) // 10 + n * (way == "v"))
        for x, y, way, far in re.findall(r"M(\d+) (\d+)([hv])(\d+)", lines)
        for n in range(1, int(far) // 10, 2)
    }
    assert drawn == level.floor.walls


@pytest.mark.usefixtures("all_plain")
def test_a_plain_text_map_has_every_room_and_sign_and_fits_its_width():
    whole = text_map(stocked_crypt(), keyed=True).plain
    picture, legend = whole.partition("\n")[2].rsplit("\n", 1)
    assert all(picture.count(sign) == 1 for sign in "123S■□O")
    assert legend == "□ door  ■ locked  S secret  O pillar"
    strips = text_map(stocked_crypt(), keyed=True, width=30).plain
    assert max(map(len, strips.splitlines())) <= 30
    assert strips.count("·") == whole.count("·")


def test_battle_maps_past_the_limit_are_refused():
    hall = read(watabou([(0, 0, 51, 50)], []))
    with pytest.raises(InputError, match=r"10,200 squares, and the limit .* is 10,000"):
        files_of(hall, "map.pdf", MapOptions(battle=("1",)))


def test_long_work_is_announced_on_standard_error_and_short_work_is_not():
    maze = ("dungeon", "--generator", "maze", "--seed", "1", "--out", "a.md", "--out", "b.json")
    assert not skirmish(*maze).err
    for name in ("a.md", "b.json"):
        Path(name).unlink()
    progress = skirmish(*maze, "--set", "width=200", "--set", "height=200").err
    assert progress == "Making a.md (1 of 2)...\nMaking b.json (2 of 2)...\n"


def test_bare_writes_a_picture_of_each_level_and_needs_a_png():
    plan = next(p for seed in range(100) if (p := rolled("lair", seed)).levels == [1, 2])
    seed = str(plan.origin.seed)
    out = skirmish("dungeon", "--seed", seed, "--bare", "--out", "m.png").out
    assert re.findall(r"Wrote (\S+)\.", out) == ["m.png", "m-level-2.png"]
    assert "--bare is for a PNG" in skirmish("dungeon", "--bare", "--out", "m.svg").err


@pytest.fixture(autouse=True)
def _in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
