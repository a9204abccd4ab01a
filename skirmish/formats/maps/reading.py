"""Reading any map file: ours, Watabou's, donjon's or a typed one, told apart by its contents."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any

from attrs import evolve

from skirmish.errors import InputError
from skirmish.formats.files.faults import Warn, ignore, in_file
from skirmish.formats.files.reading import decode, label_of, read_bytes
from skirmish.formats.maps.donjon import read_donjon
from skirmish.formats.maps.own_json import FORMAT, read_saved
from skirmish.formats.maps.scaling import scale_up
from skirmish.formats.maps.typed import looks_typed, read_typed
from skirmish.formats.maps.watabou import read_watabou
from skirmish.formats.rules.rulebook import bundled_rules
from skirmish.model.limits import MAX_EXPORT_BYTES, MAX_FILE_BYTES
from skirmish.model.plan import Plan
from skirmish.text.safety import one_line

_WANTED = "the JSON that Skirmish, Watabou's One Page Dungeon or donjon exports, or typed as text"


def load_map(path: str | Path, warn: Warn = ignore, w: int | None = None) -> Plan:
    """The map in a file, or on standard input for `-`."""
    path, limit = Path(path), MAX_EXPORT_BYTES
    # A pipe cannot be looked at twice, and whatever else is wrong `read_bytes` will say.
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                limit = _size_limit(file.read(100))
    with in_file(label_of(path)):
        data = read_bytes(path, limit)
    return read_map(data, label_of(path), warn, w)


def _size_limit(start: bytes) -> int:
    """How large a file that starts like this may be. Ours name their format at once."""
    return MAX_EXPORT_BYTES if FORMAT.encode() in start[:100] else MAX_FILE_BYTES


def read_map(data: bytes, label: str, warn: Warn = ignore, w: int | None = None) -> Plan:
    """Another tool's cell becomes `w` × `w` squares: by default, the rulebook's passage width."""

    def remark(warning: str) -> None:
        warn(one_line(f"{label}: {warning}"))

    with in_file(label):
        text = _text(data)
        if text.lstrip().startswith("{"):
            document = _parse(text)
            if document.get("format") == FORMAT:
                return read_saved(document)
            plan = _imported(document, w or bundled_rules().lair.w, remark)
        elif looks_typed(text):
            plan = read_typed(text, remark)
        else:
            raise InputError(f"this is not a map. A map is {_WANTED}")
    return evolve(plan, title=plan.title or one_line(Path(label).stem))


def _imported(document: dict[str, Any], w: int, warn: Warn) -> Plan:
    if "rects" in document:
        return scale_up(read_watabou(document, w, warn), w, warn)
    if isinstance(document.get("cells"), list):
        return scale_up(read_donjon(document), w, warn)
    if "line_of_sight" in document:
        raise InputError(f"a Universal VTT file has walls but no rooms. A map is {_WANTED}")
    raise InputError(f"this JSON is not a map. A map is {_WANTED}")


def _text(data: bytes) -> str:
    if len(data) > (limit := _size_limit(data)):
        raise InputError(f"the file is over the limit of {limit // 1_000_000} MB")
    try:
        text = decode(data)
    except InputError:
        text = "\0"
    if not text.strip():
        raise InputError("the file is empty")
    return text


def _parse(text: str) -> dict[str, Any]:
    try:
        document: dict[str, Any] = json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        if text.count("{") > text.count("}"):
            raise InputError(f"the JSON is cut short, at {where}: export it again") from None
        raise InputError(f"this is not valid JSON: {error.msg.lower()} ({where})") from None
    except (RecursionError, ValueError):
        raise InputError("this is not valid JSON: a value is too long or too deep") from None
    return document
