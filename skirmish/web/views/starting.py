"""What there is to choose from, how a choice would fare, and the games that were begun."""

from skirmish.model.chapters import OwnDice
from skirmish.model.results import Outcome
from skirmish.web.views.packs import PackReply
from skirmish.web.views.reply import Reply
from skirmish.web.views.settings import ControlReply
from skirmish.web.views.sides import SideReply, VerdictReply


class GeneratorReply(Reply):
    id: str
    description: str
    controls: list[ControlReply]


class ScenarioReply(GeneratorReply):
    title: str
    party: str | None
    army: str
    may_be_refereed: bool


class StockingReply(Reply):
    id: str
    name: str


class ArmyReply(StockingReply):
    description: str


class RosterReply(ArmyReply):
    cv: int


class CatalogueReply(Reply):
    scenarios: list[ScenarioReply]
    rosters: list[RosterReply]
    armies: list[ArmyReply]
    generators: list[GeneratorReply]
    stockings: list[StockingReply]
    formats: list[str]
    tactics: dict[str, str]
    packs: list[PackReply]
    warnings: list[str]
    """Of what is left out, since its pack has been spoilt."""


class EstimateReply(Reply):
    runs: int
    success_rate: float
    interval: tuple[float, float]
    outcomes: dict[Outcome, int]
    deaths: float


class LineupReply(Reply):
    party: str
    army: str | None
    stocked: bool
    borrowed: bool
    sides: list[SideReply]


class ListedGameReply(Reply):
    place: str
    party: str
    seed: int
    tactics: str
    own_dice: OwnDice
    turn: int
    outcome: Outcome | None
    humans: list[str]
    winner: str | None
    refereed: bool
    name: str
    revision: str
    saved_at: float
    away: bool
    settled: bool
    verdict: VerdictReply | None
    undone: bool
