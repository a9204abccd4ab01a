import pytest

from skirmish.saves.games import resume_game, warband_setup
from skirmish.store import ChangedElsewhereError, warbands
from skirmish.warband import ledger
from tests.bands import dragons, recorded, set_out


def rows(store, table):
    with store.reading() as db:
        return db.execute(f"SELECT * FROM {table}").fetchall()


def test_an_answer_writes_only_the_last_rows_and_undo_deletes_them(store):
    saved = set_out(store)
    first = rows(store, "chapters")
    for _ in range(12):
        saved.game.auto()
        with store.writing() as db:
            saved.save()
            assert db.total_changes <= 4
    assert len(rows(store, "chapters")) > 5
    for _ in range(12):
        saved.undo()
    assert rows(store, "chapters") == first


def test_a_chapter_keeps_only_how_it_differs_from_the_next(store):
    saved = set_out(store)
    while saved.game.pending:
        saved.game.auto()
    saved.save()
    *closed, last = (len(row[-1]) for row in rows(store, "chapters"))
    assert sum(closed) / len(closed) < last / 8
    assert resume_game(store, "g").game.chapters == saved.game.chapters


def test_opening_a_band_reads_one_page_however_long_its_ledger(store, monkeypatch):
    for _ in range(5):
        ledger.write(store, "Dragons", lambda band, _: recorded(band))
    read, unpack = [], warbands.unpack
    monkeypatch.setattr(warbands, "unpack", lambda *args: read.append(args) or unpack(*args))
    warband_setup(store, "Dragons")
    assert len(read) == 1


def test_a_write_based_on_an_old_reading_is_refused_even_after_an_undo(store):
    with store.reading() as db:
        stale = warbands.find(db, "Dragons")
    ledger.write(store, "Dragons", lambda band, _: recorded(band))
    ledger.undo(store, "Dragons")
    with pytest.raises(ChangedElsewhereError), store.writing() as db:
        warbands.append(db, stale, dragons())
