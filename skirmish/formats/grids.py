"""Finding the rows and columns of a table in text, whatever parts them."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import islice, takewhile
from typing import TypeAlias

from skirmish.errors import InputError
from skirmish.formats.headings import header_score
from skirmish.formats.markdown import is_rule, pipe_rows
from skirmish.formats.text import one_line

Grid: TypeAlias = list[list[str]]
"""Rows of cells. Empty rows are kept, so that messages count rows as the user does."""

_HEADER_WITHIN = 100
"""Rows of title and introduction that may come before the header."""

_STAT_LINE = re.compile(
    r"(?!description:|roster:).*\brep ?\d+, (?:hard|hardiness|ac|move) ?\d", re.IGNORECASE
)
_CHUNK = re.compile(r"\S+(?: \S+)*")


def tidy(rows: Iterable[Iterable[str]]) -> Grid:
    return [[one_line(cell) if cell else cell for cell in row] for row in rows]


def best_header(rows: Iterable[Sequence[str]]) -> int:
    return max(map(header_score, islice(rows, _HEADER_WITHIN)), default=0)


def find_grid(lines: Sequence[str]) -> Grid | None:
    """Split the lines in whichever way gives the best header; None if no way gives one."""
    splitters: list[Callable[[Sequence[str]], Iterable[list[str]]]] = [
        *(partial(_delimited, delimiter=delimiter) for delimiter in "\t,;"),
        pipe_rows,
        _aligned,
        *(partial(_delimited, delimiter=delimiter) for delimiter in ":~^ "),
    ]
    # A header comes before any figure, so a figure's notes are never taken for one.
    top = list(takewhile(lambda line: not _STAT_LINE.match(line), lines[:_HEADER_WITHIN]))
    scores = [best_header(tidy(split(top))) for split in splitters[:-1]]
    # Any sentence splits at its spaces, so there every word must be a heading.
    words = [line.split() for line in top]
    scores.append(best_header(row for row in words if header_score(row) == len(row)))
    return tidy(splitters[scores.index(max(scores))](lines)) if any(scores) else None


def _delimited(lines: Sequence[str], delimiter: str) -> Iterator[list[str]]:
    reader = csv.reader((f"{line}\n" for line in lines), delimiter=delimiter, skipinitialspace=True)
    try:
        yield from reader
    except csv.Error:
        raise InputError(f"row {reader.line_num}: a cell is too long: is a quote open?") from None


def _aligned(lines: Sequence[str]) -> Iterator[list[str]]:
    """Columns lined up with spaces. Where cells are left empty, position tells which."""
    columns: list[re.Match[str]] = []
    for line in lines:
        chunks = [] if is_rule(line) else list(_CHUNK.finditer(line))
        cells = [chunk[0] for chunk in chunks]
        if header_score(cells):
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
