"""Saved games in the store: a header, and a row for each chapter."""

import json
import time
from collections.abc import Sequence
from hashlib import blake2b
from sqlite3 import Connection

from attrs import evolve, frozen

from skirmish.errors import InputError, unknown
from skirmish.model.record import Chapter, OwnDice
from skirmish.model.results import Outcome
from skirmish.model.setup import Setup
from skirmish.model.warband import Aftermath
from skirmish.store.blobs import GarbledError, pack, unpack
from skirmish.store.errors import ChangedElsewhereError

_AREAS = '"dungeon":{"areas":'
"""Where a snapshot's geometry begins. A player's text cannot match it: its quotes are escaped."""
_HEADERS = "SELECT id, name, revision, saved_at, warband, card, aftermath FROM games"


@frozen
class Card:
    """How a game is played and how it stands: enough to list it without opening it."""

    place: str
    party: str
    seed: int
    tactics: str
    own_dice: OwnDice
    turn: int = 0
    outcome: Outcome | None = None
    humans: tuple[str, ...] = ()
    """The sides that are played by hand. With none named, the first is."""
    winner: str | None = None
    """The name of the hero who has beaten the other parties."""


@frozen
class Header:
    """A game as it was read. A write that is based on it fails if the game has changed since."""

    id: int
    name: str
    revision: int
    saved_at: float
    warband: int | None
    card: Card
    aftermath: Aftermath | None


def names(db: Connection) -> list[str]:
    """The last to be played comes first."""
    return [name for (name,) in db.execute("SELECT name FROM games ORDER BY saved_at DESC")]


def find(db: Connection, name: str) -> Header:
    row = db.execute(f"{_HEADERS} WHERE key = ?", [name.casefold()]).fetchone()
    if not row:
        raise InputError(unknown("game", name, names(db)))
    id_, name, revision, saved_at, warband, card, aftermath = row
    applied = unpack(aftermath, Aftermath) if aftermath else None
    return Header(id_, name, revision, saved_at, warband, unpack(card, Card), applied)


def read(db: Connection, header: Header) -> tuple[Setup, list[Chapter]]:
    game = [header.id]
    (setup,) = db.execute("SELECT setup FROM games WHERE id = ?", game).fetchone()
    rows = db.execute("SELECT digest, areas FROM maps WHERE game = ?", game)
    maps = {digest: unpack(areas, str) for digest, areas in rows}
    rows = db.execute("SELECT number, map, chapter FROM chapters WHERE game = ? ORDER BY 1", game)
    chapters: list[Chapter] = []
    for number, digest, blob in rows:
        if number != len(chapters) or digest not in maps:
            raise GarbledError
        chapter = unpack(blob, Chapter)
        snapshot = chapter.snapshot.replace(_AREAS, _AREAS + maps[digest], 1)
        chapters.append(evolve(chapter, snapshot=snapshot))
    if not chapters:
        raise GarbledError
    return unpack(setup, Setup), chapters


def create(
    db: Connection,
    name: str,
    card: Card,
    setup: Setup,
    chapters: Sequence[Chapter],
    warband: int | None,
) -> Header:
    if db.execute("SELECT id FROM games WHERE key = ?", [name.casefold()]).fetchall():
        raise InputError(f'there is already a saved game called "{name}"')
    db.execute(
        "INSERT INTO games (key, name, revision, saved_at, finished, warband, card, setup)"
        " VALUES (?, ?, 0, ?, FALSE, ?, ?, ?)",
        [name.casefold(), name, time.time(), warband, pack(card), pack(setup)],
    )
    header = find(db, name)
    _write_chapters(db, header.id, chapters, 0)
    return header


def check_current(db: Connection, header: Header) -> None:
    query = "SELECT id FROM games WHERE id = ? AND revision = ?"
    if not db.execute(query, [header.id, header.revision]).fetchall():
        raise ChangedElsewhereError(
            f'the game "{header.name}" was changed elsewhere, so this was not saved over it'
        )


def update(
    db: Connection, header: Header, card: Card, chapters: Sequence[Chapter], unchanged: int
) -> None:
    """Save a game whose first `unchanged` chapters are stored already."""
    check_current(db, header)
    db.execute(
        "UPDATE games SET revision = revision + 1, saved_at = ?, finished = ?, card = ?"
        " WHERE id = ?",
        [time.time(), card.outcome is not None, pack(card), header.id],
    )
    _write_chapters(db, header.id, chapters, unchanged)


def note_aftermath(db: Connection, header: Header, aftermath: Aftermath, page: int) -> None:
    """Tie a game to the page of its band's ledger that it ended in."""
    query = "UPDATE games SET aftermath = ?, page = ? WHERE id = ?"
    db.execute(query, [pack(aftermath), page, header.id])


def remove(db: Connection, header: Header) -> None:
    db.execute("DELETE FROM games WHERE id = ?", [header.id])


def _write_chapters(db: Connection, game: int, chapters: Sequence[Chapter], first: int) -> None:
    tail = [game, first]
    rows = db.execute("SELECT map FROM chapters WHERE game = ? AND number >= ?", tail)
    maybe_unused = {digest for (digest,) in rows}
    db.execute("DELETE FROM chapters WHERE game = ? AND number >= ?", tail)
    for number, chapter in enumerate(chapters[first:], first):
        snapshot, areas = _without_areas(chapter.snapshot)
        digest = blake2b(areas.encode(), digest_size=12).hexdigest()
        query = "SELECT game FROM maps WHERE game = ? AND digest = ?"
        if not db.execute(query, [game, digest]).fetchall():
            db.execute("INSERT INTO maps VALUES (?, ?, ?)", [game, digest, pack(areas)])
        row = [game, number, digest, pack(evolve(chapter, snapshot=snapshot))]
        db.execute("INSERT INTO chapters VALUES (?, ?, ?, ?)", row)
        maybe_unused.discard(digest)
    db.executemany(
        "DELETE FROM maps WHERE game = :game AND digest = :map"
        " AND NOT EXISTS (SELECT * FROM chapters WHERE game = :game AND map = :map)",
        [{"game": game, "map": digest} for digest in maybe_unused],
    )


def _without_areas(snapshot: str) -> tuple[str, str]:
    """A snapshot and its geometry apart. Most chapters share theirs with the one before."""
    start = snapshot.index(_AREAS) + len(_AREAS)
    _, end = json.JSONDecoder().raw_decode(snapshot, start)
    return snapshot[:start] + snapshot[end:], snapshot[start:end]
