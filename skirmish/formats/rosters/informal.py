"""Lists as people keep them: in a workbook, as a table in text, or a figure to a line."""

import re

from skirmish.errors import InputError
from skirmish.formats.files.reading import check_length
from skirmish.formats.rosters.columns import read_table
from skirmish.formats.rosters.headings import header_score
from skirmish.formats.rosters.lines import read_lines
from skirmish.formats.rosters.listing import MOST_ROWS, TOO_LONG, Listing
from skirmish.formats.rosters.vocabulary import Vocabulary
from skirmish.formats.tables.grids import find_grid
from skirmish.formats.tables.workbooks import read_sheet
from skirmish.text.safety import without_escapes

LONGEST_LINE = 10_000
MOST_WORDS = 20_000
MOST_MARKS = 10_000
_NO_FIGURES = "there are no figures: a table needs a header with Name and Rep"


def from_workbook(data: bytes, words: Vocabulary, *, army: bool) -> Listing:
    remarks: list[str] = []
    if not (grid := read_sheet(data, header_score, remarks.append)):
        raise InputError(_NO_FIGURES)
    listing = read_table(grid, words, army=army)
    listing.remarks += remarks
    return listing


def lines_of(text: str) -> list[str]:
    # Spreadsheets can leave any number of empty rows at the end.
    end = text.find("\n", len(text.rstrip(",;\t\n ")))
    text = text[:end] if end >= 0 else text
    lines = text.split("\n", MOST_ROWS)
    if len(lines) > MOST_ROWS:
        raise InputError(TOO_LONG)
    check_length(len(text))
    if sum(map(text.count, "*`[<&")) > MOST_MARKS:
        raise InputError(f"the text is over the limit of {MOST_MARKS:,} Markdown marks")
    for number, line in enumerate(lines, 1):
        if len(line) > LONGEST_LINE:
            raise InputError(f"row {number} is over the limit of {LONGEST_LINE:,} characters")
    return [without_escapes(line) for line in lines]


def from_text(text: str, words: Vocabulary, *, army: bool) -> Listing:
    lines = lines_of(text)
    if len(re.findall(r"[^\W\d_]+", text)) > MOST_WORDS:
        raise InputError(f"the text is over the limit of {MOST_WORDS:,} words")
    if grid := find_grid(lines, header_score):
        return read_table(grid, words, army=army)
    listing = read_lines(lines, words, army=army)
    if not listing.entries:
        raise InputError(f'{_NO_FIGURES}, and a line looks like "Hale, Rep 5"')
    return listing
