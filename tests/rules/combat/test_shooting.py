import pytest

from skirmish.rules.combat.shooting import shoot
from tests.scenes import figure, scene_from

HIT = "1 6 6 6 v 6 6 6"


def shot_with(weapons, dice, inches=8, target=None, traits=()):
    drawing = "#A" + "." * (inches - 1) + "s#"
    scene = scene_from(drawing, dice, A=figure(4, *traits, weapons=weapons), s=target)
    shoot(scene.table, scene["A"], scene["s"])
    return scene


@pytest.mark.parametrize(
    ("dice", "result", "status", "rep"),
    [
        ("1 6 6 6 v 3 6 6", "miss", "ready", 3),
        (f"{HIT}; 1", "killed", "dead", 3),
        (f"{HIT}; 2", "out", "out", 3),
        (f"{HIT}; 3", "out", "out", 3),
        (f"{HIT}; 4", "lost_rep", "ready", 2),
    ],
)
def test_a_bow_against_ac_2(dice, result, status, rep):
    scene = shot_with(["bow"], dice)
    assert (scene.one("shot").result, scene["s"].status, scene["s"].rep) == (result, status, rep)


def test_armour_equal_to_the_impact_turns_a_hit():
    assert shot_with(["bow"], HIT, target=figure(3, ac=4)).results("shot") == ["turned"]


def test_each_shield_die_takes_one_off_the_margin():
    shielded = figure(3, "shield")
    assert shot_with(["bow"], "1 1 5 5 v 6 6 5", target=shielded).results("shot") == ["miss"]
    assert shot_with(["bow"], "1 1 5 5 v 6 5 5; 2", target=shielded).results("shot") == ["out"]


@pytest.mark.parametrize(
    ("weapons", "inches", "impact"),
    [
        (["crossbow"], 5, 7),
        (["crossbow"], 6, 5),
        (["bow"], 24, 4),
        (["sling", "javelin"], 6, 4),
        (["sling", "javelin"], 7, 3),
    ],
)
def test_the_impact_at_a_range(weapons, inches, impact):
    assert shot_with(weapons, [6] * 7, inches).one("shot").impact == impact


def test_a_marksman_rolls_one_more_die():
    assert len(shot_with(["bow"], [6] * 8, traits=["marksman"]).one("shot").roll.dice) == 5


def test_a_shot_takes_nobody_under_rep_1():
    target = shot_with(["bow"], "1 6 6 6 v 6; 6", target=figure(1))["s"]
    assert (target.status, target.rep) == ("ready", 1)
