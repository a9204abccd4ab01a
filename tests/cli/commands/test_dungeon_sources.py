"""`--generator`, `--map` and `--stocking`, and the same keys in a scenario."""

import json
import shlex

import pytest

from skirmish.errors import InputError
from skirmish.formats.maps.reading import load_map
from skirmish.formats.scenarios import corrected_rules, load_setup
from skirmish.model.dungeon import Terrain
from skirmish.saves.games import resume_game
from skirmish.starting import laid_out
from skirmish.store import open_store
from tests.commands import skirmish
from tests.dungeons import door, plan_from

HALLS = ("--generator", "halls", "--stocking", "moldvay", "--set", "chambers=4", "--seed", 2)
TOMB = """
title = "the Tomb"
generator = "bash"
set = ["chambers=3"]

[[rooms]]
room = 2
quest = true
monsters = ["2 Skeletons"]
gold = 600
"""


@pytest.fixture(autouse=True)
def _at_home(tmp_path, monkeypatch):
    monkeypatch.setenv("SKIRMISH_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)


def test_the_suggested_command_replays_the_crawl():
    out = skirmish("crawl", *HALLS).out
    assert max(map(len, out.split("Every die:")[0].splitlines())) <= 80
    suggested = shlex.split(out.split("Every die:")[1].splitlines()[0])
    assert skirmish(*suggested[1:-1]).out == out


def test_a_saved_map_plays_as_its_generator_did_and_keeps_its_army():
    skirmish("dungeon", *HALLS, "--army", "orcs", "--out", "halls.json")
    from_the_map = skirmish("crawl", "--map", "halls.json", "--seed", 2, "--json").json
    assert from_the_map == skirmish("crawl", *HALLS, "--army", "orcs", "--json").json


@pytest.mark.parametrize("dungeon", [HALLS, ("--seed", 2)], ids=["laid out", "grown"])
def test_a_crawled_dungeon_can_be_revisited_and_restocked(dungeon, tmp_path):
    skirmish("crawl", *dungeon, "--save-map", "left.json", "--log", "log.jsonl")
    log = [json.loads(line) for line in (tmp_path / "log.jsonl").read_text("utf-8").splitlines()]
    found = {e["area"]: (e["kind"], e["number"]) for e in log if e["event"] == "area_found"}
    entered = {found.get(e["area"]) for e in log if e["event"] == "entered"}
    plan = load_map("left.json")
    cleared = [area for area in plan.areas if plan.key[area.id].cleared]
    assert cleared and {(area.kind, area.number) for area in cleared} <= entered
    assert not any(plan.key[area.id].monsters or plan.key[area.id].gold for area in cleared)
    assert skirmish("crawl", "--map", "left.json", "--json").json["outcome"] != "timeout"
    assert skirmish("dungeon", "--map", "left.json", "--restock", "--out", "new.json").code == 0
    assert not any(entry.cleared for entry in load_map("new.json").key)


def test_a_saved_game_keeps_its_plan_and_no_recipe():
    assert skirmish("play", *HALLS, "--game", "g", typed="auto\n").code == 0
    with open_store() as store:
        setup = resume_game(store, "g").game.setup
    asked = load_setup(generator="halls", stocking="moldvay", settings=["chambers=4"])
    assert (setup.plan, setup.recipe) == (laid_out(asked, 2).plan, None)
    refusal = skirmish("play", "--game", "g", "--generator", "maze")
    assert refusal.code == 2 and "whose dungeon is" in refusal.err
    by_hand = skirmish("play", *HALLS, "--game", "g", "--json", typed="auto all\n").json
    assert by_hand == skirmish("crawl", *HALLS, "--json").json


def test_a_warband_goes_into_any_dungeon():
    skirmish("warband", "new", "Dragons", "--from", "brass-dragons")
    assert skirmish("crawl", *HALLS, "--warband", "Dragons").code == 0
    assert skirmish("warband", "show", "Dragons", "--json").json["adventures"] == 1


def test_simulate_compares_generators():
    both = ("--generator", "tiles", "--generator", "boards", "--stocking", "odnd")
    found = skirmish("simulate", *both, "--runs", 2, "--jobs", 1, "--json").json
    assert [each["label"] for each in found["comparison"]] == ["tiles", "boards"]


def test_a_scenario_names_a_generator_and_stocks_rooms_by_hand(tmp_path):
    (tmp_path / "tomb.toml").write_text(TOMB)
    setup = laid_out(load_setup("tomb.toml"), 1)
    rooms = {a.number: setup.plan.key[a.id] for a in setup.plan.areas if a.kind == "chamber"}
    assert setup.scenario.title == "the Tomb"
    assert {n: len(room.monsters) for n, room in rooms.items()} == {1: 0, 2: 2, 3: 0}
    assert rooms[2].gold == 600


def test_a_scenarios_map_is_beside_it(tmp_path):
    (tmp_path / "far").mkdir()
    skirmish("dungeon", *HALLS, "--out", "far/halls.json")
    (tmp_path / "far/here.toml").write_text('map = "halls.json"')
    assert load_setup("far/here.toml").plan == load_map("far/halls.json")


def test_settings_go_to_the_generator_the_scenario_or_the_rules():
    settings = ["wandering=5", "wandering.move=6", "encounter_rating=4"]
    setup = load_setup("classic", generator="halls", settings=settings)
    assert (setup.recipe.preset.wandering, setup.scenario.encounter_rating) == (5, 4)
    assert corrected_rules(setup, {"rest": {"turns": 5}}).wandering.move == 6


def test_a_map_with_a_pillar_in_a_doorway_is_refused():
    plan = plan_from("000111\n" * 3, door(0, 1), terrain={(3, 0): Terrain.PILLAR})
    with pytest.raises(InputError, match="link 1 does not lead from clear floor"):
        load_setup(map=plan)


def test_the_unchanged_lair_still_grows_in_play():
    assert load_setup("classic", generator="lair", stocking="none") == load_setup("classic")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--generator", "mase"], 'did you mean "maze"'),
        (["--generator", "maze", "--map", "m.json"], "not both"),
        (["--generator", "maze", "--set", "twistines=5"], 'did you mean "twistiness"'),
        (["--stocking", "moldvey"], 'did you mean "moldvay"'),
        (["--map", "nowhere.json"], "nowhere.json"),
        (["--save-map", "map.png"], "should end in .json"),
        (["--save-map", "a.json", "--log", "a.json"], "both name"),
    ],
)
def test_bad_input(words, cause):
    result = skirmish("crawl", *words)
    assert result.code == 2 and cause in " ".join(result.err.split())
