import pytest

from skirmish.model.results import Status
from skirmish.rules.combat.movement import place
from skirmish.rules.figures.healing import heal, tend_the_fallen
from skirmish.rules.figures.wounds import set_status
from tests.scenes import at, figure, scene_from

HEALER = figure(3, "healer")


def with_fallen(fallen, dice="", answers=(), **cast):
    scene = scene_from("#.AH..s#", dice, answers, **cast)
    for hero in fallen:
        set_status(scene.table, "melee", scene[hero], Status.OUT)
    return scene


@pytest.mark.parametrize(
    ("dice", "status", "rep"), [("3 3", "ready", 4), ("3 4", "ready", 3), ("4 4", "out", 4)]
)
def test_a_healer_tests_against_its_own_rep(dice, status, rep):
    scene = with_fallen("A", dice, H=HEALER)
    heal(scene.table, scene["H"], scene["A"])
    assert (scene["A"].status, scene["A"].rep) == (status, rep)
    assert scene["A"].beyond_help is (status == "out")


def test_a_patient_who_is_stood_on_gets_up_and_then_steps_aside():
    scene = with_fallen("A", "1 1", H=HEALER)
    place(scene.table, "placing", scene["H"], at(2, 0))
    heal(scene.table, scene["H"], scene["A"])
    assert [event.event for event in scene.events[-2:]] == ["status_changed", "placed"]
    assert scene.spot("A") == (3, 0)


def test_a_potion_gets_a_friend_up_at_full_rep_and_is_one_dose():
    scene = with_fallen("A", H=figure(4, "potion", "potion"))
    scene["A"].rep = 1
    scene.use("H", "potion", "A")
    assert (scene["A"].status, scene["A"].rep) == ("ready", 4)
    assert scene["H"].profile.traits == ("potion",)


@pytest.mark.parametrize(
    ("dice", "status", "rep"), [("4 4", "ready", 2), ("4 5", "ready", 1), ("5 5", "dead", 2)]
)
def test_after_a_fight_the_fallen_test_against_full_rep(dice, status, rep):
    scene = with_fallen("A", dice)
    scene["A"].rep = 2
    tend_the_fallen(scene.table, scene.party)
    assert (scene["A"].status, scene["A"].rep) == (status, rep)


def test_a_healer_is_seen_to_first_and_then_adds_a_die():
    scene = with_fallen("AH", "1 1; 6 1 1", H=HEALER)
    tend_the_fallen(scene.table, scene.party)
    assert [(t.figure, len(t.roll.dice)) for t in scene.all("tested")] == [("H", 2), ("A", 3)]


def test_a_star_who_would_not_recover_may_cheat_death():
    scene = with_fallen("A", "6 6", ["cheat"], A=figure(star=True))
    tend_the_fallen(scene.table, scene.party)
    assert scene["A"].status == "fled"
