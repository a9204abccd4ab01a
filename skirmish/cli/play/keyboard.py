"""Where a player's lines come from: a terminal, with completion and history, or a pipe."""

import io
import sys
from collections.abc import Callable, Iterable, Iterator
from itertools import takewhile

from skirmish.text.safety import one_line

PROMPT = "> "
MAX_LINE = 10_000


def at_a_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


def lines(
    phrases: Callable[[], Iterable[str]], echo: Callable[[str], None], history: str | None = None
) -> Iterator[str]:
    """Until the player quits, or the input ends."""
    source = _typed(phrases, history) if at_a_terminal() else _piped(echo)
    return takewhile(lambda line: line.casefold() not in ("quit", "exit", "q"), source)


def _piped(echo: Callable[[str], None]) -> Iterator[str]:
    """Each line is echoed, so that the output reads as a game at the keyboard would."""
    # A stream that has been read from, as in a campaign, cannot be configured again.
    if isinstance(sys.stdin, io.TextIOWrapper) and sys.stdin.errors != "replace":
        sys.stdin.reconfigure(errors="replace")
    for line in sys.stdin:
        typed = one_line(line[:MAX_LINE])
        echo(PROMPT + typed)
        yield typed


def _typed(phrases: Callable[[], Iterable[str]], history: str | None) -> Iterator[str]:
    """Tab completes any of the `phrases` that are possible now. Ctrl-C or Ctrl-D ends it."""
    # Only on a terminal: on a pipe, prompt_toolkit writes to standard output.
    from prompt_toolkit import PromptSession
    from prompt_toolkit.completion import WordCompleter
    from prompt_toolkit.history import FileHistory, InMemoryHistory
    from prompt_toolkit.shortcuts import CompleteStyle

    session: PromptSession[str] = PromptSession(
        PROMPT,
        completer=WordCompleter(lambda: list(phrases()), ignore_case=True, sentence=True),
        # A menu would need rows that a 24-line screen has not got.
        complete_style=CompleteStyle.READLINE_LIKE,
        history=FileHistory(history) if history else InMemoryHistory(),
    )
    while True:
        try:
            yield one_line(session.prompt()[:MAX_LINE])
        except (EOFError, KeyboardInterrupt):
            return
