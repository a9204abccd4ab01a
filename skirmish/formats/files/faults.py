"""Gathering all that is wrong with a file, so that it is told in one message."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Self, TypeAlias

from attrs import frozen

from skirmish.errors import InputError
from skirmish.text.safety import one_line

MOST_FAULTS = 25

Warn: TypeAlias = Callable[[str], None]
"""Takes a remark on input that was accepted."""


def ignore(warning: str) -> None:
    """The `Warn` of a caller who does not want to know."""


@frozen
class Fault:
    cause: str
    place: tuple[str, ...] = ()
    """Keys and rows, outermost first."""

    def __str__(self) -> str:
        # "lock.rows, row 2, result": keys are dotted as TOML has them, and rows stand apart.
        dotted = ".".join(f"\n{step}\n" if step.startswith("row ") else step for step in self.place)
        place = ", ".join(filter(None, (part.strip(".") for part in dotted.split("\n"))))
        return f"{place}: {self.cause}" if place else self.cause


class FaultsError(InputError):
    """Several faults, on their way out to `in_file`."""

    def __init__(self, *faults: Fault) -> None:
        super().__init__(*faults)
        self.faults = faults

    def __str__(self) -> str:
        return "\n".join(map(str, self.faults))


def _faults_of(error: InputError) -> tuple[Fault, ...]:
    return error.faults if isinstance(error, FaultsError) else (Fault(str(error)),)


class Faults:
    """A block that carries on past each fault, and raises them together at its end."""

    def __init__(self) -> None:
        self._found: list[Fault] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if self._found and error is None:
            raise FaultsError(*self._found)

    def add(self, cause: str, *place: str) -> None:
        self._found.append(Fault(cause, place))
        if len(self._found) > MOST_FAULTS:
            raise FaultsError(*self._found)

    def at(self, *place: str) -> "_Place":
        """Note whatever goes wrong inside as a fault at `place`."""
        return _Place((self, place))


class _Place(tuple[Faults, tuple[str, ...]]):
    """Every value of every file is read in one, and `contextmanager` would double the cost."""

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> bool:
        if not isinstance(error, InputError):
            return False
        faults, place = self
        for fault in _faults_of(error):
            faults.add(fault.cause, *place, *fault.place)
        return True


@contextmanager
def in_file(label: str) -> Iterator[None]:
    """Turn the faults found inside into one message, a line each, that names their file."""
    try:
        yield
    except InputError as error:
        lines = [one_line(f"{label}: {fault}") for fault in _faults_of(error)]
        if len(lines) > MOST_FAULTS:
            lines[MOST_FAULTS:] = ["There are more faults after these."]
        raise InputError("\n".join(lines), to_type=error.to_type) from None
