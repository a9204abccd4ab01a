"""The explored map in characters, squeezed to fit a screen.

Nothing changes sides: what is north or west of something else stays so. But each wall, door and
label is drawn only as far from the last as it needs to be, or as the scale asks.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import pairwise, zip_longest
from textwrap import wrap
from typing import NamedTuple, TypeAlias

from attrs import evolve
from rich.text import Text

from skirmish.model.dungeon import AreaKind, level_of
from skirmish.model.events import AreaFound
from skirmish.model.results import Status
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
from skirmish.render.maps.fight_text import fight_map, labels
from skirmish.render.maps.lattice import Gap, Lattice, Point, box_of, ends, plan_of, point, stretch
from skirmish.render.rebuilt_state import RebuiltState
from skirmish.text.safety import harmless

__all__ = ["crawl_map", "explored_map", "fight_map", "labels"]

Scale: TypeAlias = tuple[float, float]

PARTY = Ink("@", "bold blue")
FIGHT = Ink("×", "bold red")
GRAVE = Ink("†", "bold")
TRAP = Ink("^", "magenta")
FOUNTAIN = Ink("≈", "cyan")
FEATURE = Ink("*", "bold cyan")

_KEY = {
    PARTY: "party",
    WAYS[Gap.OPEN_DOOR]: "door",
    WAYS[Gap.SHUT_DOOR]: "shut",
    WAYS[Gap.SECRET_DOOR]: "secret",
    WAYS[Gap.FALSE_DOOR]: "false",
    WAYS[Gap.DOWN]: "down",
    WAYS[Gap.UP]: "up",
    WAYS[Gap.GRATE]: "grate",
    WAYS[Gap.CAVE_IN]: "cave-in",
    WAYS[Gap.UNEXPLORED]: "unexplored",
    FIGHT: "fight",
    GRAVE: "death",
    TRAP: "trap",
    FOUNTAIN: "fountain",
    FEATURE: "special",
    PEF: "PEF",
    **{ink: str(kind) for kind, ink in TERRAIN.items()},
}
_SCALES = ((2, 0.6), (2, 0.4), (1.4, 0.4), (1.7, 0.3), (1, 0.3), (1.2, 0), (0.6, 0), (0, 0))
"""Columns and rows to the square, roomiest first."""
_GUTTER = 4


class LevelText(NamedTuple):
    """One level, drawn from (0, 0)."""

    level: int
    canvas: Canvas
    width: int
    height: int


def crawl_map(
    rebuilt: RebuiltState, width: int = 80, height: int = 24, ascii_only: bool = False
) -> Text:
    """Every level, and a key. It always fits `width`, and fits `height` if squeezing can."""
    plans = [plan_of(rebuilt, level) for level in rebuilt.levels]
    layouts = []
    for scale in _SCALES:
        sketches = [_sketch(rebuilt, plan, scale, {}) for plan in plans]
        lines = [*shelved(sketches, width), *signs_used(sketches, width, _KEY)]
        if rebuilt.open_ground:
            lines[0] = Text("The field"[:width], "bold")
        too_wide = any(sketch.width > width for sketch in sketches)
        layouts.append((too_wide, max(len(lines), height), lines))
        if not too_wide and len(lines) <= height:
            break
    lines = min(layouts, key=lambda layout: layout[:2])[2]
    return joined([*lines, *_room_names(rebuilt, width)], ascii_only)


def _room_names(rebuilt: RebuiltState, width: int) -> list[Text]:
    """The story calls rooms by name, and the map by number. A race's story does neither."""
    rooms = sorted((rebuilt.areas[id_].number, each.title) for id_, each in rebuilt.places.items())
    names = (f"{number} {title}" for number, title in rooms)
    words = "  ".join(harmless(name).replace(" ", "\0") for name in names if not rebuilt.rivals)
    return [Text(line.replace("\0", " "), "dim") for line in wrap(words, max(width, 1))]


def explored_map(
    rebuilt: RebuiltState,
    width: int = 44,
    height: int = 15,
    ways: Mapping[int, str] | None = None,
    ascii_only: bool = False,
    party: str | None = None,
) -> Text:
    """A party's level, cropped around it. `ways` has a short label for any link, by its id."""
    if not rebuilt.areas:
        return Text()
    step = rebuilt.last_steps.get(party or "")
    plan = plan_of(rebuilt, rebuilt.areas[(step.area if step else rebuilt.here) or 0].level)
    # Bare of floor, an outline cannot be taken for an area that has been seen.
    plan = evolve(plan, walls=plan.walls | plan.hearsay)
    titled = len(rebuilt.levels) > 1
    for scale in _SCALES[:5]:
        sketch = _sketch(rebuilt, plan, scale, ways or {}, party)
        if sketch.width <= width and sketch.height <= height - titled:
            break
    column, row = next((cell for cell, ink in sketch.canvas.items() if ink == PARTY), (0, 0))
    columns = window(0, sketch.width - 1, width, column)
    rows = window(0, sketch.height - 1, height - titled, row)
    title = [Text(f"Level {plan.level}"[:width], "bold")] if titled else []
    return joined([*title, *to_text(sketch.canvas, columns, rows)], ascii_only)


def _sketch(
    rebuilt: RebuiltState,
    plan: Lattice,
    scale: Scale,
    ways: Mapping[int, str],
    party: str | None = None,
) -> LevelText:
    """Of several parties, the one that is looking is "@", and the rest go by their labels."""
    captions = {area.area: _caption(rebuilt, area) for area in plan.areas}
    for side, step in rebuilt.last_steps.items() if rebuilt.rivals else ():
        if step.area in captions:
            tag = [Ink(char, "blue") for char in labels(rebuilt)[rebuilt.rivals[side].id]]
            captions[step.area] += [PARTY] if side == party else tag
    return sketch_of(plan, scale, _marks(rebuilt, plan, ways), list(captions.values()))


def sketch_of(
    plan: Lattice, scale: Scale, marks: Mapping[Point, Ink], captions: list[list[Ink]]
) -> LevelText:
    """Each mark has a character to itself, and each of the plan's areas has its caption."""
    # Open ground has no walls, and is measured from its edges.
    columns, rows = _rulers(evolve(plan, walls=plan.walls or plan.hearsay), marks, captions, scale)
    canvas: Canvas = {}
    floors = [_floor(area, columns, rows) for area in plan.areas]
    for area, floor in zip(plan.areas, floors, strict=True):
        canvas |= dict.fromkeys(floor, STAIRS if area.kind is AreaKind.STAIRS else FLOOR)
    draw_walls(canvas, plan, columns, rows)
    for (u, v), ink in marks.items():
        write(canvas, (columns[u], rows[v]), ink)
    for floor, caption in zip(floors, captions, strict=True):
        _inscribe(canvas, floor, caption)
    return LevelText(plan.level, canvas, *(max(axis) + 1 for axis in zip(*canvas, strict=True)))


def _marks(rebuilt: RebuiltState, plan: Lattice, ways: Mapping[int, str]) -> dict[Point, Ink]:
    """All that must have a character to itself."""
    marks = {point(at): PEF for at in rebuilt.pefs.values() if level_of(at) == plan.level}
    if rebuilt.open_ground:
        marks |= {point(at): TERRAIN[kind] for at, kind in plan.terrain}
    for link, way, (u, v), (du, dv) in plan.gates:
        marks |= dict.fromkeys(stretch(link) if way is Gap.CAVE_IN else [(u, v)], WAYS[way])
        if link.link in ways and link.level == plan.level:
            marks[u + du, v + dv] = Ink(ways[link.link], "bold green")
    return marks


def _caption(rebuilt: RebuiltState, area: AreaFound) -> list[Ink]:
    signs = {
        Ink(str(area.number), "bold"): area.kind is AreaKind.CHAMBER and not rebuilt.open_ground,
        FIGHT: any(fight.area == area.area for fight in rebuilt.fights),
        GRAVE: area.area in rebuilt.graves,
        TRAP: area.area in rebuilt.traps,
        FOUNTAIN: area.area in rebuilt.fountains,
        FEATURE: area.area in rebuilt.features,
        PARTY: area.area == rebuilt.here
        and not rebuilt.rivals
        and any(hero.status is Status.READY for hero in rebuilt.heroes),
    }
    return [Ink(char, ink.style) for ink, shown in signs.items() if shown for char in ink.text]


def _rulers(
    plan: Lattice, marks: Mapping[Point, Ink], captions: list[list[Ink]], scale: Scale
) -> tuple[Ruler, Ruler]:
    """Columns come first, since two things may share a row only if they share no column."""
    boxes = [box_of(area.squares) for area in plan.areas]
    sizes = {at: len(ink.text) for at, ink in marks.items()}
    upright = [wall for wall in plan.walls if wall[1] % 2]
    corners = _corners(plan)
    across: defaultdict[int, dict[int, int]] = defaultdict(dict)
    for u, v in (*corners, *upright, *(end for wall in upright for end in ends(wall)), *marks):
        across[v][u] = sizes.get((u, v), 1)
    # A label may have to share the caption's row.
    extra = max((size for (u, v), size in sizes.items() if u % 2 and v % 2), default=0)
    rooms = [
        (box.left, box.right, 1 + max(1, len(caption) + extra * bool(caption)))
        for box, caption in zip(boxes, captions, strict=True)
    ]
    columns = _squeeze(across.values(), rooms, scale[0] / 2)

    down: defaultdict[int, dict[int, int]] = defaultdict(dict)
    for u, v in (*corners, *marks):
        for column in range(columns[u], columns[u] + sizes.get((u, v), 1)):
            down[column][v] = 1
    for u, v in plan.walls.difference(upright):
        for column in range(columns[u - 1], columns[u + 1] + 1):
            down[column][v] = 1
    return columns, _squeeze(down.values(), [(b.top, b.bottom, 2) for b in boxes], scale[1] / 2)


def _corners(plan: Lattice) -> set[Point]:
    """Where a wall ends, turns or meets another."""
    corners = set()
    for u, v in {end for wall in plan.walls for end in ends(wall)}:
        arms = [at in plan.walls for at in ((u - 1, v), (u + 1, v), (u, v - 1), (u, v + 1))]
        if arms not in ([True, True, False, False], [False, False, True, True]):
            corners.add((u, v))
    return corners


def _squeeze(
    lanes: Iterable[Mapping[int, int]], rooms: Iterable[tuple[int, int, int]], scale: float
) -> Ruler:
    """Put each coordinate as early as it can go.

    A lane has the size of each thing along one line, and those may not overlap. A room has two
    coordinates, and the least distance between them.
    """
    spans = [(a, b, lane[a]) for lane in lanes for a, b in pairwise(sorted(lane))] + list(rooms)
    before = defaultdict(list)
    for a, b, least in spans:
        before[b].append((a, max(least, round((b - a) * scale))))
    first, last = min(a for a, _, _ in spans) - 1, max(before) + 1
    ruler = {first: 0}
    for at in range(first + 1, last + 1):
        ruler[at] = max([ruler[at - 1], *(ruler[a] + gap for a, gap in before[at])])
    return ruler


def _floor(area: AreaFound, columns: Ruler, rows: Ruler) -> set[Point]:
    return {
        (column, row)
        for u, v in map(point, area.squares)
        for column in range(columns[u - 1], columns[u + 1] + 1)
        for row in range(rows[v - 1], rows[v + 1] + 1)
    }


def _inscribe(canvas: Canvas, floor: set[Point], caption: list[Ink]) -> None:
    """Write on the bare floor nearest an area's middle, with a margin if there is room."""
    if not caption:
        return
    bare = {cell for cell in floor if canvas[cell] in (FLOOR, STAIRS)}
    x, y = (sum(axis) / len(floor) for axis in zip(*floor, strict=True))
    for inks in ([Ink(" "), *caption, Ink(" ")], caption):
        fits = [(c, r) for c, r in bare if all((c + n, r) in bare for n in range(len(inks)))]
        if fits:
            half = (len(inks) - 1) / 2
            column, row = min(fits, key=lambda at: (abs(at[0] + half - x) + abs(at[1] - y), at))
            canvas.update(((column + n, row), ink) for n, ink in enumerate(inks))
            return


def shelved(sketches: list[LevelText], width: int) -> Iterator[Text]:
    """Levels side by side while they fit. One that is too wide by itself is cut into strips."""
    shelves: list[list[list[Text]]] = []
    room = 0
    for level, canvas, across, down in sketches:
        for left in range(0, across, width):
            title = f"Level {level}{', continued' if left else ''}"[:width]
            columns = range(left, min(left + width, across))
            panel = [Text(title, "bold"), *to_text(canvas, columns, range(down))]
            if _width(panel) > room:
                shelves.append([])
                room = width
            shelves[-1].append(panel)
            room -= _width(panel) + _GUTTER
    for shelf in shelves:
        widths = [_width(panel) + _GUTTER for panel in shelf]
        for parts in zip_longest(*shelf, fillvalue=Text()):
            line = Text()
            for part, wide in zip(parts, widths, strict=True):
                line.append(part).append(" " * (wide - len(part)))
            line.rstrip()
            yield line


def _width(panel: list[Text]) -> int:
    return max(map(len, panel))


def signs_used(sketches: list[LevelText], width: int, meanings: Mapping[Ink, str]) -> list[Text]:
    """Only the signs that are on this map."""
    used = {ink for sketch in sketches for ink in sketch.canvas.values()}
    lines: list[Text] = []
    for ink in filter(used.__contains__, meanings):
        entry = Text.assemble(ink, (f" {meanings[ink]}", "dim"))
        if lines and len(lines[-1]) + 2 + len(entry) <= width:
            lines[-1].append("  ").append(entry)
        else:
            lines.append(entry[:width])
    return lines
