import pytest

from skirmish.model.results import Status
from skirmish.rules.combat.crisis import face_crises
from skirmish.rules.figures.wounds import set_status
from tests.scenes import figure, scene_from

CHIEF = figure(5)


def lose(scene, *fallen, side="enemy"):
    for who in fallen:
        set_status(scene.table, "melee", scene[who], Status.OUT)
    face_crises(scene.table, scene.fight, side)
    return [test.about for test in scene.all("tested")]


def fled(scene):
    return "".join(who for who, each in scene.table.figures.items() if each.status == "fled")


def test_a_side_tests_once_when_half_are_down():
    scene = scene_from("#A.cstuvw#", "1 1", c=CHIEF)
    assert lose(scene, "s", "t") == []
    assert lose(scene, "u") == ["half_down"]
    assert lose(scene, "v") == ["half_down"]


def test_a_side_tests_each_time_that_it_loses_its_leader():
    scene = scene_from("#A.cdstuv#", "1 1; 1 1", c=CHIEF, d=figure(4))
    lose(scene, "c")
    assert lose(scene, "d") == ["leader_lost", "leader_lost"]
    assert [test.figure for test in scene.all("tested")] == ["d", "s"]


@pytest.mark.parametrize(("dice", "gone"), [("3 3", ""), ("3 4", "tuw"), ("4 4", "stuvwxyz")])
def test_none_a_third_or_all_flee_lowest_rep_first(dice, gone):
    scene = scene_from("#A.cstuvwxyz#", dice, c=CHIEF, u=figure(1), w=figure(2))
    lose(scene, "c")
    assert fled(scene) == gone


def test_flight_that_leaves_half_down_brings_the_second_test_at_once():
    scene = scene_from("#A.cstu#", "3 4; 1 1", c=CHIEF)
    assert lose(scene, "c") == ["leader_lost", "half_down"]


def test_the_undead_take_no_test():
    scene = scene_from("#A.cs#", c=CHIEF, s=figure(3, "undead"))
    assert lose(scene, "c") == []


def test_the_undead_stay_when_the_living_run():
    scene = scene_from("#A.cstuv#", "6 6", c=CHIEF, s=figure(4), t=figure(3, "undead"))
    lose(scene, "c")
    assert fled(scene) == "suv"


def test_a_star_chooses():
    scene = scene_from("#AB.s#", answers=["pass:0"], A=figure(star=True))
    lose(scene, "B", side="party")
    assert fled(scene) == "A"
