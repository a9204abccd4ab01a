"""As much Markdown as a roster needs: pipe tables, headings and emphasis."""

import re
from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

BARS = "|│┃║"
_RULE = re.compile(r"[-=:+|\s\u2500-\u257f]*")
_SPECIAL = re.compile(r"[\\|*_`\[\]<>&~#]")
_TAGS = {"b": "", "i": "", "em": "", "strong": "", "br": ", "}
_MOST_LINKS = 5
"""Brackets by the hundred are slow to parse, and are no links."""


@cache
def _parser(*rules: str) -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("zero", {"html": True, "maxNesting": 3}).enable(["emphasis", *rules])


def without_emphasis(text: str, *rules: str) -> str:
    """`**Ketta***` is Ketta in bold, with a Star's mark. `rules` name other markup to read."""
    if not _SPECIAL.search(text):
        return text
    rules += ("link",) if text.count("[") <= _MOST_LINKS else ()
    return "".join(
        _TAGS.get(token.content.strip("</ >"), token.content)
        if token.type == "html_inline"
        else token.content
        for token in _parser("backticks", *rules).parseInline(text)[0].children or ()
    )


def is_rule(line: str) -> bool:
    """The line is only a border, or empty."""
    return bool(_RULE.fullmatch(line))


def pipe_cells(line: str) -> list[str]:
    """The parser's own tables are not used, since they drop a row's spare cells unannounced."""
    cells = re.split(rf"(?<!\\)[{BARS}]", line.strip())
    inner = cells[0 if cells[0] else 1 : None if cells[-1] else -1]
    return [without_emphasis(cell.strip(), "escape", "entity", "html_inline") for cell in inner]


def escaped(text: str) -> str:
    return re.sub("[│┃║]", lambda bar: f"&#{ord(bar[0])};", _SPECIAL.sub(r"\\\g<0>", text))


def pipe_table(rows: Sequence[Sequence[str]]) -> str:
    """A table whose columns line up in the source too. The first row is the header."""
    cells = [[escaped(cell) for cell in row] for row in rows]
    widths = [max(3, *map(len, column)) for column in zip(*cells, strict=True)]
    cells.insert(1, ["-" * width for width in widths])
    return "".join(f"| {' | '.join(map(str.ljust, row, widths))} |\n" for row in cells)
