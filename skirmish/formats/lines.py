"""One figure a line: `Hale (Star), Rep 5, Hardiness 1, AC4, hand weapon, shield`."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from skirmish.formats.cells import TOTAL, kit_words, read_cells, sifted
from skirmish.formats.faults import Warn
from skirmish.formats.figures import class_named
from skirmish.formats.headings import NUMBERS, SYNONYMS, key_of
from skirmish.formats.listing import Entry, Listing
from skirmish.formats.markdown import is_rule, without_emphasis
from skirmish.formats.text import one_line
from skirmish.formats.titles import read_labelled, read_title
from skirmish.formats.vocabulary import Vocabulary
from skirmish.model.profile import Profile

_LABELS = "|".join(sorted((word for key in NUMBERS for word in SYNONYMS[key]), key=len)[::-1])
_INCHES = r"(?:[\"”″]|''| ?in(?:ches)?\b)?"
_STAT = re.compile(
    rf"\b({_LABELS})\.? ?[:=]? ?(-?\d+(?:\.\d+)?{_INCHES}(?: ?\(\d+\)|/\d+{_INCHES})?\*?)(?!\w)",
    re.IGNORECASE,
)
_REP = re.compile(rf"(?:^|[,;:(] ?)({'|'.join(SYNONYMS['rep'])})\b[ :=]*([^,;]*)", re.IGNORECASE)
# A quote that follows a number is inches, and opens nothing.
_QUOTED = r'(?<![^ :,])"(?:[^"\\]|\\.)*"'
_PHRASE = re.compile(rf"(?:{_QUOTED}|(?! [-–—] )[^,;|])+|(?: [-–—] )")
_LABELLED = re.compile(rf"({_QUOTED}|[^:\"]+) ?: ?(.+)")
_BULLET = re.compile(r"(?:[-*+•·–—] |•)")
_NUMBERING = re.compile(r"\d{1,3}[.)] ")
_ROLL = re.compile(r"(\d+(?: ?(?:[-–—]|to) ?\d+|\+)?)(?:[.):,]| [-–—])? ")
_NAME_END = re.compile(rf"[,;|:]| [-–—] |\(?{_STAT.pattern}", re.IGNORECASE)
_PLAIN = re.compile(r"[^\W\d_]+(?:[ '’-][^\W\d_]+)*")


def read_lines(lines: Sequence[str], words: Vocabulary, *, army: bool) -> Listing:
    listing = Listing()
    for number, raw in enumerate(lines, 1):
        line = one_line(raw.replace("\t", " , ") if "\t" in raw.strip("\t -*•") else raw)
        if is_rule(line):
            continue
        line = line[bullet.end() :] if (bullet := _BULLET.match(line)) else line
        is_figure = _is_figure(line, words)
        if total := TOTAL.fullmatch(without_emphasis(line)):
            listing.total = int(total[1]) if total[1] else None
        elif not (is_figure and line.lower().startswith("name")) and read_labelled(line, listing):
            continue
        elif is_figure:
            listing.add(Entry(number, _figure(line, words, listing.remarks_on(number), army=army)))
        elif not listing.entries and "name" not in listing.heading:
            read_title(without_emphasis(line.strip("#: ")), listing)
        else:
            listing.remark(number, f'"{line[:60]}" has no Rep, and is left out')
    return listing


def _is_figure(line: str, words: Vocabulary) -> bool:
    """It has a stat or a weapon. A title may give the party's CV."""
    stats = {key_of(label) for label, _ in _STAT.findall(line)} - {"cv", "order", "count"}
    return bool(stats or _REP.search(line) or any(map(words.weapon, line.split(",")[1:])))


def _figure(line: str, words: Vocabulary, warn: Warn, *, army: bool) -> dict[str, Any]:
    cells: dict[str, str] = {}
    if lead := (_ROLL if army else _NUMBERING).match(line):
        line = line[lead.end() :]
        cells |= {"roll": lead[1]} if army else {}
    exact: dict[str, Any] = {}
    if quoted := re.match(rf"({_QUOTED})(?:,|$)", line):
        exact["name"], rest = _unquoted(quoted[1]), line[quoted.end() :]
    else:
        cells["name"], rest = _split_name(re.sub("(?i)^name ?: ?", "", line), words)
    columns: dict[str, str] = {}
    loose: list[str] = []
    for phrase in map(str.strip, _PHRASE.findall(rest)):
        labelled = _LABELLED.fullmatch(phrase)
        key = key_of(labelled[1]) if labelled and not labelled[1].startswith('"') else None
        if labelled and key in ("notes", "alignment"):
            exact[key] = _unquoted(labelled[2])
        elif labelled and key and key not in NUMBERS:
            cells[key] = ", ".join(filter(None, (cells.get(key), labelled[2])))
        elif labelled and not key and (phrase.startswith('"') or not _STAT.match(phrase)):
            columns[_unquoted(labelled[1])] = _unquoted(labelled[2])
        else:
            loose += _take_stats(phrase, cells, words)
    kit, notes = sifted(loose, words, warn)
    values = read_cells(cells, words, warn, sift_notes=False) | exact
    if notes and not any(map(words.weapon, kit + values["weapons"])):
        warn(f'the figure has no weapon, and "{notes[:60]}" is kept as a note')
    values["weapons"] += filter(words.weapon, kit)
    values["traits"] += (word for word in kit if not words.weapon(word))
    notes = ", ".join(filter(None, (exact.get("notes"), notes)))
    return values | {"notes": notes, "columns": columns}


def _split_name(line: str, words: Vocabulary) -> tuple[str, str]:
    """The name, and the rest. A bracket of traits after the name belongs to the rest."""
    end = match.start() if (match := _NAME_END.search(line)) else len(line)
    if bracket := re.match(r"([^()]+)\(([^()]+)\)", line):
        inside = kit_words(bracket[2], words)
        if bracket.end(1) <= end and (end < bracket.end() or all(map(words.knows, inside))):
            return bracket[1].strip(), f"{bracket[2]}, {line[bracket.end() :].lstrip(' :')}"
    return line[:end].strip(), line[end:].lstrip(":")


def _take_stats(phrase: str, cells: dict[str, str], words: Vocabulary) -> list[str]:
    """Move a phrase's stats into `cells`, and return what is left of it."""
    if words.knows(phrase):
        return [phrase]
    for label, value in _STAT.findall(phrase):
        key = key_of(label) or label
        # A stat that is given twice reads as no number, and so is refused.
        cells[key] = f"{cells[key]} and {value}" if key in cells else value
    left = []
    for part in _STAT.sub(",", phrase).split(","):
        text = part.strip(" .-–—" if part == phrase else " .-–—()/")
        label, _, value = text.replace(":", " ").partition(" ")
        if class_named(text):
            cells["class"] = text
        elif (key := key_of(label) or "") in ("rep", "hardiness", "ac", "alignment") and (
            label.lower() in (key, "align")
        ):
            cells.setdefault(key, value.strip())
        else:
            left.append(text)
    return left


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
    is_plain = _PLAIN.fullmatch(text) and not any(map(key_of, (text, *text.split())))
    return text if is_plain and not TOTAL.match(text) else json.dumps(text, ensure_ascii=False)
