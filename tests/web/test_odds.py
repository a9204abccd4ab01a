import pytest

from skirmish.home import packs_folder, store_path
from tests.commands import skirmish
from tests.packs import write_pack
from tests.web.positions import found

SKELETONS = {"theirs": {"army": "skeletons"}}
MELEE = {"procedure": "melee", "arguments": {"figure": "Johann", "opponents": ["Skeleton"]}}
OWN = {"procedure": "table", "table": "1-3 A cold wind\n4-6 2d6 rats"}


def chances(client, **question):
    reply = client.post("/api/odds", json=question).json()
    assert "error" not in reply, reply
    return {words: chance for words, chance, _ in reply["charts"][0]["bars"]}


def test_the_odds_and_a_roll_are_the_terminals(client):
    words = "melee", "johann", "skeleton", "--army", "skeletons", "--json"
    outcomes, bars = (
        skirmish("odds", *words).json["outcomes"],
        chances(client, **MELEE, **SKELETONS),
    )
    assert (bars["Skeleton out"], bars["even"]) == (outcomes["wins_out"], outcomes["even"])
    rolled = client.post("/api/odds/roll", json=MELEE | SKELETONS | {"seed": 3}).json()
    assert rolled["dice"] == skirmish("roll", *words, "--seed", 3).json["dice"]
    assert rolled["lines"][0]["rule"] == "melee"


def test_either_side_may_be_a_band_an_army_or_a_packs(client, store):
    write_pack(packs_folder(store_path()))
    found(store, "Wolves")
    for ours, theirs in (
        ({"army": "briars"}, {"warband": "Wolves"}),
        ({"party": "doorbreakers"}, {"party": "pruners"}),
        ({"army": "skeletons"}, {"army": "briars"}),
    ):
        sides = {"ours": ours, "theirs": theirs}
        listed = client.post("/api/odds/sides", json=sides).json()
        one, other = (listed[side][0]["figure"]["name"] for side in sides)
        bars = chances(
            client, **sides, **MELEE | {"arguments": {"figure": one, "opponents": [other]}}
        )
        assert sum(bars.values()) == pytest.approx(1)
        assert {f"{one} pushed", f"{other} pushed"} <= bars.keys()


def test_house_rules_are_in_the_odds(client):
    asked = {"procedure": "pool", "arguments": {"count": 1}}
    assert chances(client, **asked, house_rules="dice.success = 2")["1"] == pytest.approx(1 / 3)


def test_a_table_of_ones_own_is_weighed_and_rolled_in_full(client):
    assert chances(client, **OWN) == {"A cold wind": 0.5, "2d6 rats": 0.5}
    rolls = (client.post("/api/odds/roll", json=OWN | {"seed": n}).json() for n in range(9))
    rats = next(roll for roll in rolls if "rats" in roll["result"])
    assert rats["result"] == f"{sum(rats['dice'][1:])} rats"


@pytest.mark.parametrize(
    ("procedure", "arguments", "cause"),
    [
        ("mele", {}, 'did you mean "melee"'),
        ("melee", {"figure": "4", "opponents": []}, '"opponents" is missing'),
        ("melee", {"figure": "4", "opponents": "4"}, '"opponents" must be a list'),
        ("pool", {"count": 101}, '"count" must be from 1 to 100'),
        ("pool", {"count": True}, '"count" must be a number'),
        ("pool", {"count": 1, "face": 2}, 'did you mean "faces"'),
        ("table", {"name": "101d6"}, "100"),
        ("table", {"name": "armylists/undead.toml"}, "nknown table or dice"),
    ],
)
def test_a_bad_question_is_refused_with_its_cause(client, procedure, arguments, cause):
    reply = client.post("/api/odds/roll", json={"procedure": procedure, "arguments": arguments})
    assert reply.status_code == 400 and cause in reply.json()["error"]


def test_a_fault_in_a_table_names_no_folder_of_the_server(client):
    error = client.post("/api/odds", json=OWN | {"table": "1-2 wind\n5-6 rats"}).json()["error"]
    assert error.startswith("Your table") and "no row for 3-4" in error
