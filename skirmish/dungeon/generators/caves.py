"""Carving: caves worn out of the rock.

The page is split into uneven plots, each of which becomes one area. Caves meet only where a
tunnel crosses from plot to plot, so every opening is straight, however ragged the walls.
"""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import numpy as np

from skirmish.dice.roller import Roller
from skirmish.dungeon.generators.draft import Draft, Parts, Wall, flood, rectangle
from skirmish.model.dungeon import ROW, AreaKind, Heading, LinkKind, Square, square_at, xy
from skirmish.model.presets import Caves

_SMOOTHING = 2
_FEWEST_PLOTS = 6


class _Plot(NamedTuple):
    x: int
    y: int
    across: int
    down: int

    @property
    def middle(self) -> Square:
        return square_at(self.x + self.across // 2, self.y + self.down // 2)

    def holds(self, x: int, y: int) -> bool:
        return self.x <= x < self.x + self.across and self.y <= y < self.y + self.down


class _Border(NamedTuple):
    """Between a plot and the one east or south of it."""

    a: _Plot
    b: _Plot
    wall: Wall


def carve_caves(draft: Draft, preset: Caves) -> None:
    cup, w = draft.cup, draft.w
    least = max(preset.cave_size // 2, w + 5)
    plots = list(_split(cup, _Plot(1, 1, preset.width, preset.height), least, preset.cave_size))
    first = next(plot for plot in plots if plot.holds(preset.width // 2, preset.height))
    borders = _round_off(cup, preset, _borders(plots, w), first)
    mouths = _choose_mouths(cup, borders, w, preset.loops)
    start = square_at(xy(first.middle)[0] - w // 2, preset.height)
    way_in = Wall(range(start, start + w), Heading.SOUTH)
    gaps = {first: [way_in]}
    for a, b, gap in mouths:
        far_side = Wall([square + gap.heading for square in gap.squares], gap.heading.back)
        gaps.setdefault(a, []).append(gap)
        gaps.setdefault(b, []).append(far_side)
    for plot, own in gaps.items():
        is_cave = len(own) == 1 or not cup.chance(preset.tunnels)
        floor = _hollow(cup, plot, own, w, is_cave)
        draft.add(AreaKind.CHAMBER if is_cave else AreaKind.PASSAGE, floor)
    draft.link(LinkKind.ENTRANCE, way_in)
    for mouth in mouths:
        draft.link(LinkKind.OPENING, mouth.wall)


def _split(cup: Roller, plot: _Plot, least: int, most: int) -> Iterator[_Plot]:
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


def _borders(plots: list[_Plot], w: int) -> list[_Border]:
    """Those that are long enough for a tunnel to cross."""
    owner = {
        square: plot
        for plot in plots
        for side in ((plot.across, 1), (1, plot.down))
        for square in rectangle(square_at(plot.x, plot.y), *side)
    }
    shared: dict[tuple[_Plot, _Plot, Heading], list[Square]] = {}
    for plot in plots:
        x, y, across, down = plot
        for heading, side in (
            (Heading.EAST, rectangle(square_at(x + across - 1, y), 1, down)),
            (Heading.SOUTH, rectangle(square_at(x, y + down - 1), across, 1)),
        ):
            for square in side:
                if beyond := owner.get(square + heading):
                    shared.setdefault((plot, beyond, heading), []).append(square)
    return [
        _Border(a, b, Wall(squares, heading))
        for (a, b, heading), squares in shared.items()
        if len(squares) >= w + 2
    ]


def _round_off(cup: Roller, preset: Caves, borders: list[_Border], first: _Plot) -> list[_Border]:
    """Leave most corners of the page solid, where the rest can spare them."""
    for x, y in product((1, preset.width), (1, preset.height)):
        rest = [border for border in borders if not any(p.holds(x, y) for p in border[:2])]
        plots = len({plot for border in borders for plot in border[:2]})
        parts = Parts()
        joined = 1 + sum(parts.join(a.middle, b.middle) for a, b, _ in rest)
        if joined == plots - 1 >= _FEWEST_PLOTS and not first.holds(x, y) and cup.chance(75):
            borders = rest
    return borders


def _choose_mouths(cup: Roller, borders: list[_Border], w: int, loops: int) -> list[_Border]:
    """Parts of enough borders to join every plot, and by chance of some more."""
    parts, mouths = Parts(), []
    for a, b, wall in cup.shuffled(borders):
        if parts.join(a.middle, b.middle) or cup.chance(loops):
            spare = len(wall.squares) - w - 2
            extra = cup.between(0, min(2, spare // 2))
            inset = 1 + (spare - extra) // 6
            start = cup.between(inset, len(wall.squares) - w - extra - inset)
            mouths.append(_Border(a, b, wall.part(start, w + extra)))
    return mouths


def _hollow(cup: Roller, plot: _Plot, gaps: list[Wall], w: int, is_cave: bool) -> list[Square]:
    """Noise, worn smooth, around a tunnel from each gap to the middle."""
    corner, across, down = square_at(plot.x, plot.y), plot.across, plot.down
    trodden = [square for gap in gaps for square in _tunnel(cup, plot, gap, w)]
    if is_cave:
        trodden += rectangle(plot.middle - 2 * (ROW + 1), 4, 4)
    dug = np.zeros((down, across), dtype=np.int64)
    dug[np.divmod(np.array(trodden) - corner, ROW)] = 1
    ys, xs = np.indices((down, across))
    # 0 at the middle, and 100 on the largest oval that the plot holds.
    out = sum(100 * (2 * at + 1 - size) ** 2 // size**2 for at, size in ((xs, across), (ys, down)))
    dice = np.reshape(cup.source.throw(across * down, 100), (down, across))
    floor = dug | (dice <= (92 - out * 2 // 3 if is_cave else 22))
    for _ in range(_SMOOTHING):
        rows = floor[:-2] + floor[1:-1] + floor[2:]
        floor = dug.copy()
        floor[1:-1, 1:-1] |= rows[:, :-2] + rows[:, 1:-1] + rows[:, 2:] >= 5
    return flood(trodden[0], set((corner + ys * ROW + xs)[floor > 0].tolist()))


def _tunnel(cup: Roller, plot: _Plot, gap: Wall, w: int) -> list[Square]:
    """A wandering walk to the middle, with a W-square brush held by its top left corner."""
    inward = gap.heading.back
    x, y = xy(gap.squares[0] + inward * (w if inward < 0 else 1))
    to_x, to_y = xy(plot.middle - w // 2 * (ROW + 1))
    walk = [square_at(x, y)]
    while (x, y) != (to_x, to_y):
        far = abs(to_x - x) + abs(to_y - y)
        die = cup.die(5 * far)
        if die <= far:
            across, down = cup.pick(((0, -1), (1, 0), (0, 1), (-1, 0)))
            x = max(plot.x + 1, min(plot.x + plot.across - 1 - w, x + across))
            y = max(plot.y + 1, min(plot.y + plot.down - 1 - w, y + down))
        elif die % far < abs(to_x - x):
            x += 1 if to_x > x else -1
        else:
            y += 1 if to_y > y else -1
        walk.append(square_at(x, y))
    brush = rectangle(0, w, w)
    mouth = [square + inward * depth for square in gap.squares for depth in (0, 1)]
    return mouth + [step + offset for step in walk for offset in brush]
