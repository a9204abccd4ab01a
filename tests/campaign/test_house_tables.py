"""A player's own tables and house rules on campaign."""

import re

import pytest
from attrs import evolve

from skirmish.campaign import autopilot
from skirmish.campaign.battles import battle_setup
from skirmish.campaign.new_world import new_world
from skirmish.campaign.routes import stages
from skirmish.errors import InputError
from skirmish.formats.warbands import read_export, write_export
from skirmish.render.maps.region import hex_text
from skirmish.saves import campaigns
from skirmish.store import open_store
from skirmish.warband import ledger
from tests.campaign.test_campaigns import at_the_door, settled
from tests.commands import skirmish
from tests.manual import read_page

PAGE = read_page("campaign.md")
FIGHT = '{ text = "Orcs!", army = "orcs", threat = 200 }'


@pytest.fixture
def file(tmp_path):
    def written(text):
        (tmp_path / "mine.toml").write_text(text, "utf-8")
        return tmp_path / "mine.toml"

    return written


def town(result):
    return f'town = {{ dice = "d6", rows = [{{ roll = "1-6", result = {result} }}] }}'


def test_the_example_in_the_docs_is_played_and_kept_without_its_file(store, file, tmp_path):
    path = file(re.search(r"```toml\n(.*?)```", PAGE, re.DOTALL)[1])
    begun = campaigns.take_up(store, "Dragons", seed=2, tables=path).world
    assert {place.god for place in begun.settlements} == {"Mawn"}
    assert {delve.army for delve in begun.delves} == {"undead", "ratmen"}
    path.unlink()
    campaigns.play_an_adventure(store, "Dragons")
    pages = ledger.history(store, "Dragons")[1]
    assert pages[-1].band.world.house_tables["keep"] == 1
    write_export(pages, tmp_path / "band.json")
    assert read_export(tmp_path / "band.json") == pages


def test_own_tables_reach_the_roads_the_dungeons_and_the_captives():
    def facts(**house_tables):
        band = settled("brass-dragons", house_tables=house_tables)
        setup = battle_setup(at_the_door(band))
        march = sum(len(stages(band.world, delve.hex)) for delve in band.world.delves)
        return march, max(entry.budget for entry in setup.plan.key), setup.mode.captive_names

    march, budget, _ = facts()
    assert facts(lands={"plains": {"going": 9}, "forest": {"going": 9}})[0] > march
    assert facts(stocking={"quest_threat": 300})[1] > 2 * budget
    assert facts(people=["Odo"])[2] == ("Odo",)


def test_a_tenth_dungeon_does_not_push_its_row_out_of_line():
    made = new_world(2, 4, {"dungeons": 12})
    made = evolve(made, delves=tuple(evolve(delve, known=True) for delve in made.delves))
    rows = hex_text(made).plain.splitlines()[1:17]
    marks = [mark.start() for row in rows for mark in re.finditer(r"[(\[]", row)]
    assert (len(marks), {column % 5 for column in marks}) == (17, {1})


def test_later_tables_are_a_page_that_can_be_undone(store, file):
    first = campaigns.begin(store, "Dragons", 2)
    path = file(town('{ text = "A windfall.", gold = "1000" }'))
    later = campaigns.take_up(store, "Dragons", tables=path)
    assert campaigns.take_up(store, "Dragons", tables=path).revision == later.revision
    campaigns.choose(store, "Dragons", "wait")
    keep = 2 * len(first.band.members)
    assert campaigns.situation(store, "Dragons").band.gold == first.band.gold + 1000 - keep
    campaigns.undo(store, "Dragons")
    campaigns.undo(store, "Dragons")
    assert campaigns.situation(store, "Dragons").band == first.band


def test_tables_that_lack_what_the_world_has_are_refused(store, file):
    kinds = "".join(f'{name} = {{ nouns = ["Pit"], set = [] }}\n' for name in ("maze", "tiles"))
    before = campaigns.take_up(store, "Dragons", seed=2, tables=file(f"[kinds]\n{kinds}"))
    with pytest.raises(InputError, match=r'the world has "(maze|tiles)"'):
        campaigns.take_up(store, "Dragons", tables=file(""))
    assert campaigns.situation(store, "Dragons").band == before.band


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("kep = 1", 'did you mean "keep"'),
        ("pace = 0", "pace: 0 is not from 1 to 20"),
        ("keep = 2020-01-01", "is not a whole number"),
        ("people = []", "people: it cannot be empty"),
        ('people = [" "]', "is not a line"),
        ("gods = {}", "gods: it cannot be empty"),
        ("settlements = 20", "second_halves: the map needs 21"),
        ("columns = 5\nrows = 3", "too small"),
        ('armies = ["../orcs"]', 'did you mean "orcs"'),
        ('titles = ["Lords of {place.upper}"]', 'unknown blank "place.upper"'),
        ('errands.slay = "slay {boss"', "no partner"),
        ('reward = "d6-3"', "can come to -2"),
        (town('{ text = "A gift.", gold = "d6-9" }'), "row 1: d6-9 can come to -8"),
        ('kinds.pit = { nouns = ["Pit"], set = [] }', 'unknown generator "pit"'),
        ('kinds.lair.set = ["chambrs=3"]', 'did you mean "chambers"'),
        ('troubles.war.goal = "field"', 'troubles.war: unknown goal "field"'),
        ('troubles.war.days = "d6-1"', "keep it from 1 to"),
        ("stocking.lair_thret = 1", 'stocking: unknown key "lair_thret"'),
        (town('{ text = "A gift.", item = "potoin" }'), 'town.rows, row 1: unknown item "potoin"'),
        (town('{ text = "Orcs!", army = "orcs" }'), 'both an "army" and a "threat"'),
        (town('{ gold = "d6" }'), 'needs a "text"'),
    ],
)
def test_tables_that_cannot_be_played_are_refused(store, file, text, complaint):
    with pytest.raises(InputError, match=rf"mine\.toml: .*{re.escape(complaint)}"):
        campaigns.take_up(store, "Dragons", tables=file(text))
    assert ledger.muster(store, "Dragons").band.world is None


def test_the_bot_gives_up_where_it_can_never_rest(store, file, monkeypatch):
    monkeypatch.setattr(autopilot, "PATIENCE", 2)
    before = campaigns.take_up(store, "Dragons", seed=2, tables=file(town(FIGHT)))
    with pytest.raises(InputError, match="in 2 answers"):
        campaigns.play_an_adventure(store, "Dragons")
    assert campaigns.situation(store, "Dragons").band == before.band


def test_the_band_keeps_the_house_rules_that_it_is_given(file, tmp_path, monkeypatch):
    def kept(text, *flags):
        assert skirmish("campaign", "A", *flags, "--auto", 0, "--rules", file(text)).code == 0
        with open_store() as store:
            return ledger.muster(store, "A").band.house_rules

    monkeypatch.setenv("SKIRMISH_HOME", str(tmp_path))
    assert kept("lair.w = 3", "--from", "brass-dragons") == {"lair": {"w": 3}}
    assert kept("pefs.count = 1") == {"lair": {"w": 3}, "pefs": {"count": 1}}
