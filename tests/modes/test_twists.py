"""Any mode may take a goal, a twist, or objectives."""

import pytest
from attrs import evolve

from skirmish.engine.json_codec import converter
from skirmish.errors import InputError
from skirmish.formats.files import bundled
from skirmish.formats.files.strict import plain, structure
from skirmish.formats.scenario_checks import check_scenario
from skirmish.formats.scenarios import load_setup
from skirmish.model import events as ev
from skirmish.model.results import Outcome
from skirmish.model.setup import Goal, Scenario, Setup, Twist
from skirmish.model.world import SIX_GOALS
from skirmish.modes.quest.twists import words_for
from skirmish.render.story import tell
from skirmish.rules.effects.quests import QuestTold
from skirmish.starting import laid_out, play_crawl, resolve
from skirmish.store.upgrades import from_1_modes

TWISTS = [twist for twist in Twist if twist is not Twist.NONE]
IN_A_RACE = (Twist.WATCHED, Twist.TRAPPED, Twist.SLEEPLESS, Twist.GUIDED)
GAMES = [(name, twist) for name in ("lair", "coop", "keeper") for twist in TWISTS]


def said(crawl):
    return [event.say for event in crawl.events if isinstance(event, ev.Triggered)]


def with_more(tmp_path, name, more, *settings):
    path = tmp_path / "mine.toml"
    path.write_text(bundled.locate("scenarios", name).read_text("utf-8") + more, "utf-8")
    return load_setup(path, settings=settings)


@pytest.mark.parametrize(("name", "twist"), GAMES + [("race", twist) for twist in IN_A_RACE])
def test_any_mode_is_told_of_its_twist_and_plays_to_an_end(name, twist):
    small = ["heroes=2", "turn_limit=150"] * (name == "race")
    setup = laid_out(load_setup(name, settings=[f"twist={twist}", *small]), 1)
    crawl = play_crawl(setup, 1)
    assert crawl.summary.outcome and said(crawl)[0].startswith(words_for(twist))
    assert words_for(twist) in str(tell(setup, crawl.events))
    assert laid_out(setup, 1) == setup


@pytest.mark.parametrize("name", ["classic", "coop", "keeper"])
@pytest.mark.parametrize("goal", SIX_GOALS)
def test_any_mode_may_take_a_goal_and_is_won_only_by_meeting_it(name, goal):
    setup = load_setup(name, settings=[f"goal={goal}", *["level=1"] * (name == "coop")])
    crawls = (play_crawl(setup, seed) for seed in range(30))
    won = next(crawl for crawl in crawls if crawl.summary.outcome is Outcome.SUCCESS)
    news = [event.news for event in won.events if isinstance(event, QuestTold)]
    assert (news[0], news.count("met"), news.count("lost")) == ("briefed", 1, 0)


@pytest.mark.parametrize(("name", "goal"), [("race", "relic"), ("lair", "field")])
def test_a_goal_that_cannot_be_played_there_is_refused(name, goal):
    with pytest.raises(InputError, match=r"a race is won|a game of its own"):
        load_setup(name, settings=[f"goal={goal}"])


@pytest.mark.parametrize("goal", Goal)
def test_a_goal_is_written_as_any_author_might(goal):
    setup = laid_out(load_setup("quest", settings=[f"goal={goal}"]), 1)
    assert structure(plain(setup.scenario), Scenario) == setup.scenario
    check_scenario(evolve(setup, scenario=evolve(setup.scenario, goal=None)))


@pytest.mark.parametrize("name", ["classic", "coop", "keeper"])
def test_patrols_come_in_any_mode(name):
    setup = load_setup(name, settings=["twist=watched"])
    assert any(len(said(play_crawl(setup, seed))) == 3 for seed in range(10))


@pytest.mark.parametrize("twist", ["deadline", "alarm"])
def test_a_race_refuses_a_twist_that_needs_an_objective(twist):
    with pytest.raises(InputError, match="won by gold alone"):
        laid_out(load_setup("race", settings=[f"twist={twist}"]), 1)


@pytest.mark.parametrize("name", ["quest", "coop", "keeper"])
def test_a_modes_goal_and_the_objectives_must_both_be_met(tmp_path, name):
    def won(met):
        more = f'\n[[objectives]]\ntext = "Linger"\nmet = {{ turn = {met} }}\n' if met else ""
        setup = with_more(tmp_path, name, more, "turn_limit=200")
        return [resolve(setup, seed).outcome is Outcome.SUCCESS for seed in range(4, 8)]

    assert any(usual := won(None))
    assert won(2) == usual and not any(won(99_999))


@pytest.mark.parametrize(
    ("goal", "twist"),
    list(zip(SIX_GOALS, ["watched", "deadline", "alarm", "sleepless"] * 2, strict=False)),
)
def test_an_old_quest_keeps_its_goal_and_twist(goal, twist):
    settings = [f"twist={twist}", f"goal={goal}", "turns_an_area=1"]
    setup = laid_out(load_setup("quest", settings=settings), 2)
    old = converter().unstructure(setup)
    old["scenario"] = {"name": "quest", "title": setup.scenario.title}
    upgraded = converter().structure(from_1_modes.setup(old), Setup)
    assert upgraded.scenario.triggers == setup.scenario.triggers[:-1]
    assert play_crawl(upgraded, 2).summary == play_crawl(setup, 2).summary
