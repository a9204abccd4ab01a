"""The long jobs, which worker processes do."""

from pathlib import Path
from time import monotonic

from skirmish.analysis.batch import play_batch
from skirmish.analysis.runs import Batch, Contender
from skirmish.analysis.statistics import interval
from skirmish.bots.adviser import advise
from skirmish.errors import InputError
from skirmish.model.decisions import Decision
from skirmish.model.setup import Setup
from skirmish.modes.variant import variant_of
from skirmish.render.terminal.advice import is_tallied, verdict
from skirmish.render.terminal.screen import menu_of
from skirmish.saves.games import resume_game
from skirmish.starting import laid_out
from skirmish.store import open_store
from skirmish.web.chosen_dungeon import check_size
from skirmish.web.views.questions import AdviceReply, ProspectReply, directed, view_of
from skirmish.web.views.starting import EstimateReply

_PATIENCE = 5
"""Seconds after which an estimate makes do with the crawls that it has."""


def advice(path: Path, name: str, figure: str | None) -> AdviceReply:
    game = resume_game(open_store(path), name).game
    game = directed(game, figure) if figure else game
    decision, view = game.pending, view_of(game)
    if not isinstance(decision, Decision):
        raise InputError("there is no decision to make now")
    prospects = advise(
        view, decision, menu_of(view, decision), counsel=variant_of(view.mode).counsel
    )
    options = [
        ProspectReply(
            id=prospect.option.id,
            score=prospect.score,
            margin=prospect.margin,
            wins=prospect.wins / len(prospect.scores),
            lost=prospect.lost / len(prospect.scores),
            tries=len(prospect.scores),
        )
        for prospect in prospects
    ]
    words = verdict(view, decision, prospects)
    return AdviceReply(verdict=words, tallied=is_tallied(view), options=options)


def laid_out_to_fit(setup: Setup, seed: int) -> Setup:
    """Refuses a dungeon that is too big for the table."""
    setup = laid_out(setup, seed)
    if setup.plan:
        check_size(setup.plan)
    return setup


def estimate(setup: Setup, runs: int) -> EstimateReply:
    """As the careful bot fares, always on the same seeds, so that two choices compare fairly."""
    laid_out_to_fit(setup, seed=0)
    deadline = monotonic() + _PATIENCE
    for results in play_batch(Batch((Contender(setup),), runs, seed=0)):
        if results.runs and monotonic() > deadline:
            break
    tally = results.tallies[0]
    return EstimateReply(
        runs=tally.runs,
        success_rate=tally.successes / tally.runs,
        interval=interval(tally.successes, tally.runs),
        outcomes=dict(tally.outcomes),
        deaths=tally.deaths.total() / tally.runs,
    )
