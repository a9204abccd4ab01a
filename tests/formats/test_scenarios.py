import pytest

from skirmish.dice.expression import Dice
from skirmish.errors import InputError
from skirmish.formats.files import bundled
from skirmish.formats.scenarios import load_setup
from skirmish.model.profile import Profile, Roster


@pytest.mark.parametrize("scenario", bundled.names("scenarios"))
def test_bundled_scenarios_load_without_a_warning(scenario):
    assert load_setup(scenario, warn=pytest.fail).scenario.name == scenario


@pytest.mark.parametrize("party", bundled.names("rosters"))
def test_bundled_rosters_load_without_a_warning(party):
    assert load_setup("classic", party=party, warn=pytest.fail).party.figures


def test_a_random_army_is_any_bundled_one():
    assert len(load_setup("classic").armies) == 1
    assert len(load_setup("classic", army="random").armies) == len(bundled.names("armylists"))


def test_a_scenarios_files_are_found_beside_it(desk):
    desk.save("Ada, Rep 4, katana")
    desk.save("1-6 Rat, Rep 2", "rats.txt")
    text = 'party = "band.txt"\narmy = "rats.txt"\n[rules.weapons.katana]\nimpact = 6'
    setup = load_setup(desk.save(text, "crypt.toml"))
    assert setup.scenario.name == "crypt"
    assert setup.party.figures[0].weapons == ("katana",)
    assert setup.armies[0].table[1].name == "Rat"


def test_house_rules_follow_the_scenario_and_settings_come_last(desk):
    scenario = desk.save("[rules]\nlair = {w = 3, page_width = 60}\nrest.turns = 5", "crypt.toml")
    house = desk.save("lair = {w = 2, page_width = 70}\nrest.turns = 6", "house.toml")
    rules = load_setup(scenario, rules=house, settings=["rest.turns=7"]).rules
    assert (rules.lair.w, rules.lair.page_width, rules.rest.turns) == (2, 70, 7)


def test_settings_need_no_quotes():
    setup = load_setup(
        "classic",
        settings=[
            *("encounter_rating=4", "title=1066", "passage_length.dice=3d6"),
            *("movement.diagonals = false", "weapons.hand weapon.impact=6"),
        ],
    )
    assert (setup.scenario.encounter_rating, setup.scenario.title) == (4, "1066")
    assert (setup.rules.passage_length.dice, setup.rules.movement.diagonals) == (Dice(3), False)
    assert setup.rules.weapons["hand weapon"].impact == 6


@pytest.mark.parametrize(
    ("setting", "complaint"),
    [
        ("encounter_rating", "is not KEY=VALUE"),
        ("encounter_ratin=4", 'did you mean "encounter_rating"'),
        ("encounter_rating=9", "^setting: encounter_rating: 9 is not from 1 to 6$"),
        ("w=3", 'did you mean "lair.w"'),
        ("lair.w=wide", '^setting: lair.w: "wide" is not a whole number$'),
        ("lair.w.x=1", "a table is not a whole number"),
    ],
)
def test_bad_settings_are_refused(setting, complaint):
    with pytest.raises(InputError, match=complaint):
        load_setup("classic", settings=[setting])


def test_a_ready_party_is_checked_against_ready_rules():
    party = Roster("Ronin", (Profile("Ada", 4, weapons=("katana",)),))
    assert (
        load_setup("classic", party=party, rules={"weapons": {"katana": {"impact": 6}}}).party
        is party
    )
    with pytest.raises(InputError, match='Ronin: Ada: unknown weapon "katana"'):
        load_setup("classic", party=party)


def test_a_party_may_not_outgrow_the_largest_muster():
    assert (
        load_setup("classic", party=Roster("Giants", (Profile("Og", 7, cv=2500),))).party.cv == 2500
    )
    with pytest.raises(InputError, match="5,000 CV"):
        load_setup("classic", party=Roster("Giants", (Profile("Og", 7, cv=2501),)))


def test_mistyped_names_get_the_nearest():
    with pytest.raises(InputError, match='did you mean "lair"'):
        load_setup("liar")
    with pytest.raises(InputError, match='did you mean "undead"'):
        load_setup("classic", army="undaed")
    with pytest.raises(InputError, match='did you mean "standard"'):
        load_setup("classic", rules="standrad")


def test_a_house_rule_that_equals_the_bundled_one_overrules_the_scenario(desk):
    house = desk.save("[wandering]\nmost_bands = 2", "house.toml")
    assert load_setup("coop").rules.wandering.most_bands != 2
    assert load_setup("coop", rules=house).rules.wandering.most_bands == 2


@pytest.mark.parametrize(
    ("key", "name"),
    [
        ("scenario", "lair"),
        ("party", "brass-dragons"),
        ("army", "orcs"),
        ("rules", "standard"),
        ("generator", "maze"),
    ],
)
def test_a_bundled_name_that_hides_a_file_says_so(desk, monkeypatch, key, name):
    desk.save("", name)
    monkeypatch.chdir(desk.folder)
    load_setup(**{key: name}, warn=desk.warnings.append)
    (told,) = desk.warnings
    assert "the bundled" in told
    assert f"./{name}" in told


def test_a_setting_with_a_very_long_key_is_refused():
    with pytest.raises(InputError, match="limit of 32 parts"):
        load_setup("classic", settings=["a." * 5000 + "a=1"])


def test_a_faulty_setting_keeps_its_flag_for_the_terminal():
    with pytest.raises(InputError) as caught:
        load_setup("classic", settings=["encounter_rating=9"])
    assert "--" not in str(caught.value)
    assert "--set" in caught.value.to_type


@pytest.mark.parametrize(("rules", "counter"), [("", "alarms"), ("[rules.alarm]", "alarm")])
def test_a_scenario_that_raises_and_reads_an_alarm_keeps_its_own(desk, rules, counter):
    text = f"""
        triggers = [{{ on = "fight_ends", do = [{{ count = "alarm" }}] }}]
        objectives = [{{ text = "Wake them", met = {{ counter = "alarm", at_least = 2 }} }}]
        {rules}"""
    story = load_setup(desk.save(text, "heist.toml")).scenario
    assert story.triggers[0]["do"][0]["count"] == story.objectives[0]["met"]["counter"] == counter
