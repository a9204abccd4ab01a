import pytest

from skirmish.rules.exploring.turn import explore
from tests.scenes import figure, scene_from

UNLOCKED, NO_TRAP = 1, 1
SMALL_CHAMBER = "chamber 4, size 1, no other doors 1"
THREE_AREAS = "<..'.A.+"
"""Areas 0 and 1, with doorway 2 between them. The door is link 3."""


def turns(scene, count):
    places = []
    for _ in range(count):
        explore(scene.table)
        places.append(scene.party.area)
    return places


def test_opening_a_door_is_one_turn_and_going_in_another():
    scene = scene_from("#A.+", f"{UNLOCKED}; {SMALL_CHAMBER}; alertness 6 6; {NO_TRAP}", ["way:1"])
    assert turns(scene, 2) == [0, 1]
    assert scene.state.dungeon.areas[1].kind == "chamber"


def test_a_chamber_is_stocked_as_its_door_opens_and_the_party_fights_from_outside():
    dice = f"{UNLOCKED}; {SMALL_CHAMBER}; alertness 1 6; muster 1"
    scene = scene_from("#A.+", dice, ["way:1"])
    assert turns(scene, 1) == [0]
    assert (scene.fight.area, scene.fight.doorway, scene.spot("A")) == (1, 1, (2, 0))


def test_a_trap_in_a_new_area_meets_the_figure_in_the_lead():
    scene = scene_from("#BA'.#", "trap 6, level 1; 1 1 1 1 v 6 6 6 6", ["order B", "go 2", "way:2"])
    scene.state.sites[1].visited = False
    explore(scene.table)
    assert scene.state.exploring, "changing the order takes no turn"
    turns(scene, 2)
    assert scene.one("trap").figure == "B"


def test_a_known_area_is_a_turns_walk_and_is_not_trapped_again():
    assert turns(scene_from(THREE_AREAS, answers=["leave"]), 3) == [2, 0, None]


def test_a_false_door_is_no_way_on():
    scene = scene_from("#A.+", f"{UNLOCKED}; special 1, false door 4", ["way:1", "leave"])
    turns(scene, 2)
    assert scene.offered() == ["search", "leave"]


def test_a_trapped_false_door_springs_its_trap():
    scene = scene_from("#A.+", f"{UNLOCKED}; special 1, 5; level 1; 1 1 1 1 v 6 6 6 6", ["way:1"])
    turns(scene, 1)
    assert scene.results("trap") == ["disarmed"]


def test_a_live_trap_leaves_only_the_way_back():
    scene = scene_from(THREE_AREAS, answers=["leave"])
    scene.state.sites[1].live_trap = 4
    assert turns(scene, 1) == [2]
    assert scene.offered() == ["trap", "go", "leave"]


def test_a_live_trap_on_the_way_halts_an_errand():
    scene = scene_from(THREE_AREAS, "1; 1 1 1 1 v 6 6 6 6", ["leave", "trap"])
    scene.state.sites[2].live_trap = 4
    assert turns(scene, 2) == [2, 2]


def test_a_shaken_party_misses_one_turn():
    scene = scene_from("<A#", answers=["leave"])
    scene.party.shaken = True
    assert turns(scene, 2) == [0, None]


@pytest.mark.parametrize(
    ("drawing", "objective_met", "may_search"),
    [("<A.#", False, True), ("<A.+", False, False), ("<A.#", True, False)],
)
def test_an_area_is_searched_again_only_at_a_dead_end(drawing, objective_met, may_search):
    scene = scene_from(drawing, answers=["leave"])
    scene["A"].rep = 3
    scene.state.sites[0].searched = True
    scene.state.objective_met = objective_met
    turns(scene, 1)
    assert ("search" in scene.offered()) is may_search


def test_a_potion_is_a_turns_work():
    scene = scene_from("#AB#", answers=["potion:A"], B=figure(4, "potion"))
    scene["A"].rep = 1
    turns(scene, 1)
    assert (scene["A"].rep, scene["B"].profile.traits) == (4, ())
