"""Will they make it? A simulation is played only while somebody keeps asking for more of it."""

from collections import deque
from pathlib import Path
from secrets import token_hex
from threading import Lock
from time import monotonic
from typing import Annotated, Any

from attrs import evolve
from fastapi import APIRouter
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import HTMLResponse
from pydantic import Field

from skirmish.analysis.batch import play_batch
from skirmish.analysis.findings import study_of
from skirmish.analysis.runs import MAX_RUNS, ROUGHEST, Batch, Contender, Results
from skirmish.analysis.workers import Workers, cores
from skirmish.bots import bot
from skirmish.errors import InputError, unknown
from skirmish.formats.files.faults import in_file
from skirmish.formats.rosters.figures import figure_json, read_figure
from skirmish.formats.rosters.vocabulary import Vocabulary
from skirmish.render.html.simulation import simulation_html
from skirmish.starting import new_state
from skirmish.text.safety import one_line
from skirmish.web import jobs
from skirmish.web.bodies import Body
from skirmish.web.open_games import TheOpenGames
from skirmish.web.routes.new_game import GameRequest, setup_of
from skirmish.web.views.study import SimulationReply, simulation_reply

router = APIRouter(tags=["simulating"])

_SECONDS = 0.7
"""Of play, for each request."""


class Entrant(GameRequest):
    label: Annotated[str, Field(max_length=100)] = ""
    tactics: str = "careful"
    kit: dict[str, dict[str, Any]] = Field(default_factory=dict)
    """By a figure's name, keys of a roster with their new values."""


class Trial(Body):
    contenders: Annotated[tuple[Entrant, ...], Field(min_length=1, max_length=4)]
    within: Annotated[float, Field(ge=0.5, le=ROUGHEST)] = 2
    seed: int | None = None


class Simulation:
    def __init__(self, labels: list[str], batch: Batch, workers: Workers) -> None:
        self.id, self._labels, self._batch = token_hex(8), labels, batch
        self._results, self._playing = Results.none(batch), play_batch(batch, workers)
        self._turn = Lock()

    def more(self) -> SimulationReply:
        with self._turn:
            deadline = monotonic() + _SECONDS
            for results in self._playing:
                self._results = results
                if monotonic() > deadline:
                    break
            else:
                if not self._batch.is_close_enough(self._results):
                    raise InputError("that simulation broke down: run it again")
            return simulation_reply(self.id, self._labels, self._batch, self._results)

    def report(self) -> str:
        with self._turn:
            if not self._results.runs:
                raise InputError("no crawl has been played yet")
            return simulation_html(study_of(self._labels, self._batch, self._results))


_kept: deque[Simulation] = deque(maxlen=8)


def _called(id: str) -> Simulation:
    if found := next((each for each in _kept.copy() if each.id == id), None):
        return found
    raise InputError("that simulation is no longer kept: run it again")


def _contender(store: Path, entrant: Entrant) -> Contender:
    bot(entrant.tactics, 0)
    setup = setup_of(store, entrant)
    figures, words = [*setup.party.figures], Vocabulary(setup.rules)
    names = [figure.name for figure in figures]
    for name, changes in entrant.kit.items():
        if name not in names:
            raise InputError(unknown("figure", one_line(name), names))
        place = names.index(name)
        with in_file(name):
            figures[place] = read_figure(figure_json(figures[place]) | changes, words)
    party = evolve(setup.party, figures=tuple(figures))
    return Contender(evolve(setup, party=party), entrant.tactics)


@router.post("/simulations", status_code=201)
async def begin(trial: Trial, open_games: TheOpenGames) -> SimulationReply:
    """Begin to play each contender on the same seeds. No warband is changed."""
    contenders, labels = [], []
    for entrant in trial.contenders:
        contenders.append(each := await run_in_threadpool(_contender, open_games.store, entrant))
        labels.append(one_line(entrant.label) or each.setup.party.name)
        if entrant.preset or (entrant.generator and entrant.settings):
            await open_games.farm_out(jobs.laid_out_to_fit, each.setup, 0)
    batch = Batch(tuple(contenders), MAX_RUNS, new_state(trial.seed).seed, trial.within)
    # One of the server's three workers is left for advice and odds.
    begun = Simulation(labels, batch, Workers(open_games.workers, lambda: min(2, cores())))
    _kept.append(begun)
    return await run_in_threadpool(begun.more)


@router.post("/simulation/more")
def more(_: Body, id: str) -> SimulationReply:
    """Play on for about a second. To stop, stop asking."""
    return _called(id).more()


@router.get("/simulation/report", response_class=HTMLResponse)
def report(id: str) -> str:
    """What it has found so far, as a page to print."""
    return _called(id).report()
