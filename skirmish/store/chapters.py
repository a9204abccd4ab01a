"""A saved game's chapters. What this release cannot read in them stays in its row, unread."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import groupby
from sqlite3 import Connection
from typing import Any

from attrs import evolve, frozen

from skirmish.engine.json_codec import converter
from skirmish.engine.snapshot import packed, unpacked
from skirmish.model.chapters import Chapter, Entry, Undone
from skirmish.model.events import Event
from skirmish.model.state import State
from skirmish.store.blobs import data_in, pack, record_in, sealed, text_of, unsealed
from skirmish.store.errors import GarbledError, StoreError
from skirmish.store.upgrades import upgraded

_UNKNOWN = (LookupError, ValueError, TypeError)
"""How a tag, a value or a field fails that this release has never heard of."""
_AREAS = '"dungeon":{"areas":'
"""Where format 1 cut a snapshot's geometry out, to keep it in `maps`."""


@frozen
class History:
    chapters: tuple[Chapter, ...]
    undone: tuple[Undone, ...]
    unread: int
    """How many of its events are left out."""


def read_history(db: Connection, game: int) -> History:
    drawn = db.execute("SELECT digest, areas FROM maps WHERE game = ?", [game])
    maps = {digest: data_in(text_of(areas), "map") for digest, areas in drawn}
    query = "SELECT number, map, chapter, snapshot FROM chapters WHERE game = ? ORDER BY number"
    chapters: list[Chapter] = []
    unread = 0
    rows = db.execute(query, [game]).fetchall()
    for (number, digest, _, snapshot), data in zip(rows, _upgraded(rows), strict=True):
        if number != len(chapters) or not (snapshot or digest in maps):
            raise GarbledError
        start = (
            unsealed(snapshot)
            if snapshot
            else data["snapshot"].replace(_AREAS, _AREAS + maps[digest], 1)
        )
        events = _known(data["events"])
        unread += len(data["events"]) - len(events)
        seen = data["dice_shown"], data.get("position", "")
        chapters.append(Chapter(start, _entries(data), events, *seen))
    if not chapters:
        raise GarbledError
    chapters[-1] = evolve(chapters[-1], snapshot=unpacked(chapters[-1].snapshot))
    (blob,) = db.execute("SELECT undone FROM games WHERE id = ?", [game]).fetchone()
    undone = data_in(text_of(blob), "undone") if blob else ()
    redo = (Undone(_entries(each), each["dice_shown"], each["position"]) for each in undone)
    return History(tuple(chapters), tuple(redo), unread)


def _upgraded(rows: list[Any]) -> Iterator[Any]:
    """A game that has outlived a format has a run of chapters in each."""
    records = (record_in(text_of(blob)) for _, _, blob, _ in rows)
    for written_in, run in groupby(records, key=lambda record: record[1]):
        chapters = [upgraded("chapter", data, written_in) for data, _ in run]
        log = upgraded("log", [chapter["events"] for chapter in chapters], written_in)
        yield from (each | {"events": events} for each, events in zip(chapters, log, strict=True))


def read_state(snapshot: str) -> State:
    try:
        return converter().structure(data_in(snapshot, "state"), State)
    except _UNKNOWN as error:
        raise StoreError(f"this version cannot read that point of the game ({error!r})") from error


def write_chapters(db: Connection, game: int, chapters: Sequence[Chapter], first: int) -> None:
    """Those before `first` are stored already."""
    db.execute("DELETE FROM chapters WHERE game = ? AND number >= ?", [game, first])
    for number, chapter in enumerate(chapters[first:], first):
        start = chapter.snapshot
        snapshot = sealed(packed(start) if isinstance(start, str) else start)
        row = [game, number, pack(evolve(chapter, snapshot="")), snapshot]
        db.execute("INSERT INTO chapters VALUES (?, ?, '', ?, ?)", row)


def _known(events: list[Any]) -> tuple[Event, ...]:
    known = []
    for event in events:
        with suppress(*_UNKNOWN):
            known.append(converter().structure(event, Event))
    return tuple(known)


def _entries(holder: dict[str, Any]) -> tuple[Entry, ...]:
    return tuple(map(_entry, holder["entries"]))


def _entry(data: dict[str, Any]) -> Entry:
    try:
        return converter().structure(data, Entry)
    except _UNKNOWN:
        # It says nothing, and so fits no question: its step is begun again.
        return Entry(data["step"], data["dice_used"], data["by_hand"])
