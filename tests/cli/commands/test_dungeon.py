import json
import re

import pytest

from skirmish.formats.dungeons.presets import PRESETS
from tests.commands import skirmish
from tests.maps import donjon


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(line, status=0):
        result = skirmish("dungeon", *line.split())
        assert result.code == status, result.err
        return result

    return run


def rooms(text):
    return {area["number"]: area for area in json.loads(text)["areas"] if area["kind"] == "chamber"}


def test_alone_it_shows_a_stocked_map_and_how_to_get_it_again(run):
    first = run("").out
    *shown, hint = first.splitlines()
    assert hint.startswith("Add --seed ")
    assert run(f"--seed {hint.split()[2]}").out.splitlines() == shown
    assert "moldvay: Undead" in first
    assert "\n1    " in first


@pytest.mark.parametrize("generator", PRESETS)
def test_every_map_fits_the_terminal(run, generator):
    assert max(map(len, run(f"--generator {generator} --seed 2").out.splitlines())) <= 80


def test_json_is_the_saved_file_and_a_saved_file_is_read_back_unchanged(run, tmp_path):
    printed = run("--generator halls --army orcs --cv 12 --out a.json --json").out
    assert printed == (tmp_path / "a.json").read_text() == run("--map a.json --json").out
    assert json.loads(printed)["party_cv"] == 12


def test_settings_reach_the_generator_and_the_rules(run):
    assert len(rooms(run("--set chambers=9 --seed 1 --json").out)) == 9
    areas = json.loads(run("--generator maze --set lair.w=3 --stocking none --json").out)["areas"]
    assert {area["width"] for area in areas if area["kind"] == "passage"} == {3}
    assert not any("contents" in area for area in areas)


def test_restocking_rolls_only_the_cleared_rooms_with_the_same_army(run):
    before = run("--generator bash --stocking adnd --army orcs --cv 9 --out a.json --json").out
    after = run("--map a.json --cleared 1,3-12 --restock --out a.json --json").out
    changed = {n for n, room in rooms(after).items() if room != rooms(before)[n]}
    assert set() < changed <= {1, *range(3, 13)}
    for key in ("stocking", "army", "party_cv", "links"):
        assert json.loads(after)[key] == json.loads(before)[key]
    assert rooms(run("--map a.json --cleared 2 --json").out)[2]["cleared"]


def test_an_import_is_stocked_only_when_asked_and_warns_on_standard_error(run, tmp_path):
    (tmp_path / "cave.json").write_text(json.dumps(donjon("111 111")))
    printed = run("--map cave.json --json")
    assert "contents" not in rooms(printed.out)[1]
    assert printed.err.startswith("Warning: cave.json: the map has no entrance")
    assert "contents" in rooms(run("--map cave.json --stocking odnd --json").out)[1]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("--generator cave", 'did you mean "caves"'),
        ("--generator maze --set twistyness=9", 'did you mean "twistiness"'),
        ("--generator maze --map a.json", "not both"),
        ("--out b.pfd", 'did you mean ".pdf"'),
        ("--out nowhere/b.svg", "there is no folder"),
        ("--battle 1", "--battle adds pages to a PDF"),
        ("--battle 99 --out b.pdf", '--battle: there is no room "99": the rooms are 1 to'),
        ("--restock", "give it with --map"),
        ("--map a.json --restock", "no room has been cleared"),
        ("--map a.json --cleared 0", 'cleared rooms: there is no room "0"'),
        ("--map a.json --set chambers=3", "a map has no settings"),
        ("--map a.json --player --out a.json", "would replace the whole dungeon"),
        ("--map b.json", "b.json: there is no such file"),
    ],
)
def test_bad_input_says_why_and_writes_nothing(run, tmp_path, line, cause):
    saved = run("--seed 1 --out a.json --json").out
    assert cause in run(f"--out b.txt {line}", status=2).err
    assert [path.read_text() for path in tmp_path.iterdir()] == [saved]


def test_compare_gives_exact_shares_and_a_contact_sheet(run, tmp_path):
    printed = run("compare --runs 1 --seed 1 --out sheet.svg").out
    assert "adnd 65% 25% 5% 5% 20%" in " ".join(printed.split())
    assert max(map(len, printed.splitlines())) <= 80
    sheet = (tmp_path / "sheet.svg").read_text("utf-8")
    assert all(f"\n{name} " in printed and f">{name}<" in sheet for name in PRESETS)


def test_compare_as_json(run):
    document = json.loads(run("compare --generator boards --stocking odnd --runs 2 --json").out)
    assert [(row["name"], row["corridor_share"]) for row in document["generators"]] == [
        ("boards", 0)
    ]
    assert document["stockings"][0]["exact"]["treasure"] == "5/18"


@pytest.mark.parametrize("how", ["--stocking adnd", "--cleared all --restock"])
def test_the_seed_that_a_restocked_map_shows_rolls_it_again(run, how):
    run("--generator halls --seed 1 --out a.json")
    first = run(f"--map a.json {how} --seed 77").out
    (seed,) = set(re.findall(r"seed (\d+)", first))
    assert run(f"--map a.json {how} --seed {seed}").out == first
