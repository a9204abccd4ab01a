"""The health of the store, and what can be had back."""

from skirmish.saves.deleted import Kind
from skirmish.web.views.reply import Reply


class HealthReply(Reply):
    damaged: bool
    trouble: str | None


class DeletedReply(Reply):
    kind: Kind
    id: int
    name: str
    at: float
    about: str


class BackupReply(Reply):
    id: str
    kind: str
    at: float
    warbands: int | None
    games: int | None


class ReplacedReply(Reply):
    id: str
    file: str
    at: float


class KeptReply(HealthReply):
    days: int
    deleted: list[DeletedReply]
    backups: list[BackupReply]
    replaced: list[ReplacedReply]


class RemarkReply(Reply):
    remark: str


class UndeletedReply(RemarkReply):
    name: str
