"""Any table that a player rolls on: a roll, and some words for it."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from attrs import frozen

from skirmish.dice.expression import IN_PROSE, MAX_DICE, MAX_SIDES, Dice, Span
from skirmish.dice.tables import RollTable, Row
from skirmish.errors import InputError
from skirmish.formats.files.faults import Faults, Warn, ignore, in_file
from skirmish.formats.files.reading import STDIN, label_of, parse_toml
from skirmish.formats.files.strict import structure
from skirmish.formats.rosters.armies import army_of, checked_dice
from skirmish.formats.rosters.cells import read_roll
from skirmish.formats.rosters.headings import header_score, key_of
from skirmish.formats.rosters.informal import lines_of
from skirmish.formats.rosters.lines import BULLET, ROLL
from skirmish.formats.rosters.listing import Listing
from skirmish.formats.rosters.titles import read_title
from skirmish.formats.rosters.vocabulary import Vocabulary
from skirmish.formats.tables.grids import Grid, find_grid, tidy
from skirmish.formats.tables.markdown import is_rule, pipe_cells
from skirmish.formats.tables.recognise import listing_of, read_content
from skirmish.formats.tables.workbooks import read_sheet
from skirmish.model.profile import ArmyList, Profile
from skirmish.model.rulebook import Rulebook
from skirmish.text.safety import one_line

_TOML_ROWS = re.compile(r"^[ \t]*+(?:rows *+=|\[\[rows)", re.MULTILINE)
_FIGURES = re.compile(r'\[\[ ?figures|^figures *+=|"figures"', re.MULTILINE)
_QUOTED_ROW = re.compile(r'^"?[-–+\d]{1,20}"?[,;\t]"', re.MULTILINE)
_REP = re.compile(r"\b(?:rep|reputation|quality)\W{0,3}\d", re.IGNORECASE)


@frozen
class PlainTable:
    name: str
    table: RollTable[str]


def load_table(path: Path, rules: Rulebook, warn: Warn) -> ArmyList | PlainTable:
    """An army list if its rows are figures, and otherwise a table of text."""
    listing, words = Listing(), Vocabulary(rules)
    with in_file(label_of(path)):
        content = read_content(path)
        if isinstance(content, str) and _TOML_ROWS.search(content):
            data = parse_toml(content)
            name = structure(data.pop("name", path.stem), str)
            table = structure(data, RollTable[str])
            for row in table.rows:
                _check_dice(row.result)
            return PlainTable(one_line(name), table)
        grid = _grid(content, listing.remarks.append)
        if grid is None or _has_figures(grid):
            listing = listing_of(content, path, words, army=True)
            listed: ArmyList | PlainTable = army_of(listing, words)
        else:
            table = _table(grid, listing)
            name = listing.heading.get("name", "The table" if path == STDIN else path.stem)
            listed = PlainTable(name, table)
    listing.tell(label_of(path), warn)
    return listed


def table_to_call(path: Path, rules: Rulebook, warn: Warn) -> str:
    """As a referee's call holds it: its dice, and then a line for each row."""
    table = load_table(path, rules, warn).table
    rows = (f"{row.roll}\t{_in_words(row.result)}" for row in table.rows)
    return "\n".join([str(table.dice), *rows])


def _in_words(row: Profile | str) -> str:
    return one_line(row) if isinstance(row, str) else f"{row.appearing} {row.name}"


def _is_header(row: Sequence[str]) -> bool:
    filled = [*filter(None, row)]
    return len(filled) > 1 and "roll" in map(key_of, filled) and not any(map(ROLL.match, filled))


def _grid(content: str | bytes, warn: Warn) -> Grid | None:
    """None for the TOML or JSON of an army list."""
    if isinstance(content, bytes):
        return read_sheet(content, lambda row: any(map(ROLL.fullmatch, row)), warn) or []
    if _FIGURES.search(content):
        return None
    lines = lines_of(content)
    grid = find_grid(lines, _is_header) or []
    if not grid and _QUOTED_ROW.search(content):
        grid = find_grid(lines, lambda row: len(row) > 1 and bool(ROLL.fullmatch(row[0]))) or []
    if any(ROLL.fullmatch(cell) for row in grid if len(row) > 1 for cell in row):
        return grid
    return tidy([] if is_rule(line) else pipe_cells(line.replace("\t", "|")) for line in lines)


def _has_figures(grid: Grid) -> bool:
    """It has a Rep column, or most of the rows that are rolled for give a Rep."""
    rolled = [line for row in grid if ROLL.match(line := BULLET.sub("", " ".join(row).strip()))]
    has_column = any(header_score(row) and "rep" in map(key_of, row) for row in grid)
    return has_column or 2 * sum(bool(_REP.search(line)) for line in rolled) > len(rolled)


def _table(grid: Grid, listing: Listing) -> RollTable[str]:
    start = next((number for number, row in enumerate(grid, 1) if _is_header(row)), 0)
    column = [*map(key_of, grid[start - 1])].index("roll") if start else 0
    rows: list[Any] = []
    with Faults() as faults:
        for number, row in enumerate(grid, 1):
            cells = [*filter(None, [*row[column : column + 1], *row[:column], *row[column + 1 :]])]
            if not cells or (start and number > start and row == grid[start - 1]):
                continue
            first = read_roll(BULLET.sub("", cells[0]), listing.remarks_on(number))
            if number > start and (roll := ROLL.match(first)):
                text = ", ".join(filter(None, [first[roll.end() :], *cells[1:]]))
                with faults.at(f"row {number}"):
                    _check_dice(text)
                    rows.append(Row(Span.parse(read_roll(roll[1], ignore)), text or "nothing"))
            elif rows:
                listing.remark(number, f'"{", ".join(cells)[:60]}" has no roll, and is left out')
            else:
                _read_heading(cells, listing)
    if not rows:
        raise InputError('there are no rows: each begins with its roll, as in "1-3 A cold wind"')
    rolls = [row.roll for row in rows]
    dice = Dice.parse(listing.heading["dice"]) if "dice" in listing.heading else None
    if not dice and min(rolls).low == 1 < max(rolls).high <= MAX_SIDES:
        dice = Dice(1, max(rolls).high)
    return RollTable(rows, checked_dice(rolls, dice))


def _read_heading(cells: Sequence[str], listing: Listing) -> None:
    if dice := IN_PROSE.search(cells[0]):
        listing.heading["dice"] = dice[0]
    if len(cells) == 1 and key_of(cells[0]) != "roll":
        read_title(cells[0].strip("#: "), listing)


def _check_dice(result: str) -> None:
    if sum(Dice.parse(dice).count for dice in IN_PROSE.findall(result)) > MAX_DICE:
        raise InputError(f"a result rolls more than the limit of {MAX_DICE} dice")
