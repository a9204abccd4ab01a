"""Reading figures from rows and columns, under the headings that players give them."""

from collections.abc import Collection, Sequence
from difflib import get_close_matches
from itertools import zip_longest

from attrs import define

from skirmish.dice.expression import IN_PROSE
from skirmish.errors import InputError
from skirmish.formats.files.faults import Warn
from skirmish.formats.rosters.cells import TOTAL, is_blank, is_yes, read_cells, unguarded
from skirmish.formats.rosters.figures import class_named
from skirmish.formats.rosters.headings import SYNONYMS, header_score, key_of, keys_of
from skirmish.formats.rosters.listing import FigureRow, Listing
from skirmish.formats.rosters.phrases import doubt, remark_on_leftovers
from skirmish.formats.rosters.titles import read_labelled, read_title
from skirmish.formats.rosters.vocabulary import Vocabulary
from skirmish.formats.tables.grids import Grid

_IN_FULL = {"class", "hardiness", "weapons", "ac", "move", "traits", "star", "ss"}
"""A table with all these columns, as an exported one has, means the rest as plain text."""


@define
class _Column:
    heading: str
    key: str | None
    remarked: bool = False
    """The user has been told that no rule reads it."""


def read_table(grid: Grid, words: Vocabulary, *, army: bool) -> Listing:
    listing = Listing()
    scores = [header_score(row) for row in grid]
    # A row of group headings may stand above the real ones.
    start = next(index for index, score in enumerate(scores) if score)
    start += scores[start + 1 : start + 2] > [scores[start]]
    for row in grid[:start]:
        _read_preamble(list(filter(None, row)), listing)
    columns: list[_Column] = []
    for number, row in enumerate(grid[start:], start + 1):
        if scores[number - 1] and (not columns or not any(map(str.isdecimal, row))):
            if columns and row != grid[start]:
                listing.remark(number, "another table begins here, and its figures are added")
            columns = _columns(number, row, listing, army=army)
        elif not all(map(is_blank, row)):
            _read_row(number, row, columns, words, listing)
    return listing


def _read_preamble(cells: Sequence[str], listing: Listing) -> None:
    if len(cells) == 1:
        read_title(cells[0], listing)
    elif cells:
        read_labelled(f"{cells[0].removesuffix(':')}: {', '.join(cells[1:])}", listing)


def _columns(number: int, header: Sequence[str], listing: Listing, *, army: bool) -> list[_Column]:
    foreign = ("order",) if army else ("roll", "basis")
    keys = [None if key in foreign else key for key in keys_of(header)]
    if "name" not in keys:
        # The names' column is often headed by the list's own name, or by nothing.
        first = next((column for column, key in enumerate(keys) if key != "roll"), 0)
        if keys[first] is None and header[first].lower() not in ("#", "no", "no.", "id"):
            keys[first] = "name"
            listing.remark(number, f"there is no Name column, so column {first + 1} is used")
    needed = ("name", "rep", "roll") if army else ("name", "rep")
    if missing := [key.title() for key in needed if key not in keys]:
        raise InputError(f"row {number}: the header has no {' or '.join(missing)} column")
    if army and (dice := IN_PROSE.search(header[keys.index("roll")])):
        listing.heading.setdefault("dice", dice[0])
    unused = [words[0] for key, words in SYNONYMS.items() if key not in (*keys, *foreign)]
    columns = [_Column(heading, key) for heading, key in zip(header, keys, strict=True)]
    for column in columns:
        close = get_close_matches(column.heading[:60].lower(), unused, 1, cutoff=0.82)
        if close and not column.key and not column.heading.startswith("'"):
            column.remarked = True
            listing.remark(
                number, f'no rule reads column "{column.heading}" (did you mean "{close[0]}"?)'
            )
    return columns


def _read_row(
    number: int, row: Sequence[str], columns: Sequence[_Column], words: Vocabulary, listing: Listing
) -> None:
    keys = {column.key for column in columns}
    cells: dict[str, str] = {}
    extras: dict[str, str] = {}
    for place, (column, cell) in enumerate(zip_longest(columns, row, fillvalue=None), 1):
        key, heading = (column.key, column.heading) if column else (None, "")
        if not cell or (key != "name" and is_blank(cell)):
            continue
        if not key and "traits" not in keys and words.trait(heading) and is_yes(cell):
            key, cell = "traits", heading
        elif not key and "class" not in keys and class_named(cell) and key_of(heading) == "name":
            key = "class"  # Beside a column of names, "Type" or "Troop" may give the class.
        if key:
            cells[key] = f"{cells[key]}, {cell}" if key in cells else cell
        else:
            extras[_free_heading(heading or f"Column {place}", extras)] = unguarded(cell)
    if _read_aside(number, list(filter(None, row)), cells, listing):
        return
    if any(row[len(columns) :]):
        listing.remark(number, "there are more cells than headings: is a separator out of place?")
    warn = listing.remarks_on(number)
    # A column such as Equipment holds kit, even beside a column of traits.
    mixed = any(each.key == "notes" and "note" not in each.heading.lower() for each in columns)
    values = read_cells(cells, words, warn, sift_notes="traits" not in keys or mixed)
    if not keys >= _IN_FULL:
        exact = {key: "" for key in ("name", "notes") if cells.get(key, "").startswith("'")}
        remark_on_leftovers(values | exact, words, warn)
        _remark_on_columns(columns, extras, words, warn)
    listing.add(FigureRow(number, values | {"columns": extras}))


def _remark_on_columns(
    columns: Sequence[_Column], extras: dict[str, str], words: Vocabulary, warn: Warn
) -> None:
    """Tell, once for each, of the player's own columns that look like rules."""
    for place, column in enumerate(columns, 1):
        heading = column.heading or f"Column {place}"
        is_new = heading in extras and not column.remarked
        if is_new and (word := doubt(f"{column.heading}, {extras[heading]}", words)):
            column.remarked = True
            warn(f'no rule reads column "{heading[:60]}", though it has "{word}"')


def _free_heading(heading: str, taken: Collection[str]) -> str:
    is_guarded = heading.startswith("'") and key_of(heading.lstrip("'"))
    name = heading[1:] if is_guarded else unguarded(heading)
    while name in taken:
        name += " (again)"
    return name


def _read_aside(
    number: int, filled: Sequence[str], cells: dict[str, str], listing: Listing
) -> bool:
    """Take a row that is not a figure, and say whether it was one: a total, units or a footnote."""
    numbers = [cell for cell in filled if any(map(str.isdigit, cell))]
    label = cells.get("name") or next((cell for cell in filled if cell not in numbers), filled[0])
    if total := TOTAL.fullmatch(label):
        claim = total[1] or cells.get("cv") or (numbers[0] if len(numbers) == 1 else "")
        claim = claim.removesuffix(".0")
        listing.total = int(claim) if claim.isdecimal() and len(claim) < 10 else None
    elif len(filled) == 1 and "cv" in cells and cells["cv"][:10].isdecimal():
        listing.total = int(cells["cv"][:10])
    elif not numbers and read_labelled(", ".join(filled), listing):
        pass
    elif len(filled) == 1 or (not numbers and cells.get("name", "(").startswith(("(", "["))):
        listing.remark(number, f'"{", ".join(filled)[:60]}" is not a figure, and is left out')
    else:
        return False
    return True
