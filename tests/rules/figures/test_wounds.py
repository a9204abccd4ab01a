import pytest

from skirmish.model.results import Wound
from skirmish.rules.figures.wounds import wound
from tests.scenes import figure, scene_from


def wounded(profile, *harms, dice="", answers=()):
    scene = scene_from("#As#", dice, answers, A=profile)
    for harm in harms:
        wound(scene.table, "melee", scene["A"], harm, scene["s"])
    return scene["A"]


@pytest.mark.parametrize(
    ("harm", "dice", "status", "rep"),
    [
        (Wound.KILLED, "2 2", "ready", 4),
        (Wound.KILLED, "2 3", "out", 4),
        (Wound.KILLED, "3 3", "dead", 4),
        (Wound.OUT, "2 2", "ready", 4),
        (Wound.OUT, "2 3", "ready", 3),
        (Wound.OUT, "3 3", "out", 4),
    ],
)
def test_hardiness_2(harm, dice, status, rep):
    hero = wounded(figure(hardiness=2), harm, dice=dice)
    assert (hero.status, hero.rep) == (status, rep)


def test_a_star_tests_hardiness_with_three_dice():
    assert wounded(figure(hardiness=1, star=True), Wound.KILLED, dice="6 1 1").status == "ready"


def test_a_six_fails_even_hardiness_6():
    assert wounded(figure(hardiness=6), Wound.KILLED, dice="6 6").status == "dead"


def test_a_crew_takes_as_many_wounds_out_or_killed():
    assert wounded(figure(3, "crew 3"), Wound.KILLED, Wound.OUT).status == "ready"
    assert wounded(figure(3, "crew 2"), Wound.KILLED, Wound.OUT).status == "out"


def test_a_star_cheats_death_at_the_cost_of_a_rep_for_good():
    star = wounded(figure(3, star=True), Wound.KILLED, answers=["cheat"])
    assert (star.status, star.profile.rep, star.rep, star.square) == ("fled", 2, 2, None)


def test_a_star_may_choose_to_die():
    assert wounded(figure(3, star=True), Wound.KILLED, answers=["die"]).status == "dead"


def test_a_star_of_rep_2_cannot_cheat_death():
    assert wounded(figure(2, star=True), Wound.KILLED).status == "dead"
