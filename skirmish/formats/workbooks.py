"""Excel workbooks. openpyxl is slow to import, so it is fetched only when one turns up."""

import warnings
import zipfile
from collections.abc import Sequence
from datetime import date
from io import BytesIO
from itertools import zip_longest

from skirmish.errors import InputError
from skirmish.formats.grids import Grid, tidy
from skirmish.formats.listing import MOST_ROWS, TOO_LONG

MAX_UNZIPPED_BYTES = 10_000_000
_MOST_COLUMNS = 100
_SAVE_AS = "save it as .xlsx or .csv"


def read_sheets(data: bytes) -> dict[str, Grid]:
    """The visible sheets by name, beginning with the one that was open."""
    if not data.startswith(b"PK"):
        raise InputError(f"this is an old or a password-protected Office file: {_SAVE_AS}")
    try:
        _check_archive(data)
        values, formulas = _sheets(data, results=True), _sheets(data, results=False)
    except InputError:
        raise
    except Exception as error:  # A damaged workbook makes openpyxl raise almost anything.
        raise InputError(f"this workbook is damaged: open it, and {_SAVE_AS}") from error
    # A formula that was never calculated has no result, and must not pass for an empty cell.
    return {
        name: tidy(
            [value or formula for value, formula in zip_longest(*pair, fillvalue="")]
            for pair in zip(rows, formulas[name], strict=True)
        )
        for name, rows in values.items()
    }


def _check_archive(data: bytes) -> None:
    with zipfile.ZipFile(BytesIO(data)) as archive:
        parts = archive.infolist()
    if not any(part.filename.startswith("xl/workbook.xml") for part in parts):
        raise InputError(f"this is not an Excel workbook: {_SAVE_AS}")
    if sum(part.file_size for part in parts) > MAX_UNZIPPED_BYTES:
        limit = MAX_UNZIPPED_BYTES // 1_000_000
        raise InputError(f"the workbook unzips to more than the limit of {limit} MB")


def _sheets(data: bytes, *, results: bool) -> dict[str, Grid]:
    from openpyxl import load_workbook

    with warnings.catch_warnings(action="ignore"):
        book = load_workbook(BytesIO(data), read_only=True, data_only=results)
        visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        sheets: dict[str, Grid] = {}
        for sheet in sorted(visible, key=lambda sheet: sheet is not book.active):
            # The size that a sheet states for itself is often wrong.
            rows = sheet.iter_rows(1, MOST_ROWS + 1, 1, _MOST_COLUMNS, values_only=True)
            sheets[sheet.title] = grid = [_cells(row) for row in rows]
            if any(grid[MOST_ROWS:]):
                raise InputError(TOO_LONG)
        return sheets


def _cells(row: Sequence[object]) -> list[str]:
    values = list(row)
    while values and values[-1] is None:
        values.pop()
    return [_text(value) for value in values]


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
