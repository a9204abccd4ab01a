"""Carving: caves worn out of the rock.

The page is split into uneven plots, each of which becomes one area. Caves meet only where a
tunnel crosses from plot to plot, so every opening is straight, however ragged the walls.
"""

from collections.abc import Iterator
from typing import NamedTuple

from skirmish.dungeon.cup import Cup
from skirmish.dungeon.generators.draft import Draft, Parts, Wall, flood, rectangle
from skirmish.model.dungeon import ROW, AreaKind, Heading, LinkKind, Square, square_at, xy
from skirmish.model.presets import Caves

_AROUND = rectangle(-ROW - 1, 3, 3)
_SMOOTHING = 2
_SMALLEST_CAVE = 24
"""In squares. Anything less is a tunnel."""


class _Plot(NamedTuple):
    x: int
    y: int
    across: int
    down: int

    @property
    def middle(self) -> Square:
        return square_at(self.x + self.across // 2, self.y + self.down // 2)


class _Mouth(NamedTuple):
    """From plot `a` into the one east or south of it."""

    a: int
    b: int
    gap: Wall


def carve_caves(draft: Draft, preset: Caves) -> None:
    cup, w = draft.cup, draft.w
    least = max(preset.cave_size // 2, w + 5)
    plots = list(_split(cup, _Plot(1, 1, preset.width, preset.height), least, preset.cave_size))
    mouths = _choose_mouths(cup, plots, w, preset.loops)
    first = next(
        n
        for n, (x, y, across, down) in enumerate(plots)
        if y + down > preset.height and x <= preset.width // 2 < x + across
    )
    start = square_at(xy(plots[first].middle)[0] - w // 2, preset.height)
    way_in = Wall(range(start, start + w), Heading.SOUTH)
    gaps: list[list[Wall]] = [[way_in] if n == first else [] for n in range(len(plots))]
    for a, b, gap in mouths:
        gaps[a].append(gap)
        gaps[b].append(Wall([square + gap.heading for square in gap.squares], gap.heading.back))
    for plot, own in zip(plots, gaps, strict=True):
        is_cave = len(own) == 1 or not cup.chance(preset.tunnels)
        floor = _hollow(cup, plot, own, w, is_cave)
        is_cave = is_cave and len(floor) >= _SMALLEST_CAVE
        draft.add(AreaKind.CHAMBER if is_cave else AreaKind.PASSAGE, floor)
    draft.link(LinkKind.ENTRANCE, way_in)
    for mouth in mouths:
        draft.link(LinkKind.OPENING, mouth.gap)


def _split(cup: Cup, plot: _Plot, least: int, most: int) -> Iterator[_Plot]:
    x, y, across, down = plot
    longer = max(across, down)
    if longer <= most or longer < 2 * least:
        yield plot
        return
    cut = cup.between(least, longer - least)
    if across > down:
        halves = _Plot(x, y, cut, down), _Plot(x + cut, y, across - cut, down)
    else:
        halves = _Plot(x, y, across, cut), _Plot(x, y + cut, across, down - cut)
    for half in halves:
        yield from _split(cup, half, least, most)


def _choose_mouths(cup: Cup, plots: list[_Plot], w: int, loops: int) -> list[_Mouth]:
    """Enough to join every plot, and by chance some more."""
    owner = {
        square: n
        for n, (x, y, across, down) in enumerate(plots)
        for square in (*rectangle(square_at(x, y), across, 1), *rectangle(square_at(x, y), 1, down))
    }
    borders: dict[tuple[int, int, Heading], list[Square]] = {}
    for a, (x, y, across, down) in enumerate(plots):
        for heading, side in (
            (Heading.EAST, rectangle(square_at(x + across - 1, y), 1, down)),
            (Heading.SOUTH, rectangle(square_at(x, y + down - 1), across, 1)),
        ):
            for square in side:
                if square + heading in owner:
                    borders.setdefault((a, owner[square + heading], heading), []).append(square)
    parts, mouths = Parts(), []
    for (a, b, heading), squares in cup.shuffled(borders.items()):
        spare = len(squares) - w - 2
        if spare >= 0 and (parts.join(a, b) or cup.chance(loops)):
            extra = cup.between(0, min(2, spare // 2))
            inset = 1 + (spare - extra) // 4
            start = cup.between(inset, len(squares) - w - extra - inset)
            mouths.append(_Mouth(a, b, Wall(squares, heading).part(start, w + extra)))
    return mouths


def _hollow(cup: Cup, plot: _Plot, gaps: list[Wall], w: int, is_cave: bool) -> list[Square]:
    """Noise, worn smooth, around a tunnel from each gap to the middle."""
    inside = rectangle(square_at(plot.x + 1, plot.y + 1), plot.across - 2, plot.down - 2)
    within = set(inside)
    dug = {square for gap in gaps for square in _tunnel(cup, gap, plot.middle, w, within)}
    floor = set(dug)
    for square, die in zip(inside, cup.throw(len(inside), 100), strict=True):
        x, y = xy(square)
        # 0 at the middle, and 100 on the largest oval that the plot holds.
        out = sum(
            100 * (2 * (at - first) + 1 - size) ** 2 // size**2
            for at, first, size in ((x, plot.x, plot.across), (y, plot.y, plot.down))
        )
        if die <= (95 - out * 2 // 3 if is_cave else 28):
            floor.add(square)
    for _ in range(_SMOOTHING):
        floor = dug | {s for s in inside if len([1 for by in _AROUND if s + by in floor]) >= 5}
    return flood(gaps[0].squares[0], floor)


def _tunnel(cup: Cup, gap: Wall, to: Square, w: int, within: set[Square]) -> Iterator[Square]:
    """A wandering walk with a W-square brush, which is held by its top left corner."""
    inward = gap.heading.back
    yield from (square + inward * depth for square in gap.squares for depth in (0, 1))
    at = gap.squares[0] + inward * (w if inward < 0 else 1)
    to -= w // 2 * (ROW + 1)
    while True:
        yield from rectangle(at, w, w)
        if at == to:
            return
        (x, y), (to_x, to_y) = xy(at), xy(to)
        steps = [1 if to_x > x else -1] * abs(to_x - x) + [ROW if to_y > y else -ROW] * abs(
            to_y - y
        )
        step = cup.pick((-ROW, 1, ROW, -1) if cup.chance(20) else steps)
        if within.issuperset(rectangle(at + step, w, w)):
            at += step
