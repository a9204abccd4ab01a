import pytest

from skirmish.rules.exploring.traps import contest_trap, get_past_trap, spring_new_trap
from tests.scenes import figure, scene_from

STRUCK = "6 6 6 6 v 1 1 1 1"


@pytest.mark.parametrize(
    ("traits", "dice", "result", "shaken"),
    [
        ((), "4 4 5 6 v 4 5 5 5", "disarmed", False),
        ((), "4 5 5 6 v 4 5 5 5", "unharmed", False),
        (("shield",), "4 5 5 6 v 4 5 5 5", "unharmed", False),
        (("shield",), "4 5 5 6 v 4 4 5 5", "unharmed", True),
        (("thief",), "4 6 6 6 v 4 4 5 5", "unharmed", True),
        (("thief",), "4 5 5 6 v 4 4 4 5; 5 5 5 5 v 4 4 4 4", "struck", False),
        ((), "4 6 6 6 v 4 4 5 5; 5 5 5 5 v 4 4 4 4", "struck", False),
    ],
)
def test_rep_4_against_level_4(traits, dice, result, shaken):
    scene = scene_from("#A#", dice, A=figure(4, *traits))
    assert contest_trap(scene.table, scene["A"], 4) == result
    assert scene.party.shaken is shaken


def test_a_trap_shoots_against_its_level_and_its_target_counts_1_to_3():
    scene = scene_from("#A#", f"{STRUCK}; 4 5 5 5 v 4 4 4 4; damage 4")
    contest_trap(scene.table, scene["A"], 4)
    shot = scene.one("shot")
    assert (shot.figure, shot.roll.score, shot.target_roll.score, shot.impact) == (None, 1, 0, 4)
    assert scene["A"].rep == 3


@pytest.mark.parametrize(("recovery", "status"), [("4 4", "ready"), ("5 5", "dead")])
def test_a_figure_that_a_trap_puts_out_tests_at_once(recovery, status):
    scene = scene_from("#A#", f"{STRUCK}; 1 1 1 1 v 6 6 6 6; damage 3; {recovery}")
    contest_trap(scene.table, scene["A"], 4)
    assert [change.status for change in scene.all("status_changed")] == ["out", status]


@pytest.mark.parametrize(
    ("dice", "live"),
    [
        ("3; 6 6 6 6 v 6 6 6 6", 4),
        ("4; 6 6 6 6 v 6 6 6 6 6", 5),
        ("1; 1 6 6 6 v 6 6 6 6", None),
        (f"1; {STRUCK}; 6 6 6 6 v 6 6 6 6", None),
    ],
)
def test_a_trap_stays_live_only_if_it_neither_strikes_nor_is_disarmed(dice, live):
    scene = scene_from("#A#", dice)
    spring_new_trap(scene.table, 0, scene["A"])
    assert scene.state.sites[0].live_trap == live


@pytest.mark.parametrize(("dice", "victim"), [("5", "T"), ("6, then 2", "B")])
def test_who_contests_a_live_trap(dice, victim):
    scene = scene_from("#ABT#", f"{dice}; 1 1 1 1 v 6 6 6 6", T=figure(4, "thief"))
    get_past_trap(scene.table, 0, 4)
    assert scene.one("trap").figure == victim
