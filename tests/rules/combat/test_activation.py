import pytest

from skirmish.rules.combat.activation import roll_activation
from tests.scenes import figure, scene_from


@pytest.mark.parametrize(
    ("dice", "to_act"),
    [
        ("4 3", ["party", "band-1"]),
        ("1 2", ["band-1", "party"]),
        ("5 3", ["band-1"]),
        ("3 4", ["party"]),
        ("5 4", []),
        ("2 2", []),
    ],
)
def test_who_acts_with_leaders_of_rep_4_and_3(dice, to_act):
    scene = scene_from("#A..s#", dice)
    assert roll_activation(scene.table) is (dice == "2 2")
    assert scene.fight.to_act == to_act


def test_it_is_the_leaders_present_rep_that_counts():
    scene = scene_from("#AB..s#", "4 6", A=figure(4, star=True), B=figure(6))
    scene["A"].rep = 3
    roll_activation(scene.table)
    assert scene.fight.to_act == []


def test_a_round_of_melee_follows_even_if_the_whole_group_is_dazzled():
    scene = scene_from("#As#", "still dazzled 6 6; 6 6 6 6 v 6")
    scene.give("dazzled", "s")
    scene.activate(scene.band)
    assert len(scene.all("melee")) == 1


def test_only_those_who_shake_off_a_dazzle_act():
    scene = scene_from("#A" + "." * 10 + "st#", "1 6, 1 6; 1 6, 1 1", ["attack"])
    scene.give("dazzled", "s", "t")
    scene.activate(scene.band)
    assert scene.one("moved").figure == "t"


def test_only_the_party_withdraws():
    scene = scene_from("#A..s#", answers=["stand", "stand"])
    for group in (scene.party, scene.band):
        scene.activate(group)
    assert scene.offered(0) == ["attack", "stand", "each", "withdraw"]
    assert scene.offered(1) == ["attack", "stand", "each"]
