"""Excel workbooks. openpyxl is slow to import, so it is fetched only when one turns up."""

import re
import warnings
import zipfile
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from io import BytesIO
from itertools import islice
from typing import Any

from skirmish.errors import InputError
from skirmish.formats.files.faults import Warn
from skirmish.formats.files.reading import check_length
from skirmish.formats.rosters.listing import MOST_COLUMNS, MOST_ROWS, TOO_LONG
from skirmish.formats.tables.grids import HEADER_WITHIN, Grid, Score, tidy

MAX_UNZIPPED_BYTES = 10_000_000
MAX_SHEETS = 100
MAX_CELLS = 60_000
"""Rows and cells, be they filled or only formatted."""
MAX_FORMATS = 10_000
"""Every other element: styles, names, merged ranges and the like."""

_LAST_ROW = 1 << 20
_SAVE_AS = "save it as .xlsx or .csv"
_TAG = re.compile(rb"<(?:\w{1,9}:)?(\w{1,30})")


def read_sheet(data: bytes, score: Score, warn: Warn) -> Grid | None:
    """The sheet that was open if it has a header, or else the first that has."""
    if not data.startswith(b"PK"):
        raise InputError(f"this is an old or a password-protected Office file: {_SAVE_AS}")
    try:
        _check_archive(data)
        with warnings.catch_warnings(action="ignore"):
            return _sheet(data, score, warn)
    except InputError:
        raise
    except Exception as error:  # A damaged workbook makes openpyxl raise almost anything.
        raise InputError(f"this workbook is damaged: open it, and {_SAVE_AS}") from error


def _check_archive(data: bytes) -> None:
    with zipfile.ZipFile(BytesIO(data)) as archive:
        parts = archive.infolist()
        if not any(part.filename.startswith("xl/workbook.xml") for part in parts):
            raise InputError(f"this is not an Excel workbook: {_SAVE_AS}")
        if sum(part.file_size for part in parts) > MAX_UNZIPPED_BYTES:
            limit = MAX_UNZIPPED_BYTES // 1_000_000
            raise InputError(f"the workbook unzips to more than the limit of {limit} MB")
        _check_count(len(parts), MAX_FORMATS, "parts")
        xml = b"".join(archive.read(part) for part in parts if "/media/" not in part.filename)
    tags = Counter(tag[1] for tag in islice(_TAG.finditer(xml), 10 * MAX_CELLS))
    cells, values = tags[b"c"] + tags[b"row"], tags[b"v"] + tags[b"f"] + tags[b"t"]
    _check_count(tags[b"sheet"], MAX_SHEETS, "sheets")
    if max(cells, values) > MAX_CELLS and tags[b"row"] > MOST_ROWS:
        raise InputError(TOO_LONG)
    _check_count(max(cells, values, tags[b"si"], tags[b"is"]), MAX_CELLS, "cells in use")
    formats = tags.total() - cells - values - tags[b"si"] - tags[b"is"]
    _check_count(formats, MAX_FORMATS, "formats")


def _check_count(count: int, limit: int, things: str) -> None:
    if count > limit:
        raise InputError(
            f"the workbook is over the limit of {limit:,} {things}: save the one sheet as .csv"
        )


def _sheet(data: bytes, score: Score, warn: Warn) -> Grid | None:
    from openpyxl import load_workbook

    book = load_workbook(BytesIO(data), read_only=True, data_only=True)
    visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    headed = (
        sheet
        for sheet in sorted(visible, key=lambda sheet: sheet is not book.active)
        if any(score(_texts(row)) for _, row in _rows(sheet, HEADER_WITHIN))
    )
    if (sheet := next(headed, None)) is None:
        return None
    if next(headed, None):
        warn(f'several sheets have a table, and only "{sheet.title}" is read')
    rows = dict(_rows(sheet, _LAST_ROW))
    # A formula that was never calculated has no result, and must not pass for an empty cell.
    # One whose result is empty text has the type "str".
    unknown = {
        (number, column)
        for number, row in rows.items()
        for column, cell in row.items()
        if cell.value is None and cell.data_type != "str"
    }
    if unknown:
        formulas = load_workbook(BytesIO(data), read_only=True)[sheet.title]
        for number, row in _rows(formulas, _LAST_ROW):
            rows[number] |= {column: row[column] for column in row if (number, column) in unknown}
    filled = {number: texts for number, row in rows.items() if any(texts := _texts(row))}
    if max(filled) > MOST_ROWS:
        raise InputError(TOO_LONG)
    check_length(sum(len(text) for row in filled.values() for text in row))
    return tidy(filled.get(number, []) for number in range(1, max(filled) + 1))


def _rows(sheet: Any, last: int) -> Iterator[tuple[int, dict[int, Any]]]:
    """The cells that are in use, by row and column."""
    from openpyxl.cell.read_only import EMPTY_CELL

    sheet.reset_dimensions()  # The size that a sheet states for itself is often wrong.
    before = None
    for number, row in enumerate(islice(sheet.iter_rows(max_col=MOST_COLUMNS), last), 1):
        # A run of absent rows is one tuple, given again and again.
        if row is not before:
            yield number, {n: cell for n, cell in enumerate(row) if cell is not EMPTY_CELL}
        before = row


def _texts(row: Mapping[int, Any]) -> list[str]:
    texts = {column: _text(cell.value) for column, cell in row.items() if cell.value is not None}
    return [texts.get(column, "") for column in range(max(texts, default=-1) + 1)]


def _text(value: object) -> str:
    if isinstance(value, date):
        # With no year shown, as Excel shows the date that it makes of "5-8".
        is_roll = value.day <= 20 and value.year >= 2000
        return f"{value.day}-{value:%b}" if is_roll else f"{value:%Y-%m-%d}"
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else str(value)


def workbook_bytes(title: Sequence[str], rows: Sequence[Sequence[str | int]]) -> bytes:
    """A sheet with the `title` lines above a table, whose first row is the header."""
    from openpyxl import Workbook
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title = "Roster"
    header = len(title) + 1
    for number, row in enumerate([*([line] for line in title), *rows], 1):
        for column, value in enumerate(row, 1):
            cell = sheet.cell(number, column, value if value != "" else None)
            cell.font = Font(bold=number in (1, header))
            if value and isinstance(value, str):
                cell.data_type = "s"  # Else text that begins with = would be a formula.
    for column, values in enumerate(zip(*rows, strict=True), 1):
        width = min(40, 2 + max(len(str(value)) for value in values))
        sheet.column_dimensions[get_column_letter(column)].width = width
    sheet.freeze_panes = f"B{header + 1}"
    book.save(buffer := BytesIO())
    return buffer.getvalue()
