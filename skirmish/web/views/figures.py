"""Figures, and what a crawl did to them, with the keys that `--json` gives them."""

from pydantic import Field

from skirmish.model.results import Outcome, Status, VillainFate
from skirmish.web.views.reply import Omitted, Reply


class FigureReply(Reply):
    name: str
    figure_class: str = Field(alias="class")
    rep: int
    hardiness: int
    weapons: list[str]
    ac: int
    move: int
    traits: list[str]
    star: bool
    ss: int
    alignment: str
    cv: int
    notes: Omitted[str] = None
    columns: Omitted[dict[str, str]] = None
    xp: Omitted[int] = None
    spent: Omitted[list[str]] = None
    friends: Omitted[list[str]] = None


class FateReply(FigureReply):
    id: str
    status: Status
    rep_lost: int
    kills: int
    times_felled: int
    cheated_death: bool
    felled_by: str | None


class VillainReply(Reply):
    name: str
    figure: str
    fate: VillainFate


class SummaryReply(Reply):
    seed: int
    outcome: Outcome | None
    turns: int
    decisions: int
    chambers: int
    fights: int
    kills: int
    gold: int
    figures: list[FateReply]
    villain: VillainReply | None


class RivalsSummaryReply(SummaryReply):
    winner: str | None


class AdvanceReply(Reply):
    stat: str
    die: int
    before: int
    after: int


class HomecomingReply(Reply):
    name: str
    before: FigureReply
    after: FigureReply
    kills: int
    wounds: int
    cheated_death: bool
    death: str | None
    rolls: list[AdvanceReply]
    news: list[str]
    remarks: Omitted[list[str]] = None


class RolledReply(Reply):
    turn: int
    rule: str
    dice: list[int]
    sides: int
    result: str


class AftermathReply(Reply):
    date: str
    warband: str
    number: int
    place: str
    outcome: Outcome
    seed: int | None
    figures: list[HomecomingReply]
    gold_before: int
    gold_after: int
    cv_before: int
    cv_after: int
    months: int
    rolled: list[RolledReply]
    at_home: list[str]
    deeds: int
