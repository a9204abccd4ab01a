"""Tasks, and the effects and filters that the goals are written in, as an author would use them."""

import pytest

from skirmish.errors import InputError
from skirmish.formats.scenarios import load_setup
from skirmish.model.decisions import Verb
from skirmish.model.results import Outcome
from skirmish.render.power_words import effects_words
from skirmish.starting import new_game, play_crawl

WELL = '''
party = "brass-dragons"
plan = """
#########
#...#...#
<.1.+.2.#
#...#...#
#########
"""

[[triggers]]
on = "works"
label = "Wind the windlass"
if = { room = 2, chamber = true, level = 1, not = { counter = "turns", at_least = 4 } }
do = [{ test = 5, to = "fastest", extra_die = { standing = true }, tally = "turns" }]

[[objectives]]
text = "Raise the bucket"
met = { counter = "turns", at_least = 4 }
when_met = [
  { join = { count = 2, called = "Child", names = ["Tom"], rep = 2, traits = ["captive"] } },
  { each = { has = "captive", dead = false }, do = [{ tell = "{} is wet through." }] },
]

[[objectives]]
text = "Bring them home"
met = { party = { has = "captive" }, at_least = 2 }
'''


@pytest.fixture
def well(tmp_path):
    (path := tmp_path / "well.toml").write_text(WELL)
    return path


def test_a_task_is_worked_at_until_its_objective_brings_what_follows(well):
    crawls = (play_crawl(load_setup(well), seed) for seed in range(10))
    events = next(each for each in crawls if each.summary.outcome is Outcome.SUCCESS).events
    rolls = [e.roll for e in events if e.event == "tested" and e.about == "well"]
    assert {len(roll.dice) for roll in rolls} == {3}
    assert sum(roll.score for roll in rolls[:-1]) < 4 <= sum(roll.score for roll in rolls)
    assert [event.words(str) for event in events if event.event == "quest_told"] == [
        "Tom and Child 1 fall in at the back.",
        "tom is wet through.",
        "child-1 is wet through.",
    ]


def test_a_task_is_offered_only_once_its_room_is_known(well):
    game = new_game(load_setup(well, party="brass-dragons"), 1)
    while not (task := game.pending.find(Verb.TASK)):
        game.auto()
    assert (task.label, game.view().dungeon.areas[int(task.subject)].number) == (
        "Wind the windlass",
        2,
    )


@pytest.mark.parametrize(
    ("right", "wrong", "fault"),
    [
        ('"works"', '"enters"', '"label" goes with "works"'),
        ('traits = ["captive"]', 'traits = ["captiv"]', 'did you mean "captive"'),
        ('["Tom"]', '[" "]', "must be a name"),
        ("tell =", "news = 'met', say =", '"news" goes with "tell"'),
    ],
)
def test_a_fault_is_named(well, right, wrong, fault):
    well.write_text(WELL.replace(right, wrong))
    with pytest.raises(InputError, match=fault):
        load_setup(well)


def test_they_are_put_in_words():
    each = {"each": {"has": "captive"}, "do": [{"trap": "rolled"}]}
    assert effects_words([each]) == "For each hero who has captive: it springs a trap."


SEESAW = """
[[objectives]]
text = "Up"
met = { counter = "n", at_least = 1 }
when_met = [{ count = "n", add = -1 }]

[[objectives]]
text = "Down"
met = { counter = "n", at_most = 0 }
when_met = [{ count = "n" }]
"""
CROWD = """
[[triggers]]
on = "sets_out"
do = [{ each = "heroes", do = [{ join = { count = 100, called = "Rat", rep = 1 } }] }]
"""


@pytest.mark.parametrize("text", [SEESAW, CROWD])
def test_what_has_no_end_is_stopped(well, text):
    well.write_text(text)
    with pytest.raises(InputError, match="which is the limit"):
        play_crawl(load_setup(well), 1)
