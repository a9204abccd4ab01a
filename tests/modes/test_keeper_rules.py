"""Each rule, card, gift and quest of the keeper's game, seen to change play."""

from functools import cache

import pytest
from attrs import evolve

from skirmish.engine.autoplay import seat
from skirmish.engine.turns import play_step
from skirmish.formats.scenarios import load_setup
from skirmish.games import laid_out, players_for
from skirmish.model.decisions import Question
from skirmish.model.results import Outcome, Status
from skirmish.model.state import State
from skirmish.modes.keeper import boss, cards, rooms, spirits
from skirmish.modes.keeper.box import Appetite, Cause, Find, Room
from skirmish.rules.exploration import ways_on
from skirmish.rules.fights import ambush, take_stock
from skirmish.rules.melee import fight_round
from skirmish.rules.mustering import bring_in, new_band
from skirmish.rules.wounds import die, set_status
from tests.scenes import figure, scene_from

NO_DIAGONALS = {"movement": {"diagonals": False}}


@cache
def quest_setup(number):
    return load_setup("keeper", settings=[f"quest={number}"])


def always(table, result):
    return evolve(table, rows=[evolve(row, result=result) for row in table.rows])


BOX = quest_setup(1).mode
PEACE = {"rooms": always(BOX.rooms, Room.EMPTY), "events": {}}


class Quest:
    """A party in the entrance hall. Bots play on, but for the `answers` that fit a question."""

    def __init__(self, number=1, answers=(), party=None, **changes):
        setup = quest_setup(number)
        setup = evolve(setup, mode=evolve(setup.mode, **changes), party=party or setup.party)
        setup = laid_out(setup, 1)
        # No traps, so that whatever happens to a hero is the test's doing.
        setup = evolve(setup, plan=evolve(setup.plan, key=tuple(map(cleared, setup.plan.key))))
        self.events, self.asked, self.answers = [], [], list(answers)
        self.bots = players_for("careful", 1, setup)
        self.state = State(1)
        self.table = seat(setup, self.state, dict.fromkeys(self.bots, self), self.events)
        self.until(lambda: self.state.groups and self.state.party.area is not None)
        self.progress, self.heroes = self.state.mode, self.state.party.figures
        self.progress.hand.clear()

    def decide(self, view, decision):
        self.asked.append(decision)
        offered = {option.id: option for option in decision.options}
        if self.answers and self.answers[0] in offered:
            return offered[self.answers.pop(0)].answer()
        return self.bots[decision.side].decide(view, decision)

    def until(self, done):
        while not done():
            assert not self.state.outcome, "the quest ended first"
            play_step(self.table)

    def all(self, event):
        return [each for each in self.events if each.event == event]

    def meet(self, band=None):
        """Three orcs fall on the party, unless another band does."""
        if band is None:
            band = new_band(self.table)
            bring_in(self.table, band, "wanderers", 3, [figure(4, name="Orc")] * 3, rolled=False)
        ambush(self.table, band, self.state.party.square + 2)
        return band.figures

    def win(self, foes):
        for foe in foes:
            set_status(self.table, "melee", foe, Status.DEAD)
        take_stock(self.table, self.state.fight, "party")

    def kill(self, hero, by=None):
        hero.felled_by = by and by.id
        die(self.table, "melee", hero, by)

    def play(self, card):
        self.progress.hand.append(card)
        assert card in [option.subject for option in cards.playable(self.table)]
        cards.play_from_hand(self.table, card)

    def suffer(self, event):
        self.progress.drawn = [name for name in BOX.events if name != event]
        self.progress.events_due = 1
        cards.keepers_turn(self.table)

    def can(self, who):
        return self.table.abilities[who.id]


def cleared(entry):
    return evolve(entry, cleared=True)


def dice(abilities):
    return sum(count for _, count in abilities.melee_dice)


CORNER = """
    #####
    #A..#
    #.s.#
    #...#
    #####
"""


def test_only_a_long_weapon_attacks_diagonally():
    swords = scene_from(CORNER, rules=NO_DIAGONALS)
    fight_round(swords.table, swords.party)
    assert not swords.all("melee")
    scene = scene_from(CORNER, "1 1 1 6 v 1 6 6", rules=NO_DIAGONALS, A=figure(weapons=["halberd"]))
    fight_round(scene.table, scene.band)
    assert not scene.all("melee")
    fight_round(scene.table, scene.party)
    assert scene["s"].status is Status.OUT


def test_a_long_weapon_does_not_reach_round_a_wall():
    drawing = """
        #####
        #A#.#
        #.s.#
        #####
    """
    scene = scene_from(drawing, rules=NO_DIAGONALS, A=figure(weapons=["spear"]))
    fight_round(scene.table, scene.party)
    assert not scene.all("melee")


def test_a_directed_figure_strikes_diagonally_from_where_it_stands():
    halberdier = figure(weapons=["halberd"])
    scene = scene_from(
        CORNER, "1 6 6 6 v 1 6 6", ["each", "fight:s"], rules=NO_DIAGONALS, A=halberdier
    )
    scene.activate(scene.party)
    assert scene.spot("A") == (1, 1) and len(scene.all("melee")) == 1


@pytest.mark.parametrize(("number", "might"), [(1, 1), (8, 2)])
def test_a_finished_rest_feeds_the_boss(number, might):
    quest = Quest(number, ["rest"])
    quest.heroes[0].rep = 1
    quest.until(lambda: quest.all("paused"))
    assert quest.progress.might == 0
    quest.until(lambda: len(quest.all("paused")) == 3)
    assert quest.progress.might == might


@pytest.mark.parametrize(("number", "might"), [(1, 1), (4, 2)])
@pytest.mark.parametrize("find", Find)
def test_furniture_holds_what_the_table_says_and_treasure_feeds_the_boss(number, might, find):
    quest = Quest(number, furniture=always(BOX.furniture, find))
    rooms.ransack(quest.table)
    found = {
        Find.TRAP: quest.all("trap"),
        Find.GOLD: quest.state.gold,
        Find.POTION: BOX.potions.keys() & quest.progress.hand,
        Find.SPELL: BOX.spells.keys() & quest.progress.hand,
        Find.KIT: [t for hero in quest.heroes for t in hero.profile.traits if t in BOX.kit],
    }
    assert [kind for kind in found if found[kind]] == [find] * (find is not Find.NOTHING)
    assert quest.progress.might == (0 if find in (Find.NOTHING, Find.TRAP) else might)
    assert not rooms.room_options(quest.table)


def test_kept_kit_feeds_the_boss_unless_it_is_given_up():
    party = quest_setup(1).party
    laden = evolve(party.figures[0], traits=("magic weapon", "war horn"))
    party = evolve(party, figures=(laden, *party.figures[1:]))
    assert Quest(party=party).progress.might == 2
    lighter = Quest(party=party, answers=["drop:hrolf.1"])
    assert (lighter.progress.might, lighter.heroes[0].profile.traits) == (1, ("war horn",))


def strength(quest):
    chief, *_ = boss.muster_boss(quest.table, 0).figures
    can = quest.can(chief)
    budget = quest.all("mustered")[-1].budget - chief.profile.cv
    return {
        "vigour": can.crew,
        "prowess": chief.rep,
        "retinue": budget,
        "fury": dice(can),
        "iron-hide": can.ac,
    }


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
    take_stock(quest.table, quest.state.fight, "enemy")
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


def test_each_quest_has_its_own_boards_boss_and_monsters():
    for number, sheet in enumerate(BOX.quests, 1):
        quest = Quest(number)
        setup = quest.table.setup
        assert sum(len(area.squares) for area in setup.plan.areas) == 81 * sheet.boards
        assert setup.scenario.title == sheet.title
        chief, *guard = boss.muster_boss(quest.table, 0).figures
        assert chief.big_bad and chief.profile.name == BOX.bosses[sheet.boss].name
        assert guard and {each.profile.name.lower() for each in guard} <= set(sheet.monsters)
        assert all(bool(quest.can(each).pack_dice) == (number == 2) for each in guard)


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
    take_stock(quest.table, quest.state.fight, "enemy")
    quest.until(lambda: quest.all("spirits_returned"))
    assert lair in [way.b for way in ways_on(quest.state)]


def test_spells_are_dealt_except_in_the_house_of_sleep():
    dealt = {n: [len(set(e.cards)) for e in Quest(n).all("spells_dealt")] for n in (1, 8, 10)}
    assert dealt == {1: [3], 8: [], 10: [4]}


@pytest.mark.parametrize(("number", "events"), [(8, 0), (9, 1)])
def test_a_restless_keeper_meddles_in_rooms_that_were_held(number, events):
    quest = Quest(number, rooms=always(BOX.rooms, Room.HELD))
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


FIGHT_CARDS = {
    "ogre-brew": lambda q, _: [q.can(hero).impact_bonus for hero in q.heroes] == [2, 0, 0, 0],
    "slate-milk": lambda q, _: q.table.ac(q.heroes[0]) == 5,
    "quicken": lambda q, _: all(dice(q.can(hero)) == 1 for hero in q.heroes),
    "bottled-fire": lambda q, _: [shot.impact for shot in q.all("shot")] == [9],
    "flash-powder": lambda _, orcs: sum(orc.dazzled for orc in orcs) == 1,
    "sunburst": lambda _, orcs: all(orc.dazzled for orc in orcs),
    "wilt": lambda _, orcs: {orc.rep for orc in orcs} == {3},
}


@pytest.mark.parametrize("card", FIGHT_CARDS)
def test_a_card_for_a_fight_lasts_that_fight(card):
    quest = Quest(answers=[f"play:{card}"])
    quest.progress.hand.append(card)
    assert not cards.playable(quest.table)
    orcs = quest.meet()
    assert not FIGHT_CARDS[card](quest, orcs)
    play_step(quest.table)
    assert FIGHT_CARDS[card](quest, orcs) and not quest.progress.hand
    quest.win(orcs)
    assert {hero.profile for hero in quest.heroes} == set(quest.table.setup.party.figures)


@pytest.mark.parametrize(("card", "rep"), [("hot-cordial", 3), ("second-wind", 5)])
def test_mending_costs_no_might(card, rep):
    quest = Quest()
    quest.heroes[0].rep = 1
    quest.play(card)
    assert (quest.heroes[0].rep, quest.progress.might) == (rep, 0)


def test_call_back_and_true_sight():
    quest = Quest()
    quest.kill(quest.heroes[0])
    spirits.raise_spirits(quest.table)
    quest.play("call-back")
    assert (quest.heroes[0].status, quest.progress.might) == (Status.READY, 0)
    quest.play("true-sight")
    assert quest.state.keen_eyed


def test_a_spell_needs_a_caster_and_a_potion_does_not():
    quest = Quest()
    quest.progress.hand += ["wilt", "ogre-brew"]
    quest.kill(quest.table.figures["ilvane"])
    quest.meet()
    assert [option.id for option in cards.playable(quest.table)] == ["play:ogre-brew"]


EVENTS = {
    "alarm": lambda q: q.state.fight,
    "loose-flagstone": lambda q: q.all("trap"),
    "grave-chill": lambda q: q.heroes[0].rep == 4,
    "light-fingers": lambda q: not q.progress.hand,
    "call-to-arms": lambda q: strength(q)["retinue"] > strength(Quest())["retinue"],
    "dark-rite": lambda q: q.progress.might == 1,
}
EVENTS_IN_STORE = {"war-drums": (0, 1), "guttering-torches": (-1, 0)}


@pytest.mark.parametrize("event", EVENTS)
def test_events(event):
    quiet, quest = Quest(), Quest()
    for each in (quiet, quest):
        each.progress.hand.append("wilt")
    quest.suffer(event)
    assert EVENTS[event](quest) and not EVENTS[event](quiet)


@pytest.mark.parametrize("event", EVENTS_IN_STORE)
def test_events_that_wait_for_the_next_fight(event):
    quest = Quest()
    quest.suffer(event)
    orc, *_ = quest.meet()
    play_step(quest.table)
    assert (dice(quest.can(quest.heroes[0])), dice(quest.can(orc))) == EVENTS_IN_STORE[event]


def test_no_card_goes_untested():
    between_fights = {"hot-cordial", "second-wind", "call-back", "true-sight"}
    assert {*FIGHT_CARDS, *between_fights, *EVENTS, *EVENTS_IN_STORE} == BOX.cards.keys()


def test_the_keeper_chooses_between_two_events_and_the_deck_comes_round():
    quest = Quest(events=dict.fromkeys("abc", BOX.events["dark-rite"]))
    quest.progress.events_due = 4
    while cards.keepers_turn(quest.table):
        pass
    played = [event.card for event in quest.all("card_played")]
    assert sorted(played[:3]) == ["a", "b", "c"] and len(played) == 4
    assert (quest.asked[-1].side, len(quest.asked[-1].options)) == ("enemy", 2)
