"""A dungeon that has been rolled or read, with its key."""

from skirmish.web.views.reply import Reply


class KeyItemReply(Reply):
    label: str
    heading: str
    gist: str
    prose: list[str]
    monsters: list[tuple[str, str]]
    facts: list[str]


class DungeonReply(Reply):
    seed: int
    title: str
    byline: str
    players_byline: str
    stocked: bool
    notes: str
    warnings: list[str]
    keeper: str
    players: str
    key: list[KeyItemReply]
