"""The templates of the printable pages. Whatever is put into one is text, never markup."""

import re

from jinja2 import Environment, PackageLoader, StrictUndefined

from skirmish.render.terminal.chances import percent
from skirmish.text.safety import harmless

PAGES = Environment(
    loader=PackageLoader(__package__),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
    finalize=lambda value: harmless(value) if type(value) is str else value,
)
PAGES.filters["percent"] = percent


def in_markdown(text: str) -> str:
    """A player's text, which stays text."""
    return re.sub(r"[\\`*_\[\]<>#&|~]", r"\\\g<0>", harmless(text))
