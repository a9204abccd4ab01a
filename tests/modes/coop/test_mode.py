"""Arranging a cooperative dungeon, and whole games of it."""

import json
from collections import Counter

import pytest
from attrs import evolve
from hypothesis import given, settings
from hypothesis import strategies as st

from skirmish import load_setup
from skirmish.bots.adviser import advise
from skirmish.engine.game import Auto, Game
from skirmish.errors import InputError
from skirmish.formats.files import bundled
from skirmish.formats.log import log_lines
from skirmish.formats.rosters.armies import load_army
from skirmish.model.dungeon import AreaKind
from skirmish.modes.coop.arranging import arrange, brief_for
from skirmish.modes.coop.settings import Complication, Objective
from skirmish.modes.coop.state import MeetingKind
from skirmish.render import prompts
from skirmish.render.story import tell
from skirmish.starting import laid_out, new_game, play_crawl, players_for
from tests.commands import skirmish
from tests.invariants import play_checked

SETUP = load_setup("coop")
COOP = SETUP.mode
ARMIES = [load_army(name, SETUP.rules) for name in bundled.names("armylists")]
EVERYTHING = f"complications={json.dumps(list(Complication))}"
SOURCE = bundled.locate("scenarios", "coop").read_text("utf-8")


@pytest.fixture(autouse=True)
def _at_home(tmp_path, monkeypatch):
    monkeypatch.setenv("SKIRMISH_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)


def arranged(*complications, level=3, objective=Objective.MONSTERS, seed=1, army=SETUP.armies[0]):
    mode = evolve(COOP, level=level, objective=objective, complications=complications)
    return arrange(mode, brief_for(mode, 1, seed), 5, army, SETUP.rules, seed)[0]


def entries(delve, *kinds):
    return [entry for slot in delve.slots for entry in slot if not kinds or entry.kind in kinds]


def chambers(setup):
    return sum(area.kind is AreaKind.CHAMBER for area in laid_out(setup, 1).plan.areas)


@pytest.mark.parametrize(
    ("level", "party_levels", "rooms", "boss", "target", "counts"),
    [
        (1, 4, 5, 2, 8, {0, 1}),
        (2, 8, 5, 3, 16, {1, 2}),
        (3, 12, 6, 4, 24, {1, 2, 3}),
        (4, 16, 6, 5, 32, {1, 2, 3, 4}),
        (5, 20, 8, 7, 40, {1, 2, 3, 4}),
    ],
)
def test_each_level_is_the_sources_with_a_party_to_match(
    level, party_levels, rooms, boss, target, counts
):
    setup, row = load_setup("coop", settings=[f"level={level}"]), COOP.levels[level - 1]
    assert (row.party_cv, row.boss_cv, row.target_cv) == (4 * party_levels, 4 * boss, 4 * target)
    assert row.party_cv - 4 < setup.party.cv <= row.party_cv
    assert chambers(setup) == rooms
    briefs = [brief_for(setup.mode, setup.party.cv, seed) for seed in range(40)]
    assert {len(brief.complications) for brief in briefs} == counts
    assert {brief.objective for brief in briefs} == set(Objective)


def test_the_level_is_the_first_that_the_party_fits():
    assert [COOP.level_for(cv) for cv in (1, 16, 17, 80, 500)] == [1, 1, 2, 5, 5]
    assert load_setup("coop", party="brass-dragons").armies[0].name == "Goblins"


def test_the_players_own_choices_come_before_the_levels():
    setup = load_setup(
        "coop", party="vesna-the-grey", army="undead", settings=["level=2", "rooms=3"]
    )
    assert (setup.party.name, setup.armies[0].name) == ("Vesna the Grey", "Undead")
    assert chambers(setup) == 3
    assert chambers(load_setup("coop", generator="bash")) == 5


def test_the_lair_is_laid_out_beforehand_with_the_levels_rooms():
    assert chambers(load_setup("coop", generator="lair", settings=["chambers=3"])) == 3
    setup = laid_out(load_setup("coop", generator="lair"), 1)
    assert chambers(setup) == 5 and play_checked(setup, 1, players_for("careful", 1, setup))


@settings(max_examples=40)
@given(
    seed=st.integers(0, 10**6),
    level=st.integers(1, 5),
    objective=st.sampled_from(Objective),
    army=st.sampled_from(ARMIES),
    complications=st.sets(st.sampled_from(Complication)),
)
def test_a_table_is_the_standard_spread_and_holds_its_objective(
    seed, level, objective, army, complications
):
    delve = arranged(*complications, level=level, objective=objective, seed=seed, army=army)
    row, kinds = COOP.levels[level - 1], Counter(entry.kind for entry in entries(delve))
    (boss,) = delve.slots[14]
    assert (
        len(delve.slots) == 20 and kinds[MeetingKind.ROLL_TWICE] == kinds[MeetingKind.FEATURE] == 1
    )
    assert boss.kind is MeetingKind.BOSS and boss.cv <= row.boss_cv and boss.number in (1, 2)
    ordinary = entries(delve, MeetingKind.BAND, MeetingKind.CHAMPION, MeetingKind.TRAP)
    assert max(entry.cv for entry in ordinary) <= row.highest_cv
    assert boss.cv + sum(entry.cv for entry in ordinary) >= row.target_cv
    assert kinds[MeetingKind.STATUE] == (4 if objective is Objective.STATUES else 0)
    assert kinds[MeetingKind.FRIEND] == (4 if objective is Objective.FRIENDS else 1)


@pytest.mark.parametrize(
    ("complication", "added"),
    [
        (Complication.LURKERS, {MeetingKind.LURKER: 1}),
        (Complication.TWINS, {MeetingKind.TWIN: 2}),
        (Complication.HASTE, {MeetingKind.HASTE: 1}),
        (Complication.LOCK, {MeetingKind.LOCK: 1, MeetingKind.KEY: 1}),
        (Complication.ENEMIES, {MeetingKind.ENEMY: 3}),
    ],
)
def test_a_complication_adds_to_the_table(complication, added):
    with_it, without = (
        Counter(e.kind for e in entries(d)) for d in (arranged(complication), arranged())
    )
    assert with_it - without == added


def test_multiples_are_one_of_three_sets():
    tables = (arranged(Complication.MULTIPLES, seed=seed) for seed in range(20))
    sets = {
        tuple(sorted(e.number for e in entries(table, MeetingKind.MULTIPLE))) for table in tables
    }
    assert sets == {(2, 2), (2, 2, 3), (3, 3, 4)}


def test_the_log_has_the_dice_of_the_set_up():
    setup, repeats = load_setup("coop", settings=["level=4"]), 0
    for seed in range(12):
        lines = list(log_lines(new_game(setup, seed).events))
        task, tables = (line["rolls"] for line in lines if line["event"] == "diced")
        (briefed,) = (line for line in lines if line["event"] == "briefed")
        objective, count, *rest = task
        assert (objective["sides"], count["sides"]) == (3, 4)
        assert list(Objective)[objective["dice"][0] - 1] == briefed["objective"]
        d10s = [roll["dice"][0] for roll in rest if roll["sides"] == 10]
        rolled = [list(Complication)[die - 1] for die in sorted(set(d10s))]
        assert rolled == briefed["complications"] and [len(rolled)] == count["dice"]
        repeats += len(d10s) - len(rolled)
        sorts = [roll["result"] for roll in tables if roll["what"] == "entry"]
        slots = next(line["slots"] for line in lines if line["event"] == "table_arranged")
        assert sorts.count("trap") == sum(e.endswith(" trap") for slot in slots for e in slot)
    assert repeats


def test_the_wandering_tables():
    had = ((), (Complication.WANDERERS,), (Complication.UPGRADES, Complication.LURKERS))
    delves = [arranged(*complications) for complications in had]
    assert [(len(d.wandering), len(d.upgrades)) for d in delves] == [(0, 0), (10, 0), (10, 6)]
    assert "lurking" in delves[2].wandering[-1].figures[0].traits


def test_habits_go_to_between_two_and_five_entries():
    counts = set()
    for seed in range(25):
        plain = entries(
            arranged(Complication.HABITS, seed=seed), MeetingKind.BAND, MeetingKind.CHAMPION
        )
        habitual = [entry for entry in plain if entry.habit]
        assert all(entry.habit in each.traits for entry in habitual for each in entry.figures)
        counts.add(len(habitual))
    assert counts == {2, 3, 4, 5}


def test_special_terrain_is_added_to_the_same_map():
    plain, rough = (
        laid_out(load_setup("coop", settings=[f"complications={given}"]), 1).plan
        for given in ("[]", '["terrain"]')
    )
    assert evolve(rough, terrain=plain.terrain) == plain
    assert rough.terrain.items() > plain.terrain.items()


@pytest.mark.parametrize("tactics", ["random", "careful", "bold"])
@pytest.mark.parametrize("objective", Objective)
def test_the_invariants_hold_with_every_complication(tactics, objective):
    setup = load_setup("coop", settings=[f"objective={objective}", EVERYTHING])
    for seed in range(2):
        laid = laid_out(setup, seed)
        events = play_checked(laid, seed, players_for(tactics, seed, laid))
        story = " ".join(paragraph.text for paragraph in tell(laid, events))
        assert "the task is to" in story
        assert "main body" not in story and "PEF" not in story


def test_a_game_reopened_at_each_decision_gives_the_same_events():
    setup = load_setup("coop", settings=["rooms=2", "objective=friends", EVERYTHING])
    laid = laid_out(setup, 3)
    players = players_for("careful", 3, laid)
    events = play_checked(laid, 3, players, resuming=True)
    game = new_game(setup, 3)
    while game.pending:
        view = game.view()
        assert prompts.goal(view) and prompts.prompt(view, game.pending)
        assert all(prompts.label(view, game.pending, each) for each in game.pending.options)
        game.auto(Auto.DECISION)
        game = Game(laid, game.chapters, players)
    assert game.events == events == list(play_crawl(setup, 3).events)


def test_advice_is_given_without_the_rest_of_the_map():
    game = new_game(SETUP, 1)
    while not game.view().fight:
        game.auto(Auto.DECISION)
    assert advise(game.view(), game.pending, effort=500)


def test_a_game_is_saved_resumed_and_logged(tmp_path):
    first = skirmish(
        "play", "coop", "--seed", 2, "--set", "objective=statues", "--game", "g", typed="auto\n"
    )
    assert "find the statues (statues 0 of 4)" in first.out
    played = json.loads(skirmish("play", "--game", "g", "--json", typed="auto all\n").out)
    crawled = skirmish(
        "crawl", "coop", "--seed", 2, "--set", "objective=statues", "--json", "--log", "log.jsonl"
    )
    assert played == json.loads(crawled.out)
    lines = [json.loads(line) for line in (tmp_path / "log.jsonl").read_text("utf-8").splitlines()]
    assert len(next(line for line in lines if line["event"] == "table_arranged")["slots"]) == 20


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ({"settings": ["level=6"]}, "there is no level 6: the last is 5"),
        ({"settings": ["objective=statue"]}, 'did you mean "statues"'),
    ],
)
def test_what_cannot_be_played_is_refused(flags, message):
    with pytest.raises(InputError, match=message):
        laid_out(load_setup("coop", **flags), 1)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("\ngreedy =", "\ngrasping =", 'no trait "greedy"'),
        ('["sling"]', '["catapult"]', 'Young Perkin has "catapult"'),
        ('generator = "quick"', 'stocking = "none"', "give a generator"),
        ("lowest_cv = 1\n", "lowest_cv = 9\n", "over highest_cv"),
    ],
)
def test_a_copy_with_a_fault_is_refused(tmp_path, old, new, message):
    (tmp_path / "mine.toml").write_text(SOURCE.replace(old, new), "utf-8")
    with pytest.raises(InputError, match=message):
        laid_out(load_setup(tmp_path / "mine.toml"), 1)
