"""Whatever happens to the disk, the file or the process, nothing that was saved is lost."""

import os
import random
import shutil
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import count, takewhile
from pathlib import Path

import pytest

from benchmarks import kills
from skirmish.engine.game import Auto
from skirmish.formats.scenarios import load_setup
from skirmish.saves.games import resume_game, start_game
from skirmish.store import StoreError, backups, connection, database, open_store, restoring, schema
from skirmish.store.blobs import sealed
from skirmish.warband import ledger
from skirmish.warband.editing import edit_band
from tests.bands import set_out


def add_gold(path, gold=1):
    with open_store(path) as store:
        ledger.write(store, "Dragons", lambda band, _: edit_band(band, [f"gold+={gold}"]))


def gold(path, backed_up=True):
    with open_store(path, backed_up) as store:
        return ledger.muster(store, "Dragons").band.gold


def play_on(path):
    with open_store(path) as store:
        saved = resume_game(store, "g")
        saved.game.auto()
        saved.save()
    return saved.game.chapters


@pytest.fixture
def played(tmp_path):
    """The store of a player who has one saved game and nothing else, and that game's chapters."""
    with open_store(tmp_path / "skirmish.db") as store:
        start_game(store, "g", load_setup("classic"), 1)
    return store.path, play_on(store.path)


def a_day_passes(path):
    for backup in backups.backups_of(path):
        os.utime(backup, (0, backup.stat().st_mtime - 25 * 60 * 60))


def garble_a_chapter(path):
    """SQLite itself cannot see this."""
    with closing(sqlite3.connect(path)) as db, db:
        (blob,) = db.execute("SELECT chapter FROM chapters WHERE number = 0").fetchone()
        db.execute("UPDATE chapters SET chapter = ? WHERE number = 0", [blob[:-1] + b"\0\0"])


DAMAGE = {
    "emptied": lambda data: b"",
    "cut short": lambda data: data[: len(data) // 2],
    "not a database": lambda data: b"Dear diary, " * 500,
    "schema overwritten": lambda data: data[:100] + b"\xff" * 3996 + data[4096:],
    "pages zeroed": lambda data: data[:4096] + bytes(len(data) - 4096),
    "a column renamed": lambda data: data.replace(b"aftermath BLOB", b"afterpath BLOB"),
    "a chapter garbled": None,
}


@pytest.mark.parametrize("kind", DAMAGE)
def test_a_damaged_store_is_left_alone_and_is_restored_with_its_last_answer(played, kind):
    path, chapters = played
    if DAMAGE[kind]:
        path.write_bytes(DAMAGE[kind](path.read_bytes()))
    else:
        garble_a_chapter(path)
    damaged = path.read_bytes()
    with pytest.raises(StoreError, match="is damaged") as refusal:
        play_on(path)
    assert path.read_bytes() == damaged
    assert "skirmish backup restore" in refusal.value.to_type
    _, kept = restoring.restore(path)
    assert kept.read_bytes() == damaged
    with open_store(path) as store:
        assert resume_game(store, "g").game.chapters == chapters


def test_stray_bytes_are_noticed_or_harmless(played):
    path, chapters = played
    sound, luck, noticed = path.read_bytes(), random.Random(1), 0
    in_use = [place for place in range(100, len(sound)) if sound[place]]
    for place in luck.sample(in_use, 40):
        path.write_bytes(sound[:place] + luck.randbytes(16) + sound[place + 16 :])
        try:
            with open_store(path) as store:
                assert resume_game(store, "g").game.chapters == chapters
        except StoreError as error:
            assert "is damaged" in str(error)
            noticed += 1
    assert noticed > 20


def test_damage_elsewhere_in_the_file_never_reaches_a_backup(played):
    path, chapters = played
    garble_a_chapter(path)
    with open_store(path) as store:
        start_game(store, "another", load_setup("classic"), 1)
        a_day_passes(path)
        before = backups.backups_of(path)
        with pytest.raises(StoreError, match="is damaged"):
            start_game(store, "a third", load_setup("classic"), 1)
        assert backups.backups_of(path) == before
        assert restoring.restore(path)[0].games == 2
        assert resume_game(store, "g").game.chapters == chapters


def test_a_damaged_backup_is_passed_over(played):
    path, chapters = played
    a_day_passes(path)
    play_on(path)
    mirror, daily, *_ = backups.backups_of(path)
    for file in (path, mirror):
        garble_a_chapter(file)
    assert restoring.restore(path)[0].path == daily
    with open_store(path) as store:
        assert resume_game(store, "g").game.chapters == chapters


def test_with_no_backup_it_says_so(tmp_path):
    with closing(sqlite3.connect(path := tmp_path / "skirmish.db")) as db:
        db.execute("CREATE TABLE recipes (name)")
    before = path.read_bytes()
    with pytest.raises(StoreError, match="no sound backup"):
        gold(path)
    assert path.read_bytes() == before


def test_a_newer_store_is_refused(played):
    path, _ = played
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA user_version = 99")
    before = path.read_bytes()
    with pytest.raises(StoreError, match="newer version of Skirmish"):
        play_on(path)
    assert path.read_bytes() == before


def test_an_upgrade_is_backed_up_first_and_is_all_or_nothing(store, monkeypatch):
    today, addition = schema.MIGRATIONS, "CREATE TABLE settlements (name TEXT)"
    before = store.path.read_bytes()
    monkeypatch.setattr(schema, "MIGRATIONS", (*today, (addition, addition)))
    with pytest.raises(StoreError):
        gold(store.path)
    assert store.path.read_bytes() == before
    monkeypatch.setattr(schema, "MIGRATIONS", (*today, (addition,)))
    assert gold(store.path) == 100
    upgrade = next(path for path in backups.backups_of(store.path) if "upgrade" in path.name)
    with closing(sqlite3.connect(upgrade)) as db:
        assert db.execute("PRAGMA user_version").fetchone() == (len(today),)


def test_a_backup_is_kept_from_each_of_the_last_three_days(store):
    for _ in range(5):
        a_day_passes(store.path)
        add_gold(store.path, 4)
        add_gold(store.path, 6)
    copies = [
        shutil.copy(path, store.path.parent.parent) for path in backups.backups_of(store.path)
    ]
    assert [gold(Path(copy), backed_up=False) for copy in copies] == [150, 140, 130, 120]


def test_a_save_that_found_the_disk_full_can_be_made_again(store, monkeypatch):
    def cramped(path):
        db = connection.connect(path)
        db.execute("PRAGMA max_page_count = 1")
        return db

    saved = set_out(store)
    before = store.path.read_bytes()
    saved.game.auto(Auto.ALL)
    with monkeypatch.context() as patch, pytest.raises(StoreError, match="the disk is full"):
        patch.setattr(database, "connect", cramped)
        saved.save()
    assert store.path.read_bytes() == before
    assert saved.save().number == 1


def test_a_backup_never_takes_the_last_of_the_room(store, monkeypatch):
    shutil.rmtree(store.path.with_name("backups"))
    nearly_full = shutil.disk_usage(store.path.parent)._replace(free=500_000)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: nearly_full)
    saved = set_out(store)
    saved.game.auto(Auto.ALL)
    assert (saved.save().number, backups.backups_of(store.path)) == (1, [])
    assert store.trouble.endswith("the disk is nearly full")


def test_a_large_write_never_waits_for_its_own_backup(store):
    with store.writing() as db:
        db.execute("UPDATE pages SET departed = ?", [sealed(random.Random(1).randbytes(3_000_000))])
        a_day_passes(store.path)
        with store.writing():
            db.execute("UPDATE pages SET departed = NULL")
    assert backups.newest_sound(store.path).bands == 1


def test_a_process_that_may_write_no_more_says_so(store, monkeypatch):
    resource = pytest.importorskip("resource")
    set_out(store)
    before = store.path.read_bytes()
    monkeypatch.setenv("SKIRMISH_HOME", str(store.path.parent))
    done = subprocess.run(
        [sys.executable, "-B", "-m", "skirmish", "play", "--game", "g"],
        input=b"auto all\n",
        capture_output=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000)),
    )
    assert done.returncode == 1
    assert f"Error: {store.path}: the disk is full" in done.stderr.decode()
    assert store.path.read_bytes() == before


def test_writers_at_the_same_moment_each_build_on_the_others(store, monkeypatch):
    # SQLite keeps no queue, so on a busy disk one writer may be passed over many times.
    monkeypatch.setattr(connection, "PATIENCE", 600)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(add_gold, [store.path] * 12))
    assert gold(store.path) == 112


def test_a_store_that_stays_locked(store, monkeypatch):
    monkeypatch.setattr(connection, "PATIENCE", 0)
    with store.writing(), pytest.raises(StoreError, match="another program has it locked"):
        add_gold(store.path)


def test_a_home_that_is_a_file(tmp_path):
    (tmp_path / "home").touch()
    with pytest.raises(StoreError, match="file exists"):
        gold(tmp_path / "home" / "skirmish.db")


@pytest.mark.parametrize("seed", [2, 3])
def test_a_sample_of_kills(tmp_path, seed):
    assert kills.trial(tmp_path, seed)[0] == f"killed {kills.MOMENTS[seed]}"


@pytest.mark.parametrize("work", kills.WORKS)
def test_a_kill_at_any_step_of_an_upgrade_or_a_restore_loses_nothing(tmp_path, work):
    kills.prepare(tmp_path / "model", work)
    steps = takewhile(lambda step: kills.cut_short(tmp_path, work, step), count(0, 11))
    assert len(list(steps)) > 2
