"""A rule that is half played goes by the figures as an edit has just left them."""

from skirmish.model.results import Status, Wound
from skirmish.rules.combat.melee import fight_round
from skirmish.rules.combat.movement import place
from skirmish.rules.figures.wounds import wound
from tests.scenes import at, figure, scene_from


def at_the_first_throw(scene, change):
    dice, changes = scene.table.source, [change]
    throw = dice.throw

    def interrupted(*arguments):
        if changes:
            changes.pop()()
        return throw(*arguments)

    dice.throw = interrupted


def test_a_figure_that_is_ruled_dead_as_it_rolls_is_not_then_put_out():
    scene = scene_from("....\n.As.\n....", "6 6 1 1", A=figure(2), s=figure(2))
    at_the_first_throw(scene, lambda: scene.mark(Status.DEAD, "A"))
    fight_round(scene.table, scene.party)
    assert scene["A"].status is Status.DEAD
    assert not scene.all("status_changed")


def test_a_figure_that_is_ruled_fled_as_it_tests_its_hardiness_stays_fled():
    scene = scene_from("....\n.As.\n....", "6 6", A=figure(2, hardiness=1))
    at_the_first_throw(scene, lambda: scene.mark(Status.FLED, "A"))
    wound(scene.table, "melee", scene["A"], Wound.KILLED, scene["s"])
    assert scene["A"].status is Status.FLED


def test_a_figure_that_is_moved_out_of_contact_in_mid_round_does_not_fight():
    cast = dict.fromkeys("ABst", figure(1))
    scene = scene_from("As....\n......\nBt....", "6 6", **cast)
    at_the_first_throw(scene, lambda: place(scene.table, "figures", scene["t"], at(5, 2)))
    fight_round(scene.table, scene.party)
    assert scene.one("melee").figure == "A"
