"""Telling by its content what kind of file a list of figures is."""

import json
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from skirmish.errors import InputError
from skirmish.formats.files.reading import STDIN, check_length, parse_toml, read_bytes, text_of
from skirmish.formats.files.strict import as_table
from skirmish.formats.rosters.listing import TOO_MANY, FigureRow, Listing
from skirmish.formats.rosters.vocabulary import Vocabulary
from skirmish.model.limits import MAX_PARTY

_OFFICE = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
"""How a zip file begins, and one of Office's older containers."""
_JSON = re.compile(r'\s*\{\s*"')
_TOML = re.compile(r"^[ \t]*+(?:\[\[ ?\w+ ?\]\]|\[figures|(?:name|figures) *=)", re.MULTILINE)


def read_content(path: Path) -> str | bytes:
    """A file's text, or the bytes of a workbook."""
    data = read_bytes(path)
    if data.startswith(_OFFICE):
        return data
    if not (text := text_of(data, path)).strip():
        raise InputError("the file is empty")
    return text


def read_listing(path: Path, words: Vocabulary, *, army: bool = False) -> Listing:
    return listing_of(read_content(path), path, words, army=army)


def listing_of(content: str | bytes, path: Path, words: Vocabulary, *, army: bool) -> Listing:
    """Read any format. A list with no name of its own takes its file's."""
    listing = _read(content, words, army=army)
    unnamed = "The enemy" if army else "The party"
    listing.heading.setdefault("name", unnamed if path == STDIN else path.stem)
    return listing


def _read(content: str | bytes, words: Vocabulary, *, army: bool) -> Listing:
    if isinstance(content, str) and _JSON.match(content):
        return _from_json(content)
    if isinstance(content, str) and _TOML.search(content):
        return _from_toml(content)
    # Imported late, so that a game from the bundled TOML starts without these readers.
    from skirmish.formats.rosters.informal import from_text, from_workbook

    if isinstance(content, bytes):
        return from_workbook(content, words, army=army)
    return from_text(content, words, army=army)


def _from_toml(text: str) -> Listing:
    # The limit on figures says more than the one on length.
    if text.count("\n[[figures]]") > MAX_PARTY:
        raise InputError(TOO_MANY)
    return _from_keys(parse_toml(text))


def _from_json(text: str) -> Listing:
    """What `roster --json` prints."""
    check_length(len(text))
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
        listing.add(FigureRow(row, as_table(values)))
    return listing
