import pytest

from skirmish.model.dungeon import LinkKind
from skirmish.rules.exploring.challenges import challenge, search
from tests.scenes import figure, scene_from


@pytest.mark.parametrize(
    ("difficult", "dice", "answers", "result"),
    [
        (False, "4 4", [], "success"),
        (True, "2 2", [], "success"),
        (True, "3 3", [], "failure"),
        (False, "4 5", ["stop"], "undecided"),
        (False, "4 5; 4 4", ["retry"], "success"),
        (False, "4 5; 4 5", ["retry"], "failure"),
    ],
)
def test_a_challenge_at_rep_4(difficult, dice, answers, result):
    scene = scene_from("#A#", dice, answers)
    assert challenge(scene.table, scene["A"], difficult) == result


def test_a_search_that_succeeds_finds_an_unlocked_door():
    scene = scene_from("#.A.#", "2 2; north 1, third square 3")
    search(scene.table, scene.party, 0)
    door = scene.state.dungeon.links[scene.one("searched").link]
    assert (door.kind, door.door, str(door.heading)) == (LinkKind.SECRET_DOOR, "unlocked", "north")


def test_giving_up_a_search_is_safe_but_uses_it_up():
    scene = scene_from("#.A.#", "2 3", ["stop"])
    search(scene.table, scene.party, 0)
    assert scene.one("searched").link is None
    assert scene.state.sites[0].searched


def test_a_search_that_fails_springs_a_trap_on_the_searcher():
    scene = scene_from("#AT#", "6 6; level 1; 1 1 1 v 6 6 6 6", T=figure(3, "thief"))
    search(scene.table, scene.party, 0)
    assert scene.one("trap").figure == "T"


def test_searching_again_needs_no_roll():
    scene = scene_from("#.A.#", "north 1, first square 1")
    scene.state.sites[0].searched = True
    search(scene.table, scene.party, 0)
    assert scene.all("tested") == []
    assert scene.one("searched").link == 1
