"""Reading files however they were saved."""

import re
import sys
import tomllib
from contextlib import suppress
from pathlib import Path
from typing import Any

import rtoml

from skirmish.data import DATA
from skirmish.errors import InputError
from skirmish.model.limits import MAX_FILE_BYTES, MAX_KEY_PARTS, MAX_TEXT

STDIN = Path("-")

_RULES = DATA / "rules"
_BUNDLED = {DATA, *(DATA.parents[1] / kind for kind in ("rosters", "armylists", "scenarios"))}
_REPLACED = (
    *((mark, "") for mark in "\0\x1a\ufeff"),
    *((end, "\n") for end in ("\r\r\n", "\r\n", "\r")),
    ("\xa0", " "),  # Text pasted from a web page is often laid out with no-break spaces.
)
_NOT_PLAIN = "this is not a plain text file: save it as UTF-8"
_NOT_TEXT = ("%PDF", "{\\rtf")
_BINARY = re.compile(r"[\x01-\x08\x0e-\x19\x1c-\x1f]")
_KEY_PART = r"""[ \t]*+(?:[\w-]++|"(?:\\.|[^"\\\n])*+"|'[^'\n]*+')[ \t]*+"""
_LONG_KEY = re.compile(rf"(?:\.{_KEY_PART}){{{MAX_KEY_PARTS}}}")
_FENCE = re.compile(r"^```\w* *$", re.MULTILINE)
"""What a file copied from a chat or a README is wrapped in."""


def label_of(path: Path) -> str:
    """What messages call the file."""
    return "standard input" if path == STDIN else str(path)


def read_bytes(path: Path, limit: int = MAX_FILE_BYTES) -> bytes:
    """The file's contents; standard input's, for `-`."""
    try:
        if path == STDIN:
            data = sys.stdin.buffer.read(limit + 1)
        else:
            with path.open("rb") as file:
                data = file.read(limit + 1)
    except FileNotFoundError:
        raise InputError("there is no such file") from None
    except OSError as error:
        raise InputError(f"cannot be read: {cause_of(error, path)}") from None
    if len(data) > limit:
        raise InputError(f"the file is over the limit of {limit // 1_000_000} MB")
    return data


def decode(data: bytes) -> str:
    """The text of a user's file, with every line ended by a newline."""
    from ftfy import guess_bytes  # It takes 0.1 s to import.

    try:
        text = guess_bytes(data)[0].rstrip("\0")
    except UnicodeDecodeError:
        raise InputError(_NOT_PLAIN) from None
    start = text[:10_000]
    stray = 0 if "\0" in start else 2 + len(start) // 25
    if text.startswith(_NOT_TEXT) or len(_BINARY.findall(start)) > stray:
        raise InputError(_NOT_PLAIN)
    for old, new in _REPLACED:
        text = text.replace(old, new)
    return _FENCE.sub("", text)


def is_bundled(path: Path) -> bool:
    return path.suffix == ".toml" and not _BUNDLED.isdisjoint(path.parents)


def text_of(data: bytes, path: Path) -> str:
    return data.decode("utf-8-sig", "replace") if is_bundled(path) else decode(data)


def check_length(characters: int) -> None:
    if characters > MAX_TEXT:
        raise InputError(f"the text is over the limit of {MAX_TEXT:,} characters")


def parse_toml(text: str) -> dict[str, Any]:
    # tomllib takes seconds over megabytes, and gigabytes over a key of many parts.
    check_length(len(text))
    if key := _LONG_KEY.search(text):
        line = text.count("\n", 0, key.start()) + 1
        raise InputError(f"line {line}: a dotted key is over the limit of {MAX_KEY_PARTS} parts")
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"this is not valid TOML: {error}{_hint(text, str(error))}") from None
    except (RecursionError, ValueError):
        raise InputError("this is not valid TOML: a value is too long or too deep") from None


def _hint(text: str, complaint: str) -> str:
    number = re.search(r"at line (\d+)", complaint)
    line = text.split("\n")[int(number[1]) - 1] if number else text.rstrip().rpartition("\n")[2]
    if re.search("[“”‘’„]", line):
        return '. That line has curly quotes: retype them as straight ones (")'
    if "\\" in line:
        return ". Write a path with / or put it in 'single quotes'"
    if re.search(r"= *(True|False|TRUE|FALSE|[Yy]es|[Nn]o)\b", line):
        return ". Write true or false, in lower case"
    if re.search(r"= *(?!true|false)([^\W\d]|\d+ *[-–+dD])", line):
        return '. Words, dice and ranges go in quotes, like "2d6"'
    return ""


def read_toml(path: Path) -> dict[str, Any]:
    if path.parent == _RULES:
        # Every start reads these, and `tomllib`, whose errors are kinder, takes ten times as long.
        return rtoml.load(path)
    return parse_toml(text_of(read_bytes(path), path))


def cause_of(error: OSError, path: Path) -> str:
    # Windows calls opening a folder a lack of permission.
    with suppress(OSError):
        if path.is_dir():
            return "it is a folder"
    return (error.strerror or str(error)).lower()
