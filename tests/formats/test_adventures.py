"""Scenarios with a plan, a villain, triggers and objectives, from the file to the outcome."""

import pytest

from skirmish.bots.adviser import advise
from skirmish.errors import InputError
from skirmish.formats.rules.power_checks import powers_in_play
from skirmish.formats.scenarios import load_setup
from skirmish.model import events as ev
from skirmish.model.decisions import Verb
from skirmish.model.results import Force, Outcome, VillainFate
from skirmish.starting import laid_out, new_game, play_crawl
from tests.commands import skirmish

PLAN = '''intro = "Down we go."
plan = """
<.....#.....#.....
#..4..+..2..+..9..
#.....#.....#.....
"""
'''
ROOMS = """
[[rooms]]
room = 4
title = "The porch"
[[rooms]]
room = 9
title = "The vault"
monsters = ["Skeleton"]
"""
VILLAIN = """
[villain]
name = "Old Marrow"
figure = "skeleton"
traits = ["Large"]
text = "It remembers being king."
"""
WON = '[[triggers]]\non = "fight_ends"\nif = { won = true }\ndo = [{ count = "won" }]\n'


def counting(on, when):
    return f'[[triggers]]\non = "{on}"\nif = {when}\ndo = [{{ count = "deeds" }}]\n'


def objective(met='{ counter = "deeds" }', lost=None):
    return f'[[objectives]]\ntext = "Do it"\nmet = {met}\n' + (f"lost = {lost}\n" if lost else "")


@pytest.fixture
def load(desk):
    return lambda text, **flags: load_setup(desk.save(text, name="tale.toml"), **flags)


def of_kind(crawl, kind):
    return [event for event in crawl.events if isinstance(event, kind)]


def room(setup, number):
    plan = laid_out(setup, 1).plan
    return next(plan.key[a.id] for a in plan.areas if a.name == f"chamber {number}")


def test_a_plan_keeps_the_scenarios_words_and_gives_way_to_a_flag(load):
    assert laid_out(load(PLAN), 1).scenario.intro == "Down we go."
    assert laid_out(load(PLAN, generator="quick"), 1).plan.origin.generator == "quick"


def test_rooms_take_dice_plurals_and_figures_outside_the_army_list(load):
    leech = '[rules.figures."giant leech"]\nname = "Giant leech"\nrep = 3\n'
    rooms = '[[rooms]]\nroom = 2\nmonsters = ["3 giant leeches", "d2+3 Skeletons"]\n'
    names = [monster.name for monster in room(load(PLAN + rooms + leech), 2).monsters]
    assert names in (["Giant leech"] * 3 + ["Skeleton"] * n for n in (4, 5))


def test_a_quest_room_stocked_by_hand_takes_the_generators_place(load):
    text = 'generator = "quick"\nstocking = "moldvay"\n[[rooms]]\nroom = 1\nquest = true\n'
    plan = laid_out(load(text + 'monsters = ["Skeleton"]'), 1).plan
    assert [len(entry.monsters) for entry in plan.key if entry.role == "quest"] == [1]


@pytest.mark.parametrize(
    "place",
    [
        "",
        PLAN,
        PLAN + ROOMS,
        PLAN + ROOMS + '[[rooms]]\nroom = 2\nmonsters = ["old marrow"]\n',
        'generator = "quick"\nstocking = "moldvay"\n',
        'objective = "slay"\n',
        'objective = "field"\n',
    ],
    ids=["lair", "plan", "stocked", "named", "generated", "quest", "field"],
)
def test_the_villain_is_the_one_big_bad(load, place):
    crawl = play_crawl(load(place + VILLAIN), seed=2)
    met = [(e.force, f) for e in of_kind(crawl, ev.Mustered) for f in e.figures]
    ((force, villain),) = [(force, f) for force, f in met if f.big_bad or "Marrow" in f.name]
    assert force in (Force.MAIN_BODY, Force.IN_THE_OPEN)
    assert (villain.name, villain.big_bad, villain.profile.name) == ("Old Marrow", True, "Skeleton")
    assert "large" in villain.profile.traits
    greetings = [said.say for said in of_kind(crawl, ev.Said) if said.rule == "big_bad"]
    assert greetings == ["It remembers being king."]
    assert crawl.summary.villain.fate is not VillainFate.UNMET


def test_the_villain_is_told_of_and_reported(desk):
    path = desk.save(PLAN + ROOMS + VILLAIN, name="tale.toml")
    for flags in ((), ("-v",)):
        told = " ".join(skirmish("crawl", path, "--seed", 1, *flags).out.split())
        assert "Old Marrow" in told
        assert told.count("It remembers being king.") == 1
    villain = {"name": "Old Marrow", "figure": "Skeleton"}
    crawl = ("crawl", path, "--seed", 1, "--json")
    assert skirmish(*crawl).json["villain"] == villain | {"fate": "slain"}
    assert skirmish(*crawl, "--set", "turn_limit=1").json["villain"] == villain | {"fate": "unmet"}
    assert skirmish("crawl", "classic", "--seed", 1, "--json").json["villain"] is None


def test_a_villain_may_have_a_stat_line_and_its_powers_are_in_play(load):
    wail = '[[rules.traits.wail.triggers]]\non = "falls"\ndo = [{ gold = 1 }]\n'
    keys = 'name = "Grendel"\nfigure = { rep = 6, weapons = ["axe"] }\ntraits = ["wail"]\n'
    setup = load(f"[villain]\n{keys}{wail}")
    profile = setup.villain.profile
    assert (profile.name, profile.rep, profile.weapons) == ("Grendel", 6, ("axe",))
    assert ("traits", "wail") in dict(powers_in_play(setup))


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (VILLAIN.replace("skeleton", "skelton"), 'villain.figure: .*did you mean "Skeleton"'),
        (VILLAIN.replace("Large", "larg"), 'villain: unknown trait .*did you mean "large"'),
        (VILLAIN.replace("text", "txt"), 'villain: .*did you mean "text"'),
        ('[villain]\nname = "X"', 'villain: "figure" is missing'),
        ("villain = 3", "villain: 3 is not a table"),
        (PLAN + ROOMS.replace("Skeleton", "2 Old Marrows") + VILLAIN, "only one Old Marrow"),
        (PLAN + ROOMS.replace("Skeleton", "Old Marow") + VILLAIN, 'did you mean "Old Marrow"'),
        (PLAN + ROOMS.replace("9", "3"), r"row 2, room: the map has no room 3 \(it has 2, 4, 9"),
        (PLAN.replace("2", "?"), 'plan: line 2, column 10: unknown character "\\?"'),
        ('generator = "quick"\n' + PLAN, "a plan has no map, and no generator"),
        (PLAN + ROOMS + objective('{ room = "The valt" }'), 'did you mean "The vault"'),
        (PLAN + counting("enters", "{ any = [{ room = 3 }] }"), 'unknown room "3"'),
        (objective('{ room = "The vault" }'), "those of a lair have only numbers"),
        (WON + objective('{ counter = "wun" }'), 'nothing counts "wun" .did you mean "won"'),
    ],
)
def test_what_is_not_there_is_refused_by_key(load, text, complaint):
    with pytest.raises(InputError, match=complaint):
        load(text)


@pytest.mark.parametrize("tactics", ["careful", "bold"])
@pytest.mark.parametrize(
    "aim",
    [
        counting("enters", '{ room = 2, counter = "won" }') + objective(),
        counting("searches", '{ room = "the porch", counter = "won" }') + objective(),
        counting("searches", "{ room = 2 }") + objective('{ counter = "deeds", at_least = 3 }'),
        counting("turn_ends", "{ room = 2 }") + objective('{ counter = "deeds", at_least = 9 }'),
        objective('{ room = 2, counter = "won" }'),
        objective("{ turn = { at_least = 30 } }"),
    ],
    ids=["enter", "search", "search again", "stay", "go back", "hold out"],
)
def test_bots_go_on_until_the_objective_is_met(load, aim, tactics):
    crawl = play_crawl(load(PLAN + ROOMS + WON + aim), 1, tactics)
    assert crawl.summary.outcome is Outcome.SUCCESS
    assert [change.met for change in of_kind(crawl, ev.ObjectiveChanged)] == [True]


@pytest.mark.parametrize("tactics", ["careful", "bold"])
def test_bots_go_home_when_nothing_is_left_to_try(load, tactics):
    never = counting("enters", "{ room = 9, turn = 1 }") + objective()
    summary = play_crawl(load(PLAN + ROOMS + never), 1, tactics).summary
    assert (summary.outcome, summary.chambers) == (Outcome.WITHDREW, 3)


def test_lost_overrides_met_until_the_party_is_out(load):
    def outcome(limit):
        clock = counting("turn_ends", '{ counter = "won" }')
        aim = objective('{ counter = "won" }', f'{{ counter = "deeds", at_least = {limit} }}')
        crawl = play_crawl(load(PLAN + ROOMS + WON + clock + aim), 1)
        return crawl.summary.outcome, [e.met for e in of_kind(crawl, ev.ObjectiveChanged)]

    assert outcome(2) == (Outcome.WITHDREW, [True, False])
    assert outcome(30) == (Outcome.SUCCESS, [True])


def test_the_turn_limit_ends_a_crawl_whose_objective_is_met(load):
    home = '[[triggers]]\non = "comes_home"\ndo = [{ gold = 7 }]\n'
    setup = load("turn_limit = 1\n" + PLAN + ROOMS + home + objective("{ room = 4 }"))
    summary = play_crawl(setup, 1).summary
    assert (summary.outcome, summary.gold) == (Outcome.TIMEOUT, 7)


def test_a_fight_at_a_rooms_door_does_not_reach_it(load):
    game = new_game(load(PLAN + ROOMS + objective("{ room = 9 }")), seed=1)
    while not game.view().fight:
        decision = game.pending
        game.answer((decision.find(Verb.WAY) or decision.options[0]).answer())
    assert not game.view().objective_met


@pytest.mark.parametrize("title", ["The porch", "The vault"], ids=["known", "unfound"])
def test_advice_knows_that_an_objective_in_a_named_room_can_be_met(load, title):
    aim = counting("searches", f'{{ room = "{title}" }}') + objective()
    game = new_game(load(PLAN + ROOMS + aim), seed=1)
    while not (game.pending.find(Verb.LEAVE) and game.view().party.area):
        game.answer((game.pending.find(Verb.WAY) or game.pending.options[0]).answer())
    options = [game.pending.find(verb) for verb in (Verb.LEAVE, Verb.WAY)]
    assert advise(game.view(), game.pending, options, 20_000)[0].option.verb is Verb.WAY


def test_advice_can_be_had_in_an_entrance_of_one_square(load):
    game = new_game(load('plan = "#...\\n<.1.\\n#..."'), seed=2)
    game.answer(game.pending.options[0].answer())
    options = game.pending.options[:2]
    assert len(advise(game.view(), game.pending, options, 150_000)) == 2
