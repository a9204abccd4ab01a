"""A melee, a shot and a spell are the grid's own; and what only a table's player can tell."""

import json
import random

import pytest
from attrs import evolve

from skirmish.engine.view import View
from skirmish.errors import InputError
from skirmish.formats.log import log_lines
from skirmish.formats.newcomers import read_add
from skirmish.formats.rules.rulebook import amend
from skirmish.formats.scenarios import load_setup
from skirmish.model.chapters import Edit, OwnDice, Throw
from skirmish.model.decisions import Option, Verb
from skirmish.model.profile import Roster
from skirmish.odds.attacks import attack_odds, odds_phrase
from skirmish.odds.calls import odds_words, offers
from skirmish.rules.tabletop.declaring import any_call
from skirmish.starting import new_game
from tests.refereeing import call, refereed
from tests.scenes import figure, scene_from

CLASSIC = load_setup("classic")
THORNS = {
    "traits": {
        "thorny": {"triggers": [{"on": "is_hit", "do": [{"hit": 6, "to": "other"}]}]},
        "bursting": {"triggers": [{"on": "falls", "do": [{"rep": -1, "to": "adjacent"}]}]},
    },
    "shooting": {"cover_dice": 2},
}
FIGHTER = figure(4, "warrior", name="A", hardiness=2)
ARCHER = figure(5, name="A", weapons=["crossbow"], hardiness=1)
WIZARD = figure(5, "caster", "fireburst spell", name="A", weapons=["staff"], hardiness=1)
IN_CONTACT = """
    ##########
    #..t.....#
    #.A......#
    #..t....t#
    ##########
"""
APART = """
    ###########
    #.......t.#
    #.A.....t.#
    #.........#
    #t........#
    ###########
"""


def monster(name):
    return read_add(name, CLASSIC, CLASSIC.rules).add[0]


def at_a_table(heroes, foe, count=3, own_dice=OwnDice.NONE, seed=1):
    rules, party = amend(CLASSIC.rules, THORNS), Roster("Party", tuple(heroes))
    setup = evolve(CLASSIC, rules=rules, party=party, refereed=True)
    game = new_game(setup, seed, own_dice=own_dice)
    game.edit(Edit(add=(evolve(foe, name="T"),) * count))
    return game


def told(events):
    """As the log has them, to the end of the fight, in the grid's ids."""
    lines = []
    for line in log_lines(events):
        if line["event"] not in ("placed", "moved", "ordered"):
            text = json.dumps(
                {key: line[key] for key in line.keys() - {"seq", "turn"}}, sort_keys=True
            )
            lines.append(text.replace('"t-', '"t').replace('"a"', '"A"'))
        if line["event"] == "fight_ended":
            break
    return lines


@pytest.mark.parametrize("foe", ["giant spider", "wight", "cave troll", "thorny"])
@pytest.mark.parametrize(
    ("hero", "drawing", "on_the_grid", "line", "action"),
    [
        (FIGHTER, IN_CONTACT, "fight:t1", "melee a t-1 t-2", ""),
        (ARCHER, APART, "shoot:t2", "shoot a t-2 6", ""),
        (WIZARD, APART, "dazzle:band-1", "cast a t-1", "dazzle"),
        (WIZARD, APART, "fireburst:t2", "cast a t-2 t-1", "fireburst"),
    ],
    ids=["melee", "shot", "spell", "burst"],
)
def test_the_same_dice_give_the_grids_events(hero, drawing, on_the_grid, line, action, foe):
    foe = figure(3, "thorny", hardiness=1) if foe == "thorny" else monster(foe)
    kinds = set()
    for seed in range(4):
        dice = random.Random(seed).choices([1, 2, 3, 4, 5, 6, 1, 2], k=80)
        scene = scene_from(drawing, dice, ["each", on_the_grid], rules=THORNS, A=hero, t=foe)
        scene.activate(scene.party)
        scene._dice.faces = scene._dice.faces[: scene._dice.used]

        game = at_a_table([hero], foe, own_dice=OwnDice.ALL)
        before = len(game.events)
        call(game, line, action)
        while isinstance(throw := game.pending, Throw):
            game.roll([dice.pop(0) for _ in range(throw.count)])
        assert told(game.events[before:]) == told(scene.events)
        kinds |= {event.event for event in scene.events}
    assert kinds & {"melee", "shot", "cast"}


def test_a_range_is_asked_for_only_if_it_makes_a_difference():
    game = at_a_table([ARCHER, figure(name="B", weapons=["bow"])], figure(3, ac=8))
    assert [event.impact for event in call(game, "shoot b t-1")] == [4]
    assert call(game, "shoot a t-1") == []
    assert game.pending.about == "How many inches is T 1 from A?"
    game.answer(game.pending.options[0].answer("6"))
    assert game.events[-1].impact == 5


def test_a_fallen_figure_still_names_its_group():
    game = at_a_table([WIZARD], figure(3))
    call(game, "hardiness t-1")
    assert call(game, "cast a t-1", "dazzle")[0].targets == ("t-2", "t-3")
    with pytest.raises(InputError, match="T 1 is out of the fight"):
        call(game, "cast a t-1", "damage")


def test_cover_is_the_players_to_call():
    game = at_a_table([ARCHER], figure(3, ac=8))
    assert call(game, "shoot a t-1 3")[0].target_roll.modifiers == ()
    assert call(game, "shoot a t-1 3 cover")[0].target_roll.modifiers == (("cover", 2),)


def test_it_asks_who_is_in_a_burst_unless_it_has_been_told():
    game = at_a_table([WIZARD], figure(3, ac=8))
    assert call(game, "cast a t-1 alone", "fireburst")[0].targets == ("t-1",)
    call(game, "cast a t-1", "fireburst")
    assert "of T 1" in game.pending.about
    game.answer(game.pending.find(Verb.NEAR).answer("t-3"))
    assert [e.targets for e in game.events if e.event == "cast"][-1] == ("t-1", "t-3")


def test_a_power_that_touches_those_beside_it_asks_who_they_are():
    game = at_a_table([FIGHTER], figure(3, "bursting", "undead"))
    call(game, "hardiness t-1")
    game.answer(game.pending.find(Verb.NEAR).answer("a", "t-3"))
    assert [each.rep for each in (*game.view().friends(), *game.view().foes())] == [3, 3, 2]


def test_it_remembers_who_is_in_melee_until_one_is_pushed_or_backs_out():
    game = at_a_table([figure(4, name="A", ac=8)], figure(3, ac=8), own_dice=OwnDice.BOTH)
    call(game, "melee t-1 t-2 a")
    for score in (1, 1, 0):
        game.roll([1] * score + [5] * (game.pending.count - score))
    assert game.view().fight.in_contact("a") == ["t-1"]
    call(game, "apart t-1")
    assert game.view().fight.contacts == ()


@pytest.mark.parametrize(
    ("line", "action", "why"),
    [
        ("melee johann gervaise", "", "one figure against"),
        ("melee johann skeleton-1 skeleton-2 skeleton-3 skeleton-4", "", "the most is 3"),
        ("melee johann skeleton-1 skeleton-1", "", "named twice"),
        ("shoot johann skeleton-1", "", "Johann cannot shoot"),
        ("shoot gervaise skeleton-1 25", "", "out of range"),
        ("shoot gervaise skeleton-1 0", "", "from 1 to"),
        ("shoot gervaise", "", "like this: shoot FIGURE TARGET"),
        ("cast ispitan skeleton-1", "dazle", 'did you mean "dazzle"'),
        ("cast ispitan johann", "damage", "for an enemy"),
        ("cast ispitan", "damage", "say whom"),
        ("heal beatrice johann", "", "no friend who is out"),
        ("explore", "", "fight must be won"),
        ("end won", "", r"end success\|withdrew"),
    ],
)
def test_what_cannot_be_done_is_refused_with_the_reason(line, action, why):
    game = refereed()
    call(game, "add 4 skeleton")
    chapters = game.chapters
    with pytest.raises(InputError, match=why):
        call(game, line, action)
    assert game.chapters == chapters


def test_the_odds_on_offer_are_those_of_the_same_call_on_the_grid():
    game = at_a_table([ARCHER], figure(3))
    view, scene = game.view(), scene_from(APART, rules=THORNS, A=ARCHER, t=figure(3))
    offered = offers(view, any_call(game.pending), [view.figures["a"], view.figures["t-1"]])
    odds = {label: odds_words(view, answer) for label, answer in offered}
    on_the_grid = attack_odds(View(scene.table, "party"), "A", Option(Verb.SHOOT, "t2"))
    assert odds['Shoot, 6" to 24"'] == odds_phrase(on_the_grid)
    assert len(set(odds.values())) == len(odds) == 5
