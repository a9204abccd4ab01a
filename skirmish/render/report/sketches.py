"""A fight as it stood at one moment: in pen for a page, and in characters for a forum."""

from typing import NamedTuple

from skirmish.model.dungeon import level_of
from skirmish.model.results import Status
from skirmish.model.state import Figure
from skirmish.render.maps import pen
from skirmish.render.maps.crawl_svg import sheet
from skirmish.render.maps.fight_text import fight_map, labels
from skirmish.render.maps.lattice import box_of, plan_of, point
from skirmish.render.maps.level_svg import HALF, bare_ink, ground, ruling, spot
from skirmish.render.rebuilt_state import RebuiltState
from skirmish.text.english import common

_MARGIN = 4
"""Steps of the lattice, which are half squares."""


class Sketch(NamedTuple):
    svg: str
    text: str
    caption: str


def sketch(rebuilt: RebuiltState, turn: int) -> Sketch | None:
    """None in a game that has no map."""
    placed = {piece: piece.square for piece in rebuilt.pieces.values() if piece.square}
    if not (rebuilt.fight and placed):
        return None
    area, names = rebuilt.areas[rebuilt.fight.area], labels(rebuilt)
    placed = {piece: at for piece, at in placed.items() if level_of(at) == area.level}
    plan = plan_of(rebuilt, area.level)
    left, top, right, bottom = box_of([*placed.values(), *area.squares])
    width, height = ((span + 2 * _MARGIN) * HALF for span in (right - left, bottom - top))
    origin = ((_MARGIN - left) * HALF, (_MARGIN - top) * HALF)
    counters = "".join(
        pen.at(spot(point(placed[piece])), _counter(piece, names[piece.id]))
        for piece in sorted(placed, key=lambda piece: piece.status is Status.READY)
    )
    drawing = (
        pen.at(origin, ground(plan)),
        ruling(width, height),
        pen.at(origin, bare_ink(rebuilt, plan) + counters),
    )
    caption = f"Turn {turn}. {_key([p for p in placed if p.status is Status.READY], names)}"
    svg = sheet((width, height), f"The fight in turn {turn}", drawing)
    return Sketch(svg, fight_map(rebuilt, 64, 24).plain, caption)


def _counter(piece: Figure, label: str) -> str:
    colour = pen.BLUE if piece.hero else pen.RED
    if piece.status is not Status.READY:
        return pen.path("M-5-5L5 5M5-5L-5 5", colour, 1.2)
    paper, ink = (colour, pen.FLOOR) if piece.big_bad else (pen.FLOOR, colour)
    return pen.circle(9, colour, 1.3, paper) + pen.words((0, 0), label, 10, ink, bold=True)


def _key(pieces: list[Figure], names: dict[str, str]) -> str:
    kinds: dict[str, list[str]] = {}
    for piece in pieces:
        named = piece.hero or (piece.big_bad and not piece.name[-1].isdigit())
        name = piece.name if named else common(piece.profile.name)
        kinds.setdefault(name, []).append(names[piece.id])
    return "; ".join(f"{' '.join(marks)}: {name}" for name, marks in kinds.items()) + "."
