"""Lists as people keep them: in a workbook, as a table in text, or a figure to a line."""

from skirmish.errors import InputError
from skirmish.formats.grids import best_header, find_grid
from skirmish.formats.lines import read_lines
from skirmish.formats.listing import MOST_ROWS, TOO_LONG, Listing
from skirmish.formats.tables import read_table
from skirmish.formats.text import without_escapes
from skirmish.formats.vocabulary import Vocabulary
from skirmish.formats.workbooks import read_sheets

_NO_FIGURES = "there are no figures: a table needs a header with Name and Rep"


def from_workbook(data: bytes, words: Vocabulary, *, army: bool) -> Listing:
    sheets = read_sheets(data)
    names = [name for name, grid in sheets.items() if best_header(grid)]
    if not names:
        raise InputError(_NO_FIGURES)
    listing = read_table(sheets[names[0]], words, army=army)
    if len(names) > 1:
        listing.remarks.append(f'several sheets have figures, and only "{names[0]}" is read')
    return listing


def from_text(text: str, words: Vocabulary, *, army: bool) -> Listing:
    lines = without_escapes(text).split("\n", MOST_ROWS)
    # Spreadsheets can leave any number of empty rows at the end.
    if len(lines) > MOST_ROWS and lines.pop().strip(",;\t\n "):
        raise InputError(TOO_LONG)
    if grid := find_grid(lines):
        return read_table(grid, words, army=army)
    listing = read_lines(lines, words, army=army)
    if not listing.entries:
        raise InputError(f'{_NO_FIGURES}, and a line looks like "Hale, Rep 5"')
    return listing
