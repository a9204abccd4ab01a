"""Saved games that stand at a chosen kind of moment, whatever the seeds now produce."""

from skirmish.campaign.adventures import start_game
from skirmish.games import new_game
from skirmish.model.decisions import Decision, Question


def at_orders(game):
    return isinstance(game.pending, Decision) and game.pending.kind is Question.ORDERS


def on_the_map(game):
    return [figure for figure in game.view().figures.values() if figure.square is not None]


def saved_at(store, name, setup, wanted, seeds=range(200), warband=None):
    """The first game that the bot brings to a moment which is `wanted`."""
    for seed in seeds:
        game = new_game(setup, seed)
        while game.pending and not wanted(game):
            game.auto()
        if game.pending:
            saved = start_game(store, name, setup, seed, warband=warband)
            saved.game = game
            saved.save()
            return saved
    raise AssertionError("no seed comes to such a moment")
