"""The table under quick hands, the keyboard, and a second tab."""

import pytest
from playwright.sync_api import expect

from skirmish.formats.scenarios import load_setup
from skirmish.model.chapters import OwnDice
from skirmish.saves import campaigns
from skirmish.saves.games import resume_game, start_game
from skirmish.warband import ledger
from skirmish.warband.editing import edit_band
from skirmish.web.views.journal import RECENT
from tests.web.browser.test_playing import click, named, press, refused
from tests.web.positions import at_a_corner_of_doors, found, played_on_elsewhere, saved_at
from tests.web.serving import answered

UNDER_THE_POINTER = """(marks) => marks.map((mark) => {
  const { x, y, width, height } = mark.getBoundingClientRect();
  const hit = document.elementFromPoint(x + width / 2, y + height / 2);
  return [mark, hit].map((each) => each.closest(".way")?.dataset.option);
})"""


def test_a_door_and_its_number_choose_that_door_and_not_its_neighbour(server, served, new_tab):
    saved = at_a_corner_of_doors(served, "corner")
    page = new_tab(f"{server.link}#/play?name=corner")
    page.wait_for_selector(".ink path", state="attached")
    page.get_by_label("Fit the whole level").click()
    pairs = page.locator(".way .key, .way .glow").evaluate_all(UNDER_THE_POINTER)
    assert len(pairs) >= 4 and all(meant == hit for meant, hit in pairs)
    click(page, page.locator(".way .key", has_text="1"))
    saved.game.answer(saved.game.pending.options[0].answer())
    assert resume_game(served, "corner").game.events == saved.game.events


def test_every_quick_undo_counts(server, served, new_tab):
    start_game(served, "hasty", load_setup("classic"), 1)
    for _ in range(4):
        played_on_elsewhere(served, "hasty")
    page = new_tab(f"{server.link}#/play?name=hasty")
    named(page, "Undo").click(click_count=4)
    expect(named(page, "Undo")).to_be_disabled()
    assert not resume_game(served, "hasty").game.can_undo

    found(served, "Hasty")
    for _ in range(3):
        ledger.write(served, "Hasty", lambda band, _: edit_band(band, ["gold+=1"]))
    page.goto(f"{server.link}#/warband?name=Hasty")
    expect(page.locator(".ledger li")).to_have_count(4)
    named(page, "Undo").click(click_count=3)
    expect(page.locator(".ledger li")).to_have_count(1)


def test_keys_work_in_the_dice_field_which_takes_only_dice(server, served, new_tab):
    setup = load_setup("quest", settings=["goal=field"])
    start_game(served, "typist", setup, 1, own_dice=OwnDice.PARTY)
    page = new_tab(f"{server.link}#/play?name=typist")
    page.get_by_label("every die").check()
    press(page, "1")
    for typed in ("-1 2 3 4", "1.2 3 4", "1d6 3 4"):
        page.get_by_label("Your dice").fill(typed)
        page.keyboard.press("Enter")
        expect(page.locator(".slip .fault")).to_contain_text("only the numbers on the dice")
        expect(page.locator(".tray .die")).to_have_count(0)
    expect(page.get_by_label("Your dice")).to_be_focused()
    press(page, "u")
    assert not resume_game(served, "typist").game.can_undo


def test_reading_from_the_start_outlasts_a_click(server, served, new_tab):
    saved_at(served, "long", load_setup("classic"), lambda game: len(game.events) > 2 * RECENT)
    page = new_tab(f"{server.link}#/play?name=long")
    named(page, "Read from the start").click()
    turns = page.locator(".turns h3")
    expect(turns.first).to_have_text("Set-up")
    read = turns.all_text_contents()
    press(page, "b")
    assert turns.all_text_contents()[: len(read)] == read


def test_a_note_outlasts_play_in_another_tab(server, served, new_tab, errors):
    start_game(served, "noted", load_setup("classic"), 1)
    page = new_tab(f"{server.link}#/play?name=noted")
    page.wait_for_selector(".option")
    page.keyboard.press("n")
    page.locator("textarea").fill("A cold draught")
    played_on_elsewhere(served, "noted")
    named(page, "Write it in").click()
    expect(page.locator("dialog .fault")).to_contain_text("played on elsewhere")
    assert "409" in refused(page, errors)
    named(page, "Write it in").press("Enter")
    expect(page.locator(".turns")).to_contain_text("A cold draught")


@pytest.mark.parametrize("deed", ["Step on", "Take over from here"])
def test_watching_catches_up_with_another_tab(server, served, new_tab, errors, deed):
    start_game(served, deed, load_setup("cellars"), 1)
    page = new_tab(f"{server.link}#/watch?name={deed}")
    named(page, "Pause").click()
    expect(named(page, "Play")).to_be_visible()
    expect(page.locator(".slip")).to_contain_text("stays saved at turn")
    played_on_elsewhere(served, deed)
    with page.expect_response("**/api/game/watch?*"):
        named(page, deed).click()
    expect(page.locator("#toast")).to_contain_text("played on elsewhere")
    assert "409" in refused(page, errors)
    page.wait_for_selector("#notebook:not([inert])")
    named(page, "Take over from here").press("Enter")
    expect(page.locator(".option").first).to_be_visible()


def test_one_key_in_town_takes_the_twelfth_option(server, served, new_tab):
    for name in ("Typists", "Twins"):
        found(served, name)
        ledger.write(served, name, lambda band, _: edit_band(band, ["gold=5000"]))
        options = campaigns.begin(served, name, 3).options
    campaigns.choose(served, "Twins", options[11].id)
    page = new_tab(f"{server.link}#/campaign?name=Typists")
    page.wait_for_selector(".option")
    with answered(page):
        page.keyboard.type("c")
    typed, chosen = (ledger.history(served, name)[1] for name in ("Typists", "Twins"))
    assert [each.text for each in typed] == [each.text for each in chosen]
