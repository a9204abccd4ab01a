"""A band and two games from the first release, read value by value."""

import shutil
from pathlib import Path

import pytest

from skirmish.engine.game import Auto
from skirmish.formats.log import log_lines
from skirmish.formats.warbands import read_export
from skirmish.model.events import Noted
from skirmish.saves import deleted
from skirmish.saves.games import resume_game, saved_games
from skirmish.store import open_store
from skirmish.store.upgrades import from_1
from skirmish.warband import ledger
from tests.fixtures.corpus import as_format_1_told_it, stored

FIXTURES = Path(__file__).parent.parent / "fixtures" / "format-1"


@pytest.fixture
def old_store(tmp_path):
    shutil.copyfile(FIXTURES / "dragons.db", tmp_path / "skirmish.db")
    with open_store(tmp_path / "skirmish.db") as store:
        yield store


def check_whole(muster, pages):
    band = muster.band
    assert (band.gold, band.adventures, band.month, len(pages)) == (165, 1, 987 * 12 + 1, 6)
    assert band.house_rules == {"weapons": {"pike": {"impact": 6, "price": 35}}}
    assert [(m.profile.name, m.standing) for m in (*band.members, *muster.gone)] == [
        *[(name, "active") for name in ("Ispitan", "Johann", "Gottfried", "Sir Charles Atain")],
        ("Beatrice", "home"),
        ("Gervaise", "dead"),
        ("Jean-Paul", "retired"),
    ]
    johann = band.members[1]
    assert (johann.profile.rep, johann.profile.ss, johann.career.kills) == (5, 3, 4)
    assert johann.profile.weapons == ("halberd", "pike")
    assert muster.gone[0].career.end == "slain by a troll in the Old Mine"
    assert [roll.die for roll in pages[1].aftermath.figures[1].rolls] == [6, 2, 1]
    assert band.offers[0].number == 1


def test_a_stored_game_opens_mid_fight_and_plays_to_its_end(old_store):
    check_whole(*ledger.history(old_store, "Dragons"))
    saved = resume_game(old_store, "mid-fight")
    assert saved.game.view().fight
    assert [e.text for e in saved.events if isinstance(e, Noted)] == ["It smells of troll."]
    saved.game.auto(Auto.ALL)
    aftermath = saved.save()
    muster = ledger.muster(old_store, "Dragons")
    assert (aftermath.number, muster.band.gold) == (2, 165 + saved.game.summary.gold)
    assert (len(muster.band.members) + len(muster.gone), muster.away_in) == (7, None)
    ledger.undo(old_store, "Dragons")
    check_whole(*ledger.history(old_store, "Dragons"))


def test_a_stored_game_that_is_over_keeps_its_story(old_store):
    saved = resume_game(old_store, "finished")
    assert (saved.events[0].event, saved.events[-1].event) == ("crawl_started", "crawl_ended")
    assert saved.events[-1].summary == saved.game.summary


def test_an_export_is_imported_whole(store):
    ledger.take_in(store, read_export(FIXTURES / "dragons-export.json"), replace=True)
    check_whole(*ledger.history(store, "Dragons"))


def told(saved):
    """How many events it has, of the kinds that format 1 told alike."""
    return len(as_format_1_told_it(log_lines(saved.events)))


@pytest.fixture
def handed_over(tmp_path):
    """Its last chapter is a whole fight by the bot, in which a wall broke the party's ranks."""
    (tmp_path / "skirmish.db").write_bytes(stored(1, "handed-over.db.xz"))
    with open_store(tmp_path / "skirmish.db") as store:
        yield store


def test_a_game_opens_after_the_fight_that_was_handed_over(handed_over):
    saved = resume_game(handed_over, "g")
    assert (saved.game.summary.turns, told(saved), saved.notice()) == (41, 647, "")
    assert not deleted.deleted(handed_over)


def test_answers_that_no_longer_fit_are_kept_and_the_list_is_true(handed_over, monkeypatch):
    upgrade = from_1.UPGRADES["state"]
    with monkeypatch.context() as patch:
        patch.setitem(from_1.UPGRADES, "state", lambda old: upgrade(old) | {"loose_ranks": False})
        assert "in turn 41, so a step of turn 33 begins" in resume_game(handed_over, "g").notice()
    assert [header.card.turn for header in saved_games(handed_over)] == [33]
    assert not resume_game(handed_over, "g").notice()
    (kept,) = deleted.deleted(handed_over)
    assert "turn 41" in kept.about
    name, _ = deleted.undelete(handed_over, "game", kept.id)
    assert told(resume_game(handed_over, name)) == 647
