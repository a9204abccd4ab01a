"""Whole games in which orders stand: going on, stepping in, and being asked every time."""

from functools import cache

import pytest

from skirmish import InputError, load_setup, new_game, play_crawl
from skirmish.engine.game import Auto, Game
from skirmish.model.decisions import Answer, Decision, Verb
from skirmish.model.dungeon import WAYS_ON
from skirmish.model.events import Ordered
from skirmish.render.terminal.screen import MOST_SHOWN, menu_of
from skirmish.starting import players_for


def stood(game):
    return [e for e in game.events if isinstance(e, Ordered) and e.rule == "standing_orders"]


def story(game):
    return [event for event in game.events if event.event not in ("ordered", "orders_wanted")]


@cache
def _after(order):
    for seed in range(50):
        game = new_game(load_setup("lair"), seed)
        while game.pending:
            turn = game.summary.turns
            game.auto()
            if sum(e.order == order and e.turn > turn for e in stood(game)) > (order != "onward"):
                return game
    raise AssertionError(f"no {order} stood")


def after(order):
    """A game in which that order has just stood for a while."""
    return _after(order).branch()


@pytest.mark.parametrize("seed", range(3))
def test_the_bots_answers_one_at_a_time_are_the_crawl_and_no_menu_is_long(seed):
    game = new_game(load_setup("lair"), seed)
    while game.pending:
        assert len(menu_of(game.view(), game.pending)) <= MOST_SHOWN
        game.auto()
    assert game.events == list(play_crawl(load_setup("lair"), seed).events)


@pytest.mark.parametrize(("order", "answer"), [("attack", Verb.CARRY), ("onward", Verb.ONWARD)])
def test_to_step_in_and_carry_on_changes_nothing(order, answer):
    game, untouched = after(order), after(order)
    turn = stood(game)[-1].turn
    game.step_in()
    assert game.summary.turns == turn
    game.answer(Answer(answer))
    assert story(game) == story(untouched)


def test_stepping_in_again_goes_further_back_and_one_undo_takes_it_all():
    game, before = after("attack"), after("attack")
    before.undo()
    game.step_in()
    game.step_in()
    assert game.summary.turns == stood(after("attack"))[-2].turn
    bots = players_for("careful", game.summary.seed, game.setup)
    reopened = Game(game.setup, game.chapters, bots)
    assert (reopened.pending, reopened.rewound) == (game.pending, False)
    game.undo()
    assert (game.pending, game.events) == (before.pending, before.events)


def test_a_turn_in_which_no_order_stood_is_refused():
    with pytest.raises(InputError, match="no order has stood"):
        new_game(load_setup("lair"), 1).step_in()
    with pytest.raises(InputError, match="an order stood in turns"):
        after("attack").step_in(999)


def test_an_order_given_once_does_not_stand():
    game = after("attack")
    game.step_in()
    game.step_in()
    asked, before = game.pending, len(stood(game))
    game.answer(Answer(Verb.CARRY), once=True)
    assert len(stood(game)) == before and game.pending.find(Verb.CARRY)
    game.undo()
    assert game.pending == asked


def test_nothing_stands_for_a_player_who_is_always_asked():
    game = new_game(load_setup("lair"), after("attack").summary.seed)
    game.ask_always(True)
    assert isinstance(game.pending, Decision) and game.always_asks
    game.auto(Auto.ALL)
    assert game.summary.fights and not stood(game)


@pytest.mark.parametrize("seed", range(8))
def test_going_on_passes_no_fork(seed):
    ways, here = {}, None
    for event in play_crawl(load_setup("lair"), seed).events:
        if event.event == "way_noted":
            ways[event.link] = event
        elif event.event == "entered":
            here = event.area
        elif event.event == "ordered" and event.order == "onward":
            on = [w for w in ways.values() if (w.a, w.b) == (here, None) and w.kind in WAYS_ON]
            assert len(on) <= 1
