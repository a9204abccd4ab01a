"""Each potion, spell and event of the keeper's game, seen to change play."""

import pytest

from skirmish.engine.turns import play_step
from skirmish.formats.files.strict import structure
from skirmish.formats.scenarios import load_setup
from skirmish.model.results import Status
from skirmish.modes.keeper import cards, spirits
from skirmish.modes.keeper.settings import Card
from skirmish.starting import play_crawl
from skirmish.store.upgrades import from_1_modes
from tests.keeper_quests import BOX, Quest, dice, strength

FIGHT_CARDS = {
    "ogre-brew": lambda q, _: [dice(q.can(hero)) for hero in q.heroes] == [2, 0, 0, 0],
    "slate-milk": lambda q, _: q.heroes[0].ac == 5,
    "quicken": lambda q, _: all(dice(q.can(hero)) == 1 for hero in q.heroes),
    "bottled-fire": lambda q, _: [shot.impact for shot in q.all("shot")] == [9],
    "flash-powder": lambda _, orcs: sum("dazzled" in orc.abilities.held for orc in orcs) == 1,
    "sunburst": lambda _, orcs: all("dazzled" in orc.abilities.held for orc in orcs),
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
    assert not any(hero.conditions for hero in quest.heroes)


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


SHORT = {
    "alarm": {"effect": "patrol"},
    "loose-flagstone": {"effect": "trap", "amount": 4},
    "grave-chill": {"effect": "wither", "whom": "front"},
    "war-drums": {"effect": "lend", "whom": "monsters", "trait": "frenzy"},
    "light-fingers": {"effect": "theft"},
    "call-to-arms": {"effect": "reinforce", "amount": 20},
    "dark-rite": {"effect": "feed"},
    "bottled-fire": {"effect": "strike", "whom": "monsters", "amount": 9},
    "flash-powder": {"effect": "dazzle", "whom": "leader"},
    "hot-cordial": {"effect": "mend", "amount": 2},
    "call-back": {"effect": "recall"},
    "true-sight": {"effect": "reveal"},
}


@pytest.mark.parametrize("name", SHORT)
def test_a_card_written_the_short_way_has_the_same_effects(name):
    (short,), (full,) = structure({"text": ""} | SHORT[name], Card).effects, BOX.cards[name].do
    assert short == {"to": short["to"]} | full


def test_a_card_may_do_whatever_a_trigger_can():
    effects = [{"gold": 30}, {"gain": "stoneskin", "for": "crawl", "to": "front"}]
    quest = Quest(potions={"luck": structure({"text": "", "do": effects}, Card)})
    gold = quest.state.gold
    quest.play("luck")
    quest.win(quest.meet())
    assert quest.state.gold >= gold + 30 and quest.heroes[0].ac == 5


def test_an_event_in_store_may_end_the_fight():
    doom = structure({"text": "", "do": [{"status": "dead", "to": "enemies"}]}, Card)
    quest = Quest(events={"doom": doom})
    quest.suffer("doom")
    quest.progress.hand.append("wilt")
    quest.meet()
    play_step(quest.table)
    assert not quest.state.fight and quest.progress.hand == ["wilt"]


def test_the_keepers_effects_do_nothing_in_another_game(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text('[[triggers]]\non = "enters"\nrule = "powers"\ndo = [{ might = 1 }]')
    assert play_crawl(load_setup(path), 1).summary == play_crawl(load_setup("lair"), 1).summary


def test_an_old_loan_becomes_a_condition_unless_the_figure_had_the_trait():
    orc = {"id": "orc", "profile": {"traits": ["frenzy", "frenzy", "blinded"]}, "conditions": []}
    lent = [["orc", "frenzy"], ["orc", "blinded"]]
    state = from_1_modes.state({"mode": {"lent": lent}, "groups": {"band": {"figures": [orc]}}})
    (orc,) = state["groups"]["band"]["figures"]
    assert (orc["profile"]["traits"], [*dict(orc["conditions"])]) == (["frenzy"], ["blinded"])
