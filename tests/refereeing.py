"""A player at a real table, for the tests and the benchmark of the referee."""

from attrs import evolve

from skirmish.formats.newcomers import read_add
from skirmish.formats.scenarios import load_setup
from skirmish.model.chapters import OwnDice, Throw
from skirmish.model.decisions import Answer, Verb
from skirmish.odds.calls import offers
from skirmish.rules.tabletop.declaring import any_call
from skirmish.starting import new_game


def refereed(scenario="classic", seed=1, own_dice="none", **choice):
    setup = evolve(load_setup(scenario, **choice), refereed=True)
    return new_game(setup, seed, own_dice=OwnDice(own_dice))


def call(game, line, action=""):
    """Give a call by ids, or `add` by name. Returns the events that follow."""
    before, (word, *arguments) = len(game.events), line.split()
    if word == "add":
        game.edit(read_add(" ".join(arguments), game.setup, game.view().rules))
    else:
        answer = Answer(Verb.DECLARE, word, tuple(arguments), action)
        any_call(game.pending).check(answer)
        game.answer(answer)
    return game.events[before:]


def any_answer(game, rng):
    """Whatever a phone would offer for some figures picked at random, or else an option."""
    question, view = game.pending, game.view()
    if (anything := any_call(question)) and view.fight and rng.random() < 0.8:
        sides = [[f for f in side if f.square] for side in (view.friends(), view.foes())]
        ours, theirs = sides if rng.random() < 0.7 else sides[::-1]
        marks = rng.choice([theirs] * 5 + [view.party.figures])
        picked = dict.fromkeys([rng.choice(ours), *rng.choices(marks, k=rng.choice([0, 1, 1, 2]))])
        if offered := offers(view, anything, [*picked]):
            return rng.choice(offered).answer
    options = [option for option in question.options if option is not anything]
    option = options[0] if rng.random() < 0.85 else rng.choice(options)
    return option.answer(*option.choices[:1])


def play_at_random(game, rng, most, each=lambda game: None):
    for _ in range(most):
        if not game.pending:
            return
        if isinstance(game.pending, Throw):
            game.roll()
        else:
            game.answer(any_answer(game, rng))
        each(game)
