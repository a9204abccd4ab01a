"""A warband, with its figures and its ledger."""

from typing import Any

from skirmish.model.careers import Feat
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


class OutlineReply(Reply):
    ac: int
    move: int
    lines: list[str]


class MemberReply(FigureReply):
    outline: OutlineReply
    epitaph: str
    may_learn: bool
    status: Standing
    resting: int
    owed: list[str]
    career: CareerReply


class OfferReply(FigureReply):
    outline: OutlineReply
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
    shelf: str


class SpareReply(Reply):
    figure: str | None
    """None for the stash."""
    item: str
    gold: int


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
    spares: list[SpareReply]
    feats: dict[Feat, str]


class ChangedBandReply(BandReply):
    remark: str


class WantReply(Reply):
    verb: str
    subject: str
    price: int
    terms: str


class HeroReply(Reply):
    figure: MemberReply
    introduction: str
    portrait: dict[str, list[tuple[str, str]]]
    adventures: list[tuple[str, str, int, str]]
    wants: dict[str, list[WantReply]]
    could_use: list[str]
    unknown: dict[str, dict[str, str]]
    """For each kind of background that it lacks, all that it might turn out to have."""


class SlotReply(Reply):
    kind: str
    chosen: str
    options: list[str]


class DraftedReply(FigureReply):
    slots: list[SlotReply]


class DraftReply(Reply):
    seed: int
    cv: int
    heroes: list[DraftedReply]
    callings: dict[str, int]
    effects: dict[str, str]
