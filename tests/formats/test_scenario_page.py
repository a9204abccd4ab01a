"""The examples in docs/writing/scenarios.md."""

import re

import pytest

from skirmish.formats.scenarios import load_setup
from skirmish.model.results import Outcome
from skirmish.modes import MODES
from skirmish.starting import play_crawl
from tests.manual import read_page

PAGE = read_page("scenarios.md")
EXAMPLES = {text.split()[1]: text for text in re.findall(r"```toml\n(.*?)```", PAGE, re.DOTALL)}
OBJECTIVES = re.findall(r"^\| `(\w+)`", PAGE.split("The party must |")[1].split("## ")[0], re.M)


def test_the_sewers_are_played_as_written(desk):
    crawl = play_crawl(load_setup(desk.save(EXAMPLES["sewers.toml"], name="sewers.toml")), seed=1)
    setup = crawl.setup
    assert (setup.scenario.encounter_rating, setup.armies[0].name) == (2, "Ratmen")
    assert (setup.mode.sought, setup.mode.twist, setup.rules.trap_level[6]) == (
        "relic",
        "guided",
        2,
    )
    assert (setup.plan.origin.generator, setup.plan.origin.stocking) == ("bash", "adnd")
    (cistern,) = (entry for entry in setup.plan.key if entry.title == "The cistern")
    assert [monster.name for monster in cistern.monsters] == ["Giant rat"] * 2
    assert crawl.summary.outcome not in (None, Outcome.TIMEOUT)


def test_the_mill_is_played_as_written(desk):
    crawl = play_crawl(load_setup(desk.save(EXAMPLES["mill.toml"], name="mill.toml")), seed=2)
    assert (crawl.summary.outcome, crawl.summary.villain.name) == (Outcome.SUCCESS, "The Miller")


def test_the_gauntlet_changes_the_rules(desk):
    rules = load_setup(desk.save(EXAMPLES["gauntlet.toml"], name="gauntlet.toml")).rules
    assert (str(rules.how_many.main_body), rules.wandering.most_bands) == ("d6+2", 4)


@pytest.mark.parametrize("objective", OBJECTIVES)
def test_each_objective_is_a_scenario_in_one_line(desk, objective):
    setup = load_setup(desk.save(f'objective = "{objective}"', name="one.toml"))
    assert setup.mode.sought == objective


def test_every_mode_is_listed():
    assert all(f"| `{mode}` |" in PAGE for mode in MODES)
