"""The checks can fail: each is fed a step, or a log, that breaks it."""

import pytest
from attrs import evolve

from skirmish.engine.snapshot import dump_state
from skirmish.formats.log import log_lines
from skirmish.formats.scenarios import load_setup
from skirmish.model.events import Moved, Paused, Placed, Shot, StatusChanged
from skirmish.model.facts import Roll
from skirmish.model.results import Outcome, Status
from skirmish.model.state import State
from skirmish.starting import play_crawl, players_for
from tests import invariants
from tests.audit import audit
from tests.scenes import at, figure, scene_from

ROLL = Roll((1,), 3, 1)
SHOT = Shot(1, "shooting", "A", "s", "bow", ROLL, ROLL, 4, 2, None, "miss")


def moved(*spots):
    return Moved(1, "movement", "A", 1, tuple(at(*each) for each in spots))


def becomes(status):
    return StatusChanged(1, "melee", "A", status)


def step_of(*events):
    table = scene_from("#.BAs.#\n#..#..#", A=figure(move=2)).table
    return invariants.Step(table, invariants.standings(table), list(events), [])


@pytest.mark.parametrize("check", invariants.CHECKS)
def test_a_quiet_step_passes(check):
    check(step_of())


@pytest.mark.parametrize(
    ("events", "complaint"),
    [
        ([moved((3, 0), (2, 0))], "another's square"),
        ([Placed(1, "placing", "A", 1, at(3, 1))], "in the rock"),
        ([moved((3, 0), (2, 1))], "through a wall"),
        ([moved((3, 0), (1, 0))], "through a wall"),
        ([moved((3, 0), (4, 0), (5, 0))], "through an enemy"),
        ([moved((3, 0), (2, 0), (1, 0), (1, 1))], "too far"),
        ([moved((1, 0), (1, 1))], "where it is not"),
        ([becomes(Status.OUT)], "changed with no event"),
        ([becomes(Status.OUT), SHOT, becomes(Status.READY)], "acts while out"),
        ([SHOT, SHOT], "acts twice"),
        ([SHOT], "do not tally"),
        ([Paused(1, "napping", "party")], "no explanation"),
    ],
)
def test_a_broken_step_is_caught(events, complaint):
    step = step_of(*events)
    with pytest.raises(AssertionError, match=complaint):
        for check in invariants.CHECKS:
            check(step)


@pytest.mark.parametrize("status", [Status.DEAD, Status.FLED])
def test_the_dead_and_the_fled_may_not_come_back(status):
    with pytest.raises(AssertionError, match="comes back"):
        invariants.only_the_ready_act(step_of(becomes(status), becomes(Status.READY)))


def test_a_move_after_a_shot_is_caught():
    with pytest.raises(AssertionError, match="acts twice"):
        invariants.nobody_acts_twice(step_of(SHOT, moved((3, 0), (2, 0))))


def test_a_shared_square_is_caught():
    step = step_of()
    step.table.figures["A"].square = at(2, 0)
    with pytest.raises(AssertionError, match="share a square"):
        invariants.one_figure_a_square(step)


def test_a_hidden_die_is_caught():
    with pytest.raises(AssertionError, match="do not tally"):
        invariants.every_die_is_shown(evolve(step_of(SHOT), thrown=[1, 1, 1]))


def test_a_timeout_is_caught():
    step = step_of()
    step.table.state.outcome = Outcome.TIMEOUT
    with pytest.raises(AssertionError, match="timed out"):
        invariants.the_game_is_in_time(step)


@pytest.mark.parametrize(
    ("saved", "complaint"), [(State(2), "another story"), (State(1, gold=5), "another state")]
)
def test_a_save_that_differs_is_caught(saved, complaint):
    players = players_for("careful", 1)
    step = next(invariants.steps_of(load_setup("classic"), 1, players))
    with pytest.raises(AssertionError, match=complaint):
        invariants.resumes_alike(step, dump_state(saved), players)


@pytest.mark.parametrize(
    ("event", "forge"),
    [
        ("tested", lambda line: line["roll"].update(score=line["roll"]["score"] + 1)),
        ("trap", lambda line: line.update(result="struck" * (line["result"] != "struck"))),
        ("shot", lambda line: line.update(result="miss" * (line["result"] != "miss"))),
        ("melee", lambda line: line["opponents"][0].update(result="")),
        ("melee", lambda line: line["roll"]["dice"].append(5)),
        ("wills", lambda line: line.update(winner=None if line["winner"] else "party")),
        ("activation", lambda line: line["groups"][0].update(acts=not line["groups"][0]["acts"])),
    ],
)
def test_a_forged_log_is_caught(event, forge):
    setup = load_setup("classic")
    logs = (list(log_lines(play_crawl(setup, seed).events)) for seed in range(100))
    log, line = next(
        (log, line)
        for log in logs
        for line in log
        if line["event"] == event and line.get("groups") != []
    )
    assert audit(log)[event]
    forge(line)
    with pytest.raises(AssertionError):
        audit(log)


def test_a_scene_with_dice_left_over_is_caught():
    scene = scene_from("#A#", "1 2")
    with pytest.raises(AssertionError, match="dice left over"):
        scene.check_played_out()
    scene.table.pass_test("dice", None, 3)
