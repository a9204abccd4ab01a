"""What a campaign remembers: threats, patrons, villains, the rival and the ending."""

import json
import random
from itertools import pairwise

import pytest
from attrs import evolve

from skirmish.campaign import autopilot, ending, market, people, road, town, villains
from skirmish.campaign.battles import after_battle, battle_setup
from skirmish.campaign.days import Days, marked_up
from skirmish.campaign.house_tables import tables
from skirmish.campaign.options import options_of
from skirmish.campaign.quests import fill_the_board
from skirmish.campaign.routes import stages
from skirmish.errors import InputError
from skirmish.formats.campaigns import campaign_json, holds_together
from skirmish.formats.rules.rulebook import bundled_rules
from skirmish.formats.warbands import read_export
from skirmish.model.events import Mustered, StatusChanged
from skirmish.model.results import Outcome, Status, VillainFate
from skirmish.model.warband import Page
from skirmish.model.world import Battle, Goal, Lot, Twist
from skirmish.modes.quest.goals import heart_of
from skirmish.render.html.chronicle import chronicle_markdown
from skirmish.render.maps.region import hex_svg, hex_text
from skirmish.saves import campaigns
from skirmish.starting import play_crawl
from skirmish.warband import ledger
from skirmish.warband.kit import prices
from tests.campaign.test_campaigns import at_the_door, settled
from tests.commands import skirmish
from tests.fixtures.corpus import stored

QUIET = {
    "rival_chance": 0,
    "trouble_chance": 0,
    "rest": 0,
    "town": {"dice": "d6", "rows": [{"roll": "1-6", "result": {}}]},
}


def quiet(roster="millbrook-volunteers", **house_tables):
    return Days(settled(roster, house_tables=QUIET | house_tables))


def told(days):
    return " ".join(item.text for item in days.page().band.world.news)


def back_from(days, threat, done):
    """The band comes home from the board's quest against that threat."""
    job = next(job for job in days.world.board if job.threat == threat)
    left = tuple(other for other in days.world.board if other != job)
    days.change(job=evolve(job, done=done, failed=not done), board=left)
    days.band = evolve(days.band, adventures=days.band.adventures + 1)
    town.come_to_town(days)
    return job


def grown_to(days, level, threat=0):
    while days.world.threats[threat].level < level:
        days.change_threat(threat, days_left=0)
        town.come_to_town(days)
    return days.world.threats[threat]


def at_the_source(days):
    days.change_threat(0, clues=len(days.tables.trail))
    fill_the_board(days)
    job = days.world.board[0]
    days.change(job=job, battle=Battle(7, job.army, days.world.delves[job.delve].name))
    return days.band


def test_each_threat_has_its_own_army_town_source_and_patron():
    world = settled().world
    for key in ("name", "army", "town", "source", "master"):
        assert len({getattr(threat, key) for threat in world.threats}) == 3
    assert [job.threat for job in world.board] == [0, 1, 2]
    assert [world.person(job.patron).threat for job in world.board] == [0, 1, 2]
    assert not any(world.delves[threat.source].known for threat in world.threats)


def test_an_ignored_threat_closes_a_road_raises_prices_takes_a_town_and_wins():
    days = quiet()
    there = days.world.settlements[days.world.threats[0].town]
    start, *_, end = days.world.road_to(days.world.threats[0].town)
    march, potion = (
        len(stages(evolve(days.world, at=start), end)),
        market.wares(days.band)["potion"],
    )
    grown_to(days, 3)
    assert len(stages(evolve(days.world, at=start), end)) > march
    assert "=x=" in hex_text(days.world).plain
    grown_to(days, 4)
    assert market.wares(days.band)["potion"] == potion * 125 // 100
    threat = grown_to(days, 5)
    assert days.world.settlements[threat.town].fallen_to == threat.name
    assert there.hex not in {option.hex for option in options_of(days.band)}
    assert "●●●●●" in hex_svg(days.world)
    grown_to(days, 6)
    assert days.world.board[0].last and not days.world.ended
    days.change_threat(0, days_left=1)
    town.spend_a_day(days)
    assert days.world.ended == "lost"


def test_a_band_whose_town_falls_is_driven_to_another():
    days = quiet()
    fated = days.world.threats[0].town
    days.change(home=fated, at=days.world.settlements[fated].hex)
    grown_to(days, 5)
    assert days.world.home != fated
    assert [option.id for option in options_of(days.band)] == ["home"]


def test_success_beats_a_threat_back_and_failure_hastens_it():
    days = quiet()
    grown_to(days, 3)
    before = days.change_threat(0, days_left=10)
    back_from(days, 0, done=True)
    assert (days.world.threats[0].level, days.world.closed_roads) == (2, [])
    back_from(days, 0, done=False)
    assert days.world.threats[0].days_left == before.days_left - days.tables.setback
    days.change_threat(0, days_left=1)
    place = days.world.delves[back_from(days, 0, done=False).delve].name
    news = [item for item in days.page().band.world.news if "closes the road" in item.text]
    assert f"at {place}, {before.name} closes the road" in news[1].text
    assert [item.notable for item in news] == [True, False]


def test_a_watch_buys_days_for_gold():
    days = quiet()
    days.change_threat(1, days_left=2)
    watch = next(option for option in options_of(days.band) if option.verb == "watch")
    after = autopilot.take(days.band, (), watch).band
    assert (after.world.threats[1].days_left, after.gold) == (12, days.band.gold - 60)


def test_the_trail_leads_to_a_last_adventure_but_never_early():
    days = quiet(clue_chance=100)
    while not days.world.board[0].last:
        back_from(days, 0, done=True)
    threat, last = days.world.threats[0], days.world.board[0]
    assert days.band.adventures == days.tables.trail[-1]
    assert (last.delve, last.villain) == (threat.source, threat.master)


def test_renown_makes_quests_harder_and_its_loss_easier():
    def might(done):
        back_from(days := quiet(), 0, done)
        return days.world.board[1].might

    assert might(False) < quiet().world.board[1].might < might(True)


def test_great_strength_is_a_rank_for_every_enemy_and_not_only_more_of_them():
    band = at_the_door(settled())
    hard = evolve(band, world=evolve(band.world, job=evolve(band.world.job, might=160)))
    usual, ranked = (
        [monster for entry in battle_setup(each).plan.key for monster in entry.monsters]
        for each in (band, hard)
    )
    assert len(ranked) == len(usual) and all("war-tried" in each.traits for each in ranked)


def test_regard_moves_pay_and_ends_in_an_oath_or_a_betrayal():
    def after(done):
        days = quiet(reward="50", reward_per_cv=0, setback=1)
        pay = [back_from(days, 2, done).gold for _ in range(3)]
        return days, pay, next(person for person in days.world.people if person.threat == 2)

    (liked, rising, friend), (hated, falling, traitor) = after(True), after(False)
    assert (rising[1:], friend.lot) == ([60, 70], Lot.SWORN)
    assert (falling[1:], traitor.lot) == ([40, 30], Lot.TURNED)
    assert hated.world.board[2].twist is Twist.WATCHED
    assert hated.world.board[2].patron != traitor.name
    for days in (liked, hated):
        days.change(renown=0)
    assert [at_the_source(days).world.job.might for days in (liked, hated)] == [120, 165]


@pytest.mark.parametrize("job", range(3))
def test_the_villain_on_the_board_is_the_one_in_the_dungeon(job):
    band = settled()
    band = evolve(band, world=evolve(band.world, board=band.world.board[job:]))
    setup = battle_setup(at_the_door(band))
    assert setup.villain.name in options_of(band)[0].label
    assert setup.villain.in_the_key in setup.plan.key[heart_of(setup.plan)].monsters


def test_a_villain_who_lives_comes_back_stronger_until_it_is_slain():
    days = quiet(return_chance=100)
    job, first = days.world.board[0], battle_setup(at_the_door(days.band)).villain
    villains.remember(days, job, first, VillainFate.ESCAPED, ["Wren"])
    fill_the_board(days)
    again = battle_setup(at_the_door(days.band)).villain
    (mark,) = set(again.profile.traits) - set(first.profile.traits)
    assert (again.name, mark in days.tables.marks, "Wren" in again.text) == (first.name, True, True)
    assert again.profile.rep + again.profile.hardiness > first.profile.rep + first.profile.hardiness
    villains.remember(days, job, again, VillainFate.SLAIN, [])
    fill_the_board(days)
    assert days.world.board[0].villain != first.name
    assert (days.world.person(first.name).met, "vengeance for Wren" in told(days)) == (2, True)


def test_failure_never_makes_the_last_adventure_easier_and_a_villain_at_large_makes_it_harder():
    def might(renown, escapes=False):
        days = quiet()
        days.change(renown=renown)
        if escapes:
            met = battle_setup(at_the_door(days.band)).villain
            villains.remember(days, days.world.board[0], met, VillainFate.ESCAPED, [])
        return at_the_source(days).world.job.might

    assert might(-2) == might(0) == might(0, escapes=True) - tables().tipping < might(10)


@pytest.mark.parametrize(("goal", "may_escape"), [(Goal.MAP, True), (Goal.SLAY, False)])
def test_a_new_villain_has_a_way_out_unless_the_band_has_come_for_it(goal, may_escape):
    band = at_the_door(settled())
    job = evolve(band.world.job, goal=goal)
    villain = battle_setup(evolve(band, world=evolve(band.world, job=job))).villain
    assert ("a way out" in villain.profile.traits) is may_escape
    assert job.villain.startswith(villain.spoken("{self}"))


def test_whoever_the_villain_kills_is_buried_under_its_name():
    band = at_the_door(settled())
    crawl = play_crawl(battle_setup(band), 1)
    villain, (first, *rest) = crawl.summary.villain, crawl.summary.figures
    musters = (event for event in crawl.events if isinstance(event, Mustered))
    chief = next(figure for muster in musters for figure in muster.figures if figure.big_bad)
    dead = evolve(first, status=Status.DEAD, felled_by=villain.figure)
    crawl = evolve(
        crawl,
        summary=evolve(crawl.summary, figures=(dead, *rest)),
        events=(*crawl.events, StatusChanged(1, "melee", first.id, Status.DEAD, chief.id)),
    )
    page = after_battle(band, crawl, crawl.setup.rules)
    assert page.departed[0].career.end.startswith(f"slain by {villain.name} in ")
    assert first.profile.name in page.band.world.person(villain.name).killed


def test_hardiness_comes_with_the_bands_adventures_unless_its_own_rules_say_otherwise():
    def most(**changes):
        band = at_the_door(evolve(settled(), **changes))
        return battle_setup(band).rules.advancement.highest_hardiness

    assert [most(adventures=n) for n in (0, 7, 8, 99)] == [2, 2, 3, 5]
    assert most(house_rules={"advancement": {"highest_hardiness": 4}}) == 4


def test_a_band_on_campaign_pays_its_towns_prices_wherever_it_buys(store):
    days = quiet(in_stock=0)
    grown_to(days, 4)
    band = evolve(days.band, gold=5000)
    ledger.found(store, Page("Founded", band))
    for item, price in (
        ("crossbow", 60),
        ("mail shirt", 2 * prices(bundled_rules())["mail shirt"]),
    ):
        dear = marked_up(band.world, price)
        assert dear > price
        assert f"{dear:,} gold" in skirmish("warband", "buy", band.name).out
        assert f"for {dear:,} gold" in skirmish("warband", "buy", band.name, "Wren", item).out
    assert "mail shirt" in market.shelves(band)["Armour to send for, at a higher price"]
    assert market.wares(at_the_door(band)) == {}


def test_the_rival_takes_a_quest_that_was_left():
    days = quiet(rival_chance=100, rival_wins=100)
    before = days.world.threats[1].days_left
    back_from(days, 0, done=True)
    assert people.rival_of(days.world).met == 1
    assert days.world.threats[1].days_left == before + days.tables.setback


@pytest.mark.parametrize("lot", [Lot.SWORN, Lot.DEAD])
def test_a_captive_rival_is_rescued_or_dies(lot):
    days = quiet(rival_chance=100, rival_wins=0, rival_taken=100)
    for _ in range(3):
        back_from(days, 0, done=True)
    rival, rescue = people.rival_of(days.world), days.world.board[1]
    assert (rival.lot, rescue.goal, rival.name in rescue.errand) == (Lot.CAPTIVE, Goal.RESCUE, True)
    if lot is Lot.SWORN:
        back_from(days, 1, done=True)
    else:
        grown_to(days, 2, threat=1)
    assert people.rival_of(days.world).lot is lot


def test_the_last_adventure_ends_it_with_a_word_on_everyone_and_the_band_goes_on():
    days = quiet("brass-dragons", last_might=10)
    people.see_off(days, days.world.board[1])
    patron, band = days.world.board[1].patron, at_the_source(days)
    crawl = play_crawl(battle_setup(band), 7)

    def ended(outcome, fate):
        villain = evolve(crawl.summary.villain, fate=fate)
        summary = evolve(crawl.summary, outcome=outcome, villain=villain)
        return after_battle(band, evolve(crawl, summary=summary), crawl.setup.rules)

    won, lost = (
        ended(Outcome.SUCCESS, VillainFate.SLAIN),
        ended(Outcome.WITHDREW, VillainFate.STANDS),
    )
    assert [campaign_json(p.band, p.band.world)["ended"] for p in (won, lost)] == ["won", "lost"]
    epilogue = chronicle_markdown([won]).split("## Epilogue")[1].split("##")[0].casefold()
    everyone = [
        patron,
        *(m.profile.name for m in band.members),
        *(t.name for t in band.world.threats),
    ]
    assert [name for name in everyone if name.casefold() not in epilogue] == []
    (onward,) = options_of(lost.band)
    after = autopilot.take(lost.band, (), onward).band
    assert (after.world.ended, after.members, after.gold) == (
        None,
        lost.band.members,
        lost.band.gold,
    )
    assert after.world.land != band.world.land and holds_together(after.world)
    assert after.world.person(band.world.threats[0].master).villain


def test_the_bot_stops_at_an_ending_and_undo_takes_it_back(store):
    days = Days(campaigns.begin(store, "Dragons", 2).band)
    days.change_threat(0, level=len(days.tables.stages), days_left=0)
    days.change(board=())
    ledger.write(store, "Dragons", lambda *_: Page("On the brink", evolve(days.band, gold=0)))
    shown = skirmish("campaign", "Dragons", "--auto", 5, "--json").json
    assert (shown["ended"], shown["options"][0]["id"]) == ("lost", "region")
    assert {"name", "level"} <= shown["threats"][0].keys()
    assert {person["role"] for person in shown["people"]} == {"patron", "rival"}
    assert skirmish("campaign", "Dragons", "--json", typed="people\nundo\n").json["ended"] is None


def test_a_campaign_from_the_release_gains_its_threats_as_it_plays_on(tmp_path):
    (file := tmp_path / "band.json").write_bytes(stored(1, "Road.json.xz"))
    pages = read_export(file)
    slayings = [
        job for p in pages if p.band.world for job in p.band.world.board if job.goal == "slay"
    ]
    assert slayings and all(job.errand.startswith(f"slay {job.villain}, who") for job in slayings)
    days = Days(pages[-1].band)
    assert not days.world.threats
    days.change(at=days.world.town.hex)
    road.go_home(days)
    assert (len(days.world.threats), days.world.adventures_before) == (3, days.band.adventures)


def test_the_gold_adds_up_under_random_answers():
    pick, bands = random.Random(4), [evolve(settled(), gold=2000)]
    pages = []
    while len(pages) < 40:
        options = [option for option in options_of(bands[-1]) if option.id != "play"]
        pages.append(page := autopilot.take(bands[-1], (), pick.choice(options)))
        bands.append(page.band)
    for (before, after), page in zip(pairwise(bands), pages, strict=True):
        found = page.aftermath.gold_after - page.aftermath.gold_before if page.aftermath else 0
        assert before.gold + found + sum(payment.gold for payment in page.payments) == after.gold
        assert holds_together(after.world)


@pytest.mark.parametrize("army", sorted(set(tables().armies)))
def test_every_threat_can_be_told_from_its_rise_to_its_victory(army):
    band = autopilot.founding(evolve(settled(), world=None), 3, QUIET | {"armies": [army]}).band
    days = Days(band)
    threat = grown_to(days, 6)
    ending.end(days, threat, "overrun")
    words = told(days)
    assert tables().threats[threat.kind].army == army and "{" not in words
    assert len({each.name for each in days.world.threats}) == 3
    assert json.dumps(campaign_json(days.band, days.world))


@pytest.mark.parametrize(
    ("changes", "complaint"),
    [
        ({"words": {"payd": ["x"]}}, 'did you mean "paid"'),
        ({"words": {"paid": ["{villain}"]}}, 'unknown blank "villain"'),
        ({"words": {"paid": []}}, "cannot be empty"),
        ({"threats": {"tithe": {"army": "undad"}}}, 'did you mean "undead"'),
        ({"threats": {"tithe": {"clues": []}}}, "needs some"),
        ({"threats": {"shadow": {"army": "orcs"}}}, "to serve for any"),
        ({"threats": {"mine": {"names": ["x"]}}}, '"rises" is missing'),
        ({"stages": [{"days": 9, "does": "takes {twon}"}]}, 'did you mean "town"'),
    ],
)
def test_threats_and_words_that_cannot_be_told_are_refused(changes, complaint):
    with pytest.raises(InputError, match=complaint):
        tables(changes)
