"""Packs, and what came of adding one."""

from skirmish.formats.catalogue import Outline
from skirmish.formats.files.strict import plain
from skirmish.web.views.reply import Reply


class PackReply(Reply):
    name: str
    text: str
    needs: list[str]
    scenarios: list[str]
    rosters: list[str]
    armies: list[str]
    has_rules: bool


class AddedPackReply(Reply):
    name: str
    replaced: bool
    bands: list[str]
    warnings: list[str]


def pack_reply(outline: Outline) -> PackReply:
    return PackReply(**plain(outline))
