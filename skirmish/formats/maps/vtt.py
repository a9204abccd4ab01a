"""Universal VTT: a level's picture, with the walls and doors that light and sight stop at."""

import base64
import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from skirmish.model.dungeon import LinkKind, level_of
from skirmish.model.plan import Plan
from skirmish.render.maps.dungeon.drawing import LevelDrawing
from skirmish.render.maps.dungeon.printing import bare_picture
from skirmish.render.maps.lattice import Gap, Gate, Point, ends, point, stretch

_PILLAR = 0.3
"""From its middle to its side, in squares."""


def vtt_json(plan: Plan, level: int) -> dict[str, Any]:
    """Points are the plan's own, from (0, 0), since not every importer heeds `map_origin`.

    Everybody at the table sees the picture, so a secret door is drawn there as wall.
    """
    drawn = LevelDrawing(plan, level, keyed=False)
    image, across, down, pixels = bare_picture(drawn)
    doors = [gate for gate in drawn.floor.gates if _is_portal(gate)]
    walls = drawn.floor.walls.difference(*(stretch(gate.link) for gate in doors))
    pillars = (s for s, kind in plan.terrain.items() if kind.blocks_sight and level_of(s) == level)
    return {
        "format": 0.3,
        "resolution": {
            "map_origin": {"x": 0, "y": 0},
            "map_size": {"x": across, "y": down},
            "pixels_per_grid": pixels,
        },
        "line_of_sight": [list(map(_xy, line)) for line in _joined(_runs(walls))],
        "objects_line_of_sight": [_pillar(point(square)) for square in sorted(pillars)],
        "portals": [_portal(a, b) for gate in doors for a, b in _runs(stretch(gate.link))],
        "environment": {"baked_lighting": False, "ambient_light": "ffffffff"},
        "lights": [],
        "image": base64.b64encode(image).decode(),
    }


def _is_portal(gate: Gate) -> bool:
    """The ways off a level are shut too, so that no light leaks into the rock."""
    doors = (LinkKind.DOOR, LinkKind.SECRET_DOOR, LinkKind.ENTRANCE)
    return gate.way in (Gap.UP, Gap.DOWN) or gate.link.kind in doors


def _runs(walls: Iterable[Point]) -> Iterator[tuple[Point, Point]]:
    """The two ends of each straight run of wall."""
    left = set(walls)
    for wall in sorted(left):
        if wall in left:
            (u, v), du, dv = wall, wall[0] % 2 * 2, wall[1] % 2 * 2
            while (u + du, v + dv) in left:
                u, v = u + du, v + dv
                left.remove((u, v))
            yield ends(wall)[0], ends((u, v))[1]


def _joined(runs: Iterable[tuple[Point, Point]]) -> Iterator[list[Point]]:
    """Runs that meet at corners, as one line each. A line that closes ends where it began."""
    onward = defaultdict(list)
    for a, b in runs:
        onward[a].append(b)
        onward[b].append(a)
    # Loose ends first, or a line would be begun in its middle.
    for start in sorted(onward, key=lambda end: len(onward[end])):
        line = [start]
        while ways := onward[line[-1]]:
            onward[ways[-1]].remove(line[-1])
            line.append(ways.pop())
        if len(line) > 1:
            yield line


def _xy(at: tuple[float, float]) -> dict[str, float]:
    return {"x": round(at[0] / 2, 2), "y": round(at[1] / 2, 2)}


def _portal(a: Point, b: Point) -> dict[str, Any]:
    return {
        "position": _xy(((a[0] + b[0]) / 2, (a[1] + b[1]) / 2)),
        "bounds": [_xy(a), _xy(b)],
        "rotation": round(math.atan2(b[1] - a[1], b[0] - a[0]), 6),
        "closed": True,
        "freestanding": False,
    }


def _pillar(at: Point) -> list[dict[str, float]]:
    corners = ((-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1))
    return [_xy((at[0] + 2 * _PILLAR * du, at[1] + 2 * _PILLAR * dv)) for du, dv in corners]
