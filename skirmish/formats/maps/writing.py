"""A dungeon as files, by their extension. Nothing here touches a disk."""

import json
from collections.abc import Callable, Iterator
from pathlib import PurePath

from attrs import frozen

from skirmish.errors import InputError, unknown
from skirmish.formats.maps.own_json import plan_text
from skirmish.formats.tables.markdown import escaped
from skirmish.model.plan import Plan
from skirmish.render.maps.dungeon.drawing import LevelDrawing
from skirmish.render.maps.dungeon.key import byline, find_area, key_of
from skirmish.render.maps.dungeon.pages import Paper
from skirmish.render.maps.dungeon.plain import is_large
from skirmish.render.maps.dungeon.players import for_players
from skirmish.render.maps.dungeon.poster import poster
from skirmish.render.maps.dungeon.text import text_key, text_map
from skirmish.text.safety import one_line

MOST_FOR_BATTLE = 10_000
"""Squares, which is 150 sheets at the least."""


@frozen(kw_only=True)
class MapOptions:
    player: bool = False
    """Leave out secret doors, what only they lead to, traps and the key."""
    paper: Paper = Paper.A4
    battle: tuple[str, ...] = ()
    """The areas, as the key labels them, that a PDF also has at an inch to the square."""
    bare: bool = False
    """A PNG is a virtual tabletop's picture of each level, and no poster."""

    def by_level(self, extension: str) -> bool:
        return extension == ".dd2vtt" or (extension == ".png" and self.bare)

    def shown(self, plan: Plan) -> Plan:
        return for_players(plan) if self.player else plan


def files_of(plan: Plan, name: str, options: MapOptions | None = None) -> dict[str, bytes]:
    """The contents of the file `name`, by name: several, for a tabletop's several levels."""
    options = options or MapOptions()
    extension, path = extension_of(name), PurePath(name)
    if not options.by_level(extension):
        return {name: _WRITERS[extension](plan, options)}
    plan, write = options.shown(plan), _vtt if extension == ".dd2vtt" else _bare
    names = {n: str(path.with_stem(f"{path.stem}-level-{n}")) for n in plan.levels}
    # The name that was asked for is always written, and it has the way in.
    names[plan.areas[0].level] = name
    return {names[level]: write(plan, level) for level in plan.levels}


def extension_of(name: str) -> str:
    extension = PurePath(name).suffix.lower()
    if extension not in EXTENSIONS:
        raise InputError(one_line(f"{name}: {unknown('kind of file', extension, EXTENSIONS)}"))
    return extension


def _vtt(plan: Plan, level: int) -> bytes:
    from skirmish.formats.maps.vtt import vtt_json

    return json.dumps(vtt_json(plan, level)).encode()


def _bare(plan: Plan, level: int) -> bytes:
    from skirmish.render.maps.dungeon.printing import bare_picture

    return bare_picture(LevelDrawing(plan, level, keyed=False)).png


def _svg(plan: Plan, options: MapOptions) -> bytes:
    return poster(options.shown(plan), not options.player).encode()


def _png(plan: Plan, options: MapOptions) -> bytes:
    from skirmish.render.maps.dungeon.printing import png

    # No picture has the pixels for a large dungeon's key to be read.
    return png(poster(options.shown(plan), not options.player, with_key=not is_large(plan)))


def _pdf(plan: Plan, options: MapOptions) -> bytes:
    from skirmish.render.maps.dungeon.printing import pdf

    battle = [(plan, find_area(plan, label)) for label in options.battle]
    if (squares := sum(len(area.squares) for _, area in battle)) > MOST_FOR_BATTLE:
        raise InputError(
            f"those rooms have {squares:,} squares, and the limit for one PDF's battle maps is "
            f"{MOST_FOR_BATTLE:,}: ask for fewer"
        )
    return pdf(options.shown(plan), not options.player, options.paper, battle)


def _txt(plan: Plan, options: MapOptions) -> bytes:
    plan, keyed = options.shown(plan), not options.player
    lines = [one_line(plan.title), byline(plan), "", text_map(plan, keyed).plain]
    if keyed:
        lines += [line.plain for line in text_key(plan)]
    return "\n".join([*lines, ""]).encode()


def _md(plan: Plan, options: MapOptions) -> bytes:
    """The key; or for the players, who have none, their map."""
    plan = options.shown(plan)
    blocks = [f"# {_plain(plan.title)}", _plain(byline(plan))]
    if options.player:
        blocks.append(f"```text\n{text_map(plan, keyed=False).plain}\n```")
    else:
        blocks += _markdown_key(plan)
    return ("\n\n".join(filter(None, blocks)) + "\n").encode()


def _plain(text: str) -> str:
    return escaped(one_line(text))


def _markdown_key(plan: Plan) -> Iterator[str]:
    yield from map(_plain, plan.notes.splitlines())
    for item in key_of(plan):
        yield f"## {item.label}. {_plain(item.heading)}" + f" ({item.gist})" * bool(item.gist)
        yield from map(_plain, item.prose)
        yield "\n".join(f"- **{_plain(who)}**: {_plain(stats)}" for who, stats in item.monsters)
        yield _plain(" ".join(item.facts))


def _json(plan: Plan, options: MapOptions) -> bytes:
    return plan_text(options.shown(plan)).encode()


_WRITERS: dict[str, Callable[[Plan, MapOptions], bytes]] = {
    ".svg": _svg,
    ".png": _png,
    ".pdf": _pdf,
    ".txt": _txt,
    ".md": _md,
    ".json": _json,
}
EXTENSIONS = (*_WRITERS, ".dd2vtt")
