"""Reading the cells of one figure as players fill them in: `AC 4`, `5(6)`, `3x Spearman`."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from typing import Any

from skirmish.formats.faults import Warn
from skirmish.formats.figures import class_named
from skirmish.formats.headings import NUMBERS, key_of
from skirmish.formats.markdown import without_emphasis
from skirmish.formats.text import folded
from skirmish.formats.vocabulary import STAR, Vocabulary

TOTAL = re.compile(
    r"(?:grand |party |cv )?(?:totals?|sum)(?: \(?(?:cv|points|pts)\)?)?"
    r"[ :=]*(?:(\d{1,9}) ?(?:cv|points|pts)?)?",
    re.IGNORECASE,
)

_BLANK = re.compile(r"[-–—]*|n/?a|none", re.IGNORECASE)
_YES = ("yes", "y", "true", "x", "1", "*", "★", "✓", "✔", STAR)
_NO = ("no", "n", "false", "0")
_FORMULA = ("=", "+", "-", "@")
_COUNTS = (
    re.compile(r"(?P<count>\d{1,18}) ?(?:× ?|x |x(?=(?-i:[A-Z])))(?P<name>.+)", re.IGNORECASE),
    re.compile(r"(?P<name>.+?) \(?(?-i:x|×) ?(?P<count>\d{1,18})\)?"),
)
_PLURAL = re.compile(r"(?P<count>\d{1,3}) (?P<name>\D+(?:s|men))")
_STARRED = re.compile(r" ?(?:[(\[]star[)\]]|[*★⭐]\ufe0f?(?= |$))|^[*★⭐]\ufe0f?", re.IGNORECASE)
_JOINERS = re.compile(r"\bw/|[&+/()]|\b(?:and|with|or)\b", re.IGNORECASE)
_INCHES = r"(?: ?(?:[\"”“]|''|′′|in\.?|inch|inches))?"
_STAT = re.compile(
    rf"(?P<label>[a-z][a-z .]*?)?[ :=]*'?(?P<first>[-+]?\d{{1,18}}(?:[.,]\d+)?(?:e[-+]?\d\d?)?)"
    rf"{_INCHES} ?(?:\( ?(?P<bracket>[^()]+?) ?\)|/ ?(?P<second>\d+){_INCHES})?",
    re.IGNORECASE | re.ASCII,
)
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")


def is_blank(cell: str) -> bool:
    return bool(_BLANK.fullmatch(cell))


def is_yes(cell: str) -> bool:
    return cell.lower() in _YES


def _says_more(text: str) -> bool:
    """A cell like this would be read as more than its text."""
    return is_blank(text) or bool(TOTAL.fullmatch(text)) or _counted(text) is not None


def guarded(text: str, *, formulas: bool) -> str:
    """Mark text as plain text the way spreadsheets do, with an apostrophe, if it needs that."""
    bare = text.lstrip("'")
    is_formula = bare.startswith(_FORMULA) and (formulas or bare != text)
    return f"'{text}" if text and (is_formula or _says_more(bare)) else text


def unguarded(cell: str) -> str:
    """Undo `guarded`. A name such as 'Ard Boy keeps its apostrophe."""
    return cell[1:] if guarded(cell[1:], formulas=True) == cell else cell


def read_cells(
    cells: Mapping[str, str], words: Vocabulary, warn: Warn, *, sift_notes: bool
) -> dict[str, Any]:
    """The keys of a TOML figure. What cannot be read stays as text, for the checks to refuse."""
    given = {key: cell for key, cell in cells.items() if not is_blank(cell)}
    values: dict[str, Any] = {key: unguarded(cell) for key, cell in given.items()}
    values |= {key: kit_words(values.get(key, ""), words) for key in ("weapons", "traits")}
    if cells.get("name"):
        values |= _name(cells["name"], warn, marks_stars="star" not in given)
    if "star" in given:
        star = given["star"]
        values["star"] = is_yes(star) or (False if star.lower() in _NO else star)
    if "rep" in given and (rep := _STARRED.sub("", given["rep"])) != given["rep"]:
        given["rep"], values["star"] = rep, True
    values |= {key: _number(key, given[key], warn) for key in NUMBERS if key in given}
    if "roll" in given:
        values["roll"] = _roll(values["roll"], warn)
    if "class" in given and not class_named(given["class"]) and words.trait(given["class"]):
        values["traits"].append(values.pop("class"))
    if sift_notes and "notes" in given:
        kit, values["notes"] = sifted(re.split(r"[,;](?: |(?=\D))", values["notes"]), words, warn)
        values["traits"] += kit
    return values


def _counted(text: str) -> re.Match[str] | None:
    return next(filter(None, (form.fullmatch(text) for form in (*_COUNTS, _PLURAL))), None)


def _name(cell: str, warn: Warn, *, marks_stars: bool) -> dict[str, Any]:
    if (name := unguarded(cell)) != cell:
        return {"name": name}
    values: dict[str, Any] = {}
    if marks_stars:
        marked = without_emphasis(cell)
        name = _STARRED.sub("", marked).strip()
        values["star"] = name != marked
    if match := _counted(name):
        name, values["count"] = match["name"], int(match["count"])
        if match.re is _PLURAL:
            warn(f'"{cell}" is read as {values["count"]} figures')
    return values | {"name": name}


def _number(key: str, cell: str, warn: Warn) -> int | str:
    match = _STAT.fullmatch(unicodedata.normalize("NFKC", cell).replace("−", "-"))
    if not match or (match["label"] and key_of(match["label"]) != key):
        return cell
    # "1,000" and "1.000" are a thousand to some and one to others.
    value = float(match["first"].replace(",", "."))
    if not value.is_integer() or re.fullmatch(r"\d+[.,]\d{3}", match["first"]):
        return cell
    number, bracket = int(value), match["bracket"] or ""
    if match["second"] and key != "move":
        return cell
    if re.fullmatch("[0-9]{1,4}", bracket) and key != "move":
        number = int(bracket)
        warn(f'{key} "{cell}" is read as {number}, taking the bracket for an advance')
    elif bracket or match["second"]:
        warn(f'{key} "{cell}" is read as {number}')
    return number


def _roll(cell: str, warn: Warn) -> str:
    """Also read `2, 3, 4`, and the date that a spreadsheet makes of `5-8`."""
    text = re.sub(r"^'|\.0$", "", unicodedata.normalize("NFKC", cell))
    numbers = [int(number) for number in re.findall("[0-9]{1,4}", text)]
    months = [_MONTHS.index(word) + 1 for word in re.findall("|".join(_MONTHS), text.lower())]
    if len(numbers) == len(months) == 1:
        roll = "-".join(map(str, sorted(numbers + months)))
        warn(f'roll "{cell}" is read as {roll}, which a spreadsheet has turned into a date')
        return roll
    if re.fullmatch(r"[0-9]+(?:(?: ?[,/] ?| or )[0-9]+)+", text):
        consecutive = numbers == list(range(numbers[0], numbers[-1] + 1))
        return f"{numbers[0]}-{numbers[-1]}" if consecutive else text
    return text


def kit_words(cell: str, words: Vocabulary) -> list[str]:
    """Split "Sword & shield, 2 daggers" into one word for each weapon or trait."""
    found: list[str] = []
    for phrase in map(str.strip, re.split("[,;]", cell)):
        for word in [phrase] if words.knows(phrase) else map(str.strip, _JOINERS.split(phrase)):
            several = re.fullmatch(r"([2-9]) ?[x×]? (.+)|(.+) [x×] ?([2-9])", word)
            if words.knows(word):
                found.append(word)
            elif several:
                found += [several[2] or several[3]] * int(several[1] or several[4])
            elif not is_blank(word):
                found.append(re.sub("^[Aa]n? ", "", word))
    return found


def sifted(phrases: Iterable[str], words: Vocabulary, warn: Warn) -> tuple[list[str], str]:
    """Part the weapons and traits among some phrases from the player's own notes."""
    kit, notes = [], []
    for phrase in filter(None, map(str.strip, phrases)):
        parts = kit_words(phrase, words)
        if parts and all(map(words.knows, parts)):
            kit += parts
            continue
        notes.append(phrase)
        known = [*words.weapon_words, *words.trait_words]
        for part in parts:
            if close := get_close_matches(folded(part[:60]), known, 1, cutoff=0.8):
                warn(f'"{phrase[:60]}" is kept as a note (did you mean "{close[0]}"?)')
                break
    return kit, ", ".join(notes)
