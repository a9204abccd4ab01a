"""Reading files however they were saved."""

import codecs
import re
import sys
import tomllib
from contextlib import suppress
from pathlib import Path
from typing import Any

from skirmish.errors import InputError
from skirmish.model.limits import MAX_FILE_BYTES

STDIN = Path("-")

# UTF-32's little-endian mark begins with UTF-16's, so it is tried first.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_NOT_TEXT = ("%PDF", "{\\rtf")
_BINARY = re.compile(r"[\x00-\x08\x0e-\x1a]")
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
    """Text from UTF-8, UTF-16 or Windows-1252, with every line ended by a newline."""
    try:
        text = data.decode(_encoding(data))
    except UnicodeDecodeError:
        text = data.decode("cp1252", errors="replace")
    start = text.rstrip("\0")[:1000]
    if text.startswith(_NOT_TEXT) or len(_BINARY.findall(start)) > 2 + len(start) // 25:
        raise InputError("this is not a plain text file")
    text = re.sub(r"\r{1,2}\n|\r", "\n", re.sub("[\0\x1a\ufeff]", "", text))
    # Text pasted from a web page is often laid out with no-break spaces.
    return _FENCE.sub("", text.replace("\xa0", " "))


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return encoding
    # Unmarked UTF-16 shows itself by a zero in every other byte.
    start = data[:400]
    even, odd = start[::2].count(0), start[1::2].count(0)
    if abs(even - odd) > len(start) // 4:
        return "utf-16-be" if even > odd else "utf-16-le"
    return "utf-8-sig"


def parse_toml(text: str) -> dict[str, Any]:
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
    return parse_toml(decode(read_bytes(path)))


def cause_of(error: OSError, path: Path) -> str:
    # Windows calls opening a folder a lack of permission.
    with suppress(OSError):
        if path.is_dir():
            return "it is a folder"
    return (error.strerror or str(error)).lower()
