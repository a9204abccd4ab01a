"""Saved games that stand at a chosen kind of moment, whatever the seeds now produce."""

from itertools import combinations
from math import dist

from attrs import evolve

from skirmish.engine.game import Auto
from skirmish.formats.rosters.parties import load_roster
from skirmish.formats.rules.rulebook import bundled_rules
from skirmish.formats.scenarios import load_setup
from skirmish.model.decisions import Decision, Question
from skirmish.saves.games import resume_game, start_game
from skirmish.starting import new_game
from skirmish.warband import hiring, ledger
from skirmish.web.views.questions import question_of
from tests.refereeing import call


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


def finished(store, name, setup, seed, **how):
    saved = start_game(store, name, setup, seed, **how)
    saved.game.auto(Auto.ALL)
    saved.save()
    return saved


def refereed_fight(store, name, calls=("muster 12", "turn", "turn")):
    saved = start_game(store, name, evolve(load_setup(), refereed=True), 1)
    for line in calls:
        call(saved.game, line)
    saved.save()


def found(store, name, roster="brass-dragons"):
    ledger.found(store, hiring.founding(name, load_roster(roster, bundled_rules()), {}))


def played_on_elsewhere(store, name):
    saved = resume_game(store, name)
    saved.game.auto()
    saved.save()


def at_a_corner_of_doors(store, name):
    """A west door and a north door, half a square apart."""

    def cornered(game):
        spots = [option.at for option in question_of(game).options if option.at]
        return any(dist(one, other) < 1 for one, other in combinations(spots[:3], 2))

    return saved_at(store, name, load_setup("classic"), cornered, [546009, *range(200)])
