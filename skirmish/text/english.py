"""English for things that users have named: plurals, articles, counts and lists."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache

_UNITS = (
    *("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen"),
    *("eighteen", "nineteen"),
)
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_ORDINALS = {
    "one": "first",
    "two": "second",
    "three": "third",
    "five": "fifth",
    "eight": "eighth",
    "nine": "ninth",
    "twelve": "twelfth",
}
_TIMES = {1: "once", 2: "twice"}

# The first ending that fits is replaced.
_PLURALS = (
    (r"(folk|kin|dead|sheep|deer|fish|swine|spawn|infantry|cavalry|samurai|-hai|men)$", r"\1"),
    (r"\b(human|shaman|talisman|caiman|german|roman|norman|ottoman)$", r"\1s"),
    (r"man$", "men"),
    (r"\b([ml])ouse$", r"\1ice"),
    (r"\box$", "oxen"),
    (r"\bchild$", "children"),
    (r"\bgoose$", "geese"),
    (r"\bdie$", "dice"),
    (r"(wol|el|dwar|thie|hal|cal|lea)f$", r"\1ves"),
    (r"(kni|wi)fe$", r"\1ves"),
    (r"(fung|mag|succub|incub|homuncul)us$", r"\1i"),
    (r"cyclops$", "cyclopes"),
    (r"\b(hero|torpedo)$", r"\1es"),
    (r"(arch)$", r"\1s"),
    (r"(ss|us|is|x|z|ch|sh)$", r"\1es"),
    (r"s$", "s"),
    (r"([^aeiou])y$", r"\1ies"),
    (r"$", "s"),
)
_AFTER_THE_NOUN = re.compile(r"[ -](?:of|at|in|on|with|the|from)[ -]| ?[(,]", re.IGNORECASE)
_SOUNDS_A_VOWEL = re.compile(
    r"(?!uni[^dmn]|us[eu]|eu|ewe|one\b)[aeiouàâäéèêëîïôöü]|hono|hour|heir|8"
)


def common(name: str) -> str:
    """A list's entry in mid-sentence: "Chaos Knight of Khorne" is "chaos knight of Khorne"."""
    noun, rest = _split(name)
    if rest.startswith(" the "):
        return name
    return re.sub(r"[^\W\d_]+", lambda w: w[0].lower() if w[0].istitle() else w[0], noun) + rest


@lru_cache(maxsize=1024)
def plural(name: str) -> str:
    noun, rest = _split(name)
    ending, change = next(rule for rule in _PLURALS if re.search(rule[0], noun, re.IGNORECASE))
    return re.sub(ending, change, noun, count=1, flags=re.IGNORECASE) + rest


def _split(name: str) -> tuple[str, str]:
    found = _AFTER_THE_NOUN.search(name, 1)
    return (name[: found.start()], name[found.start() :]) if found else (name, "")


def a(noun: str) -> str:
    return f"{'an' if _SOUNDS_A_VOWEL.match(noun.lower()) else 'a'} {noun}"


def the(name: str) -> str:
    """With one article, whether or not the name came with its own."""
    return "the " + re.sub(r"^the ", "", name, flags=re.IGNORECASE)


def number(count: int) -> str:
    """In words, up to ninety-nine."""
    if count < len(_UNITS):
        return _UNITS[count]
    tens, units = divmod(count, 10)
    return str(count) if tens > 9 else _TENS[tens - 2] + (f"-{_UNITS[units]}" if units else "")


def times(count: int) -> str:
    return _TIMES.get(count) or f"{number(count)} times"


def ordinal(count: int) -> str:
    words = number(count)
    if words.isdigit():
        endings = {} if 10 < count % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}
        return words + endings.get(count % 10, "th")
    tens, hyphen, last = words.rpartition("-")
    return tens + hyphen + _ORDINALS.get(last, re.sub("y$", "ie", last) + "th")


def counted(count: int, noun: str) -> str:
    """Such as "one turn" and "three turns"."""
    return f"{number(count)} {noun if count == 1 else plural(noun)}"


def some(count: int, noun: str) -> str:
    """Such as "an orc" and "three orcs"."""
    return a(noun) if count == 1 else counted(count, noun)


def listed(items: Sequence[str], most: int = 100) -> str:
    """Such as "A, B and C"; past `most`, the rest are only counted."""
    if len(items) > most:
        items = [*items[: most - 1], f"{number(len(items) - most + 1)} others"]
    return " and ".join(filter(None, (", ".join(items[:-1]), *items[-1:])))


def crowd(kinds: Iterable[str], most: int = 100) -> str:
    """Such as "three wolves and a cave bear", the most numerous first."""
    counts = Counter(map(common, kinds)).most_common()
    if len(counts) > most:
        counts[most - 1 :] = [("other", sum(count for _, count in counts[most - 1 :]))]
    return listed([some(count, kind) for kind, count in counts])


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def spaced(word: object) -> str:
    """One of the log's words, such as `false_alarm`, as English."""
    return str(word).replace("_", " ")


def turns(first: int, last: int) -> str:
    return f"Turn {first}" if first == last else f"Turns {first}-{last}"
