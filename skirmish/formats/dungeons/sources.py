"""Where a crawl takes place, when that is not the lair that grows in play."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from attrs import evolve, frozen

from skirmish.dungeon.generators.flaws import flaws
from skirmish.errors import InputError
from skirmish.formats.dungeons.presets import is_setting, load_preset, load_stocking, read_rooms
from skirmish.formats.files.faults import Warn, in_file
from skirmish.formats.files.strict import structure
from skirmish.formats.maps.reading import load_map
from skirmish.formats.maps.typed import read_typed
from skirmish.model.plan import HandStocked, Plan
from skirmish.model.presets import Growth, Preset
from skirmish.model.setup import Recipe

UNSTOCKED = "none"
_ANY_TABLE = "moldvay"
"""For rooms that are all stocked by hand, where no table is ever rolled on."""


@frozen(kw_only=True)
class Venue:
    """Names and paths, from a scenario file or from flags."""

    generator: str | Path | None = None
    map: str | Path | Plan | None = None
    stocking: str | Path | None = None
    rooms: tuple[HandStocked, ...] = ()
    settings: tuple[str, ...] = ()
    """A scenario's own, for its generator."""
    titled: bool = False
    """The scenario has a title of its own for this dungeon."""


class Booking(NamedTuple):
    """A venue with its files read. With neither plan nor recipe, it is the lair after all."""

    plan: Plan | None
    recipe: Recipe | None


def read_venue(data: Mapping[str, Any], folder: Path, warn: Warn) -> Venue:
    """A scenario's keys. The files that it names are beside it."""

    def named(key: str) -> str | Path | None:
        if key not in data:
            return None
        with in_file(key):
            given = structure(data[key], str)
        is_path = key == "map" or any(mark in given for mark in "./\\")
        return folder / given if is_path and not given.startswith("~") else given

    with in_file("rooms"):
        rooms = read_rooms(data.get("rooms", []))
    with in_file("set"):
        settings = structure(data.get("set", []), tuple[str, ...])
    if "map" in data and ("generator" in data or settings):
        raise InputError("a scenario with a map has no generator, and none of its settings")
    plan = None
    if "plan" in data:
        if settings or data.keys() & {"map", "generator"}:
            raise InputError("a scenario with a plan has no map, and no generator or its settings")
        with in_file("plan"):
            structure(data["plan"], str)
            # As it was typed, since tidying the text would move its squares.
            plan = read_typed(data["plan"], lambda remark: warn(f"plan: {remark}"))
    return Venue(
        generator=named("generator") or ("lair" if settings else None),
        map=plan or named("map"),
        stocking=named("stocking"),
        rooms=rooms,
        settings=settings,
        titled=bool(plan) or ("title" in data and ("generator" in data or "map" in data)),
    )


def both_sources() -> InputError:
    return InputError(
        "a dungeon comes from a generator or a map", to_type="Give --generator or --map, not both."
    )


def overridden(
    venue: Venue,
    generator: str | Path | None,
    map: str | Path | Plan | None,
    stocking: str | Path | None,
) -> Venue:
    """Another dungeon keeps the scenario's stocking, and the rooms that it stocks by hand."""
    if generator is not None and map is not None:
        raise both_sources()
    if map is not None or generator not in (None, venue.generator):
        venue = evolve(venue, generator=generator, map=map, settings=(), titled=False)
    return venue if stocking is None else evolve(venue, stocking=stocking)


def preset_of(venue: Venue, settings: Iterable[str]) -> tuple[Preset | None, list[str]]:
    """The generator with its own settings made, and the settings that are for something else."""
    if venue.map is not None:
        return None, list(settings)
    generator = "lair" if venue.generator is None else venue.generator
    usual = load_preset(generator)
    own = [setting for setting in settings if _is_for(usual, setting)]
    rest = [setting for setting in settings if setting not in own]
    return load_preset(generator, (*venue.settings, *own)) if venue.settings or own else usual, rest


def _is_for(preset: Preset, setting: str) -> bool:
    """`wandering=20` is a generator's chance, and `wandering.move=6` is a rule."""
    key, dot, _ = setting.partition("=")[0].strip().partition(".")
    return is_setting(preset, setting) and not (dot and isinstance(getattr(preset, key), int))


def book(venue: Venue, preset: Preset | None, w: int, warn: Warn, whole: bool = False) -> Booking:
    """With `whole`, a generator that was asked for by name never grows in play."""
    table = None if venue.stocking in (None, UNSTOCKED) else venue.stocking
    stocked = table is not None or bool(venue.rooms)
    whole = stocked or (whole and venue.generator is not None)
    if isinstance(preset, Growth) and preset.grown_in_play and not whole:
        return Booking(None, None)
    plan = venue.map
    if isinstance(plan, str | Path):
        plan = load_map(plan, warn, w)
    # A map that was edited by hand may print well enough, and yet have a pillar in a doorway.
    if plan and plan.terrain and (flaw := next(flaws(plan), None)):
        raise InputError(f"the map cannot be crawled with its terrain as it is: {flaw}")
    recipe = Recipe(
        preset=preset,
        stocking=load_stocking(_ANY_TABLE if table is None else table) if stocked else None,
        rooms=venue.rooms,
        only_by_hand=stocked and table is None,
        names_the_place=not venue.titled and (venue.generator, venue.map) != (None, None),
    )
    return Booking(plan, recipe)
