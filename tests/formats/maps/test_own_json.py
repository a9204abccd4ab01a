import json

import pytest
from attrs import evolve

from skirmish.errors import InputError
from skirmish.formats.dungeons.presets import PRESETS
from skirmish.formats.maps.own_json import plan_json, plan_text
from skirmish.formats.maps.reading import read_map
from skirmish.model.dungeon import Terrain
from skirmish.model.plan import Contents, Feature, KeyEntry, Origin
from skirmish.model.profile import Profile
from tests.maps import crypt, read, rolled


def furnished():
    plan = crypt()
    ghoul = Profile("Ghoul “Ål”", 4, weapons=("claws",), cv=3, columns=(("Base", "25 mm"),))
    key = [
        KeyEntry(contents=Contents.MONSTER, monsters=(ghoul,), treasure=True, gold=9, notes="a\nb"),
        KeyEntry(contents=Contents.SPECIAL, feature=Feature.SHRINE, cleared=True),
        KeyEntry(contents=Contents.EMPTY),
    ]
    return evolve(
        plan,
        key=(*key, *plan.key[3:]),
        terrain={plan.areas[2].squares[8]: Terrain.STATUE},
        origin=Origin(generator="maze", seed=0, party_cv=20),
    )


def test_a_round_trip_changes_nothing():
    text = plan_text(furnished())
    again = read_map(text.encode("ascii"), "saved.json")
    assert again == furnished()
    assert plan_text(again) == text


def test_the_keys_that_scripts_rely_on():
    document = json.loads(plan_text(furnished()))
    assert document["entrance"] == 0
    wanted = {"id": 2, "kind": "chamber", "level": 1, "contents": "empty", "treasure": False}
    assert document["areas"][2].items() >= wanted.items()
    assert document["areas"][0]["squares"] == [[4, 12], [5, 12], [4, 13], [5, 13]]
    assert "contents" not in document["areas"][3]
    assert document["links"][0].items() >= {"a": 0, "b": 1, "kind": "opening"}.items()
    assert [end["kind"] for end in document["loose_ends"]] == ["entrance"]


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (lambda d: d["areas"][1].update(contents="monstr"), 'did you mean "monster"'),
        (lambda d: d["areas"][1].update(tresure=True), 'row 2: unknown key "tresure"'),
        (lambda d: d["areas"][1].update(trap_level=999), "area 1: its trap_level"),
        (lambda d: d["areas"][1]["squares"].append([4, 12]), "overlaps area 0 at [4, 12]"),
        (lambda d: d["areas"][1]["squares"].append([90, 90]), "not all in one piece"),
        (lambda d: d["areas"][1]["squares"].append([500, 1]), "limit of 500 × 500"),
        (lambda d: d["areas"][1].update(terrain={"water": [[0, 0]]}), "not on any floor"),
        (lambda d: d["links"][0].update(b=77), "there is no area 77"),
        (lambda d: d["links"][0].update(heading="east"), "is not just east of"),
        (lambda d: d["links"][0].update(kind="cave_in"), "area 1 cannot be reached"),
        (lambda d: d["links"].pop(0), "the ids of the links"),
    ],
)
def test_a_slip_in_editing_is_pointed_out(edit, cause):
    edit(document := plan_json(crypt()))
    with pytest.raises(InputError) as error:
        read(document)
    assert cause in str(error.value)


@pytest.mark.parametrize("generator", PRESETS)
@pytest.mark.parametrize("stocking", ["none", "adnd"])
def test_every_generators_dungeons_survive_a_round_trip(generator, stocking):
    plan = rolled(generator, stocking=stocking)
    assert read_map(plan_text(plan).encode(), "saved.json") == plan
