"""The commentary and the story as the page writes them, and the rule behind a line."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby

from skirmish.dice.tables import Basis
from skirmish.model.events import Event
from skirmish.render.commentary import Line, commentary
from skirmish.render.story import ParagraphKind
from skirmish.web.views.reply import Omitted, Reply

RECENT = 150
"""Events that are told with every state of a game."""


class DiceReply(Reply):
    dice: tuple[int, ...]
    sides: int
    target: Omitted[int] = None


class LineReply(Reply):
    rule: str
    weight: str
    parts: list[str | DiceReply]
    detail: str


class TurnReply(Reply):
    turn: int
    lines: list[LineReply]


class ParagraphReply(Reply):
    kind: ParagraphKind
    heading: str
    text: str


class RuleReply(Reply):
    title: str
    text: str
    basis: Basis
    table: list[tuple[str, ...]]


def journal_of(events: Sequence[Event], recent: int | None = RECENT) -> list[TurnReply]:
    """Whole turns, going back at least so many events."""
    start = 0 if recent is None else max(0, len(events) - recent)
    while start and events[start - 1].turn == events[start].turn:
        start -= 1
    return [
        TurnReply(turn=turn, lines=list(map(line_reply, lines)))
        for turn, lines in groupby(commentary(events, start), lambda line: line.turn)
    ]


@lru_cache(1024)
def line_reply(line: Line) -> LineReply:
    """Remembered, since each click tells the latest lines again."""
    parts = [
        p if isinstance(p, str) else DiceReply(dice=p.dice, sides=p.sides, target=p.target)
        for p in line.parts
    ]
    weight = line.weight.name.lower()
    return LineReply(rule=line.rule, weight=weight, parts=parts, detail=line.detail)
