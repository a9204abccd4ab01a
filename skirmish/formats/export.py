"""Writing a roster in any format that can be read back."""

import csv
from collections.abc import Callable
from functools import partial
from io import StringIO
from operator import attrgetter
from pathlib import Path

from skirmish.errors import InputError, unknown
from skirmish.formats.files.faults import Warn, ignore
from skirmish.formats.files.toml_text import assignment
from skirmish.formats.files.writing import write_bytes
from skirmish.formats.rosters.cells import guarded
from skirmish.formats.rosters.figures import figure_json
from skirmish.formats.rosters.headings import key_of
from skirmish.formats.rosters.lines import figure_line
from skirmish.formats.rosters.titles import title_lines
from skirmish.formats.tables.markdown import escaped, pipe_table
from skirmish.formats.tables.workbooks import workbook_bytes
from skirmish.model.profile import Profile, Roster
from skirmish.text.english import listed

_ALWAYS = ("Name", "Class", "Rep", "Hardiness", "Weapons", "AC", "Move", "Traits", "Star", "SS")
_ONLY_TOML = {"friends": "friendships", "spent": "how much of an item is used up"}


def write_roster(roster: Roster, path: str | Path, warn: Warn = ignore) -> None:
    """Write `roster` in the format that the path's extension names."""
    suffix = Path(path).suffix.lower()
    if suffix not in WRITERS:
        raise InputError(f"{path}: {unknown('extension', suffix, WRITERS)}")
    write_bytes(path, WRITERS[suffix](roster))
    lost = [words for key, words in _ONLY_TOML.items() if any(map(attrgetter(key), roster.figures))]
    if lost and suffix != ".toml":
        warn(f"{path}: only a .toml roster keeps {listed(lost)}")


def _place(figure: Profile, roster: Roster) -> int | None:
    order = roster.marching_order
    return order.index(figure.name) + 1 if figure.name in order else None


def _rows(roster: Roster, *, formulas: bool) -> list[list[str | int]]:
    """The header, and a row for each figure. `formulas`: a spreadsheet would run such cells."""
    text = partial(guarded, formulas=formulas)
    records: list[dict[str, str | int]] = [
        {
            "Name": text(figure.name),
            "Class": figure.figure_class.value,
            "Rep": figure.rep,
            "Hardiness": figure.hardiness,
            "Weapons": text(", ".join(figure.weapons)),
            "AC": figure.ac,
            "Move": figure.move,
            "Traits": text(", ".join(figure.traits)),
            "Star": "yes" if figure.star else "no",
            "SS": figure.ss,
            "Alignment": text(figure.alignment),
            "CV": figure.cv,
            "Order": _place(figure, roster) or "",
            "Notes": text(figure.notes),
        }
        for figure in roster.figures
    ]
    header = [key for key in records[0] if key in _ALWAYS or any(each[key] for each in records)]
    own = _own_headings(roster)
    rows: list[list[str | int]] = [
        [*header, *(f"'{name}" if key_of(name.lstrip("'")) else text(name) for name in own)]
    ]
    for figure, record in zip(roster.figures, records, strict=True):
        columns = dict(figure.columns)
        rows.append([*(record[key] for key in header), *(text(columns.get(k, "")) for k in own)])
    return rows


def _own_headings(roster: Roster) -> list[str]:
    """The player's own columns, in an order that agrees with each figure's."""
    pending = [[heading for heading, _ in figure.columns] for figure in roster.figures]
    headings = []
    while pending := [row for row in pending if row]:
        later = {heading for row in pending for heading in row[1:]}
        first = next((row[0] for row in pending if row[0] not in later), pending[0][0])
        headings.append(first)
        pending = [[heading for heading in row if heading != first] for row in pending]
    return headings


def _toml(roster: Roster) -> bytes:
    heading = {
        "name": roster.name,
        "description": roster.description,
        "marching_order": list(roster.marching_order),
    }
    blocks = ["".join(f"{assignment(key, value)}\n" for key, value in heading.items() if value)]
    for figure in roster.figures:
        keys = figure_json(figure).items()
        blocks.append("[[figures]]\n" + "".join(f"{assignment(*pair)}\n" for pair in keys))
    return "\n".join(blocks).encode()


def _delimited(roster: Roster, delimiter: str) -> bytes:
    rows = _rows(roster, formulas=True)
    padding = [""] * (len(rows[0]) - 1)
    writer = csv.writer(text := StringIO(), delimiter=delimiter)
    writer.writerows([line, *padding] for line in title_lines(roster.name, roster.description))
    writer.writerows(rows)
    # Without the byte-order mark, Excel takes UTF-8 for the local code page.
    return text.getvalue().encode("utf-8-sig")


def _markdown(roster: Roster) -> bytes:
    title = "".join(f"{escaped(line)}\n\n" for line in title_lines(roster.name, roster.description))
    table = pipe_table([[str(cell) for cell in row] for row in _rows(roster, formulas=False)])
    return f"# {title}{table}".encode()


def _workbook(roster: Roster) -> bytes:
    title = title_lines(roster.name, roster.description)
    return workbook_bytes(title, _rows(roster, formulas=False))


def _lines(roster: Roster) -> bytes:
    figures = [figure_line(figure, _place(figure, roster)) for figure in roster.figures]
    return "\n".join([*title_lines(roster.name, roster.description), "", *figures, ""]).encode()


WRITERS: dict[str, Callable[[Roster], bytes]] = {
    ".toml": _toml,
    ".csv": partial(_delimited, delimiter=","),
    ".tsv": partial(_delimited, delimiter="\t"),
    ".md": _markdown,
    ".xlsx": _workbook,
    ".txt": _lines,
}
