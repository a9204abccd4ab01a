"""The turn loop, and the ways that a crawl ends."""

import pytest
from attrs import evolve

from skirmish.engine.summary import outcome_of, summary_of
from skirmish.engine.turns import play_step
from skirmish.model.results import Status, Wound
from skirmish.rules.figures.wounds import wound
from tests.scenes import figure, scene_from


def test_each_groups_activation_is_a_step_of_the_same_turn():
    scene = scene_from("#A..s#", "2 3", ["stand", "stand"])
    for _ in range(3):
        play_step(scene.table)
    assert [(order.turn, order.group) for order in scene.all("ordered")] == [
        (2, "band-1"),
        (2, "party"),
    ]


@pytest.mark.parametrize(("met", "outcome"), [(True, "success"), (False, "withdrew")])
def test_walking_out_ends_the_crawl(met, outcome):
    scene = scene_from("<A#", answers=["leave"])
    scene.state.objective_met = met
    scene.play_turn()
    assert scene.one("crawl_ended").summary.outcome == outcome


@pytest.mark.parametrize(
    ("status", "cheated", "outcome", "gold"),
    [
        (Status.READY, False, None, 50),
        (Status.FLED, False, "withdrew", 50),
        (Status.FLED, True, "wiped_out", 0),
        (Status.DEAD, False, "wiped_out", 0),
    ],
)
def test_how_the_last_hero_fares_decides_the_outcome(status, cheated, outcome, gold):
    scene = scene_from("#A#")
    scene.mark(status, "A")
    scene["A"].cheated_death, scene.state.gold = cheated, 50
    scene.state.outcome = outcome_of(scene.state)
    summary = summary_of(scene.state)
    assert (summary.outcome, summary.gold) == (outcome, gold)


def test_a_crawl_times_out_at_the_scenarios_limit():
    scene = scene_from("#A#")
    setup = scene.table.setup
    scene.table.setup = evolve(setup, scenario=evolve(setup.scenario, turn_limit=1))
    play_step(scene.table)
    assert (scene.state.outcome, scene.state.turn) == ("timeout", 1)


def test_the_summary_says_who_felled_whom():
    scene = scene_from("#ABstu#", s=figure(name="Troll"))
    for victim, by in ("tA", "uA", "Bs"):
        wound(scene.table, "melee", scene[victim], Wound.OUT, scene[by])
    summary = summary_of(scene.state)
    assert [(hero.kills, hero.felled_by) for hero in summary.figures] == [(2, None), (0, "Troll")]
    assert summary.kills == 2
