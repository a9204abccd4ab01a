"""The errors that a user is meant to read."""

from collections.abc import Iterable
from difflib import get_close_matches


class SkirmishError(Exception):
    """Something went wrong. The message fits any front end, and the terminal adds `to_type`."""

    def __init__(self, *message: object, to_type: str = "") -> None:
        super().__init__(*message)
        self.to_type = to_type


class InputError(SkirmishError, ValueError):
    """A file, name, flag or answer is wrong. Nothing has been changed."""


def nearest(word: str, known: Iterable[str]) -> str | None:
    """The known spelling that `word` was probably meant to be."""
    spellings = {name.casefold(): name for name in known}
    matches = get_close_matches(word.casefold(), spellings, n=1, cutoff=0.6)
    return spellings[matches[0]] if matches else None


def unknown(what: str, word: str, known: Iterable[str]) -> str:
    """Say that `word` is not a known `what`, with the nearest spelling or else the choices."""
    names = list(known)
    complaint = f'unknown {what} "{word[:60]}"'
    if match := nearest(word[:60], names):
        return f'{complaint} (did you mean "{match}"?)'
    if len(names) > 100:
        names[40:] = [f"and {len(names) - 40} more"]
    return f"{complaint} (choose from: {', '.join(names)})" if names else complaint
