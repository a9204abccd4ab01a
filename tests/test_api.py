"""What programs pass in is checked and made exact at the door."""

from copy import deepcopy
from pathlib import Path

import numpy as np
import pytest

from skirmish import Answer, Auto, InputError, OwnDice, load_setup, new_game, play_crawl
from skirmish.model.decisions import Decision, Verb

LAIR = load_setup("classic")


def at_the_first_throw():
    game = new_game(LAIR, 7, own_dice=OwnDice.ALL)
    while isinstance(game.pending, Decision):
        game.answer(game.pending.options[0].answer())
    return game


@pytest.mark.parametrize("seed", [np.int64(7), np.uint8(7), 7.0])
def test_a_seed_is_any_kind_of_whole_number(seed):
    assert play_crawl(LAIR, seed) == play_crawl(LAIR, 7)
    assert new_game(LAIR, seed).chapters == new_game(LAIR, 7).chapters


def test_a_seed_with_a_fraction_is_refused():
    with pytest.raises(InputError, match=r"7\.5: it must be a whole number"):
        play_crawl(LAIR, 7.5)


def test_an_answer_may_give_its_verb_as_a_word_and_its_arguments_as_a_list():
    exact, loose = new_game(LAIR, 7), new_game(LAIR, 7)
    for turn in range(30):
        option = (turn % 2 and exact.pending.find(Verb.ORDER)) or exact.pending.options[0]
        exact.answer(option.answer(*option.choices[-1:]))
        loose.answer(
            Answer(option.verb.value, option.subject, list(option.choices[-1:]), option.action)
        )
    assert any(entry.answer.arguments for chapter in exact.chapters for entry in chapter.entries)
    assert (loose.chapters, loose.pending) == (exact.chapters, exact.pending)


def test_own_dice_may_be_numpys():
    exact, loose = at_the_first_throw(), at_the_first_throw()
    exact.roll([1] * exact.pending.count)
    loose.roll(list(np.ones(loose.pending.count, int)))
    assert repr(loose.events) == repr(exact.events)
    exact.auto(Auto.FIGHT)
    loose.auto(Auto.FIGHT)
    assert repr(loose.chapters) == repr(exact.chapters)


def test_a_die_with_a_fraction_is_refused():
    game = at_the_first_throw()
    with pytest.raises(InputError, match="shows 1 to"):
        game.roll([1.5] * game.pending.count)


def test_a_deep_copy_of_a_game_plays_on_by_itself():
    game = new_game(LAIR, 7)
    game.auto(Auto.FIGHT)
    before, other = (game.events, game.pending), deepcopy(game)
    other.auto(Auto.ALL)
    assert (game.events, game.pending) == before
    assert other.summary == play_crawl(LAIR, 7).summary


@pytest.mark.parametrize(
    ("given", "meant"),
    [(True, OwnDice.PARTY), (False, OwnDice.NONE), (None, OwnDice.NONE), ("All", OwnDice.ALL)],
)
def test_own_dice_may_be_a_yes_a_no_or_a_word(given, meant):
    loose, exact = (new_game(LAIR, 7, own_dice=each) for each in (given, meant))
    asked = set()
    for _ in range(20):
        asked.add(type(loose.pending))
        assert loose.pending == exact.pending
        loose.auto()
        exact.auto()
    assert (asked == {Decision}) == (meant is OwnDice.NONE)


def test_one_word_stands_for_a_list_of_one():
    assert load_setup("classic", settings="lair.w=3") == load_setup(
        "classic", settings=["lair.w=3"]
    )
    assert new_game(LAIR, 7, humans="enemy").humans == ("enemy",)


ODD = [
    *(None, True, -1, 2.5, 10**30, float("nan"), float("inf"), 1j, object(), int, b"lair"),
    *("", " ", "seven", "a\0b", "x" * 5000, "\ud800", Path(), Path("a\0b"), np.array([1, 2])),
    *(
        [],
        [3],
        [None],
        [["a"]],
        ["nobody"],
        {},
        {1: 2},
        {"lair": 3},
        {"weapons": {1: {}}},
        {"lair": {"w": object()}},
    ),
]
TAKES = {
    load_setup: "scenario party army rules generator map stocking settings warn",
    new_game: "setup seed tactics own_dice humans",
    play_crawl: "setup seed tactics",
}


@pytest.mark.parametrize(
    ("call", "name"), [(call, name) for call, names in TAKES.items() for name in names.split()]
)
def test_any_argument_works_or_is_an_input_error(call, name):
    usual, refused = {} if call is load_setup else {"setup": LAIR, "seed": 7}, 0
    for value in ODD:
        try:
            call(**usual | {name: value})
        except InputError:
            refused += 1
    assert refused > len(ODD) / 2


def test_a_word_for_a_seed_is_refused_by_name():
    with pytest.raises(InputError, match="the seed is 'seven': it must be a whole number"):
        new_game(LAIR, "seven")


@pytest.mark.parametrize("method", ["answer", "roll", "auto", "view", "edit"])
def test_a_games_methods_work_or_raise_an_input_error(method):
    game, refused = at_the_first_throw() if method == "roll" else new_game(LAIR, 7), 0
    for value in ODD:
        try:
            getattr(game.branch(), method)(value)
        except InputError:
            refused += 1
    assert refused > len(ODD) / 2


def test_auto_takes_a_word():
    game = new_game(LAIR, 7)
    game.auto("all")
    assert game.summary.outcome
