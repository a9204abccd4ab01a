"""A warband, with its figures and its ledger."""

from typing import Any

from skirmish.model.warband import Standing
from skirmish.web.views.figures import AftermathReply, FigureReply
from skirmish.web.views.reply import NameReply, Reply


class ImportedReply(NameReply):
    warnings: list[str]


class _Band(NameReply):
    cv: int
    gold: int
    adventures: int
    date: str
    game: str | None


class ListedBandReply(_Band):
    figures: int
    campaign: bool


class CareerReply(Reply):
    joined: str
    adventures: int
    kills: int
    wounds: int
    advances: int
    deaths_cheated: int
    left: str | None
    end: str
    feats: dict[str, int]
    deeds: list[str]
    byname: str
    foe: str


class MemberReply(FigureReply):
    status: Standing
    resting: int
    owed: list[str]
    career: CareerReply


class OfferReply(FigureReply):
    number: int
    price: int


class PaymentReply(Reply):
    what: str
    gold: int


class PageReply(Reply):
    number: int
    date: str
    text: str
    gold: int
    payments: list[PaymentReply]
    cv: int
    adventure: AftermathReply | None
    itemised: bool


class WareReply(Reply):
    item: str
    price: int
    effect: str


class BandReply(_Band):
    figures: list[MemberReply]
    fallen: list[MemberReply]
    retired: list[MemberReply]
    offers: list[OfferReply]
    house_rules: dict[str, Any]
    quests_won: dict[str, int]
    stash: list[str]
    revision: str
    description: str
    notes: list[str]
    order: tuple[str, ...]
    ledger: list[PageReply]
    can_redo: bool
    wares: list[WareReply]


class ChangedBandReply(BandReply):
    remark: str
