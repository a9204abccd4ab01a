"""Every format that has ever been written still opens, whole and where it was left."""

import pytest

from skirmish.engine.game import Auto
from skirmish.errors import InputError
from skirmish.formats.warbands import read_export
from skirmish.render.commentary import commentary
from skirmish.render.rebuilt_state import rebuild
from skirmish.render.story import tell
from skirmish.saves import campaigns
from skirmish.saves.games import game_names, resume_game
from skirmish.store import open_store
from skirmish.warband import ledger
from tests.commands import skirmish
from tests.fixtures.corpus import FORMATS, check_same, install, shown, stored
from tests.fixtures.shown import band_shown, game_shown

GAMES = [(number, name) for number in FORMATS for name in shown(number)["games"]]
BANDS = [(number, name) for number in FORMATS for name in shown(number)["bands"]]


@pytest.fixture
def old(number, tmp_path):
    with open_store(install(number, tmp_path / "old"), backed_up=False) as store:
        yield store


@pytest.mark.parametrize(("number", "name"), GAMES)
def test_a_game_opens_where_it_was_left_and_plays_to_an_end(old, number, name):
    saved, then = resume_game(old, name), shown(number)["games"][name]
    check_same(then, game_shown(saved), number)
    marked = rebuild(saved.events).conditions
    assert {figure for figure, held in marked.items() if "dazzled" in held} == {
        figure for figure, now in then["figures"].items() if now["dazzled"]
    }
    assert "undone" in saved.notice() if name == "undone" else not saved.notice()
    if saved.game.pending:
        saved.game.auto(Auto.ALL)
        assert bool(saved.save()) == bool(saved.warband)
    again = resume_game(old, name)
    assert again.events == saved.events
    assert again.game.events[-1].summary == again.game.summary
    assert tell(again.game.setup, again.events) and commentary(again.events)


@pytest.mark.parametrize("name", ["edited", "own dice", "race in_a_fight", "the keeper's side"])
@pytest.mark.parametrize("number", FORMATS)
def test_a_game_undoes_and_redoes_across_formats(old, number, name):
    saved = resume_game(old, name)
    for _ in range(3):
        saved.undo()
    saved = resume_game(old, name)
    for _ in range(3):
        saved.redo()
    check_same(shown(number)["games"][name], game_shown(resume_game(old, name)), number)


@pytest.mark.parametrize(("number", "name"), BANDS)
def test_a_band_opens_whole(old, number, name):
    check_same(shown(number)["bands"][name], band_shown(old, name))


@pytest.mark.parametrize(("number", "name"), BANDS)
def test_an_export_is_imported_whole_and_goes_on(tmp_path, number, name):
    (file := tmp_path / "band.json").write_bytes(stored(number, f"{name}.json.xz"))
    then = shown(number)["bands"][name]
    with open_store() as store:
        band, _ = ledger.take_in(store, read_export(file))
        check_same(then | {"band": then["band"] | {"game": None}}, band_shown(store, name))
        if band.world:
            assert (
                campaigns.play_an_adventure(store, name)[-1].band.adventures == band.adventures + 1
            )


@pytest.mark.parametrize("number", FORMATS)
def test_an_adventure_that_was_undone_never_pays_again(old):
    with pytest.raises(InputError, match="gone on without it"):
        resume_game(old, "undone").undo()
    assert len(game_names(old)) > 30


@pytest.mark.parametrize("number", FORMATS)
def test_the_commands_run_on_it(tmp_path, number):
    install(number, tmp_path / "home")
    assert skirmish("play", "--game", "away", "--json", typed="auto all\n").json["outcome"]
    assert skirmish("crawl", "cellars", "--warband", "Lamp", "--seed", 1, "--json").json["outcome"]
    assert skirmish("warband", "show", "Dragons", "--json").json["adventures"] == 2
