import pytest

from skirmish.rules.exploring.locks import try_door
from tests.scenes import figure, scene_from


def try_the_door(dice, answers=(), times=1):
    scene = scene_from("#ABT+", dice, answers, B=figure(5), T=figure(3, "thief"))
    door = scene.state.dungeon.links[1]
    for _ in range(times):
        try_door(scene.table, scene.party, door)
    return scene, door.door


@pytest.mark.parametrize("die", [1, 4])
def test_an_unlocked_door_opens(die):
    assert try_the_door([die])[1] == "open"


def test_the_thief_picks_a_lock_quietly():
    scene, door = try_the_door("6; 3 3", ["pick"])
    assert (door, scene.one("tested").figure, scene.state.broken_doors) == ("open", "T", 0)


def test_the_strongest_breaks_a_door_and_is_heard():
    scene, door = try_the_door("5; 5 5", ["break"])
    assert (door, scene.one("tested").figure, scene.state.broken_doors) == ("broken", "B", 1)


def test_a_lock_is_picked_once_and_the_door_battered_every_turn_after():
    scene, door = try_the_door("5; 3 4; 1 6; 1 1", ["pick"], times=3)
    assert [test.about for test in scene.all("tested")] == ["pick", "break", "break"]
    assert door == "broken"


def test_a_lock_that_is_left_or_battered_can_still_be_picked():
    assert try_the_door("5; 6 6; 1 1", ["stop", "break", "pick"], times=3)[1] == "open"
