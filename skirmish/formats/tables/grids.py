"""Finding the rows and columns of a table in text. Its header shows what parts them."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeAlias

from skirmish.errors import InputError
from skirmish.formats.rosters.headings import key_of
from skirmish.formats.rosters.listing import MOST_COLUMNS
from skirmish.formats.tables.markdown import BARS, is_rule, pipe_cells
from skirmish.text.safety import one_line

Grid: TypeAlias = list[list[str]]
"""Rows of cells. Empty rows are kept, so that messages count rows as the user does."""
Score: TypeAlias = Callable[[Sequence[str]], int]
"""How good a header a row is; 0 if it is none."""

HEADER_WITHIN = 100
"""Rows of title and introduction that may come before the header."""

_LABELLED = re.compile(r"(?:description|roster):", re.IGNORECASE)
_FIGURE = re.compile(r"\brep ?\d+, (?:hard|hardiness|ac|move) ?\d", re.IGNORECASE)
_SEPARATOR = re.compile(r"""[^\w "'()\[\].*#%?-]""")
_CHUNK = re.compile(r"\S+(?: \S+)*")


def tidy(rows: Iterable[Iterable[str]]) -> Grid:
    return [[one_line(cell) if cell else cell for cell in row] for row in rows]


def find_grid(lines: Sequence[str], score: Score) -> Grid | None:
    """Split the lines as their header is split; None if they have no header."""
    best, found = 0, None
    for number, line in enumerate(lines[:HEADER_WITHIN]):
        if _LABELLED.match(line) or is_rule(line):
            continue
        if _FIGURE.search(line):
            break  # A header comes before any figure, so a figure's notes are never taken for one.
        marks = Counter(_SEPARATOR.findall(line)).most_common(2)
        start = lines[number : number + 5]
        for mark in [*(mark for mark, _ in marks), "  " if "  " in line.strip() else " "]:
            header = tidy([next(_rows(start, mark, start, score))])[0]
            # Any sentence splits at its spaces, so there every word must be a heading.
            if (good := score(header)) > best and (mark != " " or all(map(key_of, header))):
                best, found = good, (mark, start)
    if not found:
        return None
    grid = tidy(_rows(lines, *found, score))
    if any(any(row[MOST_COLUMNS:]) for row in grid):
        raise InputError(f"the table is over the limit of {MOST_COLUMNS} columns")
    return [row[:MOST_COLUMNS] for row in grid]


def _rows(
    lines: Sequence[str], mark: str, start: Sequence[str], score: Score
) -> Iterator[list[str]]:
    """`start` is the header, and the lines just below it."""
    is_drawn = start[0].lstrip()[0] == mark or any(row and is_rule(row) for row in start[1:2])
    if mark in BARS and is_drawn:
        return _drawn(lines, mark)
    return _aligned(lines, score) if mark == "  " else _delimited(lines, mark)


def _drawn(lines: Sequence[str], bar: str) -> Iterator[list[str]]:
    """Markdown, or a table in a box. Prose below it is passed over, unless it has a number."""
    begun = False
    for line in lines:
        is_row = bar in line.replace("\\|", "")
        is_prose = begun and not is_row and not any(map(str.isdigit, line))
        yield [] if is_rule(line) or is_prose else pipe_cells(line if is_row else line.lstrip("# "))
        begun |= is_row


def _delimited(lines: Sequence[str], delimiter: str) -> Iterator[list[str]]:
    reader = csv.reader((f"{line}\n" for line in lines), delimiter=delimiter, skipinitialspace=True)
    try:
        yield from reader
    except csv.Error:
        raise InputError(f"row {reader.line_num}: a cell is too long: is a quote open?") from None


def _aligned(lines: Sequence[str], score: Score) -> Iterator[list[str]]:
    """Columns lined up with spaces. Where cells are left empty, position tells which."""
    columns: list[re.Match[str]] = []
    for line in lines:
        chunks = [] if is_rule(line) else list(_CHUNK.finditer(line))
        cells = [chunk[0] for chunk in chunks]
        if score(cells):
            columns = chunks
        elif len(chunks) < len(columns):
            cells = [""] * len(columns)
            for chunk in chunks:
                overlaps = [
                    min(chunk.end(), column.end()) - max(chunk.start(), column.start())
                    for column in columns
                ]
                cells[overlaps.index(max(overlaps))] += f" {chunk[0]}"
        yield cells
