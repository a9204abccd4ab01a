"""The dungeon that a request asks for, and how big a one the browser takes on."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from pydantic import Field

from skirmish.errors import InputError, unknown
from skirmish.formats.dungeons.presets import PRESETS, STOCKINGS, load_preset
from skirmish.formats.dungeons.sources import UNSTOCKED
from skirmish.formats.files.faults import Warn, ignore
from skirmish.formats.maps.reading import read_map
from skirmish.model.dungeon import xy
from skirmish.model.plan import Plan
from skirmish.model.presets import Preset
from skirmish.text.safety import one_line
from skirmish.web.bodies import Body, scratch_file
from skirmish.web.views.settings import Settings

MOST_SQUARES = 50_000
"""Of paper, over all levels. Drawing takes time for the rock as well as for the floor."""


class Place(Body):
    generator: str | None = None
    preset: str | None = None
    """The text of a preset of one's own."""
    map: str | None = None
    """The text of a map: ours, Watabou's, donjon's or a typed one."""
    stocking: str | None = None
    settings: Settings = Field(default_factory=dict)


class Source(NamedTuple):
    generator: str | None
    preset: Preset | None
    plan: Plan | None


@contextmanager
def source_of(place: Place, warn: Warn = ignore) -> Iterator[Source]:
    """An uploaded preset is a file for as long as this lasts."""
    if sum(given is not None for given in (place.generator, place.preset, place.map)) > 1:
        raise InputError("give only one of a generator, a preset and a map")
    _check_name("generator", place.generator, tuple(PRESETS))
    _check_name("stocking table", place.stocking, (*STOCKINGS, UNSTOCKED))
    if place.map is not None:
        plan = read_map(place.map.encode(), "Your map", warn)
        yield Source(None, None, check_size(plan))
    elif place.preset is not None:
        with scratch_file("your preset.toml", place.preset.encode()) as file:
            yield _generated(file)
    else:
        yield _generated(place.generator) if place.generator else Source(None, None, None)


def _generated(generator: str | Path) -> Source:
    return Source(str(generator), load_preset(generator), None)


def _check_name(noun: str, name: str | None, names: tuple[str, ...]) -> None:
    """The loaders would take anything else for a path."""
    if name is not None and name not in names:
        raise InputError(unknown(noun, one_line(name), names))


def check_size(plan: Plan) -> Plan:
    squares = 0
    for level in plan.levels:
        floor = (xy(s) for area in plan.areas if area.level == level for s in area.squares)
        xs, ys = zip(*floor, strict=True)
        squares += (max(xs) - min(xs) + 1) * (max(ys) - min(ys) + 1)
    if squares > MOST_SQUARES:
        raise InputError(
            f"that dungeon covers {squares:,} squares, and the browser takes {MOST_SQUARES:,}. "
            "Make it smaller, or use the command line, which takes larger ones"
        )
    return plan
