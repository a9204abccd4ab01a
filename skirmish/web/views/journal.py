"""The commentary as the page writes it: by turns, with the dice picked out of the words."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from skirmish.model.events import Event
from skirmish.render.commentary import Line, commentary
from skirmish.web.bodies import Json

RECENT = 150
"""Events that are told with every state of a game."""
_FACES = r"\d+(?:, \d+)*"
_DICE = re.compile(
    rf"(?<=rolls ){_FACES}|(?<=\(){_FACES}(?= on \d*d(?P<sides>\d+))|(?<=damage )\d+"
)
_ACTIVATION_DICE = re.compile(r"(?<=[a-z] )\d(?=[,.])")


def journal_json(events: Sequence[Event], recent: int | None = RECENT) -> list[Json]:
    """Whole turns, going back at least so many events."""
    start = 0 if recent is None else max(0, len(events) - recent)
    while start and events[start - 1].turn == events[start].turn:
        start -= 1
    return [
        {"turn": turn, "lines": list(map(line_json, lines))}
        for turn, lines in groupby(commentary(events, start), lambda line: line.turn)
    ]


def line_json(line: Line) -> Json:
    weight = line.weight.name.lower()
    return {"rule": line.rule, "weight": weight, "parts": list(_parts(line)), "detail": line.detail}


def _parts(line: Line) -> Iterator[str | Json]:
    """Numbers are drawn as dice only if the line's own record of its dice bears them out."""
    rolls, loose, told = [roll for roll in line.rolls if roll.dice], list(line.dice), 0
    for match in (_ACTIVATION_DICE if line.rule == "activation" else _DICE).finditer(line.text):
        faces = [int(face) for face in match[0].split(", ")]
        dice: Json = {"dice": faces, "sides": int(match.groupdict().get("sides") or 6)}
        if roll := next((roll for roll in rolls if list(roll.dice) == faces), None):
            rolls.remove(roll)
            dice["target"] = roll.target
        elif loose[: len(faces)] == faces:
            del loose[: len(faces)]
        else:
            continue
        yield from (line.text[told : match.start()], dice)
        told = match.end()
    yield line.text[told:]
