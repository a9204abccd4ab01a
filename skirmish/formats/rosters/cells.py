"""Reading the cells of one figure as players fill them in: `AC 4`, `5(6)`, `3x Spearman`."""

import re
import unicodedata
from collections.abc import Mapping
from typing import Any

from skirmish.formats.files.faults import Warn
from skirmish.formats.rosters.figures import MAX_NAME, class_named
from skirmish.formats.rosters.headings import NUMBERS, key_of
from skirmish.formats.rosters.phrases import NUMERALS, kit_words, sifted, understood
from skirmish.formats.rosters.vocabulary import STAR, Vocabulary
from skirmish.formats.rules.rulebook import is_content
from skirmish.formats.tables.markdown import without_emphasis

TOTAL = re.compile(
    r"(?:grand |party |cv )?(?:totals?|sum)(?: \(?(?:cv|points|pts)\)?)?"
    r"[ :=]*(?:(\d{1,9}) ?(?:cv|points|pts)?)?",
    re.IGNORECASE,
)

_BLANK = re.compile(r"[-–—]*|n/?a|none", re.IGNORECASE)
_YES = ("yes", "y", "true", "x", "1", "*", "★", "✓", "✔", STAR)
_NO = ("no", "n", "false", "0")
_FORMULA = ("=", "+", "-", "@")
_DICE = r"\d{0,3}d\d{1,4}(?: ?[-+] ?\d{1,3})?"
_HOW_MANY = rf"(?P<count>{_DICE}|\d{{1,18}})"
_NUMERAL = rf"(?P<count>(?:an? )?(?:{'|'.join(NUMERALS)}))"
_COUNTS = [
    re.compile(form, re.IGNORECASE)
    for form in (
        rf"{_HOW_MANY} ?(?:× ?|x |x(?=(?-i:[A-Z])))(?P<name>.+)",
        rf"[x×]{_HOW_MANY} (?P<name>.+)",
        rf"{_NUMERAL} [x×] (?P<name>.+)",
        rf"(?P<name>.+?) \(?(?-i:x|×) ?{_HOW_MANY}\)?",
        rf"(?P<count>{_DICE}) (?P<name>.+)",
        rf"(?P<name>.+?) (?:\(|(?=\d))(?P<count>{_DICE})\)?",
        # The rest could be part of a name, and so are remarked on.
        r"(?P<count>\d{1,3}) (?P<name>\D+)",
        r"(?P<count>one) (?P<name>\D+)",
        rf"{_NUMERAL} (?:of )?(?P<name>\D*(?:s|men)\b\D*)",
        r"(?P<name>\D+) \((?P<count>\d{1,3})\)",
    )
]
_GUESSES = _COUNTS[-4:]
_ASIDE = re.compile(
    r" ?[(\[]([^()\[\]]+)[)\]]| ((?:(?:armed |equipped )?with|w/|carrying|wielding) .+)"
)
_STARRED = re.compile(r" ?(?:[(\[]star[)\]]|[*★⭐]\ufe0f?(?= |$))|^[*★⭐]\ufe0f?", re.IGNORECASE)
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


def guarded(text: str, *, formulas: bool) -> str:
    """Mark text as plain text the way spreadsheets do, with an apostrophe, if it needs that."""
    bare = text.lstrip("'")
    is_formula = bare.startswith(_FORMULA) and (formulas or bare != text)
    says_more = is_blank(bare) or TOTAL.fullmatch(bare) or _counted(bare)
    return f"'{text}" if text and (is_formula or says_more) else text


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
        named, kit = _name(cells["name"], words, warn, marks="star" not in given)
        values |= named
        values["traits"] += kit
    if "star" in given:
        star = given["star"]
        values["star"] = is_yes(star) or (False if star.lower() in _NO else star)
    if "rep" in given and (rep := _STARRED.sub("", given["rep"])) != given["rep"]:
        given["rep"], values["star"] = rep, True
    values |= {key: _number(key, given[key], warn) for key in NUMBERS if key in given}
    if "roll" in given:
        values["roll"] = read_roll(values["roll"], warn)
    if sift_notes and "notes" in given:
        kit, values["notes"] = sifted(re.split(r"[,;](?: |(?=\D))", values["notes"]), words)
        values["traits"] += kit
        for word in kit:
            if is_content(words.rules, "traits", name := words.trait(word) or ""):
                kind = words.rules.traits[name].kind
                warn(f'"{word}" is read as the {kind} of that name, and not as a note')
    _settle_class(values, words)
    profession = words.trait(values.get("name", "")) if sift_notes else None
    if profession and profession not in map(words.trait, values["traits"]):
        values["traits"].append(profession)
        warn(f'the name "{values["name"]}" is read as the trait "{profession}" too')
    return values


def _settle_class(values: dict[str, Any], words: Vocabulary) -> None:
    """A class may be given among the kit, and a trait as the class."""
    if kit := understood(values.get("class", ""), words):
        values["traits"] += kit
        del values["class"]
    said: set[str] = set()
    for key in ("weapons", "traits"):
        classes = [word for word in values[key] if class_named(word) and not words.knows(word)]
        values[key] = [word for word in values[key] if word not in classes]
        for word in classes:
            said.update(["Mtd"] if word.lower() == "mounted" else str(class_named(word)).split())
    if said:
        arms = " and ".join(sorted(said - {"Mtd"})) or "Melee"
        values.setdefault("class", f"Mtd {arms}" if "Mtd" in said else arms)


def _counted(text: str) -> re.Match[str] | None:
    forms = _COUNTS if len(text) <= 2 * MAX_NAME else ()
    return next(filter(None, (form.fullmatch(text) for form in forms)), None)


def _name(
    cell: str, words: Vocabulary, warn: Warn, *, marks: bool
) -> tuple[dict[str, Any], list[str]]:
    """The name, and what is written with it: a count and, if `marks`, a Star's mark and kit."""
    if (name := unguarded(cell)) != cell:
        return {"name": name}, []
    values: dict[str, Any] = {}
    kit: list[str] = []
    if marks:
        marked = without_emphasis(cell)
        name = _STARRED.sub("", marked).strip()
        values["star"] = name != marked
        for aside in [*_ASIDE.finditer(name)]:
            if found := understood(aside[1] or aside[2], words):
                name, kit = name.replace(aside[0], "").strip(), kit + found
    if match := _counted(name):
        count = match["count"]
        number = int(count) if count.isdecimal() else NUMERALS.get(count.lower().split()[-1], count)
        name, values["count"] = match["name"], number
        if match.re in _GUESSES:
            warn(f'"{cell}" is read as {number} figure{"s" * (number != 1)}')
    return values | {"name": name}, kit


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


def read_roll(cell: str, warn: Warn) -> str:
    """Also read `2, 3, 4`, and the date that a spreadsheet makes of `5-8`."""
    text = re.sub(r"^'|\.0$", "", unicodedata.normalize("NFKC", cell))
    if not re.fullmatch(rf"(?i)(?:[-\d ,/.]|or|(?:{'|'.join(_MONTHS)})[a-z]{{0,6}}\b)+", text):
        return text if len(text) < 12 else cell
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
