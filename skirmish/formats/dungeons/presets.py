"""Generators' presets and stocking tables: the bundled ones, and a user's own."""

import json
import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from attrs import fields_dict

from skirmish.data import DATA
from skirmish.errors import InputError, unknown
from skirmish.formats.dungeons.preset_checks import preset_obstacles, stocking_obstacles
from skirmish.formats.files.bundled import Kind, locate, remark_on_namesake
from skirmish.formats.files.faults import Faults, FaultsError, Warn, in_file
from skirmish.formats.files.reading import label_of, parse_toml, read_toml
from skirmish.formats.files.shelf import available
from skirmish.formats.files.strict import as_list, as_table, structure
from skirmish.formats.rules.rulebook import merged
from skirmish.formats.settings import in_settings
from skirmish.model.plan import HandStocked
from skirmish.model.presets import Boards, Caves, Deck, Growth, Maze, Preset, RoomGraph, Tiles
from skirmish.model.stocking import Stocking
from skirmish.text.safety import folded, one_line

PRESETS: dict[str, type[Preset]] = {
    "lair": Growth,
    "halls": Growth,
    "bash": Growth,
    "arenas": Growth,
    "tiles": Tiles,
    "deck": Deck,
    "boards": Boards,
    "quick": RoomGraph,
    "maze": Maze,
    "caves": Caves,
}
STOCKINGS = ("odnd", "adnd", "moldvay", "labyrinth-lord")

_LIKE = "like"
"""The key by which a user's preset names the bundled one that it changes."""


def load_preset(name_or_path: str | Path, settings: Iterable[str] = ()) -> Preset:
    """A bundled preset or a user's file, with `KEY=VALUE` settings laid over it."""
    path = _locate("generator", name_or_path, PRESETS, "generators")
    with in_file(label_of(path)):
        like, data = _read_preset(path)
        preset = _preset(data, PRESETS[like])
    if not (settings := list(settings)):
        return preset
    with in_settings():
        with Faults() as faults:
            for setting in settings:
                with faults.at():
                    data = merged(data, _setting(setting, preset))
        return _preset(_no_longer_the_lair(data), PRESETS[like])


def is_setting(preset: Preset, setting: str) -> bool:
    """Whether `KEY=VALUE` is meant for this preset, rather than a scenario or the rules."""
    return _key(setting) in fields_dict(type(preset)).keys() - {"name", "description"}


def load_stocking(name_or_path: str | Path) -> Stocking:
    """A bundled table or a user's file. What it leaves out is as in `dungeon/stocking.toml`."""
    path = _locate("stocking table", name_or_path, STOCKINGS, "stockings")
    with in_file(label_of(path)):
        return stocking_from({"name": one_line(path.stem), **read_toml(path)})


def stocking_from(data: Mapping[str, Any]) -> Stocking:
    with Faults() as faults, faults.at("rooms"):
        if "rooms" in data:
            data = {**data, "rooms": _by_percentages(as_table(data["rooms"]))}
    stocking = structure(merged(read_toml(DATA / "rooms.toml"), data), Stocking)
    if obstacles := list(stocking_obstacles(stocking)):
        raise FaultsError(*obstacles)
    return stocking


def read_rooms(data: object) -> tuple[HandStocked, ...]:
    """The rooms that a scenario stocks by hand."""
    rooms = structure(data, tuple[HandStocked, ...])
    numbers: set[int] = set()
    for room in rooms:
        if room.room in numbers:
            raise InputError(f"room {room.room} is stocked twice")
        numbers.add(room.room)
    return rooms


def remark_on_namesakes(generator: object, stocking: object, warn: Warn) -> None:
    for noun, name in (("generator", str(generator)), ("stocking table", str(stocking))):
        if name in (*PRESETS, *STOCKINGS):
            remark_on_namesake(noun, name, warn)


def _locate(noun: str, name_or_path: str | Path, names: Iterable[str], folder: Kind) -> Path:
    given = str(name_or_path)
    path = Path(os.path.expanduser(given))  # noqa: PTH111 (Path's raises on an unknown user)
    if any(mark in given for mark in ".\\"):
        return path
    for name in names:
        if folded(name) == folded(given):
            return DATA / folder / f"{name}.toml"
    if "/" in given or any(pack.files(folder) for pack in available()):
        return locate(folder, given)
    raise InputError(unknown(noun, one_line(given), names))


def _read_preset(path: Path) -> tuple[str, dict[str, Any]]:
    """The bundled preset that a file is or is like, and all its settings."""
    data = {"name": one_line(path.stem), **read_toml(path)}
    if path.parent == DATA / "generators":
        return path.stem, data
    if _LIKE not in data:
        raise InputError(f'say which generator it changes, as in {_LIKE} = "maze"')
    like = structure(data.pop(_LIKE), str)
    if like not in PRESETS:
        raise InputError(f"{_LIKE}: {unknown('generator', like, PRESETS)}")
    base = read_toml(DATA / "generators" / f"{like}.toml") | {"description": ""}
    return like, _no_longer_the_lair(merged(base, data))


def _no_longer_the_lair(data: dict[str, Any]) -> dict[str, Any]:
    """Growth in play reads only the rulebook, so a changed lair is laid out beforehand."""
    return data | {"grown_in_play": False} if "grown_in_play" in data else data


def _preset(data: Mapping[str, Any], kind: type[Preset]) -> Preset:
    preset = structure(data, kind)
    if obstacles := list(preset_obstacles(preset)):
        raise FaultsError(*obstacles)
    return preset


def _key(setting: str) -> str:
    return setting.partition("=")[0].partition(".")[0].strip()


def _setting(setting: str, preset: Preset) -> dict[str, Any]:
    key, equals, text = setting.partition("=")
    if not equals:
        raise InputError(f'"{setting}" is not KEY=VALUE, like locked=50')
    if _key(setting) not in fields_dict(type(preset)):
        raise InputError(unknown(f"{preset.name} setting", _key(key), fields_dict(type(preset))))
    # The shell has eaten the quotes around `2d6`, and around a name with spaces in it.
    dotted = ".".join(json.dumps(part.strip("\"' "), ensure_ascii=False) for part in key.split("."))
    for value in (text, json.dumps(text.strip(), ensure_ascii=False)):
        try:
            return parse_toml(f"{dotted} = {value}")
        except InputError:
            continue
    raise InputError(f'"{setting[:60]}" cannot be read')


def _by_percentages(table: Mapping[str, Any]) -> Mapping[str, Any]:
    """Rows that each give a `percent` become a d100 table."""
    rows = [as_table(row) for row in as_list(table.get("rows", []))]
    if "dice" in table or not any("percent" in row for row in rows):
        return table
    rolled, low = [], 1
    for number, row in enumerate(rows, 1):
        percent = row.get("percent")
        if type(percent) is not int or percent < 0:
            raise InputError(f"row {number} needs a percent, a whole number from 0 to 100")
        rest = {key: value for key, value in row.items() if key != "percent"}
        rolled += [{"roll": f"{low}-{low + percent - 1}", "result": rest}] if percent else []
        low += percent
    if low != 101:
        raise InputError(f"the percentages come to {low - 1}, not 100")
    return {**table, "dice": "d100", "rows": rolled}
