"""Standard output and standard error. Nothing printed here is read as markup."""

import json
import logging
import sys

from rich.console import Console
from rich.text import Text

from skirmish.text.safety import printable

WIDEST = 100
"""Prose is hard to read in longer lines."""


def console(*, stderr: bool = False) -> Console:
    screen = Console(stderr=stderr, markup=False, highlight=False, emoji=False)
    screen.width = min(screen.width, WIDEST)
    return screen


def warn(warning: str) -> None:
    print(f"Warning: {printable(warning)}", file=sys.stderr)


def in_full(error: Exception) -> str:
    """With what the player could type about it."""
    to_type = getattr(error, "to_type", "")
    return printable(f"{error}\n{to_type}" if to_type else str(error))


def complain(error: Exception) -> None:
    print(f"Error: {in_full(error)}", file=sys.stderr)


class Notes(logging.Handler):
    """Shows what the store and the writers of files have to say."""

    def emit(self, record: logging.LogRecord) -> None:
        print(f"Note: {printable(record.getMessage())}", file=sys.stderr)


def print_json(document: object) -> None:
    """In ASCII with escapes, so that it is the same whatever the console's encoding."""
    print(json.dumps(document, indent=2))


def ascii_only(screen: Console) -> bool:
    return not screen.encoding.startswith("utf")


def print_heading(name: str, facts: str, description: str) -> None:
    line = Text.assemble((name, "bold"), f": {facts}" if facts else "")
    console().print(line, *filter(None, [description]), sep="\n", end="\n\n")
