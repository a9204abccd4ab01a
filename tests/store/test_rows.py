import pytest

from skirmish.campaign import ledger
from skirmish.campaign.adventures import resume_game, warband_setup
from skirmish.model.record import Edit
from skirmish.store import ChangedElsewhereError, warbands
from tests.bands import dragons, recorded, set_out


def rows(store, table):
    with store.reading() as db:
        return db.execute(f"SELECT * FROM {table}").fetchall()


def test_an_answer_writes_only_the_last_rows_and_undo_deletes_them(store):
    saved = set_out(store)
    first = rows(store, "chapters"), rows(store, "maps")
    for _ in range(12):
        with store.reading() as db:
            before = db.total_changes
        saved.game.auto()
        saved.save()
        assert db.total_changes - before <= 7
    assert len(rows(store, "chapters")) > 5
    for _ in range(12):
        saved.undo()
    assert (rows(store, "chapters"), rows(store, "maps")) == first


def test_geometry_that_has_not_changed_is_stored_once(store):
    saved = set_out(store)
    for _ in range(8):
        saved.game.edit(Edit(note='"dungeon":{"areas":[]'))
        saved.game.auto()
        saved.save()
    sizes = {chapter.snapshot.count('"squares"') for chapter in saved.game.chapters}
    assert len(rows(store, "maps")) == len(sizes)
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
