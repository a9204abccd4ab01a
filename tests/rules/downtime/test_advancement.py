import pytest

from skirmish.formats.rules.rulebook import bundled_rules, rules_from
from skirmish.model.facts import Fate
from skirmish.model.profile import Profile
from skirmish.model.results import Outcome, Status
from skirmish.rules.downtime.advancement import Stat, advance, advanced, moved_cv, rolls_for

RULES = bundled_rules().advancement


def fate(status=Status.READY, felled=0):
    return Fate("ada", Profile("Ada", rep=4, hardiness=2, ss=3), status, 0, 0, felled, False, None)


@pytest.mark.parametrize(
    ("stat", "value", "by_die"),
    [
        (Stat.REP, 4, [3, 4, 4, 4, 5, 5]),
        (Stat.REP, 2, [2, 2, 3, 3, 3, 3]),
        (Stat.REP, 6, [5, 6, 6, 6, 6, 6]),
        (Stat.REP, 7, [7] * 6),
        (Stat.REP, 1, [1] * 6),
        (Stat.HARDINESS, 0, [0, 1, 1, 1, 1, 1]),
        (Stat.HARDINESS, 5, [4, 5, 5, 5, 5, 5]),
        (Stat.SS, 7, [6, 7, 7, 7, 7, 8]),
        (Stat.SS, 9, [8, 9, 9, 9, 9, 9]),
    ],
)
def test_each_face_of_the_die(stat, value, by_die):
    assert [advanced(RULES, stat, value, die) for die in range(1, 7)] == by_die


def test_house_rules_move_the_faces():
    rules = rules_from({"advancement": {"lowers_on": 0, "raises_on": 4}}).advancement
    assert [advanced(rules, Stat.REP, 5, die) for die in range(1, 7)] == [5, 5, 5, 6, 6, 6]


def test_who_rolls_for_what():
    assert rolls_for(fate(), Outcome.SUCCESS) == (Stat.REP, Stat.HARDINESS, Stat.SS)
    assert rolls_for(fate(Status.FLED), Outcome.SUCCESS) == tuple(Stat)
    assert rolls_for(fate(Status.DEAD, 1), Outcome.SUCCESS) == ()
    assert rolls_for(fate(), Outcome.WITHDREW) == ()
    assert rolls_for(fate(felled=1), Outcome.WITHDREW) == (Stat.REP,)
    assert rolls_for(fate(Status.FLED, 1), Outcome.WIPED_OUT) == ()


def test_a_success_records_every_die():
    profile, events = advance(RULES, fate(), Outcome.SUCCESS, [5, 1, 3], turn=9)
    assert (profile.rep, profile.hardiness, profile.ss) == (5, 1, 3)
    assert [(e.turn, e.figure, e.stat, e.die, e.before, e.after) for e in events] == [
        (9, "ada", "rep", 5, 4, 5),
        (9, "ada", "hardiness", 1, 2, 1),
        (9, "ada", "ss", 3, 3, 3),
    ]


def test_after_a_withdrawal_rep_can_only_fall():
    reps = [advance(RULES, fate(felled=1), Outcome.WITHDREW, [die])[0].rep for die in (1, 2, 6)]
    assert reps == [3, 4, 4]


def test_cv_moves_by_half_the_change_rounded_down():
    assert [moved_cv(2, 5, formula) for formula in (0, 4, 5, 6, 7, 10)] == [1, 1, 2, 2, 3, 4]
