import pytest

from skirmish.model.decisions import Option, Question, Verb
from skirmish.model.facts import Roll
from tests.scenes import figure, scene_from


def test_a_die_passes_at_or_under_the_target():
    assert scene_from("#A#", "3 4").table.pass_test("dice", None, 3) == Roll((3, 4), 3, 1)


def test_a_six_never_passes():
    assert scene_from("#A#", "5 6").table.pass_test("dice", None, 7) == Roll((5, 6), 5, 1)


def test_nothing_passes_a_target_under_one():
    assert scene_from("#A#", "1 1").table.pass_test("dice", None, -1).score == 0


def test_a_pool_succeeds_on_1_to_3_whatever_the_rep():
    scene = scene_from("#A#", "1 2 3 4 5 6", A=figure(6))
    assert scene.table.pool("dice", scene["A"]) == Roll((1, 2, 3, 4, 5, 6), 3, 3)


@pytest.mark.parametrize(
    ("dice", "minimum", "score", "shields"),
    [("1 4 5", 0, 1, 0), ("6 2 6", 0, 1, 2), ("4 5", 1, 1, 0), ("1 " * 300, 0, 300, 0)],
)
def test_a_roll_scores_the_same_when_nobody_is_listening(dice, minimum, score, shields):
    table = scene_from("#A#", f"{dice} {dice}").table
    for table.events in ([], None):
        roll = table.roll("dice", None, len(dice.split()), 3, True, minimum)
        assert (roll.score, roll.shields) == (score, shields)


def test_a_pool_has_at_least_one_die():
    scene = scene_from("#A#", "2", A=figure(1))
    assert scene.table.pool("dice", scene["A"], (("terror", -3),)).dice == (2,)


@pytest.mark.parametrize(("modifier", "result"), [(-5, "nothing"), (0, "coins"), (9, "magic")])
def test_a_total_past_a_tables_end_reads_that_end(modifier, result):
    table = scene_from("#A#", "3").table
    assert table.roll_on(table.rules.loot, "loot", modifier) == result


def test_a_question_with_one_answer_is_not_asked():
    scene = scene_from("#A#")
    assert scene.table.choose(Question.EXPLORE, "party", [Option(Verb.REST)]).verb is Verb.REST
    assert scene.state.decisions == 0
