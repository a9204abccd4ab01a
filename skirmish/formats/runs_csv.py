"""A simulation's games as CSV, a row for each, written as they come in."""

import csv
import secrets
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from skirmish.formats.cells import guarded
from skirmish.model.events import Summary
from skirmish.model.profile import Roster

_FACTS = ("seed", "outcome", "turns", "decisions", "chambers", "fights", "kills", "gold")


@contextmanager
def runs_csv(
    path: Path, labels: Sequence[str], parties: Sequence[Roster]
) -> Iterator[Callable[[int, Sequence[Summary]], None]]:
    """Gives a function that takes a run's number and its games, one for each label."""
    names = list(dict.fromkeys(figure.name for party in parties for figure in party.figures))
    about_each = [_text(f"{name} {fact}") for name in names for fact in ("status", "felled by")]
    with _drafted(path) as file:
        rows = csv.writer(file)
        rows.writerow(["run", "variant", *_FACTS, *about_each])

        def record(run: int, games: Sequence[Summary]) -> None:
            for label, game in zip(labels, games, strict=True):
                fates = {f.profile.name: (f.status, _text(f.felled_by or "")) for f in game.figures}
                cells = (cell for name in names for cell in fates.get(name, ("", "")))
                rows.writerow([run + 1, _text(label), *(getattr(game, f) for f in _FACTS), *cells])

        yield record


def _text(words: str) -> str:
    return guarded(words, formulas=True)


@contextmanager
def _drafted(path: Path) -> Iterator[TextIO]:
    """An old file is replaced only by a finished one. A pipe is written to directly."""
    if path.exists() and not path.is_file():
        with path.open("w", encoding="utf-8", newline="") as stream:
            yield stream
        return
    target = path.resolve()
    draft = target.with_name(f".skirmish-{secrets.token_hex(4)}.tmp")
    try:
        with draft.open("x", encoding="utf-8", newline="") as file:
            yield file
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
