import json
from io import BytesIO
from zipfile import ZipFile

import pytest

from skirmish.formats.dungeons.making import Request, make_dungeon
from skirmish.formats.maps.own_json import plan_text
from skirmish.render.maps.dungeon.key import key_of
from skirmish.saves.games import resume_game

SMALL = {"generator": "quick", "settings": {"rooms": "3"}, "seed": 5, "army": "orcs"}
SAME = Request(generator="quick", settings=("rooms=3",), seed=5, army="orcs")
HUGE = {"generator": "caves", "settings": {"width": 240, "height": 240, "cave_size": 60}}


def test_a_roll_is_the_command_lines_dungeon_in_every_format(client):
    plan, shown = make_dungeon(SAME), client.post("/api/dungeon", json=SMALL).json()
    assert [item["gist"] for item in shown["key"]] == [item.gist for item in key_of(plan)]
    assert shown["keeper"] != shown["players"]
    starts = {"pdf": b"%PDF", "png": b"\x89PNG", "svg": b"<svg", "md": b"# ", "dd2vtt": b"{"}
    starts |= {"txt": plan.title.encode(), "json": plan_text(plan).encode()}
    assert set(starts) == set(client.get("/api/catalogue").json()["formats"])
    for extension, start in starts.items():
        reply = client.post("/api/dungeon/file", json=SMALL | {"format": extension})
        assert reply.content.startswith(start), extension

    deep = next(n for n in range(99) if len(make_dungeon(Request(seed=n)).levels) == 2)
    packed = client.post("/api/dungeon/file", json={"seed": deep, "format": "dd2vtt"})
    assert len(ZipFile(BytesIO(packed.content)).namelist()) == 2

    own = {"preset": 'like = "quick"\ntitles = ["<Mine>"]', "seed": 1}
    shown = client.post("/api/dungeon", json=own).json()
    assert shown["title"] == "<Mine>"
    assert "<Mine>" not in shown["keeper"]

    for path, more in (("dungeon", {}), ("games", {"name": "vast"})):
        refused = client.post(f"/api/{path}", json=HUGE | more)
        assert "use the command line" in refused.json()["error"]
    assert client.get("/api/games").json() == []


def test_an_uploaded_map_is_played_as_it_was_stocked(client, store):
    plan = make_dungeon(SAME)
    assert client.post("/api/games", json={"name": "in", "map": plan_text(plan)}).is_success
    setup = resume_game(store, "in").game.setup
    assert (setup.plan.key, setup.armies[0].name) == (plan.key, plan.origin.army)


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        ({"generator": "./mine.toml"}, "unknown generator"),
        ({"stocking": "./mine.toml"}, "unknown stocking table"),
        ({"map": "mine.json"}, "this is not a map"),
        ({"map": json.dumps({"rects": []})[:-1]}, "cut short"),
        ({"map": "{}", "generator": "maze"}, "only one of"),
        ({"preset": "width = 3"}, "your preset.toml: say which generator"),
        (
            {"scenario": "coop", "settings": {"levels": "[{party='./mine.toml'}]"}},
            "unknown setting",
        ),
        ({"generator": "maze", "settings": {"twistiness": 101}}, "0 to 100"),
        ({"map": " " * 5_000_001}, "limit of 5 MB"),
    ],
)
def test_paths_and_bad_uploads_are_refused(client, asked, cause):
    assert cause in client.post("/api/games", json=asked | {"name": "x"}).json()["error"]


def test_a_map_may_be_typed_as_text(client):
    typed = {"map": "<.3.+.5.\n#...#...", "seed": 1}
    shown = client.post("/api/dungeon", json=typed).json()
    assert [item["label"] for item in shown["key"]] == ["3", "5"]
    assert client.post("/api/games", json=typed | {"name": "typed"}).is_success
