from skirmish.formats.files import bundled
from tests.commands import skirmish


def test_the_brass_dragons_are_the_reports_closing_table():
    roster = skirmish("roster", "brass-dragons", "--json").json
    assert (roster["name"], roster["cv"]) == ("The Brass Dragons", 27)
    assert [(f["rep"], f["hardiness"], f["ac"], f["cv"]) for f in roster["figures"]] == [
        (5, 3, 2, 5),
        (4, 4, 4, 8),
        (6, 3, 2, 5),
        (4, 2, 6, 4),
        (5, 1, 2, 1),
        (5, 1, 2, 2),
        (4, 0, 2, 2),
    ]


def test_a_roster_is_read_from_standard_input_and_written_out(tmp_path):
    result = skirmish("roster", "-", "--out", tmp_path / "band.csv", typed="Name,Rep\nAda,4\n")
    assert "Ada" in result.out
    assert skirmish("roster", tmp_path / "band.csv", "--json").json["figures"][0]["rep"] == 4


def test_a_muster_stops_as_soon_as_its_budget_is_met():
    muster = skirmish("army", "orcs", "--cv", 20, "--seed", 3, "--json").json
    worth = [figure["cv"] for figure in muster["figures"]]
    assert sum(worth[:-1]) < muster["budget"] == 20 <= muster["cv"] == sum(worth)
    assert skirmish("army", "orcs", "--cv", 20, "--seed", 3, "--json").json == muster
    assert skirmish("army", "orcs", "--cv", 5001).code == 2


def test_an_army_list_shows_its_rolls():
    rolls = [figure["roll"] for figure in skirmish("army", "skeletons", "--json").json["figures"]]
    assert rolls == ["2-4", "5-8", "9-10", "11-12"]
    assert "Skeleton chariot" in skirmish("army", "skeletons").out


def test_a_rule_shows_each_rows_basis():
    rows = [line.split() for line in skirmish("rules", "lock").out.splitlines()]
    assert ["5", "locked", "R"] in rows
    assert ["6", "locked", "H"] in rows


def test_a_changed_rule_is_not_passed_off_as_reported(tmp_path):
    house = tmp_path / "house.toml"
    house.write_text("[wills]\nrange = 6\n")
    out = skirmish("rules", "wills", "--rules", house).out
    assert "Test of Wills (H)" in out
    assert 'within 6"' in out
    assert skirmish("rules", "wills", "--rules", house, "--json").json["wills"]["basis"] == "H"


def test_the_template_plays_the_same_game(tmp_path):
    assert skirmish("rules", "--out", tmp_path / "house.toml").code == 0
    crawl = ("crawl", "cellars", "--seed", 4, "--json")
    assert skirmish(*crawl, "--rules", tmp_path / "house.toml").json == skirmish(*crawl).json


def test_list_names_everything_bundled():
    out = skirmish("list").out
    for kind in ("rosters", "armylists", "scenarios"):
        assert all(f"  {name} " in out for name in bundled.names(kind))
