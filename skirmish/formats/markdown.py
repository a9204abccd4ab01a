"""As much Markdown as a roster needs: pipe tables, headings and emphasis."""

import html
import re
from collections.abc import Iterator, Sequence

_BAR = re.compile("[|│┃║]")
_RULE = re.compile(r"[-=:+|\s\u2500-\u257f]*")
_EMPHASIS = re.compile(r"(?<![\w*])(\*\*|__|\*|_|`)(?=[^\s*])(.+?)(?<=\S)\1(?!\w)")
_SPECIAL = re.compile(r"[\\|*_`\[\]<>&~#]")


def without_emphasis(text: str) -> str:
    """`**Ketta***` is Ketta in bold, with a Star's mark."""
    return _EMPHASIS.sub(r"\2", text)


def is_rule(line: str) -> bool:
    """The line is only a border, or empty."""
    return bool(_RULE.fullmatch(line))


def pipe_rows(lines: Sequence[str]) -> Iterator[list[str]]:
    """The cells of each line. Prose after the table has begun is no row of it."""
    begun = False
    for line in lines:
        # Entities stand in for escaped characters until the markup has been read.
        text = re.sub(r"\\([!-/:-@\[-`{-~])", lambda match: f"&#{ord(match[1])};", line.strip())
        if is_rule(text):
            yield []
        elif _BAR.search(text):
            begun = True
            cells = _BAR.split(text)
            yield [_plain(cell) for cell in cells[0 if cells[0] else 1 : None if cells[-1] else -1]]
        else:
            yield [] if begun else [_plain(text.strip("#"))]


def _plain(cell: str) -> str:
    text = re.sub(r"\[([^\[\]]*)\]\([^()]*\)", r"\1", re.sub("<br ?/?>", ", ", cell.strip()))
    text = without_emphasis(re.sub("</?(?:b|i|em|strong)>", "", text))
    return re.sub(r"&#?\w{1,8};", lambda entity: html.unescape(entity[0]), text)


def escaped(text: str) -> str:
    return re.sub("[│┃║]", lambda bar: f"&#{ord(bar[0])};", _SPECIAL.sub(r"\\\g<0>", text))


def pipe_table(rows: Sequence[Sequence[str]]) -> str:
    """A table whose columns line up in the source too. The first row is the header."""
    cells = [[escaped(cell) for cell in row] for row in rows]
    widths = [max(3, *map(len, column)) for column in zip(*cells, strict=True)]
    cells.insert(1, ["-" * width for width in widths])
    return "".join(f"| {' | '.join(map(str.ljust, row, widths))} |\n" for row in cells)
