"""A simulation's games as CSV, a row for each, written as they come in."""

import codecs
import csv
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from skirmish.formats.files.writing import replacing
from skirmish.formats.rosters.cells import guarded
from skirmish.model.facts import Summary
from skirmish.model.profile import Roster

_FACTS = ("seed", "outcome", "turns", "decisions", "chambers", "fights", "kills", "gold")


@contextmanager
def runs_csv(
    path: Path, labels: Sequence[str], parties: Sequence[Roster]
) -> Iterator[Callable[[int, Sequence[Summary]], None]]:
    """Gives a function that takes a run's number and its games, one for each label."""
    names = list(dict.fromkeys(figure.name for party in parties for figure in party.figures))
    about_each = [_text(f"{name} {fact}") for name in names for fact in ("status", "felled by")]
    with replacing(path) as file:
        # Without the byte-order mark, Excel takes UTF-8 for the local code page.
        rows = csv.writer(codecs.getwriter("utf-8-sig")(file))
        rows.writerow(["run", "variant", *_FACTS, *about_each])

        def record(run: int, games: Sequence[Summary]) -> None:
            for label, game in zip(labels, games, strict=True):
                fates = {f.profile.name: (f.status, _text(f.felled_by or "")) for f in game.figures}
                cells = (cell for name in names for cell in fates.get(name, ("", "")))
                rows.writerow([run + 1, _text(label), *(getattr(game, f) for f in _FACTS), *cells])

        yield record


def _text(words: str) -> str:
    return guarded(words, formulas=True)
