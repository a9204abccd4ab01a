"""Odds, simulations and the things that can be looked up."""

from typing import Literal

from pydantic import Field

from skirmish.analysis.findings import study_of
from skirmish.analysis.runs import Batch, Results
from skirmish.analysis.statistics import interval
from skirmish.dice.tables import Basis
from skirmish.render.findings import Finding, example_words
from skirmish.render.html.simulation import simulation_html
from skirmish.web.views.figures import FigureReply
from skirmish.web.views.journal import LineReply
from skirmish.web.views.reply import Reply

Kind = Literal["word", "words", "number", "flag"]


class ParameterReply(Reply):
    key: str
    kind: Kind
    required: bool
    help: str
    low: int | None
    high: int | None


class ProcedureReply(Reply):
    id: str
    about: str
    parameters: list[ParameterReply]


class FighterReply(Reply):
    figure: FigureReply
    shoots: bool
    heals: bool
    actions: dict[str, Literal["enemy", "friend", "self"]]
    """Each with the side that it is aimed at."""


class SidesReply(Reply):
    ours: list[FighterReply]
    theirs: list[FighterReply]
    conditions: list[str]
    tables: list[str]
    procedures: list[ProcedureReply]


class ChartReply(Reply):
    heading: str
    bars: list[tuple[str, float, str]]
    notes: str


class ChancesReply(Reply):
    title: str
    charts: list[ChartReply]
    harm: list[tuple[str, ...]]
    warnings: list[str]


class RulingReply(Reply):
    title: str
    lines: list[LineReply]
    dice: tuple[int, ...]
    result: str


class RateReply(Reply):
    label: str
    success_rate: float
    interval: tuple[float, float]


class FoundReply(Reply):
    title: str
    margin: float
    rates: list[RateReply]
    examples: list[tuple[str, int]]
    """Why a crawl of the first contender's is worth seeing, and its seed."""
    plots: str


class SimulationReply(Reply):
    id: str
    runs: int
    likely_runs: int
    done: bool
    found: FoundReply | None


class EntryReply(Reply):
    section: str
    name: str
    text: str = ""
    basis: Basis
    facts: list[str] = Field(default_factory=list)
    table: list[tuple[str, ...]] = Field(default_factory=list)
    see: list[str] = Field(default_factory=list)
    """The names of other entries."""


def simulation_reply(id: str, labels: list[str], batch: Batch, results: Results) -> SimulationReply:
    found, runs = None, results.runs
    if runs:
        study = study_of(labels, batch, results)
        found = FoundReply(
            title=f"{study.title} {study.subtitle}",
            margin=study.margin,
            rates=[_rate(each, alone=len(labels) == 1) for each in study.findings],
            examples=[(example_words(each), each.seed) for each in study.findings[0].examples],
            plots=simulation_html(study, plots_alone=True),
        )
    likely, done = batch.likely_runs(results), batch.is_close_enough(results)
    return SimulationReply(id=id, runs=runs, likely_runs=likely, done=done, found=found)


def _rate(finding: Finding, alone: bool) -> RateReply:
    """Somebody always wins a race, so there it is the first hero's chance that is wanted."""
    hero, runs = finding.figures[0], finding.runs
    rate = finding.success_rate if hero.wins is None else hero.wins
    label = "chance of success" if alone else finding.label
    if finding.rivals:
        label = f"{hero.name} wins" + f": {label}" * (not alone)
    return RateReply(label=label, success_rate=rate, interval=interval(round(rate * runs), runs))
