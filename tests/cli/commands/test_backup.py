"""Whatever a command replaces, deletes or undoes can be had back."""

import re
import subprocess
import sys
import time
from datetime import date, timedelta
from pathlib import Path

import pytest

from skirmish.home import SECONDS_KEPT
from tests.commands import skirmish


def run(words, typed=""):
    return skirmish(*words.split(), typed=typed)


def done(words, typed=""):
    result = run(words, typed)
    assert result.code == 0, result.err
    return result.out


def band(name="Wolves"):
    return skirmish("warband", "show", name, "--json").json


def game(typed="", name="g"):
    return skirmish("play", "--game", name, "--json", typed=typed).json


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    done("warband new Wolves --from brass-dragons --gold 300")
    return tmp_path / "home"


@pytest.mark.parametrize(
    ("words", "name"),
    [
        ("rules --out {}", "house.toml"),
        ("warband sheet Wolves {}", "club.xlsx"),
        ("warband export Wolves {}", "wolves.json"),
        ("crawl barrow --seed 1 --log {}", "band.toml"),
        ("simulate barrow --runs 2 --jobs 1 --csv {}", "runs.csv"),
        ("dungeon --seed 1 --out {}", "map.svg"),
    ],
)
def test_a_file_that_is_written_over_is_kept_and_can_be_put_back(home, words, name):
    (file := Path(name)).write_text("an evening's work")
    result = run(words.format(name))
    kept = Path(re.search("is kept at (.+)", result.err)[1])
    assert (result.code, kept.read_text()) == (0, "an evening's work")
    assert kept.is_relative_to(home) and str(kept) in done("backup list")
    written = file.read_bytes()
    done(f"backup restore {name}")
    assert file.read_text() == "an evening's work"
    done(f"backup restore {name}")
    assert file.read_bytes() == written


def test_replaced_files_are_kept_for_thirty_days(home):
    days = [home / "replaced" / str(date.today() - timedelta(age)) for age in (30, 31)]
    for day in days:
        day.mkdir(parents=True)
    Path("house.toml").write_text("mine")
    done("rules --out house.toml")
    assert [day.exists() for day in days] == [True, False]


def test_with_no_home_to_write_in_the_old_file_is_kept_beside_the_new(monkeypatch, tmp_path):
    Path("house.toml").write_text("mine")
    monkeypatch.setenv("SKIRMISH_HOME", str(tmp_path / "house.toml"))
    done("rules --out house.toml")
    assert [p.read_text() for p in tmp_path.glob("skirmish-replaced/*/*/*")] == ["mine"]


@pytest.mark.parametrize(
    "name", ["skirmish.db", "skirmish.db-journal", "backups/mirror.db", "backups/../SKIRMISH.DB"]
)
def test_the_store_and_its_backups_are_refused_as_outputs(home, name):
    Path("link").symlink_to(home / name)
    for path in (home / name, "link"):
        result = skirmish("crawl", "barrow", "--log", path)
        assert result.code == 2 and "Skirmish keeps your games" in result.err
    assert band()["gold"] == 300


def test_a_batch_whose_file_cannot_be_replaced_is_shown_and_kept(monkeypatch):
    def locked(draft, target):
        raise PermissionError(13, "Permission denied")

    Path("runs.csv").write_text("open in a spreadsheet")
    monkeypatch.setattr(Path, "replace", locked)
    result = run("simulate barrow --runs 3 --jobs 1 --csv runs.csv")
    assert result.code == 1 and "runs-2.csv" in result.err and "Errno" not in result.err
    assert "success" in result.out.lower()
    assert len(Path("runs-2.csv").read_text().splitlines()) == 4


def test_a_missing_store_is_noticed_and_its_backup_offered(home):
    done("warband edit Wolves gold=7")
    (home / "skirmish.db").unlink()
    for words in ("warband list", "play barrow", "games", "crawl --warband Wolves"):
        result = run(words)
        assert result.code == 1 and "is missing" in result.err and "backup restore" in result.err
    assert "one warband" in done("backup list")
    done("backup restore")
    assert band()["gold"] == 7


def test_starting_afresh_keeps_the_backups_whatever_is_played_after(home):
    (home / "skirmish.db").unlink()
    done("backup afresh")
    for _ in range(4):
        done("play barrow")
    assert run("warband list --json").json == []
    (old,) = [b["file"] for b in run("backup list --json").json["backups"] if b["warbands"]]
    done(f"backup restore {Path(old).name}")
    assert band()["gold"] == 300


def test_a_restore_after_a_kill_in_mid_write_is_not_undone_by_the_journal(home):
    Path("before.db").write_bytes((home / "skirmish.db").read_bytes())
    done("warband edit Wolves gold=7")
    dying = """import os, sqlite3, sys
db = sqlite3.connect(sys.argv[1])
db.execute("PRAGMA cache_size = 1")
db.execute("UPDATE pages SET page = zeroblob(3000000)")
os._exit(0)"""
    subprocess.run([sys.executable, "-c", dying, home / "skirmish.db"], check=True)
    assert (home / "skirmish.db-journal").exists()
    kept = re.search("is kept at (.+)", done("backup restore before.db"))[1]
    assert band()["gold"] == 300
    done(f"backup restore {kept}")
    assert band()["gold"] == 7


def test_only_a_sound_backup_is_restored(home):
    Path("diary.db").write_text("Dear diary, " * 500)
    for file, cause in (("diary.db", "not a backup"), ("none.db", "no such file")):
        result = run(f"backup restore {file}")
        assert result.code == 2 and cause in result.err
    assert band()["gold"] == 300


def test_it_says_when_no_backup_can_be_kept(home):
    (home / "backups").rename(home / "elsewhere")
    (home / "backups").touch()
    result = run("warband edit Wolves gold=7")
    assert result.code == 0 and result.err.count("no backup is being kept") == 1
    assert "it is not a folder" in result.err and band()["gold"] == 7


def test_a_deleted_band_comes_back_with_its_history_and_its_games(monkeypatch):
    done("play cellars --warband Wolves --game g --seed 1", "auto all")
    before = run("warband history Wolves --json").json
    done("warband delete Wolves --yes")
    assert "has been deleted" in run("warband show Wolves").err
    now = time.time()
    monkeypatch.setattr(time, "time", lambda: now + SECONDS_KEPT - 60)
    for name in "abcd":
        done(f"play barrow --game {name}")
        done(f"games abandon {name}")
    assert "Wolves" in done("warband undelete") and "Wolves" in done("backup list")
    done("warband undelete wolves")
    assert run("warband history Wolves --json").json == before
    assert run("games --json").json[0]["warband"]


def test_what_was_deleted_goes_in_the_end(monkeypatch):
    done("warband delete Wolves --yes")
    now = time.time()
    monkeypatch.setattr(time, "time", lambda: now + SECONDS_KEPT + 60)
    done("play barrow --game a")
    done("games abandon a")
    assert [each["name"] for each in run("backup list --json").json["deleted"]] == ["a"]


@pytest.mark.parametrize("moved_on", [False, True])
def test_an_abandoned_game_comes_back_with_its_band_only_if_that_has_waited(moved_on):
    done("play cellars --warband Wolves --game g --seed 1")
    before = game("auto fight")
    done("games abandon g")
    if moved_on:
        done("crawl cellars --warband Wolves --seed 2")
    assert ("gone on without it" in done("games undelete g")) == moved_on
    assert game() == before
    game("auto all")
    assert band()["adventures"] == 1


def test_a_band_redoes_all_that_it_undid():
    done("play cellars --warband Wolves --game g --seed 1", "auto all")
    done("warband rename Wolves Foxes")
    before = run("warband history Foxes --json").json
    done("warband undo Foxes")
    done("warband undo Wolves")
    assert run("games --json").json[0]["undone"] and "undone" in done("games")
    done("warband redo Wolves")
    done("warband redo Wolves")
    assert run("warband history Foxes --json").json == before
    assert not run("games --json").json[0]["undone"]
    assert "nothing to redo" in run("warband redo Foxes").err


def test_what_a_band_undid_before_a_new_change_is_set_aside_whole():
    histories = []
    for undos, changes in ((0, "123"), (1, "4"), (2, "56"), (3, "7")):
        for _ in range(undos):
            done("warband undo Wolves")
        for gold in changes:
            done(f"warband edit Wolves gold={gold}")
        histories.append([e["gold"] for e in run("warband history Wolves --json").json["ledger"]])
    for number, history in ((3, histories[0]), (1, histories[2]), (1, histories[1])):
        name = re.search('back as "(.+)"', done(f"warband undelete #{number}"))[1]
        ledger = skirmish("warband", "history", name, "--json").json["ledger"]
        assert [entry["gold"] for entry in ledger[:-1]] == history


def test_a_game_redoes_after_it_has_been_put_away():
    done("play lair --game g --seed 1")
    first, last = game("auto\nauto"), game("note a cold wind\nauto fight")
    assert game("undo 2") == first
    assert game("redo 9") == last
    assert "nothing to redo" in run("play --game g", "redo").out


def test_what_a_game_undid_before_a_new_answer_is_set_aside_whole():
    done("play lair --game g --seed 1")
    last = game("auto\n" * 6)
    game("undo 5\nnote a slip of the hand")
    done("games undelete g")
    assert game("redo 5", "g 2") == last


def test_an_undone_fight_is_never_paid_twice():
    done("play cellars --warband Wolves --game first --seed 1", "auto all")
    done("warband undo Wolves")
    done("play cellars --warband Wolves --game second --seed 1", "auto all")
    paid = band()
    assert "gone on without it" in run("play --game first", "undo\nauto all").out
    done("warband undo Wolves")
    assert "gone on without it" in run("play --game first", "undo\nauto all").out
    done("warband redo Wolves")
    assert band() == paid


def test_a_restore_passes_over_the_empty_copies_that_starting_afresh_leaves():
    before = band()
    done("backup afresh")
    done("backup afresh")
    assert "one warband" in done("backup restore")
    assert band() == before


def test_undelete_points_to_the_copy_that_the_first_release_made_before_a_removal(home):
    (home / "backups" / "00000007-removal.db").write_bytes((home / "skirmish.db").read_bytes())
    assert "00000007-removal.db" in done("warband undelete")
    assert "00000007-removal.db" in run("warband undelete Foxes").err


@pytest.mark.parametrize(("flags", "end"), [("", "dd2vtt"), ("--bare", "png")])
def test_a_level_of_the_last_dungeon_is_not_left_beside_the_next(flags, end):
    level, other = Path(f"m-level-2.{end}"), Path(f"m-level-two.{end}")
    done(f"dungeon --seed 1 {flags} --out m.{end}")
    first = level.read_bytes()
    other.touch()
    done(f"dungeon --seed 2 {flags} --out m.{end}")
    assert other.exists() and not level.exists()
    done(f"backup restore {level}")
    assert level.read_bytes() == first
