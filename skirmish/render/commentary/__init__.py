"""The account of every turn and every die, in the manner of a play report."""

from collections.abc import Callable, Iterable, Sequence
from itertools import groupby
from textwrap import wrap
from typing import Any, TypeAlias

from attrs import evolve
from rich.text import Text

from skirmish.model import events as ev
from skirmish.model.dungeon import LinkKind
from skirmish.model.results import Status

# Importing these registers their words for each kind of event.
from skirmish.render.commentary import exploring, fighting, passing, powers, rulings  # noqa: F401
from skirmish.render.commentary.lines import Faces, Line, Names, Weight, remark

__all__ = ["STYLES", "Faces", "Line", "Weight", "commentary", "commentary_text"]

Gatherer: TypeAlias = Callable[[Sequence[Any], Names], Line]

_LAYOUT = {
    *("lair", "entrance", "beyond_door", "special", "chamber", "other_doors"),
    *("passage_length", "passage_width", "passage_end"),
}
STYLES = {Weight.ROUTINE: "dim", Weight.ORDINARY: "", Weight.NOTABLE: "bold"}


def commentary(events: Sequence[ev.Event], start: int = 0) -> list[Line]:
    """Lines for the events from index `start`. The earlier ones only supply names."""
    names = Names(events)
    lines = []
    told = powers.worth_telling(events[start:])
    for (_, gather), alike in groupby(told, lambda e: (e.turn, _gatherer(e))):
        run = list(alike)
        if gather and len(run) > 1:
            lines.append(gather(run, names))
        else:
            lines += [remark(event, names) for event in run]
    return lines


def commentary_text(lines: Iterable[Line], width: int = 80) -> Text:
    """Lines under a heading for each turn, for a terminal."""
    text = Text()
    for turn, of_turn in groupby(lines, lambda line: line.turn):
        text.append(f"Turn {turn}\n" if turn else "Setting out\n", "bold blue")
        for line in of_turn:
            rows = wrap(line.text, max(width, 20), initial_indent="  ", subsequent_indent="    ")
            text.append("\n".join(rows) + "\n", STYLES[line.weight])
    text.rstrip()
    return text


def _gatherer(event: ev.Event) -> Gatherer | None:
    """What makes one line of a run of such events."""
    match event:
        case ev.TableRolled(rule="mustering"):
            return exploring.muster_rolls
        case ev.TableRolled() | ev.Picked() if event.rule in _LAYOUT:
            return _layout
        case ev.PefSought():
            return exploring.pefs_sought
        case ev.WayNoted(
            rule="lair", b=None, kind=LinkKind.DOOR | LinkKind.OPENING | LinkKind.ENTRANCE
        ):
            return exploring.ways_out
        case ev.Placed():
            return fighting.placings
        case ev.StatusChanged(rule="crisis", status=Status.FLED):
            return fighting.flight
    return None


def _layout(run: Sequence[ev.TableRolled | ev.Picked], names: Names) -> Line:
    return evolve(exploring.readings(run, names), rule="lair")
