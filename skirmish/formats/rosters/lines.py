"""One figure a line: `Hale (Star), Rep 5, Hardiness 1, AC4, hand weapon, shield`."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from skirmish.formats.files.faults import Warn
from skirmish.formats.rosters.cells import TOTAL, read_cells
from skirmish.formats.rosters.headings import NUMBERS, SYNONYMS, key_of
from skirmish.formats.rosters.listing import FigureRow, Listing
from skirmish.formats.rosters.phrases import NUMERALS, doubt, remark_on_leftovers, understood
from skirmish.formats.rosters.titles import read_labelled, read_title
from skirmish.formats.rosters.vocabulary import Vocabulary
from skirmish.formats.tables.markdown import is_rule, without_emphasis
from skirmish.model.profile import Profile
from skirmish.text.safety import one_line


def _labels(*keys: str) -> str:
    return "|".join(sorted((word for key in keys for word in SYNONYMS[key]), key=len)[::-1])


BULLET = re.compile(r"^(?:[-*+·–—>→■-◿‣✓-➿] |•)")
_ONE_ROLL = r"\d+(?: ?(?:[-–—]|to|or|[,/](?= ?\d+(?:[,/:)]| [-–—])| ?\d+$)) ?\d+\b)*"
ROLL = re.compile(
    rf"\(?((?:up to )?{_ONE_ROLL}(?:\+| or more| or less)?)(?: ?[.):,;=|]+ ?| ?[-–—](?!\d) ?| |$)"
)
"""What picks a row, at the start of its line."""

_INCHES = r"(?:[\"”″]|''| ?in(?:ches)?\b)?"
_STAT = re.compile(
    rf"(?<![^\W\d])({_labels(*NUMBERS)})\.?(?: ?[:=] ?| of | is | [-–] |[-–]| ?)"
    rf"(-?\d++(?:\.\d+)?{_INCHES}(?: ?\(\d+\)|/\d+{_INCHES})?\*?)"
    rf"(?:(?<=\))|(?!\w)|(?={_labels(*NUMBERS)}))",
    re.IGNORECASE,
)
_REP = re.compile(rf"(?:^|[,;:(] ?)({_labels('rep')})\b", re.IGNORECASE)
# A quote that follows a number is inches, and opens nothing.
_QUOTED = r'(?<![^ :,])"(?:[^"\\]|\\.)*+"'
_PHRASE = re.compile(rf"(?:{_QUOTED}|\d,\d{{3}}\b|(?! [-–—] \D)[^,;|])+| [-–—] ")
_EXACT = re.compile(rf"({_QUOTED}|[^:\"]+) ?: ?({_QUOTED})")
_KIT_LABEL = re.compile(
    rf"\b((?:{_labels('class', 'weapons', 'traits', 'star', 'alignment', 'notes')}) ?:)",
    re.IGNORECASE,
)
_BARE_LABELS = ("rep", "hardiness", "ac", "align", "alignment")
"""These need no colon. "Hard" and "move" are everyday words too."""
_NOT_LABELS = (*NUMBERS, "name", "roll")
_POWERS = re.compile(r"(?:attributes|abilities|skills|special|rules) ?:", re.IGNORECASE)
_NUMBERING = re.compile(r"\d{1,3}[.)] ")
_COUNT = re.compile(rf"(?:\d+|\d*d\d+|{'|'.join(NUMERALS)})(?: ?[x×])?", re.IGNORECASE)
_AFTER_NAME = re.compile(r"(?: (?:is|are|has|have|an?|with|at|all|each)){1,4}$")
_MORE_THAN_A_NAME = re.compile(
    r"[!#$%&+/<=>?@\[\]{}~←-⯿]|^(?:[a-z][ )]|[A-Z]\)|[IVX]+\.)|\((?![a-z])|\b(?:and|is|by)\b"
)


def read_lines(lines: Sequence[str], words: Vocabulary, *, army: bool) -> Listing:
    listing = Listing()
    for number, raw in enumerate(lines, 1):
        line = one_line(re.sub(r"(?<=[^\s*•.)-]) *\t\s*(?=\S)", ", ", raw))
        if is_rule(line):
            continue
        bare = without_emphasis(line := BULLET.sub("", line))
        is_figure = _is_figure(bare, words)
        if total := TOTAL.fullmatch(bare):
            listing.total = int(total[1]) if total[1] else None
        elif not (is_figure and line.lower().startswith("name")) and read_labelled(line, listing):
            if is_figure and not line.lower().startswith(("roster", "description", "marching")):
                listing.remark(number, f'"{bare[:60]}" is taken as the title, and not as a figure')
        elif is_figure:
            line = line if re.search(_QUOTED, line) and line[0] != "*" else bare.lstrip("# ")
            values = _figure(line, words, listing.remarks_on(number), army=army)
            listing.add(FigureRow(number, values))
        elif not listing.entries and "name" not in listing.heading:
            read_title(bare.strip("#: "), listing)
            is_kit = bare.endswith(":") and understood(bare, words)
            if is_kit or _is_armed(re.split(":| - | with ", bare), words):
                listing.remark(number, f'"{bare[:60]}" has no Rep, and is taken as the title')
        else:
            listing.remark(number, f'"{line[:60]}" has no Rep, and is left out')
    return listing


def _is_figure(line: str, words: Vocabulary) -> bool:
    """It has a stat or a weapon. A title may give the party's CV."""
    stats = {key_of(label) for label, _ in _STAT.findall(line)} - {"cv", "order", "count"}
    return bool(stats or _REP.search(line) or _is_armed(line.split(","), words))


def _is_armed(parts: Sequence[str], words: Vocabulary) -> bool:
    kit = (understood(part, words) or () for part in parts[1:20])
    return any(words.weapon(word) for part in kit for word in part)


def _figure(line: str, words: Vocabulary, warn: Warn, *, army: bool) -> dict[str, Any]:
    """Sort a line's phrases into the cells that a table would have, and read those."""
    cells: dict[str, str] = {}
    if lead := (ROLL if army else _NUMBERING).match(line):
        line = line[lead.end() :]
        cells |= {"roll": lead[1]} if army else {}
    exact: dict[str, str] = {}
    if quoted := re.match(rf"({_QUOTED})(?: ?[,:;|]| [-–—] |$)", line):
        exact["name"], line = _unquoted(quoted[1]), line[quoted.end() :]
    else:
        cells["name"], line = _split_name(re.sub("(?i)^name ?: ?", "", line))
    columns: dict[str, str] = {}
    unquoted = []
    for phrase in map(str.strip, _PHRASE.findall(line)):
        if not (labelled := _EXACT.fullmatch(phrase)):
            unquoted += _sort(phrase, cells, words)
        elif (key := key_of(labelled[1])) in ("notes", "alignment") and phrase[0] != '"':
            exact[key] = _unquoted(labelled[2])
        else:
            columns[_unquoted(labelled[1])] = _unquoted(labelled[2])
    values = read_cells(cells, words, warn, sift_notes=True)
    for remark in _doubts(line, values, unquoted, words):
        warn(remark)
    notes = ", ".join(filter(None, (exact.get("notes"), values.get("notes"))))
    return values | exact | {"notes": notes, "columns": columns | dict(unquoted)}


def _doubts(
    line: str, values: dict[str, Any], columns: list[tuple[str, str]], words: Vocabulary
) -> list[str]:
    name, notes = values.get("name", ""), values.get("notes", "")
    weapons = [*filter(words.weapon, values["weapons"] + values["traits"])]
    remarks: list[str] = []
    remark_on_leftovers(values, words, remarks.append)
    for heading, text in columns:
        if word := doubt(f"{heading}, {text}", words):
            remarks += [f'"{heading}: {text[:60]}" is your own column, so no rule reads "{word}"']
    if not remarks and _MORE_THAN_A_NAME.search(name):
        remarks.append(f'all of "{name[:60]}" is taken as the name of one figure')
    # Whatever stands between the name and the stats may be the real name, after a rank.
    between = line[: stat.start()] if (stat := _STAT.search(line)) else ""
    phrases = notes.split(", ")
    is_loose = any(" " not in phrase for phrase in phrases) and "note" not in line.lower()
    if name and notes and phrases[0] in between:
        remarks.append(f'the name is taken to be "{name[:60]}", and not "{phrases[0][:60]}"')
    elif notes and not remarks and not weapons:
        remarks.append(f'the figure has no weapon, and "{notes[:60]}" is kept as a note')
    elif notes and not remarks and (_POWERS.search(line) or is_loose):
        remarks.append(f'"{notes[:60]}" is no weapon or trait, and is kept as a note')
    # After "4 Goblins", or as "spear x3", the number may be of figures.
    is_counted = "count" in values or re.search(r"[x×] ?\d|, [3-9] ", line)
    if is_counted and len(set(weapons)) < len(weapons):
        remarks.append(f"one figure is given all these: {', '.join(weapons)[:100]}")
    return remarks


def _split_name(line: str) -> tuple[str, str]:
    """The name, and the rest. A count and stats may come first: "3 x Rep 3 Guards"."""
    count = stats = ""
    while stat := _STAT.search(line):
        before = line[: stat.start()].strip(" :")
        if before and (count or not _COUNT.fullmatch(before)):
            break
        count, stats, line = count or before, f"{stats}{stat[0]}, ", line[stat.end() :].lstrip(" :")
    end = re.search(r"[,;|:]| [-–—] |[–—]|$", line[: stat.start()] if stat else line)
    name = line[: end.start() if end else None]
    # A bracket that is left open holds what follows the name.
    name = re.sub(r"[(\[][^)\]]*$", "", name)
    rest = line[len(name) :].lstrip(" :")
    name = _AFTER_NAME.sub("", name.strip(" .-/="))
    count = re.sub(r"(?i)(?<=[\d ])[x×]$", "", count).strip()
    return f"{count} x {name}" if count and name else name, stats + rest


def _sort(phrase: str, cells: dict[str, str], words: Vocabulary) -> list[tuple[str, str]]:
    """Put a phrase's parts in `cells`, and return those that are the player's own columns."""

    def put(key: str, text: str) -> None:
        # A stat that is given twice reads as no number, and so is refused.
        joint = " and " if key in NUMBERS else ", "
        cells[key] = f"{cells[key]}{joint}{text}" if key in cells else text

    if not words.knows(phrase) and not phrase.lower().startswith("note"):
        for label, value in _STAT.findall(phrase):
            put(key_of(label) or label, value)
        phrase = _KIT_LABEL.sub(r"\n\1", _STAT.sub("\n", phrase))
        phrase = re.sub(r"(?m)^([^()\[\]\n]*)[)\]]", r"\1\n", phrase)
    columns = []
    for part in filter(None, map(_trimmed, phrase.split("\n"))):
        colon = ":" in part
        label, _, text = map(str.strip, part.partition(":" if colon else " "))
        key = key_of(label)
        if count := re.fullmatch(r"[x×] ?(\d+)|(\d+) ?[x×]", part):
            put("count", count[1] or count[2])
        elif key and (label.lower() in _BARE_LABELS or (colon and key not in _NOT_LABELS)):
            put(key, text)
        elif colon and text:
            columns.append((label, text))
        elif understood(part, words) != []:
            put("notes", part)
    return columns


def _trimmed(part: str) -> str:
    """Without the punctuation that is left when the stats have been taken from a phrase."""
    part = part.strip(" .-–—/").lstrip(": ")
    if part.count("(") != part.count(")") or re.fullmatch(r"\([^()]*\)", part):
        return part.strip(" .-–—/()")
    return part.strip("[ ") if "]" not in part else part


def _unquoted(text: str) -> str:
    if re.fullmatch(_QUOTED, text):
        with suppress(ValueError):
            return str(json.loads(text))
    return text


def figure_line(figure: Profile, order: int | None = None) -> str:
    """The line that reads back as `figure`, with its place in the marching order."""
    phrases = [
        _quoted(figure.name),
        *["Star"] * figure.star,
        figure.figure_class,
        f"Rep {figure.rep}",
        f"Hardiness {figure.hardiness}",
        f"AC {figure.ac}",
        f"Move {figure.move}",
        *figure.weapons,
        *figure.traits,
        f"SS {figure.ss}",
        f"CV {figure.cv}",
    ]
    if order:
        phrases.append(f"Order {order}")
    for label, text in (("Alignment", figure.alignment), ("Notes", figure.notes)):
        phrases += [f"{label}: {_quoted(text)}"] if text else []
    phrases += (f"{_quoted(heading)}: {_quoted(text)}" for heading, text in figure.columns)
    return ", ".join(phrases)


def _quoted(text: str) -> str:
    """Text in quotes is read as it stands, whatever words the rules in force may have."""
    return json.dumps(text, ensure_ascii=False)
