"""Telling by its content what kind of file a list of figures is."""

import json
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from skirmish.errors import InputError
from skirmish.formats import workbooks
from skirmish.formats.files import STDIN, decode, parse_toml, read_bytes
from skirmish.formats.grids import best_header, find_grid
from skirmish.formats.lines import read_lines
from skirmish.formats.listing import MOST_ROWS, TOO_LONG, TOO_MANY, Entry, Listing
from skirmish.formats.strict import as_table
from skirmish.formats.tables import read_table
from skirmish.formats.text import without_escapes
from skirmish.formats.vocabulary import Vocabulary
from skirmish.model.limits import MAX_PARTY

_TOML = re.compile(r"^[ \t]*(?:\[\[ ?\w+ ?\]\]|(?:name|figures) *=)", re.MULTILINE)
_NO_HEADER = "a table needs a header with Name and Rep"


def read_listing(path: Path, words: Vocabulary, *, army: bool = False) -> Listing:
    """Read any format. A list with no name of its own takes its file's."""
    data = read_bytes(path)
    if workbooks.is_workbook(data):
        listing = _from_workbook(data, words, army=army)
    else:
        listing = _from_text(decode(data), path.suffix.lower(), words, army=army)
    unnamed = "The enemy" if army else "The party"
    listing.heading.setdefault("name", unnamed if path == STDIN else path.stem)
    return listing


def _from_workbook(data: bytes, words: Vocabulary, *, army: bool) -> Listing:
    sheets = workbooks.read_sheets(data)
    names = [name for name, grid in sheets.items() if best_header(grid)]
    if not names:
        raise InputError(f"there are no figures on any sheet: {_NO_HEADER}")
    listing = read_table(sheets[names[0]], words, army=army)
    if len(names) > 1:
        listing.remarks.append(f'several sheets have figures, and only "{names[0]}" is read')
    return listing


def _from_text(text: str, suffix: str, words: Vocabulary, *, army: bool) -> Listing:
    if not text.strip():
        raise InputError("the file is empty")
    if re.match(r'\s*\{\s*"', text):
        return _from_json(text)
    if _TOML.search(text):
        return _from_toml(text)
    lines = without_escapes(text).rstrip(",;\t\n ").split("\n", MOST_ROWS)
    if len(lines) > MOST_ROWS:
        raise InputError(TOO_LONG)
    if grid := find_grid(lines):
        return read_table(grid, words, army=army)
    listing = read_lines(lines, words, army=army)
    if listing.entries:
        return listing
    if suffix == ".toml":
        return _from_toml(text)
    raise InputError(f'there are no figures: {_NO_HEADER}, and a line looks like "Hale, Rep 5"')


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
