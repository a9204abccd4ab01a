"""Orders that stand, the three further orders, and each reason for asking again."""

import pytest

from skirmish.model.results import Status
from skirmish.model.state import ALWAYS
from skirmish.rules.combat.opening import charge
from tests.scenes import figure, scene_from

STANDING = {"standing_orders": {"stand": True}}
APART = """
    ##############
    #AB.........x#
    #...........y#
    #............#
    ##############
"""
WIZARD = figure(2, "caster", weapons=["staff"])
ARCHER = figure(2, weapons=["bow"])


def staged(drawing, dice=(), answers=(), rules=(), **cast):
    return scene_from(drawing, dice, answers, rules=STANDING | dict(rules), **cast)


def waiting(order="stand", **how):
    scene = staged(APART, answers=[order], **how)
    scene.activate(scene.party)
    return scene


def lapse(scene, answer="carry"):
    scene.script(answers=[answer])
    scene.activate(scene.party)
    event = scene.all("orders_wanted")[-1]
    return event.why, event.cause


def test_an_order_stands_until_the_fight_gets_nowhere():
    scene = waiting()
    scene.activate(scene.party)
    scene.activate(scene.party)
    assert [e.rule for e in scene.all("ordered")] == ["orders", *["standing_orders"] * 2]
    assert lapse(scene) == ("stalled", "")
    assert scene.all("ordered")[-1].order == "stand"


def test_classic_asks_every_time_and_has_no_further_orders():
    scene = scene_from(APART, answers=["stand", "stand"])
    scene.activate(scene.party)
    scene.activate(scene.party)
    assert scene.offered() == ["attack", "stand", "each", "withdraw"]


def test_it_lapses_when_a_hero_falls():
    scene = staged(APART.replace("AB.", "ABC"), answers=["stand"])
    scene.activate(scene.party)
    scene.mark(Status.OUT, "C")
    assert lapse(scene) == ("hero_down", "C")


def test_it_lapses_when_the_wounds_mount():
    scene = waiting()
    scene["A"].rep = 3
    scene.activate(scene.party)
    scene["B"].rep = 3
    assert lapse(scene) == ("wounded", "")


def test_waiting_lapses_when_nobody_can_come():
    scene = waiting()
    scene.give("stunned", "x", "y")
    assert lapse(scene) == ("none_coming", "")


def test_a_power_is_news_only_once():
    howl = {"traits": {"howls": {"triggers": [{"on": "activates", "say": "Awoo."}]}}}
    scene = waiting(rules=howl, x=figure(3, "howls"))
    scene.script(answers=["stand"])
    scene.activate(scene.band)
    assert lapse(scene) == ("power_shown", "howls")
    scene.script(answers=["stand"])
    scene.activate(scene.band)
    scene.activate(scene.party)
    assert len(scene.all("orders_wanted")) == 1


def test_an_order_whose_target_is_gone_cannot_be_carried_on():
    scene = staged(APART.replace("............#", "...........z#"), answers=["focus:z"])
    scene.activate(scene.party)
    scene.mark(Status.DEAD, "z")
    assert lapse(scene, "stand") == ("impossible", "z")
    assert "carry" not in scene.offered()


@pytest.mark.parametrize(("ask_from", "asked"), [(1, 1), (ALWAYS, 2)])
def test_a_player_may_want_a_say(ask_from, asked):
    scene = waiting()
    scene.party.ask_from = ask_from
    scene.script(answers=["carry"] * asked)
    scene.activate(scene.party)
    scene.activate(scene.party)
    assert len(scene.all("orders_wanted")) == asked


def test_a_spell_stands_and_has_a_second_choice_for_when_it_is_of_no_use():
    fails, works = "6 6 v 6 6 6", "1 1 v 6 6 6"
    scene = staged(APART, [fails, works], ["stand", "dazzle:band-1"], A=WIZARD)
    scene.activate(scene.party)
    scene.activate(scene.party)
    scene.script("6 6 v 6", ["carry", "damage:y"])
    scene.activate(scene.party)
    scene.fight.orders["party"].idle = 0
    scene.script("6 6 v 6")
    scene.activate(scene.party)
    casts = [(cast.spell, cast.target) for cast in scene.all("cast")]
    assert [spell for spell, _ in casts] == ["dazzle", "dazzle", "damage", "damage"]
    assert casts[-1] == ("damage", "y")


def test_what_is_declined_is_offered_again_only_for_a_better_chance():
    blast = {"target": {"side": "enemy", "within": 24, "burst": 1}, "do": [{"hit": 6}]}
    rules = {"actions": {"blast": blast}, "traits": {"bombs": {"grants": ["blast"]}}}
    drawing = APART.replace("#...........y#", "#.......y....#")
    scene = staged(drawing, answers=["stand", "follow"], rules=rules, A=figure(4, "bombs"))
    scene.activate(scene.party)
    scene.activate(scene.party)
    scene.script(answers=["each", "wait", "move 23,14"])
    scene.activate(scene.band)
    scene.script(answers=["follow"])
    scene.activate(scene.party)
    assert "blast:x" in scene.offered()


def test_all_on_one_passes_over_a_nearer_enemy():
    drawing = """
        #########
        #A..x..y#
        #B......#
        #.......#
        #########
    """
    dice = "6 6 v 6 6 6,  6 6 6 6 v 6 6 6"
    scene = staged(drawing, dice, ["focus:y"], B=ARCHER)
    scene.activate(scene.party)
    assert scene.one("shot").target == "y"
    assert [each.figure for each in scene.one("melee").opponents] == ["y"]


def test_a_guarded_friend_backs_out_and_the_guard_stands_in_front():
    drawing = """
        ########
        #B...Ax#
        #......#
        #......#
        ########
    """
    scene = staged(drawing, "6 6 6 6 v 6 6 6", ["guard:A"])
    scene.activate(scene.party)
    assert (scene.spot("A"), scene.spot("B")) == ((3, 1), (5, 1))
    assert scene.one("melee").figure == "B"


def test_a_fighting_retreat_leaves_contact_and_then_holds_the_door():
    drawing = """
        ############
        #....#.....#
        #C...'.BAx.#
        #....#.....#
        ############
    """
    scene = staged(drawing, answers=["retreat"])
    scene.activate(scene.party)
    inside = scene.state.dungeon.areas[scene.fight.area].squares
    assert not any(hero.square in inside for hero in scene.party.figures)
    scene.activate(scene.party)
    assert (5, 2) in [scene.spot(hero) for hero in "ABC"]
    assert not scene.all("melee")


@pytest.mark.parametrize(("ask_from", "answers"), [(0, []), (ALWAYS, ["pass:2"])])
def test_a_star_passes_its_charge_test_unasked(ask_from, answers):
    scene = staged(APART, "6 6", [*answers, "stand"], A=figure(4, star=True))
    scene.party.ask_from = ask_from
    charge(scene.table, scene.fight, scene.band, scene.party)
    assert scene.one("charged").result == "falters"
