"""Weapons, traits and classes in a player's own words. A phrase is read whole, or not at all."""

import re
from collections.abc import Iterable, Mapping, Sequence
from difflib import get_close_matches
from typing import Any

from skirmish.formats.files.faults import Warn
from skirmish.formats.rosters.figures import MAX_NAME, class_named
from skirmish.formats.rosters.headings import key_of
from skirmish.formats.rosters.vocabulary import Vocabulary
from skirmish.text.safety import folded

_COUNTING = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen twenty"
)
NUMERALS = {word: number for number, word in enumerate(_COUNTING.split(), 1)}
NUMERALS |= {"pair": 2, "couple": 2, "trio": 3, "dozen": 12, "thirty": 30, "forty": 40, "fifty": 50}

_LINK = re.compile(
    r"[&+/]|an?|and|with|w|plus|also|is|are|has|have|he|she|they|his|her|each|all|both"
    r"|armed|equipped|carr(?:y|ies|ying)|wield(?:s|ing)?|uses?",
    re.IGNORECASE,
)
_TOKEN = re.compile(r"\d+ ?[x×](?= )|[x×] ?\d+\b|[^\W_]+|[&+/(?]")
_JOINERS = re.compile(r"\bw/|[&+/()]|\b(?:and|with|or)\b", re.IGNORECASE)
_STATS = ("rep", "hardiness", "ac", "move", "ss", "cv", "weapons")
_TELLING = re.compile(
    rf"(?i).*\d.*|{'|'.join(NUMERALS)}|several|some|few|many|(?:chain)?mail|leather|horse(?:back)?"
)
"""Words for a number, armour or a mount."""
_LONGEST_NAME = 5
"""In words, of a weapon or a trait."""
_LONGEST_PHRASE = 40


def _term(tokens: Sequence[str], words: Vocabulary) -> int:
    """How many of the first tokens name a weapon, a trait or a class."""
    for length in range(min(_LONGEST_NAME, len(tokens)), 0, -1):
        term = " ".join(tokens[:length])
        if term[0].isalnum() and term[-1].isalnum() and (words.knows(term) or class_named(term)):
            return length
    return 0


def understood(phrase: str, words: Vocabulary) -> list[str] | None:
    """The terms in "Missile with a bow and 2 daggers"; None if it says anything else."""
    if words.knows(phrase):
        return [phrase]
    tokens = _TOKEN.findall(phrase)
    found: list[str] = []
    times, gap = 0, ","
    while 0 < len(tokens) <= _LONGEST_PHRASE:
        length = _term(tokens, words)
        term, tokens = " ".join(tokens[: length or 1]), tokens[length or 1 :]
        number = re.fullmatch(r"([x×] ?)?([1-9])(?: ?[x×])?", term)
        if length and not (found and _describes(found[-1], gap, term, words)):
            found += [term] * (times or 1)
            times, gap = 0, ""
        elif length or times:
            return None
        elif number and number[1] and found:
            found += found[-1:] * (int(number[2]) - 1)
        elif number or term.lower() in NUMERALS:
            times, gap = int(number[2]) if number else NUMERALS[term.lower()], ","
        elif term == "(" or _LINK.fullmatch(term):
            gap = term
        else:
            return None
    return None if times or tokens else found


def _describes(first: str, gap: str, second: str, words: Vocabulary) -> bool:
    """In "large shield" and "club (large)" the size is not the figure's."""
    pair = (second, first) if gap == "(" else (first, second)
    size, thing = (words.rules.traits.get(words.trait(term) or "") for term in pair)
    is_carried = words.weapon(pair[1]) or (thing and thing.price)
    return bool(gap in ("", "(") and size and size.large_dice and is_carried)


def kit_words(cell: str, words: Vocabulary) -> list[str]:
    """The terms in a cell that holds only kit. What is unknown stays, to be refused by name."""
    found: list[str] = []
    for phrase in map(str.strip, re.split("[,;]", cell)):
        for part in [phrase] if words.knows(phrase) else map(str.strip, _JOINERS.split(phrase)):
            terms = understood(part, words)
            found += [] if part.lower() == "none" else [part] if terms is None else terms
    return found


def sifted(phrases: Iterable[str], words: Vocabulary) -> tuple[list[str], str]:
    """Part the terms of the rules among some phrases from the player's own notes."""
    kit: list[str] = []
    notes = []
    for phrase in filter(None, map(str.strip, phrases)):
        sentences = [understood(each, words) or each for each in re.split(r"(?<=\.) ", phrase)]
        if terms := understood(phrase, words):
            sentences = [terms]
        kit += (term for each in sentences if isinstance(each, list) for term in each)
        notes.append(" ".join(each for each in sentences if isinstance(each, str)))
    return kit, ", ".join(filter(None, notes))


def doubt(text: str, words: Vocabulary, kit: Iterable[str] = ()) -> str | None:
    """The first number in `text`, or word of the rules that is not among a figure's `kit`."""
    has = {words.weapon(w) or words.trait(w) for w in kit}
    tokens = re.findall(r"[^\W_]+", text)
    while tokens:
        length = _term(tokens, words)
        term = " ".join(tokens[: length or 1])
        del tokens[: length or 1]
        # "Healing" and "casts" are as telling as "healer" and "caster".
        doer = re.sub("(?i)(?:ing|s)?$", "", term) + "er"
        if meant := words.weapon(term) or words.trait(term) or words.trait(doer):
            if meant not in has:
                return term
        elif length or key_of(term) in _STATS or _TELLING.fullmatch(term):
            return term
    return None


def remark_on_leftovers(values: Mapping[str, Any], words: Vocabulary, warn: Warn) -> None:
    """Tell of a name or a note that looks like rules."""
    name, notes = values.get("name", ""), values.get("notes", "")
    kit = values["weapons"] + values["traits"]
    if word := doubt(name[:MAX_NAME], words, kit):
        warn(f'"{word}" is taken as part of the name "{name[:60]}", and no rule reads it')
    known = [*words.weapon_words, *words.trait_words]
    for note in notes.split(", ")[:_LONGEST_PHRASE]:
        spellings = (folded(part[:60]) for part in (note, *note.split()[:6]))
        alike = ((s, [w for w in known if w[0] == s[:1] and w != s]) for s in spellings)
        close = (w for s, some in alike if some for w in get_close_matches(s, some, 1, 0.82))
        if word := doubt(note, words, () if " " in note else kit):
            warn(f'"{note[:60]}" is kept as a note, so no rule reads "{word}"')
        elif word := next((w for w in close if doubt(w, words, kit)), None):
            warn(f'"{note[:60]}" is kept as a note (did you mean "{word}"?)')
