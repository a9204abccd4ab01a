"""Whole races, and several humans on one screen."""

import json
from itertools import islice
from statistics import median

import pytest
from attrs import evolve

from skirmish.bots.adviser import advise
from skirmish.dungeon.generators.flaws import flaws
from skirmish.engine.game import Auto, Game
from skirmish.engine.json_codec import dump, load
from skirmish.errors import InputError
from skirmish.formats.scenarios import load_setup
from skirmish.model.chapters import Chapter
from skirmish.model.decisions import Option, Verb
from skirmish.model.setup import Setup
from skirmish.modes.dungeons import beyond_the_entrance
from skirmish.modes.race.board import as_a_board, board, zones
from skirmish.render.commentary import commentary
from skirmish.render.prompts import goal, label, prompt
from skirmish.render.report.formats import report_html
from skirmish.render.story import tell
from skirmish.render.terminal.screen import menu_of
from skirmish.starting import laid_out, new_game, play_crawl, players_for
from tests.commands import skirmish
from tests.invariants import play_checked


def sprint(*settings, goal=1500, **choices):
    """A race that is soon over."""
    setup = load_setup("race", settings=settings, **choices)
    classes = {name: evolve(each, goal=goal, xp=5) for name, each in setup.mode.classes.items()}
    return evolve(setup, mode=evolve(setup.mode, classes=classes))


def checked(setup, seed, tactics, **how):
    setup = laid_out(setup, seed)
    return play_checked(setup, seed, players_for(tactics, seed, setup), **how)


@pytest.mark.parametrize(("levels", "chambers", "w"), [(6, 8, 2), (1, 2, 1), (10, 15, 4)])
def test_the_board_is_sound(levels, chambers, w):
    plan = board(levels, chambers, w, seed=levels)
    assert list(flaws(plan)) == []
    assert len(plan.levels) == levels
    assert sum(area.kind == "chamber" for area in plan.areas) == levels * chambers


@pytest.mark.parametrize(
    ("tactics", "seed", "heroes"), [("careful", 1, 6), ("bold", 2, 3), ("random", 3, 2)]
)
def test_a_whole_race_keeps_every_invariant(tactics, seed, heroes):
    won, ended = checked(load_setup("race", settings=[f"heroes={heroes}"]), seed, tactics)[-2:]
    assert ended.summary.gold == won.standings[won.figure] >= 10_000


@pytest.mark.parametrize("generator", ["lair", "halls", "boards", "caves", "deck", "maze"])
@pytest.mark.parametrize("tactics", ["careful", "random"])
def test_a_race_can_be_run_in_any_dungeon(generator, tactics):
    setup = laid_out(sprint("heroes=2", generator=generator, goal=2000), 2)
    assert list(flaws(setup.plan)) == [] and setup.plan.origin.generator == generator
    assert not any(link.kind == "secret_door" or link.door == "locked" for link in setup.plan.links)
    events = checked(setup, 2, tactics)
    story = " ".join(paragraph.text for paragraph in tell(setup, events))
    assert events[-1].summary.winner and "zone" in story and "level" not in story


def test_a_chamber_with_two_doors_is_offered_once():
    game, doubled = new_game(load_setup("race", generator="halls"), 4, humans=["thief"]), 0
    while game.pending:
        links = game.view().dungeon.links
        ways = [links[int(o.subject)].b for o in game.pending.options if o.verb is Verb.WAY]
        rooms = [room for room in ways if room]
        assert len(rooms) == len(set(rooms))
        doubled += any(sum(link.b == room for link in links) > 1 for room in rooms)
        game.auto()
    assert doubled


def test_the_farther_chambers_of_another_dungeon_are_harder_and_richer():
    setup = laid_out(load_setup("race", generator="halls"), 1)
    zone_of, areas = zones(setup.plan, 6), beyond_the_entrance(setup.plan)
    nearest_first = [zone_of[area.id] for area in areas if area.kind == "chamber"]
    assert nearest_first == sorted(nearest_first) and set(nearest_first) == {1, 2, 3, 4, 5, 6}
    won = [e for e in play_crawl(setup, 1).events if e.event == "took" and e.source == "won"]
    near, far = ([e.gold for e in won if e.level in zs] for zs in ((1, 2), (4, 5, 6)))
    assert median(far) > 2 * median(near)


def test_a_thief_slips_through_a_monsters_chamber_to_the_far_side():
    def passages(seed):
        events = play_crawl(setup, seed).events
        for at, slip in enumerate(events):
            if slip.event == "slipped_past":
                steps = (e for e in events[at:] if e.event == "entered" and e.group == "thief")
                yield from (step.link != events[at - 1].link for step in islice(steps, 1))

    setup = load_setup(
        "race", generator="caves", settings=["only=thief,wizard", "discovery.most=0"]
    )
    nim = next(hero for hero in setup.party.figures if hero.name == "Nim")
    skilled = evolve(nim, traits=(*nim.traits, "steal treasure"))
    figures = tuple(skilled if hero is nim else hero for hero in setup.party.figures)
    setup = evolve(setup, party=evolve(setup.party, figures=figures))
    assert any(through for seed in range(9, 30) for through in passages(seed))


def test_a_saved_map_can_be_raced_by_hand_but_not_one_with_no_chamber(tmp_path):
    skirmish("dungeon", "--generator", "quick", "--seed", 1, "--out", tmp_path / "map.json")
    race = ("play", "race", "--map", tmp_path / "map.json", "--set", "only=elf,dwarf", "--seed", 1)
    out = skirmish(*race, typed="auto\n" * 12 + "auto all\n").out
    assert "in zone 1." in out and "and wins." in out
    hall = laid_out(load_setup("classic", generator="quick"), 1).plan
    with pytest.raises(InputError, match="no chamber beyond its entrance"):
        as_a_board(evolve(hall, links=hall.links[:1]))


def test_the_story_always_says_how_the_winner_came_to_have_enough():
    for seed in range(6):
        crawl = play_crawl(load_setup("race"), seed)
        run_home, winner = tell(crawl.setup, crawl.events)[-2].text, crawl.summary.winner
        assert f"{winner} has " in run_home or f"{winner} counts " in run_home


def test_every_perk_has_a_number_however_many_doors_there_are():
    game = new_game(load_setup("race", settings=["only=elf,dwarf"]), 1, humans=["elf", "dwarf"])
    perks = tuple(Option(Verb.PERK, perk) for perk in game.setup.mode.classes["dwarf"].perks)
    asked = evolve(game.pending, options=perks + game.pending.options)
    menu = menu_of(game.view(), asked)
    assert menu[:5] == list(perks)
    assert {option.verb for option in menu[5:]} == {Verb.WAY, Verb.STAIRS, Verb.WAIT}


def test_any_roster_may_race_against_any_list():
    events = checked(sprint("heroes=4", party="brass-dragons", army="goblins"), 1, "random")
    sides = [event.side for event in events if event.event == "party_formed"]
    assert sides == ["wizard", "dwarf", "thief", "fighter"]


def test_each_step_goes_the_same_from_a_saved_state():
    assert checked(sprint("heroes=3", "chambers=2", goal=250), 5, "random", resuming=True)[
        -1
    ].summary.winner


def test_a_race_reopened_at_each_decision_is_the_same_and_has_words_for_all():
    setup, seed = sprint("only=thief,elf,dwarf", "chambers=2", goal=500), 2
    game = new_game(setup, seed, "random", humans=["thief", "elf", "dwarf"])
    stored = load(dump(game.setup), Setup)
    bots = players_for("random", seed, stored)
    while question := game.pending:
        view = game.view()
        name = view.party.figures[0].name
        assert view.side == question.side
        assert prompt(view, question).startswith(f"{name}'s decision. ") and name in goal(view)
        assert len({label(view, question, each) for each in question.options}) > 1
        game.auto(Auto.DECISION)
        chapters = [*game.chapters[:-1], load(dump(game.chapters[-1]), Chapter)]
        game = Game(stored, chapters, bots, game.humans)
    assert tuple(game.events) == play_crawl(setup, seed, "random").events


def test_the_planner_can_race():
    assert play_crawl(sprint("only=elf,dwarf", goal=250), 1, "planner").summary.winner


def test_advice_is_to_run_for_it_with_the_gold():
    game = new_game(sprint("only=elf,dwarf", goal=250), 1, humans=["elf", "dwarf"])
    while not any(option.id == "leave" for option in game.pending.options):
        game.auto()
    options = [option for option in game.pending.options if option.verb in ("leave", "stairs")]
    best, _ = advise(game.view(), game.pending, options, 1, game.setup.mode.counsel)
    assert best.option.id == "leave"


def test_the_story_and_the_report_are_of_rivals():
    crawl = play_crawl(sprint(), 3)
    page = report_html(crawl.setup, crawl.summary, crawl.events)
    assert f"{crawl.summary.winner} wins" in page and "Hrolf the dwarf" in page
    assert f"{crawl.summary.winner}, outside" in page
    told = " ".join(line.text for line in commentary(crawl.events)).lower()
    assert "the party" not in told and "doubles" not in told and "main body" not in page


def test_only_a_race_has_a_winner_in_its_json(tmp_path):
    log = tmp_path / "race.jsonl"
    race = skirmish("crawl", "race", "--set", "only=elf,dwarf", "--log", log, "--json").json
    assert race["winner"] in ("Faelan", "Hrolf") and "rivals" not in race
    assert json.loads(log.read_text("utf-8").splitlines()[-1])["winner"] == race["winner"]
    assert skirmish("play", "race", "--json").json["winner"] is None
    assert "winner" not in skirmish("play", "--json").json


def test_a_simulation_says_who_wins():
    words = ("simulate", "race", "--set", "only=elf,dwarf", "--runs", 2, "--jobs", 1, "--json")
    figures = skirmish(*words).json["figures"]
    assert [figure["name"] for figure in figures] == ["Faelan", "Hrolf"]
    assert sum(figure["wins"] for figure in figures) == 1


def test_the_humans_are_kept_with_the_game_and_can_be_changed():
    def asked(*flags):
        out = skirmish("play", "--game", "g", *flags, typed="wait\nwait\n").out
        return {line.split("'")[0] for line in out.splitlines() if "'s decision" in line}

    sides = ("--human", "elf", "--human", "Dwarf")
    assert asked("race", "--set", "only=elf,dwarf", *sides) == {"Faelan", "Hrolf"}
    assert asked() == {"Faelan", "Hrolf"}
    assert asked("--human", "dwarf") == asked() == {"Hrolf"}


def test_a_hero_can_be_directed_with_the_odds_on_offer():
    words = ("play", "race", "--set", "only=fighter,wizard", "--human", "wizard", "--seed", 1)
    code, out, _ = skirmish(*words, typed="auto\n" * 12)
    assert code == 0 and "% to work" in out


def test_a_human_may_play_the_lairs_enemy():
    out = skirmish("play", "--human", "enemy", "--seed", 3, typed="party\n").out
    assert "The enemy's decision." in out
    listed = out.partition("> party")[2]
    assert listed.count("Johann") == 1 and "Skeleton" in listed


def test_a_player_may_roll_for_who_goes_first():
    words = ("play", "race", "--set", "only=elf,dwarf", "--human", "dwarf", "--dice-for", "all")
    assert "Hrolf's decision." in skirmish(*words, typed="2\n").out


def test_a_hero_who_is_killed_by_hand_starts_again():
    words = ("play", "race", "--set", "only=elf,dwarf", "--human", "elf", "--human", "dwarf")
    out = skirmish(*words, typed="set Faelan status dead\nset Hrolf status out\nlog all\n").out
    assert "Faelan starts again" in out and "Hrolf starts again" in out


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (("--human", "elv"), 'did you mean "elf"'),
        (("--set", "only=elf"), "2 to 6 heroes"),
        (("--set", "only=elf,orc"), 'unknown side "orc"'),
        (("--set", "heroes=7"), "from 2 to 6"),
        (("--party", "vesna-the-grey"), "2 to 6 heroes"),
        (("--generator", "halls", "--set", "chambers=4"), "the race's own board"),
    ],
)
def test_a_race_that_cannot_be_run_is_refused(words, cause):
    code, _, err = skirmish("play", "race", *words)
    assert code == 2 and cause in err
