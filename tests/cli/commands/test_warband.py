import json
import re
import shlex
from html import unescape

import pytest

from tests.commands import skirmish


@pytest.fixture(autouse=True)
def wolves(tmp_path, monkeypatch):
    monkeypatch.setenv("SKIRMISH_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)
    warband("new Wolves --from brass-dragons --gold 300")


def run(line):
    return skirmish("warband", *shlex.split(line))


def warband(line):
    result = run(line)
    assert result.code == 0, result.err
    return result.out


def shown(name="Wolves"):
    return skirmish("warband", "show", name, "--json").json


def test_show_has_the_fixed_keys():
    warband("record Wolves --outcome withdrew --gold 20 --dead Johann")
    band = shown("WOLVES")
    assert (band["name"], band["cv"], band["adventures"], band["gold"]) == ("Wolves", 19, 1, 320)
    assert [figure["name"] for figure in band["fallen"]] == ["Johann"]
    first = skirmish("roster", "brass-dragons", "--json").json["figures"][0]
    assert band["figures"][0].items() >= first.items()


def test_a_record_shows_before_and_after():
    line = "record Wolves --outcome success --gold 50 --dead Beatrice=troll --dice Johann=5,4,1"
    assert "nothing has changed" in warband(f"{line} --dry-run")
    assert shown()["adventures"] == 0
    out = warband(line)
    assert re.search(r"Johann\* +4 -> 5 +4 +4 -> 3 +8 +5 4 1", out)
    assert "slain by" in out
    assert "Gold 300 -> 350." in out
    assert "Rep 4 -> 5 on a 5" in warband("history Wolves Johann")
    entry = run("history Wolves --json").json["ledger"][-1]
    assert (entry["date"], entry["gold"]) == ("January 987", 350)
    assert entry["adventure"]["figures"][1]["rolls"][0]["die"] == 5


def test_a_month_in_town_fits_eighty_columns():
    lines = [
        *("recruit Wolves --dice 1,2 --seed 1", "recruit Wolves --hire 1 --free", "buy Wolves"),
        *("buy Wolves Johann hand weapon", "give Wolves Johann halberd Ispitan"),
        *("rename Wolves Johann Hans", "stay Wolves Hans Ispitan", "stay Wolves Hans --back"),
        *("retire Wolves Beatrice", "edit Wolves Hans rep=6", "show Wolves", "history Wolves"),
        "list",
    ]
    out = "".join(map(warband, lines))
    assert max(map(len, out.splitlines())) <= 80
    band = shown()
    ispitan, hans = band["figures"][:2]
    assert (hans["name"], hans["rep"], hans["weapons"]) == ("Hans", 6, ["hand weapon"])
    assert (ispitan["status"], ispitan["weapons"]) == ("home", ["staff", "halberd"])
    assert (band["gold"], len(band["figures"]), len(band["retired"])) == (280, 7, 1)


def test_a_seed_builds_the_same_band():
    first, second = (run(f"new {name} --cv 12 --seed 4 --json").json for name in "AB")
    assert (first["cv"], first["figures"]) == (12, second["figures"])


def test_a_band_outlives_its_house_rules_file(tmp_path):
    (file := tmp_path / "house.toml").write_text("[weapons.pike]\nimpact = 6\nprice = 35")
    warband("rules Wolves house.toml")
    file.unlink()
    warband("buy Wolves Johann pike")
    assert skirmish("crawl", "--warband", "Wolves", "--dry-run", "--json").json["outcome"]
    warband("rules Wolves --out again.toml")
    assert run("new B --rules again.toml --json").json["house_rules"] == shown()["house_rules"]


def test_export_and_import_lose_nothing(tmp_path, monkeypatch):
    skirmish("crawl", "--warband", "Wolves", "--seed", 1)
    warband("recruit Wolves --new-star 'Zoë 李'")
    warband("retire Wolves Zoë")
    history = run("history Wolves --json").json
    warband("export Wolves first.json")
    monkeypatch.setenv("SKIRMISH_HOME", str(tmp_path / "elsewhere"))
    warband("import first.json")
    assert run("history Wolves --json").json == history
    warband("export Wolves second.json")
    assert (tmp_path / "first.json").read_bytes() == (tmp_path / "second.json").read_bytes()
    for _ in range(3):
        warband("undo Wolves")
    assert (shown()["adventures"], shown()["cv"]) == (0, 27)


def test_an_older_export_never_silently_replaces_the_band():
    warband("export Wolves old.json")
    warband("edit Wolves gold=7")
    assert "--replace" in run("import old.json").err
    warband("import old.json --as Elders")
    assert (shown()["gold"], shown("Elders")["gold"]) == (7, 300)
    assert "undelete Wolves" in warband("import old.json --replace")
    assert shown()["gold"] == 300
    assert 'back as "Wolves 2"' in warband("undelete Wolves")
    assert shown("Wolves 2")["gold"] == 7


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"version": ', '"version": 99', "newer version"),
        ("\n]}", "", "cut short"),
        ('"rep": 5', '"rep": 4.9', "entry 1: band.members, row 1, profile.rep: 4.9 is not"),
        ('"gold": 300', '"gold": -1', "gold"),
        ('"halberd"', '"raygun"', 'Johann has "raygun"'),
        ('"id": 2', '"id": 1', "share a name or an id"),
        ('"house_rules": {}', '"house_rules": {"rest": {"turns": 0}}', "rest.turns"),
        ('"skirmish warband"', '"shopping list"', "not an exported warband"),
    ],
)
def test_a_spoilt_export_is_refused(tmp_path, old, new, message):
    warband("export Wolves w.json")
    file = tmp_path / "w.json"
    file.write_text(file.read_text("utf-8").replace(old, new, 1), "utf-8")
    result = run("import w.json --as New")
    assert result.code == 2
    assert result.err.startswith("Error: w.json: ")
    assert message in result.err
    assert len(run("list --json").json) == 1


def test_names_stay_text(tmp_path):
    name = "[red]<script>x</script>'; DROP TABLE pages;--"
    assert skirmish("warband", "rename", "Wolves", "Johann", f"\x1b[2J{name}").code == 0
    assert skirmish("warband", "rename", "Wolves", name).code == 0
    assert shown(name)["figures"][1]["name"] == name
    assert name in skirmish("warband", "show", name).out
    skirmish("warband", "sheet", name, "sheet.html")
    page = (tmp_path / "sheet.html").read_text("utf-8")
    assert "<script>" not in page
    assert page.count("&lt;script&gt;") >= 3


def test_the_sheet_has_the_band_and_a_roster_reads_back(tmp_path):
    warband("record Wolves --outcome withdrew --place 'the Mine' --dead Johann=troll")
    warband("sheet Wolves sheet.html")
    page = (tmp_path / "sheet.html").read_text("utf-8")
    assert "<b>Johann</b>, slain by a troll in the Mine, Jan 987." in page
    assert "Impact 5, 7 under 6" in page
    warband("sheet Wolves band.csv")
    assert skirmish("roster", "band.csv", "--json").json["cv"] == shown()["cv"]


def test_games_are_listed_and_abandoned():
    before = shown()
    skirmish("play", "--game", "crypt", "--warband", "Wolves", typed="auto\n")
    (game,) = skirmish("games", "--json").json
    assert (game["name"], game["party"], game["outcome"]) == ("crypt", "Wolves", None)
    assert "skirmish play --game crypt" in skirmish("games").out
    assert shown()["game"] == "crypt"
    assert 'did you mean "crypt"' in skirmish("games", "abandon", "cript").err
    assert "Wolves is home" in skirmish("games", "abandon", "crypt").out
    assert (skirmish("games", "--json").json, shown()) == ([], before)


def test_deleting_needs_a_yes():
    assert run("delete Wolves").code == 2
    warband("delete Wolves --yes")
    assert json.loads(warband("list --json")) == []


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("show Wolfs", 'did you mean "Wolves"'),
        ("new wolves", "already a warband"),
        ("new ' '", "needs a name"),
        ("new B --from brass-dragons --cv 9", "cannot have --from"),
        ("record Wolves --outcome sucess", 'did you mean "success"'),
        ("record Wolves --outcome success --dice 1,2,3", "needs a figure"),
        ("record Wolves --outcome success --kills Johann=many", "not a list of numbers"),
        ("recruit Wolves --dice 0,9", "a d6 shows 1 to 6"),
        ("recruit Wolves --hire 1 --new-star X", "only one of"),
        ("edit Wolves Johann", "say what to change"),
        ("sheet Wolves band.pdf", "unknown extension"),
        ("export Wolves home/skirmish.db", "Skirmish keeps your games"),
        ("abandon Wolves", "not in an adventure"),
    ],
)
def test_bad_input_changes_nothing(tmp_path, line, message):
    before = (tmp_path / "home" / "skirmish.db").read_bytes()
    result = run(line)
    assert (result.code, result.out) == (2, "")
    assert message in result.err
    assert (tmp_path / "home" / "skirmish.db").read_bytes() == before


def test_a_hero_from_its_deed_to_its_sheet(tmp_path):
    told = warband(
        "record Wolves --outcome success --feat Johann=villains --saved Johann=Beatrice "
        "--saved Beatrice=Johann --found Johann=rope --dead Gervaise"
    )
    assert "friends for life" in told
    assert "war cry" in warband("choose Wolves")
    warband("choose Wolves Johann war cry")
    warband("stash Wolves Johann rope")
    assert shown()["stash"] == ["rope"]
    page = warband("hero Wolves Johann")
    assert all(words in page for words in ("war cry", "Beatrice", "slayer", "Cleared the Lair"))
    epitaph = skirmish("warband", "hero", "Wolves", "Gervaise", "--json").json["epitaph"]
    warband("sheet Wolves sheet.html")
    sheet = unescape((tmp_path / "sheet.html").read_text("utf-8"))
    assert all(words in sheet for words in ("Friend of Beatrice", "slayer", "Stash: rope", epitaph))
    assert warband("sell Wolves rope") == "Sold the rope for 5 gold.\n"
    before = shown()
    assert "Bought" in warband("spend Wolves")
    warband("undo Wolves")
    assert shown() == before


def test_heroes_are_chosen_or_rolled():
    assert "Hard to bewitch" in warband('new Cubs --seed 1 --hero "Maud: dwarf" --hero ": archer"')
    star, archer, *_ = shown("Cubs")["figures"]
    assert (star["name"], star["traits"][1], archer["weapons"]) == ("Maud", "dwarf", ["bow"])
    assert "half-orc" in warband("backgrounds")
    assert "turns out to be: gnome" in warband("past Wolves Ispitan gnome")
