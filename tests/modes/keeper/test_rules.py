"""The boss, the spirits and each quest of the keeper's game, seen to change play."""

import pytest
from attrs import evolve

from skirmish.model.decisions import Question
from skirmish.model.results import Outcome, Status
from skirmish.modes.keeper import boss, rooms, spirits
from skirmish.modes.keeper.settings import Appetite, Cause, Furnishing, RoomKind
from skirmish.rules.combat.fights import check_for_the_end
from skirmish.rules.exploring.turn import ways_on
from tests.keeper_quests import BOX, PEACE, Quest, always, quest_setup, strength


@pytest.mark.parametrize(("number", "might"), [(1, 1), (8, 2)])
def test_a_finished_rest_feeds_the_boss(number, might):
    quest = Quest(number, ["rest"])
    quest.heroes[0].rep = 1
    quest.until(lambda: quest.all("paused"))
    assert quest.progress.might == 0
    quest.until(lambda: len(quest.all("paused")) == 3)
    assert quest.progress.might == might


@pytest.mark.parametrize(("number", "might"), [(1, 1), (4, 2)])
@pytest.mark.parametrize("find", Furnishing)
def test_furniture_holds_what_the_table_says_and_treasure_feeds_the_boss(number, might, find):
    quest = Quest(number, furniture=always(BOX.furniture, find))
    rooms.ransack(quest.table)
    found = {
        Furnishing.TRAP: quest.all("trap"),
        Furnishing.GOLD: quest.state.gold,
        Furnishing.POTION: BOX.potions.keys() & quest.progress.hand,
        Furnishing.SPELL: BOX.spells.keys() & quest.progress.hand,
        Furnishing.KIT: [t for hero in quest.heroes for t in hero.profile.traits if t in BOX.kit],
    }
    assert [kind for kind in found if found[kind]] == [find] * (find is not Furnishing.NOTHING)
    assert quest.progress.might == (0 if find in (Furnishing.NOTHING, Furnishing.TRAP) else might)
    assert not rooms.room_options(quest.table)


def test_kept_kit_feeds_the_boss_unless_it_is_given_up():
    party = quest_setup(1).party
    laden = evolve(party.figures[0], traits=("magic weapon", "war horn"))
    party = evolve(party, figures=(laden, *party.figures[1:]))
    assert Quest(party=party).progress.might == 2
    lighter = Quest(party=party, answers=["drop:hrolf.1"])
    assert (lighter.progress.might, lighter.heroes[0].profile.traits) == (1, ("war horn",))


@pytest.mark.parametrize("gift", BOX.gifts)
def test_the_keeper_chooses_how_the_boss_grows(gift):
    quest = Quest(answers=[f"give:{gift}"])
    boss.feed(quest.table, Cause.REST)
    assert not boss.grow(quest.table)
    boss.feed(quest.table, Cause.REST)
    assert boss.grow(quest.table) and not boss.grow(quest.table)
    assert (quest.asked[-1].kind, quest.asked[-1].side) == (Question.GROWTH, "enemy")
    before, after = strength(Quest()), strength(quest)
    assert [name for name in after if after[name] > before[name]] == [gift]


def test_a_boss_who_has_been_met_still_grows():
    quest = Quest(answers=["give:prowess"])
    chief = boss.muster_boss(quest.table, 0).figures[0]
    chief.rep = 3
    boss.feed(quest.table, Cause.RETURN, 2)
    boss.grow(quest.table)
    assert (chief.rep, chief.profile.rep) == (4, 6)


@pytest.mark.parametrize(("number", "might"), [(8, 1), (9, 2)])
def test_a_spirit_walks_to_the_shrine_and_returns_when_it_is_met(number, might):
    quest = Quest(number, appetite=Appetite.FRUGAL, **PEACE)
    quest.until(lambda: quest.state.party.area)
    hero, before = quest.heroes[0], quest.progress.might
    hero.rep = 1
    quest.kill(hero)
    quest.until(lambda: hero.status is Status.READY)
    assert [step.area for step in quest.all("spirit_walked")] == [0]
    assert (quest.state.party.area, hero.rep) == (0, hero.profile.rep)
    assert quest.progress.might == before + might


def test_a_party_that_is_all_dead_gathers_at_the_shrine_and_clears_it():
    quest = Quest()
    orcs = quest.meet()
    for hero in quest.heroes:
        quest.kill(hero, orcs[0])
    check_for_the_end(quest.table, quest.state.fight, "enemy")
    quest.until(lambda: quest.all("spirits_returned"))
    assert {hero.status for hero in quest.heroes} == {Status.READY}
    assert {orc.status for orc in orcs} == {Status.FLED} and quest.progress.might == 4


def test_the_boss_kills_for_good_and_his_guard_does_not():
    quest = Quest()
    foes = quest.meet(boss.muster_boss(quest.table, 0))
    quest.kill(quest.heroes[0], foes[0])
    quest.kill(quest.heroes[1], foes[1])
    quest.win(foes)
    assert quest.table.mode.outcome(quest.table, None) is Outcome.SUCCESS
    assert [hero.status for hero in quest.heroes[:2]] == [Status.DEAD, Status.READY]
    assert quest.state.gold >= 30


def test_the_ossuary_has_one_candle():
    quest = Quest(3)
    for hero in quest.heroes[:2]:
        quest.kill(hero)
    spirits.raise_spirits(quest.table)
    spirits.drift(quest.table)
    assert [hero.status for hero in quest.heroes[:2]] == [Status.READY, Status.DEAD]
    assert not spirits.raise_spirits(quest.table)


def hunts_in_packs(can):
    outnumbering = {"other": {"outnumbered": True}}
    return any(each.get("if") == outnumbering for _, each in can.varying.get("melee", ()))


def test_each_quest_has_its_own_boards_boss_and_monsters():
    for number, sheet in enumerate(BOX.quests, 1):
        quest = Quest(number)
        setup = quest.table.setup
        assert sum(len(area.squares) for area in setup.plan.areas) == 81 * sheet.boards
        assert setup.scenario.title == sheet.title
        chief, *guard = boss.muster_boss(quest.table, 0).figures
        assert chief.big_bad and chief.profile.name == BOX.bosses[sheet.boss].name
        assert guard and {each.profile.name.lower() for each in guard} <= set(sheet.monsters)
        assert all(hunts_in_packs(quest.can(each)) == (number == 2) for each in guard)


def test_each_ward_is_a_wound_until_it_is_broken():
    quest = Quest(5, might_a_gift=20, **PEACE)
    assert strength(Quest(5))["vigour"] == 2 + 3
    quest.until(lambda: quest.all("ward_broken"))
    assert strength(quest)["vigour"] == 2 + 2


def test_the_bell_feeds_the_boss():
    for number, might in ((5, 0), (6, 1)):
        quest = Quest(number)
        quest.state.turn = 20
        quest.table.mode.end_turn(quest.table)
        assert quest.progress.might == might


def test_the_huntsman_comes_to_the_party():
    hasty = (evolve(BOX.quests[6], hunts=2, boards=6),)
    quest = Quest(quests=hasty, **PEACE)
    quest.until(lambda: quest.state.fight)
    assert quest.all("boss_met") and quest.state.fight.area == quest.state.party.area


def test_a_party_that_the_huntsman_has_routed_finds_him_again():
    quest = Quest(quests=(evolve(BOX.quests[6], hunts=2, boards=6),), **PEACE)
    quest.until(lambda: quest.state.fight)
    lair, guard = quest.state.fight.area, quest.table.fighting()[1].figures[1]
    for hero in quest.heroes:
        quest.kill(hero, guard)
    check_for_the_end(quest.table, quest.state.fight, "enemy")
    quest.until(lambda: quest.all("spirits_returned"))
    assert lair in [way.b for way in ways_on(quest.state)]


def test_spells_are_dealt_except_in_the_house_of_sleep():
    dealt = {n: [len(set(e.cards)) for e in Quest(n).all("spells_dealt")] for n in (1, 8, 10)}
    assert dealt == {1: [3], 8: [], 10: [4]}


@pytest.mark.parametrize(("number", "events"), [(8, 0), (9, 1)])
def test_a_restless_keeper_meddles_in_rooms_that_were_held(number, events):
    quest = Quest(number, rooms=always(BOX.rooms, RoomKind.HELD))
    quest.until(lambda: quest.state.fight)
    quest.win(quest.table.fighting()[1].figures)
    assert quest.progress.events_due == events


def test_a_second_shrine_is_nearer():
    quest = Quest(9, shrine_every=2, **PEACE)
    quest.until(lambda: len(quest.progress.shrines) == 2)
    quest.kill(quest.heroes[0])
    spirits.raise_spirits(quest.table)
    assert quest.all("spirit_rose")[0].shrine == quest.state.party.area != 0


def test_the_last_boss_has_a_head_start():
    assert [len(Quest(number).all("boss_grew")) for number in (9, 10)] == [0, 1]


def test_spirits_that_rise_together_share_a_sentence():
    quest = Quest()
    for hero in quest.heroes[:2]:
        quest.kill(hero)
    spirits.raise_spirits(quest.table)
    (rose,) = quest.all("spirit_rose")
    assert rose.words(str.title) == "The spirits of Hrolf and Dagna rise, and linger by the shrine."
