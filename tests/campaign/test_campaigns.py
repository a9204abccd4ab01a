"""The campaign: its map, its days, its games, and its place in the ledger."""

import json
import re
from itertools import pairwise
from xml.etree import ElementTree

import pytest
from attrs import evolve

from skirmish.campaign import autopilot, recruits, road, town
from skirmish.campaign.battles import battle_setup, strength, within_reason
from skirmish.campaign.days import Days
from skirmish.campaign.encounters import meet
from skirmish.campaign.house_tables import tables
from skirmish.campaign.new_world import new_world
from skirmish.campaign.options import AUTO, options_of
from skirmish.campaign.quests import fill_the_board
from skirmish.campaign.routes import stages
from skirmish.errors import InputError
from skirmish.formats.rosters.armies import load_army
from skirmish.formats.rosters.parties import load_roster
from skirmish.formats.rules.rulebook import bundled_rules
from skirmish.formats.warbands import read_export, write_export
from skirmish.model.warband import Page
from skirmish.model.world import SIX_GOALS, Battle, Trouble, hexes_apart, neighbours
from skirmish.modes.quest.goals import chambers_of
from skirmish.render.html.chronicle import chronicle_html, chronicle_markdown
from skirmish.render.maps.region import hex_svg
from skirmish.saves import campaigns
from skirmish.store import ChangedElsewhereError
from skirmish.warband import hiring, ledger
from tests.bands import recorded
from tests.commands import skirmish


def settled(roster="millbrook-volunteers", seed=1, **changes):
    band = hiring.founding("Wolves", load_roster(roster, bundled_rules()), {}, gold=300).band
    band = autopilot.founding(band, seed).band
    return evolve(band, world=evolve(band.world, **changes))


def at_the_door(band, **delve):
    days, job = Days(band), evolve(band.world.board[0], might=100)
    place = days.change_delve(job.delve, **delve)
    days.change(job=job, at=place.hex, battle=Battle(7, job.army, place.name))
    return days.band


@pytest.mark.parametrize("seed", range(5))
def test_roads_join_every_settlement_hex_by_hex(seed):
    made = new_world(seed, 4)
    assert all(hexes_apart(a, b) == 1 for way in made.roads for a, b in pairwise(way))
    assert all(b in neighbours(a) for way in made.roads for a, b in pairwise(way))
    assert {t.hex for t in made.settlements} <= {h for way in made.roads for h in way}
    assert len({place.hex for place in (*made.settlements, *made.delves)}) == 14


def test_every_encounter_changes_something():
    rows = [row for table in (tables().town, *tables().lands.values()) for row in table.rows]
    band = settled()
    for row in rows:
        meet(days := Days(band), row.result, "somewhere")
        assert (days.band != band) is bool(row.result.text), row


@pytest.mark.parametrize("name", tables().troubles)
def test_a_regional_event_changes_the_quests_and_the_roads(name):
    event, days = tables().troubles[name], Days(settled(troubles=(Trouble(name, 999),)))
    fill_the_board(days)
    (job,) = (job for job in days.world.board if job.threat is None)
    assert (job.goal, job.army, job.twist) == (event.goal, event.army, event.twist)

    def roads(troubles):
        band, fights = settled(troubles=troubles), []
        for used in range(0, 600, 10):
            days = Days(evolve(band, world=evolve(band.world, dice_used=used)))
            road._wilderness(days)
            fights += [days.world.battle.army] if days.world.battle else []
        return fights, sum(len(stages(band.world, d.hex)) for d in band.world.delves)

    (calm, quick), (troubled, slow) = roads(()), roads((Trouble(name, 999),))
    assert set(troubled) == {event.army}
    assert len(troubled) > len(calm) or slow > quick


def test_the_sixth_goal_earns_a_feast_and_the_fifth_does_not():
    def titles(deeds):
        days = Days(settled())
        days.change_town(0, deeds=deeds)
        days.change(job=evolve(days.world.board[0], goal=SIX_GOALS[0], done=True))
        town.come_to_town(days)
        return days.world.titles, len(days.world.town.deeds)

    assert titles(SIX_GOALS[2:]) == ((), 5)
    assert titles(SIX_GOALS[1:]) == ((f"Defenders of {settled().world.town.name}",), 0)


def test_deeds_stay_with_the_settlement_they_were_done_for():
    days = Days(settled())
    days.change_town(0, deeds=SIX_GOALS[:3])
    road.move_on(days, 1)
    assert (days.world.town.deeds, days.world.settlements[0].deeds) == ((), SIX_GOALS[:3])


def test_only_cleared_rooms_are_restocked():
    band = settled("brass-dragons")
    first = battle_setup(at_the_door(band)).plan
    cleared = tuple(chambers_of(first)[1:])
    as_left = {"army": band.world.board[0].army, "stocked_for": strength(band), "cleared": cleared}
    again = battle_setup(at_the_door(band, **as_left)).plan
    assert again.areas[-1].squares == first.areas[-1].squares
    changed = {n for n, entry in enumerate(again.key) if entry != first.key[n]}
    assert changed and changed <= set(cleared)
    assert not any(entry.cleared for entry in again.key)


def test_difficulty_follows_cv():
    def hardest(roster):
        plan = battle_setup(at_the_door(settled(roster))).plan
        return max(sum(monster.cv for monster in entry.monsters) for entry in plan.key)

    assert hardest("vesna-the-grey") <= 4 < 20 <= hardest("brass-dragons")


def test_a_fight_in_the_open_is_no_adventure():
    band = settled(battle=Battle(3, "goblins", "the green", 50))
    page = autopilot.take(band, (), next(o for o in options_of(band) if o.id == AUTO))
    assert (page.band.adventures, page.band.month, page.aftermath.events) == (0, band.month, ())
    assert page.band.world.battle is None


@pytest.mark.parametrize(("roster", "how"), [("doorbreakers", "overwhelmed"), (None, "wiped out")])
def test_a_band_is_wiped_out_only_if_nobody_lives(roster, how):
    band = settled(roster or "millbrook-volunteers")
    band = band if roster else evolve(band, members=band.members[1:])
    battles = (Battle(seed, "orcs", "the green", 200) for seed in range(40))
    bands = (evolve(band, world=evolve(band.world, battle=battle)) for battle in battles)
    pages = (autopilot.take(each, (), options_of(each)[1], "bold") for each in bands)
    page = next(page for page in pages if page.aftermath.outcome == "wiped_out")
    assert (f"The band is {how}" in page.text, bool(page.band.members)) == (True, bool(roster))


def test_every_dungeon_that_is_known_can_be_gone_to():
    band = settled()
    known = tuple(evolve(delve, known=True) for delve in band.world.delves)
    options = options_of(evolve(band, world=evolve(band.world, delves=known)))
    assert {o.hex for o in options if o.verb == "delve"} == {delve.hex for delve in known}


def test_recruits_have_first_names_of_their_own():
    days = Days(settled())
    for _ in range(8):
        recruits.volunteer(days)
    everyone = [each.profile for each in (*days.band.members, *days.band.offers)]
    assert len({profile.name.split()[0] for profile in everyone}) == 12


def test_the_search_for_recruits_names_those_who_are_on_offer():
    recruits.look_for_recruits(days := Days(settled("brass-dragons")))
    told, (one, two, three) = days.page().text, (o.profile.name for o in days.band.offers)
    assert told.endswith(f"and found {one}, {two} and {three}") and "offers" not in told


def test_a_band_that_is_wiped_out_begins_again():
    band = evolve(at_the_door(settled()), members=())
    (rally,) = options_of(band)
    after = autopilot.take(band, (), rally).band
    assert [member.profile.star for member in after.members] == [True]
    assert (after.world.at, after.world.job) == (after.world.town.hex, None)


def test_the_bot_takes_a_quest_that_counts_toward_a_title_if_all_else_is_equal():
    days = Days(evolve(settled(), gold=0))
    days.change_town(0, deeds=SIX_GOALS[1:])
    days.change(board=tuple(evolve(days.world.board[0], goal=goal) for goal in SIX_GOALS[::-1]))
    assert autopilot.sensible(days.band).id == "quest:6"


def test_undo_never_rerolls_and_a_stale_answer_is_refused(store):
    start = campaigns.begin(store, "Dragons", 2)
    campaigns.choose(store, "Dragons", "quest:1", start.revision)
    after = campaigns.situation(store, "Dragons").band
    with pytest.raises(ChangedElsewhereError):
        campaigns.choose(store, "Dragons", "wait", start.revision)
    campaigns.undo(store, "Dragons")
    with pytest.raises(InputError, match="nothing to undo"):
        campaigns.undo(store, "Dragons")
    assert campaigns.situation(store, "Dragons").band == start.band
    campaigns.choose(store, "Dragons", "quest:1")
    assert campaigns.situation(store, "Dragons").band == after


def test_a_saved_game_moves_the_world_on_in_its_own_page(store):
    band = at_the_door(campaigns.begin(store, "Dragons", 2).band)
    ledger.write(store, "Dragons", lambda *_: Page("At the door", band))
    assert campaigns.choose(store, "Dragons", AUTO).aftermath.number == 1
    after = campaigns.situation(store, "Dragons").world
    assert (after.battle, after.delves[band.world.job.delve].visits) == (None, 1)
    ledger.undo(store, "Dragons")
    assert campaigns.situation(store, "Dragons").band == band


def test_an_export_keeps_the_world_and_a_broken_one_is_refused(store, tmp_path):
    campaigns.begin(store, "Dragons", 2)
    campaigns.play_an_adventure(store, "Dragons")
    pages, path = ledger.history(store, "Dragons")[1], tmp_path / "band.json"
    write_export(pages, path)
    assert read_export(path) == pages
    data = json.loads(path.read_text("utf-8"))
    data["ledger"][-1]["band"]["world"]["home"] = 9
    path.write_text(json.dumps(data))
    with pytest.raises(InputError, match="map is broken"):
        read_export(path)
    del data["ledger"][1:], data["ledger"][0]["band"]["world"]
    path.write_text(json.dumps(data))
    assert read_export(path) == pages[:1]


def test_the_chronicle_tells_news_once_and_names_stay_text():
    band = evolve(settled(region="<i>&"), name="<b>*Wolves*")
    pages = [Page("Settled", band), Page("Bought a sword", band)]
    assert chronicle_markdown(pages).count("The band settles in") == 1
    assert r"\<b\>\*Wolves\*" in chronicle_markdown(pages)
    assert "&lt;b&gt;*Wolves*" in chronicle_html(pages)
    assert "<i>&" in ElementTree.fromstring(hex_svg(band.world)).itertext()


def test_by_hand_from_a_pipe_and_automatically(tmp_path, monkeypatch):
    monkeypatch.setenv("SKIRMISH_HOME", str(tmp_path))
    begin = ("--from", "brass-dragons", "--seed", 5, "--json")
    typed = "frob\nquest 1\n" + "play\nauto all\non\n" * 6
    by_hand = skirmish("campaign", "A", *begin, typed=typed)
    assert '"frob" is not possible now' in by_hand.err
    assert (by_hand.json["adventures"], by_hand.json["game"]) == (1, None)
    one, two = (skirmish("campaign", name, *begin, "--auto", 2).json for name in "BC")
    assert (one["adventures"], one | {"name": "C"}) == (2, two)
    refused = skirmish("campaign", "B", "--seed", 6)
    assert (refused.code, "with seed 5" in refused.err) == (2, True)


@pytest.mark.parametrize("seed", range(3))
def test_the_ledgers_gold_adds_up_item_by_item(store, seed):
    campaigns.begin(store, "Dragons", seed)
    for _ in range(3):
        campaigns.play_an_adventure(store, "Dragons")
    pages = ledger.history(store, "Dragons")[1]
    for before, page in pairwise(pages):
        found = page.aftermath.gold_after - page.aftermath.gold_before if page.aftermath else 0
        assert before.band.gold + found + sum(p.gold for p in page.payments) == page.band.gold
    assert "Keep" in {payment.what for page in pages for payment in page.payments}
    assert re.search(r"Keep +-\d+", skirmish("warband", "history", "Dragons").out)


def test_a_band_in_the_field_takes_no_other_adventure(store):
    campaigns.begin(store, "Dragons", 5)
    campaigns.choose(store, "Dragons", "quest:1")
    for words in ("crawl cellars --warband", "play --warband", "warband record --outcome success"):
        result = skirmish(*words.split(), "Dragons")
        assert result.code == 2 and "in the field on its campaign" in result.err


def test_the_chronicle_tells_who_died_on_an_adventure_outside_the_campaign(store):
    campaigns.begin(store, "Dragons", 5)
    ledger.write(store, "Dragons", lambda band, _: recorded(band, dead=[("Johann", "troll")]))
    assert "Johann died" in chronicle_markdown(ledger.history(store, "Dragons")[1])


@pytest.mark.parametrize(("party_cv", "most"), [(2, 1), (15, 1), (16, 8)])
def test_a_row_brings_its_whole_number_only_against_a_band_that_can_bear_it(
    tmp_path, party_cv, most
):
    (rats := tmp_path / "rats.csv").write_text("d6,Name,Rep,CV\n1-6,2d4 Cave rats,2,1\n")
    (row,) = within_reason(load_army(rats, bundled_rules()), party_cv).table.rows
    assert row.result.appearing.highest == most
