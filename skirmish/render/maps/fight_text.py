"""A fight in characters, true to the squares, with rulers to read them off."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import chain, product
from string import ascii_lowercase, ascii_uppercase, digits

from rich.cells import cell_len
from rich.text import Text

from skirmish.model.dungeon import AreaKind, Square, distance, level_of, xy
from skirmish.model.results import Status
from skirmish.model.state import Figure
from skirmish.render.maps.canvas import (
    FLOOR,
    PEF,
    STAIRS,
    TERRAIN,
    WAYS,
    Canvas,
    Ink,
    Ruler,
    draw_walls,
    joined,
    to_text,
    window,
    write,
)
from skirmish.render.maps.lattice import GAPS, Lattice, box_of, ends, plan_of, point, stretch
from skirmish.render.rebuilt_state import RebuiltState
from skirmish.text.safety import harmless

_PITCH = 3
"""Columns to the square: one for a wall, and two for a label."""
_CONTEXT = 2
"""Squares shown around the fight, where there is room."""


def labels(rebuilt: RebuiltState) -> dict[str, str]:
    """Two characters for each hero and each enemy in the fight, which keep until it ends.

    Only a hero's begins with a capital. Skeleton 4 is "s4", Skeleton 12 is "12", and a Big Bad
    has a "!".
    """
    given: dict[str, str] = {}
    heroes = sorted(rebuilt.heroes, key=lambda hero: hero.id)
    for piece in (*heroes, *(rebuilt.fight.enemies if rebuilt.fight else ())):
        label = next((label for label in _candidates(piece) if label not in given), None)
        given[label or f"**{piece.id}"] = piece.id
    return {figure: label[:2] for label, figure in given.items()}


def _candidates(piece: Figure) -> Iterator[str]:
    plain = unicodedata.normalize("NFKD", piece.profile.name).encode("ascii", "ignore").decode()
    words = re.findall("[a-z]+", plain.lower()) or ["x"]
    if piece.hero:
        seconds = chain((word[0] for word in words[1:]), words[0][1:], digits)
        yield from (words[0][0].upper() + second for second in seconds)
        yield from map("".join, product(ascii_uppercase, ascii_lowercase))
        return
    initials, number = [word[0] for word in reversed(words)], piece.name.rpartition(" ")[2]
    if piece.big_bad:
        yield initials[0] + "!"
    if len(number) == 1:
        yield from (letter + number for letter in (*initials, *"".join(words)))
    if len(number) == 2 and number.isdigit():
        yield number
    yield from map("".join, product([*initials, *ascii_lowercase], ascii_lowercase + digits))


def fight_map(
    rebuilt: RebuiltState, width: int = 44, height: int = 15, ascii_only: bool = False
) -> Text:
    """The squares around the thick of the fight.

    A hero who is down is "_" and an initial, and a fallen enemy is "×". A condition's mark follows
    a label where no wall does, and a legend says who has which. If any who stand are outside the
    picture, a line counts them.
    """
    if not rebuilt.areas:
        return Text()
    placed = {p: p.square for p in rebuilt.pieces.values() if p.square is not None}
    standing = {p: square for p, square in placed.items() if p.status is Status.READY}
    front = _front(standing) or rebuilt.areas[rebuilt.scene].squares[0]
    plan = plan_of(rebuilt, level_of(front))
    in_play = [square for square in placed.values() if level_of(square) == plan.level]
    scene = rebuilt.areas[rebuilt.scene]
    ground = box_of([front, *in_play, *(scene.squares if scene.level == plan.level else ())])
    figures, (u, v) = box_of(in_play or [front]), point(front)

    margin = len(str(ground.bottom // 2)) + 1
    fit = max(1, (width - margin - 1) // _PITCH)
    wanted = (figures.left // 2, figures.right // 2 - 1)
    xs = _frame(
        (max(0, ground.left // 2 - _CONTEXT), ground.right // 2 - 1 + _CONTEXT), wanted, u // 2, fit
    )
    columns = {u: u // 2 * _PITCH + u % 2 for u in range(plan.box.left, plan.box.right + 1)}
    rows = _rows(plan, xs)
    canvas = _ground(rebuilt, plan, columns, rows)
    _set_out(canvas, rebuilt, plan.level, columns, rows)

    top, bottom = rows[plan.box.top], rows[plan.box.bottom]
    bounds = (max(top, rows[ground.top] - _CONTEXT), min(bottom, rows[ground.bottom] + _CONTEXT))

    def frame(size: int) -> tuple[range, int]:
        shown = _frame(bounds, (rows[figures.top + 1], rows[figures.bottom - 1]), rows[v], size)
        here = (square for square in standing.values() if level_of(square) == plan.level)
        seen = sum(xy(at)[0] in xs and rows[point(at)[1]] in shown for at in here)
        return shown, len(standing) - seen

    legend = _legend(rebuilt, width)[: height // 5]
    shown, hidden = frame(max(1, height - len(legend) - 1))
    if hidden:
        shown, hidden = frame(max(1, height - len(legend) - 2))
    ys = {row: str(v // 2) for v, row in rows.items() if v % 2}
    picture = to_text(canvas, range(xs.start * _PITCH, xs.stop * _PITCH + 1), shown)
    lines = [Text(" " * margin + "".join(map(_tick, xs)), "dim")]
    for row, line in zip(shown, picture, strict=True):
        lines.append(Text.assemble((ys.get(row, "").rjust(margin - 1) + " ", "dim"), line))
    lines += legend
    if hidden:
        lines.append(Text(f"{hidden} more out of view"[:width], "dim"))
    if len(lines) < height:
        near = {k for at, k in plan.terrain if xy(at)[0] in xs and rows[point(at)[1]] in shown}
        key = "  ".join(f"{ink.text} {kind}" for kind, ink in TERRAIN.items() if kind in near)
        lines += [Text(key[:width], "dim")] * bool(key)
    return joined(lines, ascii_only)


def _legend(rebuilt: RebuiltState, width: int) -> list[Text]:
    marked: dict[str, list[str]] = {}
    for figure, label in labels(rebuilt).items():
        piece = rebuilt.pieces[figure]
        for gain in rebuilt.conditions.get(figure, {}).values():
            if gain.mark and piece.square is not None and piece.status is Status.READY:
                marked.setdefault(harmless(f"{gain.mark} {gain.condition}"), []).append(label)
    rows: list[Text] = []
    for meaning, who in marked.items():
        entry = Text(meaning + f": {' '.join(who)}" * (len(who) < 5), "yellow")
        entry.truncate(width)
        if rows and rows[-1].cell_len + entry.cell_len + 2 <= width:
            rows[-1].append("  ").append(entry)
        else:
            rows.append(entry)
    return rows


def _front(standing: dict[Figure, Square]) -> Square | None:
    """The square of the hero who is nearest an enemy."""
    heroes = [square for piece, square in standing.items() if piece.hero]
    enemies = [square for piece, square in standing.items() if not piece.hero]
    return min(
        heroes or enemies,
        key=lambda hero: min((distance(hero, enemy) for enemy in enemies), default=0),
        default=None,
    )


def _frame(bounds: tuple[int, int], wanted: tuple[int, int], front: int, size: int) -> range:
    """A window within `bounds`, on all that is `wanted` if it fits, and else on the front."""
    low, high = wanted
    if high - low < size:
        return window(*bounds, size, (low + high + 1) // 2)
    return window(low, high, size, front)


def _tick(x: int) -> str:
    """Numbers of three digits would run together, so every other one is left out."""
    return str(x).rjust(_PITCH) if x < 100 or x % 2 else " " * _PITCH


def _rows(plan: Lattice, xs: range) -> Ruler:
    """A row for each row of squares, and one between two only where a wall in view needs it."""
    needed: set[int] = set()
    for u, v in plan.walls:
        if xs.start * 2 <= u <= xs.stop * 2:
            loose = (y for _, y in ends((u, v)) if (u, 2 * y - v) not in plan.walls)
            needed.update([v] if u % 2 else loose)
    needed.update(v for _, _, (_, v), _ in plan.gates)
    rows, row = {}, 0
    for v in range(plan.box.top, plan.box.bottom + 1):
        row += v % 2 or v in needed
        rows[v] = row
    return rows


def _ground(rebuilt: RebuiltState, plan: Lattice, columns: Ruler, rows: Ruler) -> Canvas:
    canvas: Canvas = {}
    for area in plan.areas:
        floor = STAIRS if area.kind is AreaKind.STAIRS else FLOOR
        canvas |= {(columns[u] + 1, rows[v]): floor for u, v in map(point, area.squares)}
    for square, kind in plan.terrain:
        (u, v), sign = point(square), TERRAIN[kind]
        write(
            canvas,
            (columns[u], rows[v]),
            sign._replace(text=(sign.text * (2 - kind.blocks_sight)).rjust(2)),
        )
    draw_walls(canvas, plan, columns, rows)
    for gate in plan.gates:
        if gate.way not in GAPS:
            sign = WAYS[gate.way]
            for u, v in stretch(gate.link):
                write(canvas, (columns[u], rows[v]), Ink(sign.text * (1 + u % 2), sign.style))
    for u, v in (point(at) for at in rebuilt.pefs.values() if level_of(at) == plan.level):
        canvas[columns[u] + 1, rows[v]] = PEF
    return canvas


def _set_out(
    canvas: Canvas, rebuilt: RebuiltState, level: int, columns: Ruler, rows: Ruler
) -> None:
    names = labels(rebuilt)
    # Whoever stands on a square hides whoever lies there.
    for piece in sorted(rebuilt.pieces.values(), key=lambda p: (p.status is Status.READY, p.hero)):
        if piece.square is None or level_of(piece.square) != level:
            continue
        u, v = point(piece.square)
        colour, label = "blue" if piece.hero else "red", names[piece.id]
        marks = rebuilt.marks(piece.id)
        if piece.status is not Status.READY:
            ink = Ink(f"_{label[0]}", "blue") if piece.hero else Ink(" ×", "dim red")
        else:
            ink = Ink(label.rjust(2), f"{'italic' if marks else 'bold'} {colour}")
        write(canvas, (columns[u], rows[v]), ink)
        if marks and piece.status is Status.READY:
            sign = marks[0][0] if cell_len(marks[0][0]) == 1 else "*"
            canvas.setdefault((columns[u] + 2, rows[v]), Ink(sign, "yellow"))
