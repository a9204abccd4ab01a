"""A warband's campaign: where the band is, what it may do, and what it has done."""

from skirmish.model.world import Ending
from skirmish.web.views.reply import Reply


class _BandOnCampaign(Reply):
    name: str
    revision: str
    game: str | None


class NoCampaignReply(_BandOnCampaign):
    map: None


class CampaignOptionReply(Reply):
    id: str
    verb: str
    label: str
    at: tuple[float, float] | None


class MonthReply(Reply):
    month: str
    days: tuple[tuple[str, str], ...]


class ThreatReply(Reply):
    name: str
    level: int
    top: int
    outlook: str


class PersonReply(Reply):
    name: str
    role: str
    fate: str
    account: str


class CampaignReply(_BandOnCampaign):
    can_redo: bool
    whole: bool
    map: str
    date: str
    place: str
    standing: list[str]
    news: list[str]
    threats: list[ThreatReply]
    people: list[PersonReply]
    ended: Ending | None
    options: list[CampaignOptionReply]
    chronicle: list[MonthReply]


class ChosenReply(CampaignReply):
    played: str | None


class ReportedReply(CampaignReply):
    report: list[tuple[str, str]]
