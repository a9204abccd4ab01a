import pytest

from skirmish.rules.combat.fights import ambush
from skirmish.rules.exploring.turn import explore
from skirmish.rules.figures.mustering import enlist, new_band
from tests.scenes import at, figure, scene_from


@pytest.mark.parametrize(
    ("before", "dice", "after"), [(1, "5 5", 1), (1, "4 5", 2), (1, "4 4", 3), (3, "1 1", 4)]
)
def test_three_turns_rest_regain_a_point_for_each_pass_against_full_rep(before, dice, after):
    scene = scene_from("#AB#", dice, ["rest"])
    scene["A"].rep = before
    scene["B"].casting_lost = 2
    for _ in range(3):
        assert (scene["A"].rep, scene["B"].casting_lost) == (before, 2)
        explore(scene.table)
    assert (scene["A"].rep, scene["B"].casting_lost, scene.party.errand) == (after, 0, None)


def test_a_fight_loses_the_turns_rested():
    scene = scene_from("#A....#", answers=["rest"])
    scene["A"].rep = 2
    explore(scene.table)
    explore(scene.table)
    band = new_band(scene.table)
    enlist(scene.table, band, "Rat", figure(2))
    ambush(scene.table, band, at(5, 0))
    assert (scene.party.rested, scene.party.errand) == (0, None)


def test_a_fountain_restores_all_once():
    scene = scene_from("#A#", answers=["drink", "leave"])
    scene.state.sites[0].fountain = True
    scene["A"].rep, scene["A"].casting_lost = 1, 1
    explore(scene.table)
    assert (scene["A"].rep, scene["A"].casting_lost) == (4, 0)
    scene["A"].rep = 1
    explore(scene.table)
    assert "drink" not in scene.offered()
