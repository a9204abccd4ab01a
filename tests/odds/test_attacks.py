from fractions import Fraction

from skirmish.engine.snapshot import dump_state
from skirmish.engine.view import View
from skirmish.model.decisions import Option, Verb, option_to_use
from skirmish.model.results import Status
from skirmish.odds.attacks import attack_odds, odds_phrase
from skirmish.rules.combat.movement import leave_map
from skirmish.rules.figures.wounds import set_status
from tests.scenes import figure, scene_from

ROOM = """
    ..........
    .A......s.
    ..........
"""


def odds(scene, verb, subject="", by="A"):
    option = Option(verb, subject) if isinstance(verb, Verb) else option_to_use[verb, subject]
    return attack_odds(View(scene.table, "party"), by, option)


def test_a_fight_is_weighed_without_touching_the_game():
    scene = scene_from(ROOM, A=figure(2), s=figure(2))
    before = dump_state(scene.state)
    found = odds(scene, Verb.FIGHT, "s")
    assert found == {"drops": 1 / 16, "hurts": 1 / 4, "falls": 1 / 16, "is_hurt": 1 / 4}
    assert odds_phrase(found) == "6% to drop it, 6% to fall"
    assert (dump_state(scene.state), scene.events) == (before, [])


def test_lost_rep_dazzle_and_the_first_round_all_count():
    scene = scene_from(ROOM, A=figure(4, weapons=["spear"]), s=figure(5))
    scene["A"].rep = 1
    scene.give("dazzled", "s")
    assert odds(scene, Verb.FIGHT, "s")["drops"] == 1 / 8
    scene["A"].blooded = True
    assert odds_phrase(odds(scene, Verb.FIGHT, "s")) == "25% to hurt it, 25% to fall"


def test_joining_a_friend_outnumbers_the_enemy():
    """It then has one die, and stays up only if neither of the two beats it by two."""
    scene = scene_from("......\n.A..sB\n......", A=figure(2), B=figure(2), s=figure(2))
    found = odds(scene, Verb.FIGHT, "s")
    assert (found["drops"], found["falls"]) == (1 / 2 * (1 - 3 / 4 * 3 / 4), 0)


def test_a_narrow_passage_cramps_a_halberd():
    cast = {"A": figure(2, weapons=["halberd"]), "s": figure(2)}
    assert odds(scene_from(".As.", **cast), Verb.FIGHT, "s")["drops"] == 0
    assert odds(scene_from(ROOM, **cast), Verb.FIGHT, "s")["drops"] == 1 / 16


def test_a_shot_knows_its_range_and_a_defend_spell():
    cast = {"A": figure(1, weapons=["crossbow"]), "s": figure(1, ac=4)}
    far, near = scene_from(ROOM, **cast), scene_from("...\nA.s\n...", **cast)
    assert odds(far, Verb.SHOOT, "s")["drops"] == Fraction(1, 4) * Fraction(2, 6)
    assert odds(near, Verb.SHOOT, "s")["drops"] == Fraction(1, 4) * Fraction(4, 6)
    far.give("defended", "s")
    assert odds_phrase(odds(far, Verb.SHOOT, "s")) == "cannot hurt it"


def test_spells_are_cast_with_the_dice_that_are_left():
    scene = scene_from("....\nA.st\n....", A=figure(2, "caster"), s=figure(1), t=figure(2))
    scene["A"].casting_lost = 1
    assert odds(scene, "dazzle", "band-1") == {"works": 1 / 8, "drained": 1 / 2}
    assert odds_phrase(odds(scene, "defend")) == "6% to work, 69% to lose a die"
    assert odds(scene, "damage", "s") == {"drops": 1 / 4, "hurts": 0, "drained": 1 / 4}


def test_healing():
    scene = scene_from(".....\nAB..s\n.....", A=figure(3, "healer"))
    set_status(scene.table, "melee", scene["B"], Status.OUT)
    found = odds(scene, Verb.HEAL, "B")
    assert found == {"ready": 1 / 4, "weakened": 1 / 2, "beyond_help": 1 / 4}
    assert odds_phrase(found) == "75% to get them up"


def test_an_option_that_no_dice_decide_has_no_odds():
    assert odds(scene_from(ROOM), Verb.WAIT) is None


def test_a_figure_that_is_paired_with_another_enemy_has_the_odds_of_that_melee():
    """Only A can reach t, so B is left to fight s."""
    cast = {"A": figure(1), "B": figure(2), "s": figure(2), "t": figure(5)}
    scene = scene_from(".....\ntAsB.\n.....", **cast)
    assert odds(scene, Verb.FIGHT, "s")["drops"] == 1 / 16
    assert odds(scene, Verb.FIGHT, "s")["falls"] == odds(scene, Verb.FIGHT, "t")["falls"] > 1 / 2


def test_a_dazzle_is_weighed_against_a_leader_who_is_still_in_reserve():
    scene = scene_from("....\nA.st\n....", A=figure(1, "caster"), s=figure(1), t=figure(2))
    leave_map(scene.table, scene["t"])
    assert odds(scene, "dazzle", "band-1") == {"works": 1 / 8, "drained": 1 / 2}


def test_an_option_that_an_edit_has_ruled_out_has_no_odds():
    scene = scene_from(ROOM, A=figure(2, weapons=["bow"]))
    scene.mark(Status.DEAD, "s")
    assert odds(scene, Verb.SHOOT, "s") is odds(scene, Verb.FIGHT, "s") is None


def test_a_melee_with_too_many_ways_to_weigh_has_rough_odds(monkeypatch):
    exact = odds(scene_from(ROOM), Verb.FIGHT, "s")
    monkeypatch.setattr("skirmish.odds.attacks.EFFORT", 1)
    rough = odds(scene_from(ROOM), Verb.FIGHT, "s")
    assert abs(rough["drops"] - exact["drops"]) < 0.1 and "rough" not in exact
    assert odds_phrase(rough).startswith("about ")


def test_a_melee_among_those_who_blow_up_has_odds():
    cast = dict.fromkeys("stuv", figure(3, "lit fuse"))
    scene = scene_from("....\n.As.\n.tu.\n.v..", A=figure(5, hardiness=2), **cast)
    assert odds(scene, Verb.FIGHT, "s")["falls"] > 0
