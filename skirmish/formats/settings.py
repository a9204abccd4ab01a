"""Faults in the settings that a player lays over a scenario, its rules or a generator."""

from collections.abc import Iterator
from contextlib import contextmanager

from skirmish.errors import InputError
from skirmish.formats.files.faults import in_file


@contextmanager
def in_settings() -> Iterator[None]:
    """As `in_file`, for what was given as `KEY=VALUE` or in a page's fields."""
    try:
        with in_file("setting"):
            yield
    except InputError as error:
        raise InputError(str(error), to_type="Check what you gave with --set.") from None
