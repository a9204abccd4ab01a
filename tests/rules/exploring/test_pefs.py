import pytest

from skirmish.rules.exploring.pefs import name_pef, pefs_here, resolve_pef, sentries, stock_chamber
from tests.scenes import scene_from

GOBLIN = 1
MAIN_BODY = f"how many 1; {GOBLIN}; no advantage 1"
"""One goblin, against a party of 1 CV."""


def lair(chambers, dice, pefs="", **state):
    rows = ["#A.." + "#..." * (chambers - 1), "#..." * chambers, "#..." * chambers]
    scene = scene_from("\n".join(rows), dice)
    scene.state.pefs = list(pefs)
    for name, value in state.items():
        setattr(scene.state, name, value)
    return scene


def forces(scene):
    return [mustered.force for mustered in scene.all("mustered")]


@pytest.mark.parametrize(("chambers", "broken", "target"), [(1, 0, 2), (2, 0, 3), (1, 2, 4)])
def test_alertness(chambers, broken, target):
    scene = lair(chambers, "6 6", broken_doors=broken)
    sentries(scene.table)
    assert scene.one("tested").roll.target == target


@pytest.mark.parametrize(("dice", "cv"), [("4 4", 0), ("3 4", 1), ("3 3; 1", 2), ("3 3; 3", 4)])
def test_what_sentries_are_worth(dice, cv):
    assert sentries(lair(2, dice).table) == cv


def test_alertness_is_tested_until_sentries_are_met():
    scene = lair(2, f"6 6; 1 6; {GOBLIN}")
    assert [bool(stock_chamber(scene.table, 1)) for _ in range(3)] == [False, True, False]


def test_a_pef_is_here_at_or_under_the_chambers_number():
    scene = lair(2, "5 4 1", pefs="ABC", broken_doors=1)
    assert (pefs_here(scene.table), scene.state.pefs) == (["B", "C"], ["A"])


@pytest.mark.parametrize(
    ("chambers", "met", "dice", "result"),
    [
        (4, False, "4 4", "false_alarm"),
        (4, False, "3 4", "stragglers"),
        (4, False, "3 3", "main_body"),
        (3, False, "3 3", "stragglers"),
        (4, True, "3 3", "stragglers"),
    ],
)
def test_resolving_a_pef(chambers, met, dice, result):
    scene = lair(chambers, dice, main_body_met=met, broken_doors=3)
    assert resolve_pef(scene.table, "A") == result


@pytest.mark.parametrize(
    ("chambers", "pefs", "dice", "found"),
    [
        (3, "", "", []),
        (4, "A", "6", []),
        (4, "", MAIN_BODY, ["main_body"]),
        (4, "A", f"1; 6 6; {MAIN_BODY}", ["main_body"]),
    ],
)
def test_with_no_pef_left_the_main_body_is_here_from_the_fourth(chambers, pefs, dice, found):
    scene = lair(chambers, dice, pefs, sentries_met=True)
    stock_chamber(scene.table, chambers - 1)
    assert forces(scene) == found


def test_all_that_a_chamber_holds_is_one_group_with_one_main_body():
    scene = lair(4, f"1 6; {GOBLIN}; here 1 1; 1 1; {MAIN_BODY}; 1 1; how many 1; {GOBLIN}", "AB")
    band = stock_chamber(scene.table, 3)
    assert forces(scene) == ["sentries", "main_body", "stragglers"]
    assert [goblin.big_bad for goblin in band.figures] == [False, True, False]


def test_pefs_never_run_out_of_names():
    state = lair(1, "").state
    assert [name_pef(state) for _ in range(28)][24:] == ["Y", "Z", "A2", "B2"]
