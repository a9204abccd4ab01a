"""Warbands in the store. A band is the page of its ledger that its `head` is at.

Undo and redo only move the head. When a change is written over pages that were undone, they are
kept as a deleted band, whose earlier pages are those of its `base`.
"""

import time
from collections.abc import Sequence
from sqlite3 import Connection

from attrs import evolve, frozen

from skirmish.errors import InputError, unknown
from skirmish.model.warband import Member, Page, Warband
from skirmish.store.blobs import pack, unpack
from skirmish.store.deleting import NO_KEY, let_the_oldest_go
from skirmish.store.errors import ChangedElsewhereError, GarbledError
from skirmish.text.safety import one_line

_Departed = tuple[Member, ...]


@frozen
class Kept:
    """A band as it was read. A write that is based on it fails if the band has changed since."""

    id: int
    revision: int
    pages: int
    band: Warband
    away_in: str | None
    """The unfinished game that it is in."""
    can_redo: bool = False


@frozen
class DeletedBand:
    id: int
    band: Warband
    deleted_at: float
    set_aside: bool
    """It is a band as it was before an undo, after which it went another way."""


def id_of(db: Connection, name: str) -> int | None:
    row = db.execute("SELECT id FROM warbands WHERE key = ?", [name.casefold()]).fetchone()
    return row[0] if row else None


def find(db: Connection, name: str) -> Kept:
    name = one_line(name)
    if id_ := id_of(db, name):
        return read(db, id_)
    if any(gone.band.name.casefold() == name.casefold() for gone in deleted(db)):
        raise InputError(
            f'"{name}" has been deleted', to_type="To bring it back: skirmish warband undelete"
        )
    if names := [kept.band.name for kept in every(db)]:
        raise InputError(unknown("warband", name, names))
    raise InputError(
        f'there is no warband "{name[:60]}"', to_type="To found one: skirmish warband new"
    )


def every(db: Connection) -> list[Kept]:
    ids = db.execute("SELECT id FROM warbands WHERE deleted_at IS NULL ORDER BY key").fetchall()
    return [read(db, id_) for (id_,) in ids]


def read(db: Connection, id_: int) -> Kept:
    row = db.execute(
        "SELECT revision, head, page,"
        " (SELECT name FROM games INDEXED BY one_adventure_at_a_time"
        "  WHERE warband = :id AND NOT finished AND deleted_at IS NULL),"
        " EXISTS (SELECT * FROM pages WHERE warband = :id AND number > head)"
        " FROM warbands, pages WHERE id = :id AND warband = :id AND number = head",
        {"id": id_},
    ).fetchone()
    if not row:
        raise GarbledError
    revision, head, page, away_in, can_redo = row
    return Kept(id_, revision, head, unpack(page, "page", Page).band, away_in, bool(can_redo))


def ledger(db: Connection, kept: Kept, first: int = 1, last: int | None = None) -> list[Page]:
    rows = db.execute(
        "SELECT page, departed FROM pages WHERE warband = ? AND number BETWEEN ? AND ?"
        " ORDER BY number",
        [kept.id, first, kept.pages if last is None else last],
    )
    return [evolve(unpack(page, "page", Page), departed=_gone(gone)) for page, gone in rows]


def departed(db: Connection, kept: Kept, latest: int = -1) -> list[Member]:
    """The dead and the retired, as last written of, less any who have been brought back.

    With `latest`, only those of so many pages.
    """
    rows = db.execute(
        "SELECT departed FROM pages INDEXED BY departures"
        " WHERE warband = ? AND number <= ? AND departed NOT NULL ORDER BY number DESC LIMIT ?",
        [kept.id, kept.pages, latest],
    ).fetchall()
    gone = {member.id: member for (blob,) in reversed(rows) for member in _gone(blob)}
    present = {member.id for member in kept.band.members}
    return [member for member in gone.values() if member.id not in present]


def create(db: Connection, pages: Sequence[Page]) -> None:
    name = pages[-1].band.name
    _check_free(db, name)
    query = "INSERT INTO warbands (key, revision, head) VALUES (?, 0, ?)"
    id_ = db.execute(query, [name.casefold(), len(pages)]).lastrowid
    assert id_
    for number, page in enumerate(pages, 1):
        _insert(db, id_, number, page)


def append(db: Connection, kept: Kept, page: Page) -> Kept:
    _move_head(db, kept, +1, page.band.name)
    if kept.can_redo:
        _set_aside(db, kept)
    _insert(db, kept.id, kept.pages + 1, page)
    return Kept(kept.id, kept.revision + 1, kept.pages + 1, page.band, kept.away_in)


def undo(db: Connection, kept: Kept) -> Page:
    """Give the page that is undone. If it was a saved game's aftermath, that game is marked."""
    previous, last = ledger(db, kept, kept.pages - 1)
    _move_head(db, kept, -1, previous.band.name)
    _mark_game(db, kept.id, kept.pages, reversed_=True)
    return last


def redo(db: Connection, kept: Kept) -> Page:
    (page,) = ledger(db, kept, kept.pages + 1, kept.pages + 1)
    _move_head(db, kept, +1, page.band.name)
    _mark_game(db, kept.id, kept.pages + 1, reversed_=False)
    return page


def delete(db: Connection, kept: Kept) -> None:
    """Its finished games stay, as games without a band."""
    let_the_oldest_go(db)
    db.execute("UPDATE games SET revision = revision + 1 WHERE warband = ?", [kept.id])
    query = (
        f"UPDATE warbands SET key = {NO_KEY}, deleted_at = ?, revision = revision + 1 WHERE id = ?"
    )
    db.execute(query, [time.time(), kept.id])


def deleted(db: Connection) -> list[DeletedBand]:
    """The last to be deleted comes first."""
    rows = db.execute(
        "SELECT id, deleted_at, base NOT NULL FROM warbands WHERE deleted_at NOT NULL"
        " ORDER BY deleted_at DESC"
    ).fetchall()
    return [DeletedBand(id_, read(db, id_).band, at, bool(aside)) for id_, at, aside in rows]


def undelete(db: Connection, gone: DeletedBand, name: str) -> None:
    _check_free(db, name)
    base = gone.id
    while base := db.execute("SELECT base FROM warbands WHERE id = ?", [base]).fetchone()[0]:
        db.execute(
            "INSERT INTO pages SELECT :id, number, departed, page FROM pages WHERE warband = :base"
            " AND number < (SELECT min(number) FROM pages WHERE warband = :id)",
            {"id": gone.id, "base": base},
        )
    query = "UPDATE warbands SET key = ?, deleted_at = NULL, base = NULL WHERE id = ?"
    db.execute(query, [name.casefold(), gone.id])
    kept = read(db, gone.id)
    db.execute(
        "UPDATE games SET revision = revision + 1, reversed = reversed AND page > ?"
        " WHERE warband = ? AND page NOT NULL",
        [kept.pages, kept.id],
    )
    if name != gone.band.name:
        append(db, kept, Page(f"Brought back as {name}", evolve(gone.band, name=name)))


def _set_aside(db: Connection, kept: Kept) -> None:
    """The undone pages leave the ledger, with the games that ended in them."""
    let_the_oldest_go(db)
    here = {"id": kept.id, "head": kept.pages, "now": time.time()}
    aside = db.execute(
        "INSERT INTO warbands (key, revision, head, deleted_at, base)"
        " SELECT '', 0, max(number), :now, :id FROM pages WHERE warband = :id",
        here,
    ).lastrowid
    for statement in (
        f"UPDATE warbands SET key = {NO_KEY} WHERE id = :aside",
        "UPDATE warbands SET base = :aside WHERE base = :id"
        " AND (SELECT min(number) FROM pages WHERE warband = warbands.id) > :head + 1",
        "UPDATE pages SET warband = :aside WHERE warband = :id AND number > :head",
        "UPDATE games SET warband = :aside, revision = revision + 1"
        " WHERE warband = :id AND page > :head AND (finished OR deleted_at NOT NULL)",
    ):
        db.execute(statement, here | {"aside": aside})


def _mark_game(db: Connection, band: int, page: int, reversed_: bool) -> None:
    db.execute(
        "UPDATE games SET reversed = ?, revision = revision + 1"
        " WHERE warband = ? AND page = ? AND aftermath NOT NULL",
        [reversed_, band, page],
    )


def _check_free(db: Connection, name: str, own_id: int | None = None) -> None:
    if id_of(db, name) not in (None, own_id):
        raise InputError(f'there is already a warband called "{name}"')


def _move_head(db: Connection, kept: Kept, by: int, name: str) -> None:
    _check_free(db, name, kept.id)
    query = (
        "UPDATE warbands SET key = ?, head = head + ?, revision = revision + 1"
        " WHERE id = ? AND revision = ? AND head = ?"
    )
    if not db.execute(query, [name.casefold(), by, kept.id, kept.revision, kept.pages]).rowcount:
        raise ChangedElsewhereError(f'"{kept.band.name}" was changed elsewhere: nothing was saved')


def _insert(db: Connection, id_: int, number: int, page: Page) -> None:
    # The departed have a column of their own, so that listing them does not read the ledger.
    gone = pack(page.departed, _Departed) if page.departed else None
    row = [id_, number, gone, pack(evolve(page, departed=()))]
    db.execute("INSERT INTO pages VALUES (?, ?, ?, ?)", row)


def _gone(blob: bytes | None) -> _Departed:
    return unpack(blob, "departed", _Departed) if blob else ()
