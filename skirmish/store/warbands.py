"""Warbands in the store. A band is the last page of its ledger, and undo tears that page out."""

from collections.abc import Sequence
from sqlite3 import Connection

from attrs import evolve, frozen

from skirmish.errors import InputError, unknown
from skirmish.model.warband import Member, Page, Warband
from skirmish.store.blobs import GarbledError, pack, unpack
from skirmish.store.errors import ChangedElsewhereError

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


def id_of(db: Connection, name: str) -> int | None:
    row = db.execute("SELECT id FROM warbands WHERE key = ?", [name.casefold()]).fetchone()
    return row[0] if row else None


def find(db: Connection, name: str) -> Kept:
    if id_ := id_of(db, name):
        return read(db, id_)
    if names := [kept.band.name for kept in every(db)]:
        raise InputError(unknown("warband", name, names))
    raise InputError(f'there is no warband "{name[:60]}": make one with "skirmish warband new"')


def every(db: Connection) -> list[Kept]:
    ids = db.execute("SELECT id FROM warbands ORDER BY key").fetchall()
    return [read(db, id_) for (id_,) in ids]


def read(db: Connection, id_: int) -> Kept:
    row = db.execute(
        "SELECT revision, number, page,"
        " (SELECT name FROM games WHERE warband = :id AND NOT finished)"
        " FROM warbands, pages WHERE id = :id AND warband = :id ORDER BY number DESC LIMIT 1",
        {"id": id_},
    ).fetchone()
    if not row:
        raise GarbledError
    revision, number, page, away_in = row
    return Kept(id_, revision, number, unpack(page, Page).band, away_in)


def ledger(db: Connection, kept: Kept, first: int = 1) -> list[Page]:
    rows = db.execute(
        "SELECT page, departed FROM pages WHERE warband = ? AND number >= ? ORDER BY number",
        [kept.id, first],
    )
    return [
        evolve(unpack(page, Page), departed=unpack(gone, _Departed) if gone else ())
        for page, gone in rows
    ]


def departed(db: Connection, kept: Kept) -> list[Member]:
    """The dead and the retired, as last written of, less any who have been brought back."""
    rows = db.execute(
        "SELECT departed FROM pages WHERE warband = ? AND departed NOT NULL ORDER BY number",
        [kept.id],
    )
    gone = {member.id: member for (blob,) in rows for member in unpack(blob, _Departed)}
    present = {member.id for member in kept.band.members}
    return [member for member in gone.values() if member.id not in present]


def create(db: Connection, pages: Sequence[Page]) -> None:
    name = pages[-1].band.name
    _check_free(db, name)
    query = "INSERT INTO warbands (key, revision) VALUES (?, 0)"
    id_ = db.execute(query, [name.casefold()]).lastrowid
    assert id_
    for number, page in enumerate(pages, 1):
        _insert(db, id_, number, page)


def append(db: Connection, kept: Kept, page: Page) -> None:
    _revise(db, kept, page.band.name)
    _insert(db, kept.id, kept.pages + 1, page)


def tear_out(db: Connection, kept: Kept) -> Page:
    """Remove the last page. If it was a saved game's aftermath, that game no longer has one."""
    previous, last = ledger(db, kept, kept.pages - 1)
    _revise(db, kept, previous.band.name)
    place = [kept.id, kept.pages]
    db.execute("DELETE FROM pages WHERE warband = ? AND number = ?", place)
    db.execute(
        "UPDATE games SET aftermath = NULL, page = NULL, revision = revision + 1"
        " WHERE warband = ? AND page = ?",
        place,
    )
    return last


def remove(db: Connection, kept: Kept) -> None:
    """Its finished games stay, as games without a band."""
    db.execute("UPDATE games SET revision = revision + 1 WHERE warband = ?", [kept.id])
    db.execute("DELETE FROM warbands WHERE id = ?", [kept.id])


def _check_free(db: Connection, name: str, own_id: int | None = None) -> None:
    if id_of(db, name) not in (None, own_id):
        raise InputError(f'there is already a warband called "{name}"')


def _revise(db: Connection, kept: Kept, name: str) -> None:
    _check_free(db, name, kept.id)
    query = "UPDATE warbands SET key = ?, revision = revision + 1 WHERE id = ? AND revision = ?"
    if not db.execute(query, [name.casefold(), kept.id, kept.revision]).rowcount:
        raise ChangedElsewhereError(f'"{kept.band.name}" was changed elsewhere: nothing was saved')


def _insert(db: Connection, id_: int, number: int, page: Page) -> None:
    # The departed have a column of their own, so that listing them does not read the ledger.
    gone = pack(page.departed, _Departed) if page.departed else None
    row = [id_, number, gone, pack(evolve(page, departed=()))]
    db.execute("INSERT INTO pages VALUES (?, ?, ?, ?)", row)
