"""Rolling up a villain."""

import tomllib
from collections import Counter
from pathlib import Path

import pytest
from attrs import evolve

from skirmish.dice.roller import Roller
from skirmish.dice.stream import Stream
from skirmish.errors import InputError
from skirmish.formats.dungeons.making import Request, make_dungeon
from skirmish.formats.rules.rulebook import bundled_rules, rules_from
from skirmish.formats.scenarios import load_setup
from skirmish.render.maps.dungeon.key import key_of
from skirmish.rules.figures.villains import roll_villain, strengthened
from skirmish.starting import laid_out
from tests.scenes import army_of, figure

RULES = bundled_rules()


def rolled(army, party_cv=27, rules=RULES, count=200):
    return [roll_villain(Roller(Stream(seed)), army, rules, party_cv) for seed in range(count)]


@pytest.mark.parametrize("name", ["undead", "goblins", "beasts"])
def test_villains_differ_and_are_whole(name):
    villains = rolled(load_setup(army=name).armies[0])
    assert len({villain.name for villain in villains}) >= 100
    assert max(Counter(villain.profile.name for villain in villains).values()) <= 80
    for villain in villains:
        assert {"leads", villain.power, villain.weakness} <= set(villain.profile.traits)
        assert villain.clue in villain.signs[1:]
        assert all((villain.motive, villain.text, villain.parting, villain.last_words))


def test_a_beast_has_a_beasts_motive():
    motives = {villain.motive for villain in rolled(load_setup(army="beasts").armies[0])}
    assert motives == {each.text for each in RULES.villains.motives.values() if each.armies}


def test_a_list_with_no_leaders_gives_its_best_but_no_vehicle():
    kinds = [figure(3, name=f"Cheap {cv}", cv=cv) for cv in (1, 2, 3, 4)]
    army = army_of(*kinds, figure(3, "crew 2", name="Cart", cv=9))
    assert {v.profile.name for v in rolled(army, count=40)} == {"Cheap 2", "Cheap 3", "Cheap 4"}


def test_it_is_neither_beyond_a_small_party_nor_beneath_a_great_one():
    army = army_of(figure(3, name="Rat"), figure(5, "leads", name="Dragon", cv=40))
    assert {villain.profile.name for villain in rolled(army, 5, count=10)} == {"Rat"}
    assert all(villain.profile.cv >= 6 for villain in rolled(army, 30, count=10))


def test_one_that_returns_is_stronger_up_to_a_point():
    (villain,) = rolled(army_of(figure(4, name="Thug")), 0, count=1)
    assert strengthened(villain, RULES).profile.cv > villain.profile.cv
    for _ in range(20):
        villain = strengthened(villain, RULES)
    assert (villain.profile.rep, villain.profile.hardiness) == (7, 3)


def test_house_rules_add_to_the_tables():
    folk = {"test": {"names": ["Bob"], "epithets": ["the Odd"]}}
    rules = rules_from({"villains": {"folk": folk, "powers": {"large": {"sign": "Big boots."}}}})
    villains = rolled(army_of(figure()), rules=rules, count=60)
    assert {villain.name for villain in villains} == {"Bob the Odd"}
    assert {"large", "hexer"} <= {villain.power for villain in villains}


@pytest.mark.parametrize(
    ("rules", "fault"),
    [
        ({"villains": {"powers": {"lrage": {"sign": ""}}}}, 'unknown trait "lrage"'),
        ({"door": {"ways": {"x": {"label": "X", "results": []}}}}, "from 1 to 11"),
        ({"trap_kinds": {"kinds": {"x": {"do": [{"gain": "nope"}]}}}}, 'unknown trait "nope"'),
        ({"alarm": {"stages": {"x": {"do": []}}}}, '"at" is missing'),
    ],
)
def test_faults_in_the_tables_are_named(rules, fault):
    with pytest.raises(InputError, match=fault):
        rules_from(rules)


@pytest.mark.parametrize(
    ("scenario", "settings", "has_one"),
    [
        ("lair", [], True),
        ("quest", [], True),
        ("quest", ["goal=field"], False),
        ("classic", [], False),
        ("keeper", [], False),
    ],
)
def test_only_a_main_body_indoors_has_one(scenario, settings, has_one):
    assert bool(laid_out(load_setup(scenario, settings=settings), 1).villain) is has_one


@pytest.mark.parametrize("seed", [2, 5])
def test_the_villain_of_a_key_is_the_one_that_is_played_with_any_seed(seed):
    plan = make_dungeon(Request(seed=seed, generator="quick"))
    villain = laid_out(load_setup(map=plan), 99).villain
    (line,) = (line for item in key_of(plan) for line in item.prose if "The villain is" in line)
    assert villain.name in line
    assert f"Weakness: {villain.weakness}" in line


def test_a_villain_that_is_given_is_kept():
    setup = load_setup()
    (villain,) = rolled(setup.armies[0], count=1)
    assert laid_out(evolve(setup, villain=villain), 3).villain is villain


def test_the_manuals_example_adds_to_every_table():
    page = (Path(__file__).parents[3] / "docs/playing/villains.md").read_text("utf-8")
    rules = rules_from(tomllib.loads(page.partition("```toml")[2].partition("```")[0]))
    assert rules.villains.folk_of("Fen things")[0] == "fen"
    assert rules.alarm.stage_at(12)[0] == "frantic"
    assert {"roar", "sneak"} <= rules.door.ways.keys()
    assert {"bucket of eels", "spiked pit"} <= rules.trap_kinds.kinds.keys()
