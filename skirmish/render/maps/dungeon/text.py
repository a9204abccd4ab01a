"""The map and the key in characters, for a terminal or a text file."""

from collections.abc import Iterator
from textwrap import wrap

from rich.text import Text

from skirmish.dungeon.geometry.routes import middle_of
from skirmish.model.dungeon import level_of
from skirmish.model.plan import Plan
from skirmish.render.maps.canvas import TERRAIN, WAYS, Ink, joined
from skirmish.render.maps.crawl_text import shelved, signs_used, sketch_of
from skirmish.render.maps.dungeon.floors import Floor, floor_of, grates_on
from skirmish.render.maps.dungeon.key import key_of
from skirmish.render.maps.dungeon.plain import Lattice, is_large
from skirmish.render.maps.lattice import Gap, Point, point, stretch

_MEANINGS = {
    WAYS[Gap.OPEN_DOOR]: "door",
    WAYS[Gap.SHUT_DOOR]: "locked",
    WAYS[Gap.SECRET_DOOR]: "secret",
    WAYS[Gap.FALSE_DOOR]: "false",
    WAYS[Gap.DOWN]: "down",
    WAYS[Gap.UP]: "up",
    WAYS[Gap.CAVE_IN]: "cave-in",
    WAYS[Gap.GRATE]: "grate",
    **{ink: str(kind) for kind, ink in TERRAIN.items()},
}
_TO_SCALE = (2, 1)
"""Columns and rows to the square: a character is about twice as tall as it is wide."""
_SQUEEZED = ((2, 0.6), (1.4, 0.5), (1, 0.4), (0, 0))


def text_map(plan: Plan, keyed: bool, width: int | None = None, ascii_only: bool = False) -> Text:
    """To scale; or, given a `width`, squeezed to fit it, and cut into strips if it will not."""
    labels = {item.area.id: item.label for item in key_of(plan)} if keyed else {}
    if is_large(plan):
        return joined(_plain_map(plan, labels, width), ascii_only)
    levels = []
    for level in plan.levels:
        floor = floor_of(plan, level)
        captions = [[Ink(char, "bold") for char in labels.get(a.area, "")] for a in floor.areas]
        levels.append((floor, _marks(plan, floor), captions))
    for scale in _SQUEEZED if width else [_TO_SCALE]:
        sketches = [sketch_of(floor, scale, marks, captions) for floor, marks, captions in levels]
        widest = max(sketch.width for sketch in sketches)
        if widest <= (width or widest):
            break
    width = width or max(80, widest)
    return joined([*shelved(sketches, width), *signs_used(sketches, width, _MEANINGS)], ascii_only)


def _plain_map(plan: Plan, labels: dict[int, str], width: int | None) -> Iterator[Text]:
    """Two columns and two rows to the square, with no colour."""
    used: set[Ink] = set()
    for level in plan.levels:
        floor = floor_of(plan, level)
        box, marks = floor.box, _marks(plan, floor)
        signs = Lattice(floor, box, {}).characters()
        words = {at: ink.text for at, ink in marks.items()}
        used.update(marks.values())
        for area in floor.areas:
            if area.area in labels:
                words[point(middle_of(plan.areas[area.area]))] = labels[area.area]
        for (u, v), word in words.items():
            start = min(u, signs.shape[1] - len(word))
            signs[v, start : start + len(word)] = list(word)
        rows = ["".join(row) for row in signs[box.top : box.bottom + 1, box.left :].tolist()]
        strips = range(0, len(rows[0]), width or len(rows[0]))
        for number, left in enumerate(strips, 1):
            part = f", strip {number} of {len(strips)}" * (len(strips) > 1)
            yield Text(f"Level {level}{part}", "bold")
            yield Text("\n".join(row[left : left + strips.step].rstrip() for row in rows))
    meanings = (f"{ink.text} {meaning}" for ink, meaning in _MEANINGS.items() if ink in used)
    yield Text("\n".join(wrap("  ".join(meanings), width or 80)))


def _marks(plan: Plan, floor: Floor) -> dict[Point, Ink]:
    terrain = plan.terrain.items()
    marks = {point(at): TERRAIN[kind] for at, kind in terrain if level_of(at) == floor.level}
    marks |= dict.fromkeys(map(point, grates_on(plan, floor.level)), WAYS[Gap.GRATE])
    for link, way, at, _ in floor.gates:
        if way is not Gap.OPENING:
            marks |= dict.fromkeys(stretch(link) if way is Gap.CAVE_IN else [at], WAYS[way])
    return marks


def text_key(plan: Plan, width: int = 80) -> Iterator[Text]:
    """A line at a time, with a blank one before each entry."""

    def wrapped(text: str, style: str = "", first: str = "     ", rest: int = 5) -> list[Text]:
        lines = wrap(text, max(width, 20), initial_indent=first, subsequent_indent=" " * rest)
        return [Text(line, style) for line in lines]

    if plan.notes:
        yield Text()
    for line in plan.notes.splitlines():
        yield from wrapped(line, first="", rest=2)
    for item in key_of(plan):
        yield Text()
        title = item.heading + f" ({item.gist})" * bool(item.gist)
        yield from wrapped(title, "bold", f"{item.label:<4} ")
        for line in item.prose:
            yield from wrapped(line)
        for who, stats in item.monsters:
            yield from wrapped(f"{who}: {stats}", "red", rest=7)
        yield from wrapped(" ".join(item.facts), "yellow")
