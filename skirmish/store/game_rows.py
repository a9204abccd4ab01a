"""Saved games in the store: a header, a setup, and a row for each chapter."""

import time
from collections.abc import Sequence
from sqlite3 import Connection

from attrs import frozen

from skirmish.errors import InputError, unknown
from skirmish.model.chapters import Chapter, OwnDice, Undone
from skirmish.model.results import Outcome
from skirmish.model.setup import Setup
from skirmish.model.warband import Aftermath
from skirmish.store.blobs import pack, unpack
from skirmish.store.chapters import write_chapters
from skirmish.store.deleting import NO_KEY, let_the_oldest_go
from skirmish.store.errors import ChangedElsewhereError
from skirmish.text.safety import one_line

_HEADERS = """SELECT games.id, name, games.revision, saved_at,
    CASE WHEN warbands.deleted_at IS NULL THEN warband END,
    page, reversed, games.deleted_at, card, aftermath
    FROM games LEFT JOIN warbands ON warband = warbands.id"""


@frozen
class GameOutline:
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
    refereed: bool = False


@frozen
class Header:
    """A game as it was read. A write that is based on it fails if the game has changed since."""

    id: int
    name: str
    revision: int
    saved_at: float
    warband: int | None
    page: int | None
    """The page of its band's ledger that it has ended in, or is to."""
    reversed: bool
    """That page has been undone."""
    deleted_at: float | None
    card: GameOutline
    aftermath: Aftermath | None


def names(db: Connection) -> list[str]:
    """The last to be played comes first."""
    query = "SELECT name FROM games WHERE deleted_at IS NULL ORDER BY saved_at DESC"
    return [name for (name,) in db.execute(query)]


def is_taken(db: Connection, name: str) -> bool:
    return bool(db.execute("SELECT id FROM games WHERE key = ?", [name.casefold()]).fetchall())


def find(db: Connection, name: str) -> Header:
    name = one_line(name)
    for header in _headers(db, "games.key = ?", name.casefold()):
        return header
    if any(gone.name.casefold() == name.casefold() for gone in deleted(db)):
        raise InputError(
            f'"{name}" has been deleted', to_type="To bring it back: skirmish games undelete"
        )
    raise InputError(unknown("game", name, names(db)))


def every(db: Connection) -> list[Header]:
    return _headers(db, "games.deleted_at IS NULL ORDER BY saved_at DESC")


def deleted(db: Connection) -> list[Header]:
    return _headers(db, "games.deleted_at NOT NULL ORDER BY games.deleted_at DESC")


def setup_of(db: Connection, header: Header) -> Setup:
    (blob,) = db.execute("SELECT setup FROM setups WHERE game = ?", [header.id]).fetchone()
    return unpack(blob, "setup", Setup)


def create(
    db: Connection,
    name: str,
    card: GameOutline,
    setup: Setup,
    chapters: Sequence[Chapter],
    warband: int | None,
) -> Header:
    if is_taken(db, name):
        raise InputError(f'there is already a saved game called "{name}"')
    id_ = db.execute(
        "INSERT INTO games (key, name, revision, saved_at, finished, warband, page, card) VALUES"
        " (?1, ?2, 0, ?3, FALSE, ?4, (SELECT head + 1 FROM warbands WHERE id = ?4), ?5)",
        [name.casefold(), name, time.time(), warband, pack(card)],
    ).lastrowid
    assert id_
    db.execute("INSERT INTO setups VALUES (?, ?)", [id_, pack(setup)])
    write_chapters(db, id_, chapters, 0)
    return find(db, name)


def check_current(db: Connection, header: Header) -> None:
    """With the time, since a restored store may come to the same revision another way."""
    query = "SELECT id FROM games WHERE id = ? AND revision = ? AND saved_at = ?"
    if not db.execute(query, [header.id, header.revision, header.saved_at]).fetchall():
        raise ChangedElsewhereError(
            f'the game "{header.name}" was changed elsewhere, so this was not saved over it'
        )


def update(db: Connection, header: Header, card: GameOutline, undone: Sequence[Undone]) -> None:
    db.execute(
        "UPDATE games SET revision = revision + 1, saved_at = ?, finished = ?, card = ?, undone = ?"
        " WHERE id = ?",
        [
            *(time.time(), card.outcome is not None, pack(card)),
            *(pack(undone, tuple[Undone, ...]) if undone else None, header.id),
        ],
    )


def note_aftermath(db: Connection, header: Header, aftermath: Aftermath | None) -> None:
    """None, when the band has gone back in."""
    query = "UPDATE games SET aftermath = ?, reversed = FALSE WHERE id = ?"
    db.execute(query, [aftermath and pack(aftermath), header.id])


def delete(db: Connection, header: Header) -> None:
    let_the_oldest_go(db)
    query = f"UPDATE games SET key = {NO_KEY}, deleted_at = ?, revision = revision + 1 WHERE id = ?"
    db.execute(query, [time.time(), header.id])


def set_aside(db: Connection, header: Header) -> None:
    """Keep the game as it is stored, with all that it could redo, as a deleted game."""
    let_the_oldest_go(db)
    copy = db.execute(
        "INSERT INTO games (key, name, revision, saved_at, deleted_at, finished, card, undone)"
        " SELECT '', name, 0, saved_at, ?, finished, card, undone FROM games WHERE id = ?",
        [time.time(), header.id],
    ).lastrowid
    for statement in (
        f"UPDATE games SET key = {NO_KEY}, (warband, page) ="
        " (SELECT warband, page FROM games WHERE id = :game AND NOT finished) WHERE id = :copy",
        "INSERT INTO setups SELECT :copy, setup FROM setups WHERE game = :game",
        "INSERT INTO maps SELECT :copy, digest, areas FROM maps WHERE game = :game",
        "INSERT INTO chapters SELECT :copy, number, map, chapter, snapshot FROM chapters"
        " WHERE game = :game",
    ):
        db.execute(statement, {"copy": copy, "game": header.id})


def undelete(db: Connection, header: Header, name: str, with_its_band: bool) -> None:
    db.execute(
        "UPDATE games SET key = ?, name = ?, deleted_at = NULL, revision = revision + 1,"
        " warband = CASE WHEN ? THEN warband END WHERE id = ?",
        [name.casefold(), name, with_its_band, header.id],
    )


def _headers(db: Connection, which: str, *values: object) -> list[Header]:
    return [
        Header(
            id_,
            name,
            revision,
            saved_at,
            warband,
            page,
            bool(reversed_),
            deleted_at,
            unpack(card, "card", GameOutline),
            unpack(paid, "aftermath", Aftermath) if paid and not reversed_ else None,
        )
        for id_, name, revision, saved_at, warband, page, reversed_, deleted_at, card, paid in (
            db.execute(f"{_HEADERS} WHERE {which}", values)
        )
    ]
