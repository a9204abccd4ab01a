"""Tactics on the grid, and the intents that they come from."""

import pytest

from skirmish.model.decisions import Verb
from skirmish.model.dungeon import distance
from skirmish.model.results import Status
from skirmish.rules.combat.orders import obey
from skirmish.rules.combat.tactics import in_the_charge
from skirmish.rules.figures.intents import Intent, intent_of
from tests.scenes import figure, scene_from

HALL = """
    ##############
    #C...........#
    #.BA......s..#
    #..........t.#
    ##############
"""
TUNNEL = """
    ###########
    #.CBAts...#
    ###########
"""
MISS = "6 6 6 v 6 6 6 6"


def attack(scene, order=Verb.ATTACK):
    obey(scene.table, scene.band, [scene["s"]], order)


def far(scene, one, other):
    return distance(scene[one].square, scene[other].square)


def test_a_line_is_held_until_the_enemy_is_near():
    scene = scene_from(HALL, s=figure(3, "holds the line"))
    attack(scene)
    assert scene.spot("s") == (10, 2)
    assert scene.one("triggered").source == "holds the line"
    near = scene_from(HALL.replace("BA......s", "B....A..s"), s=figure(3, "holds the line"))
    attack(near)
    assert far(near, "s", "A") == 1


@pytest.mark.parametrize("cause", ["hurt", "alone", "late"])
def test_nobody_holds_a_line_for_ever(cause):
    scene = scene_from(HALL, s=figure(3, "holds the line"))
    scene["s"].rep -= cause == "hurt"
    scene.state.turn += 4 * (cause == "late")
    scene.mark(Status.OUT, *["t"] * (cause == "alone"))
    assert intent_of(scene.table, scene["s"]) == Intent()
    attack(scene)
    assert far(scene, "s", "A") == 1


def test_a_skirmisher_falls_back_and_then_shoots():
    archer = figure(3, "gives ground", weapons=["bow"])
    scene = scene_from(HALL.replace("BA......s", "BA.s....."), dice=MISS, s=archer)
    attack(scene)
    assert (far(scene, "s", "A"), scene.one("shot").target) == (5, "A")


def test_a_guard_stands_between_the_enemy_and_a_leader_who_hangs_back():
    scene = scene_from(HALL, s=figure(3, "guards the leader"), t=figure(5, weapons=["bow"]))
    attack(scene)
    assert (far(scene, "s", "t"), far(scene, "s", "A")) == (2, 6)


def test_a_guard_goes_in_with_a_leader_who_does():
    scene = scene_from(HALL, s=figure(3, "guards the leader"), t=figure(5))
    attack(scene)
    assert far(scene, "s", "A") == 1


@pytest.mark.parametrize(
    ("trait", "prey"), [("hunts the weak", "B"), ("hunts casters", "C"), ("seeks the leader", "A")]
)
def test_a_hunter_passes_others_by(trait, prey):
    heroes = {"A": figure(5), "B": figure(2), "C": figure(4, "caster")}
    scene = scene_from(HALL, s=figure(3, trait, move=12), **heroes)
    assert intent_of(scene.table, scene["s"]).quarry[0] is scene[prey]
    attack(scene)
    assert (far(scene, "s", prey), scene["s"].foe) == (1, prey)


def test_a_hunter_who_cannot_get_at_its_prey_takes_the_nearest():
    drawing = TUNNEL.replace("ts.", ".st")
    scene = scene_from(drawing, s=figure(3, "hunts casters"), C=figure(4, "caster"))
    attack(scene)
    assert far(scene, "s", "A") == 1 and not scene.all("triggered")


def test_a_flier_goes_over_the_front_rank_even_in_a_charge():
    scene = scene_from(TUNNEL, s=figure(3, "on the wing"), C=figure(4, weapons=["bow"]))
    assert in_the_charge(scene.table, [scene["s"], scene["t"]]) == [scene["t"]]
    assert (scene.spot("s"), scene["s"].foe) == ((1, 1), "C")


def test_a_flier_that_is_snared_stays_where_it_is():
    scene = scene_from(TUNNEL, s=figure(3, "on the wing"))
    scene.give("snared", "s")
    attack(scene)
    assert scene.spot("s") == (6, 1)


def test_one_that_is_jammed_gives_warning_and_then_comes_out_behind():
    scene = scene_from(TUNNEL, s=figure(3, "goes round"))
    attack(scene)
    assert (scene.spot("s"), scene.holders("circling")) == ((6, 1), ["s"])
    attack(scene)
    assert scene.spot("s") == (1, 1)


def test_one_that_is_jammed_throws_what_it_has():
    scene = scene_from(TUNNEL, MISS, s=figure(3, "throws from behind", weapons=["axe", "javelin"]))
    attack(scene)
    assert scene.one("shot").target == "A"


def test_a_tactic_waits_for_an_order_to_attack():
    scene = scene_from(TUNNEL, s=figure(3, "on the wing"))
    attack(scene, Verb.STAND)
    assert scene.spot("s") == (6, 1)
