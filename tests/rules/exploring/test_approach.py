"""The gifts that work at a door."""

from skirmish.rules.exploring.approach import approach
from tests.scenes import figure, scene_from

RULES = {
    "traits": {"quick": {"first_shot": True}, "sly": {"steals": True}, "holy": {"bless_dice": 1}}
}
ROOM = """
    ##########
    #DCBA'..s#
    ##########
"""


def at_the_door(dice="", **heroes):
    scene = scene_from(ROOM, dice, rules=RULES, s=figure(3), **heroes)
    approach(scene.table)
    return scene


def test_a_first_shot_may_end_the_fight_before_it_opens():
    scene = at_the_door("1 1 1 1 v 6 6 6, 1, 1", B=figure(4, "quick", weapons=["bow"]))
    assert scene.results("shot") == ["killed"] and scene.fight is None


def test_a_band_is_surprised_only_once():
    scene = at_the_door("6 6 6 6 v 6 6 6", B=figure(4, "quick", weapons=["bow"]))
    approach(scene.table)
    assert scene.results("shot") == ["miss"]


def test_a_thief_lifts_a_purse_on_a_tie_and_nothing_on_less():
    assert at_the_door("1 6 6 6 v 1 6 6, 2 3", A=figure(4, "sly")).state.gold == 50
    assert at_the_door("6 6 6 6 v 1 6 6", A=figure(4, "sly")).state.gold == 0


def test_a_blessing_is_on_the_giver_and_its_neighbours():
    scene = at_the_door(B=figure(4, "holy"))
    blessed = [hero for hero in "ABCD" if ("bless", 1) in scene[hero].abilities.melee_dice]
    assert blessed == ["A", "B", "C"]
