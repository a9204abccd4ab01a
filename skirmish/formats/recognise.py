"""Telling by its content what kind of file a list of figures is."""

import json
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from skirmish.errors import InputError
from skirmish.formats.files import STDIN, decode, parse_toml, read_bytes
from skirmish.formats.listing import TOO_MANY, Entry, Listing
from skirmish.formats.strict import as_table
from skirmish.formats.vocabulary import Vocabulary
from skirmish.model.limits import MAX_PARTY

_OFFICE = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
"""How a zip file begins, and one of Office's older containers."""
_JSON = re.compile(r'\s*\{\s*"')
_TOML = re.compile(r"^[ \t]*(?:\[\[ ?\w+ ?\]\]|\[figures|(?:name|figures) *=)", re.MULTILINE)


def read_listing(path: Path, words: Vocabulary, *, army: bool = False) -> Listing:
    """Read any format. A list with no name of its own takes its file's."""
    listing = _read(read_bytes(path), words, army=army)
    unnamed = "The enemy" if army else "The party"
    listing.heading.setdefault("name", unnamed if path == STDIN else path.stem)
    return listing


def _read(data: bytes, words: Vocabulary, *, army: bool) -> Listing:
    text = None if data.startswith(_OFFICE) else decode(data)
    if text is not None:
        if not text.strip():
            raise InputError("the file is empty")
        if _JSON.match(text):
            return _from_json(text)
        if _TOML.search(text):
            return _from_toml(text)
    # Imported late, so that a game from the bundled TOML starts without these readers.
    from skirmish.formats.informal import from_text, from_workbook

    if text is None:
        return from_workbook(data, words, army=army)
    return from_text(text, words, army=army)


def _from_toml(text: str) -> Listing:
    # Parsing megabytes of TOML would take seconds.
    if text.count("\n[[figures]]") > MAX_PARTY:
        raise InputError(TOO_MANY)
    return _from_keys(parse_toml(text))


def _from_json(text: str) -> Listing:
    """What `roster --json` prints."""
    try:
        data = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"this is not valid JSON: {error}") from None
    return _from_keys(data)


def _from_keys(data: Mapping[str, Any]) -> Listing:
    listing = Listing(dict(data))
    if type(data.get("cv")) is int:
        listing.total = listing.heading.pop("cv")
    figures = listing.heading.pop("figures", [])
    if not isinstance(figures, list):
        raise InputError("figures: begin each figure with [[figures]], in double brackets")
    for row, values in enumerate(figures, 1):
        listing.add(Entry(row, as_table(values)))
    return listing
