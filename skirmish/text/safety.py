"""Users' words, made safe to show anywhere and easy to match."""

import re
import unicodedata

_ESCAPE = re.compile(r"(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b\n]*(?:\x07|\x1b\\)")
# Controls, invisible marks and the overrides that reverse text. Joiners stay: scripts need them.
_UNPRINTABLE = re.compile(
    r"[\x00-\x09\x0b-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069"
    r"\ud800-\udfff\ufeff\ufffe\uffff]"
)


def without_escapes(text: str) -> str:
    return _ESCAPE.sub("", text)


def printable(text: str) -> str:
    """`text` without terminal escapes or control characters, bar line breaks."""
    bare = without_escapes(text).replace("\t", " ")
    return unicodedata.normalize("NFC", _UNPRINTABLE.sub("", bare))


def harmless(text: str) -> str:
    """With a space for each line break and unprintable character, so that a layout holds."""
    return _UNPRINTABLE.sub(" ", text).replace("\n", " ")


def one_line(text: str) -> str:
    """Printable text with single spaces between its words."""
    return " ".join(printable("\n".join(text.splitlines())).split())


def folded(text: str) -> str:
    """Letters and digits alone, so that "Two-Handed Axe" matches "two handed axe"."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text).casefold()))
