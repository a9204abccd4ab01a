"""What the player chose or typed is kept, and what is said of it is true."""

import re

from playwright.sync_api import expect

from skirmish.formats.dungeons.making import Request, make_dungeon
from skirmish.formats.maps.own_json import plan_text
from skirmish.formats.scenarios import load_setup
from skirmish.saves.games import game_names, resume_game, start_game, warband_setup
from skirmish.warband import ledger
from tests.web.browser.test_playing import named, refused
from tests.web.positions import finished, found, played_on_elsewhere

ORCS = plan_text(make_dungeon(Request(generator="quick", seed=5, army="orcs")))


def upload(name, text):
    return {"name": name, "mimeType": "text/plain", "buffer": text.encode()}


def before_and_after_a_reload(page):
    yield
    page.reload()
    yield


def test_choices_outlast_a_scenario_a_deletion_and_a_reload(server, served, new_tab):
    start_game(served, "doomed", load_setup("classic"), 1)
    page = new_tab(f"{server.link}#/new")
    band, army = page.locator("[name=band]"), page.locator("[name=army]")
    band.select_option("party:doorbreakers")
    army.select_option("orcs")
    page.locator("[value=quest]").check()
    page.get_by_role("combobox", name="Goal").select_option(label="Rescue the captives")
    for scenario in ("barrow", "quest"):
        page.locator(f"[value={scenario}]").check()
    page.get_by_label("Abandon doomed").click()
    expect(page.locator("dialog")).to_contain_text("No warband is changed")
    named(page, "Tear it out").click()
    expect(page.locator("dialog")).to_have_count(0)
    expect(page.get_by_role("combobox", name="Goal")).to_have_value("rescue")
    for _ in before_and_after_a_reload(page):
        assert (band.input_value(), army.input_value()) == ("party:doorbreakers", "orcs")
        expect(page.locator("[value=quest]")).to_be_checked()


def test_a_stocked_map_is_announced_with_its_own_enemy(server, served, new_tab):
    page = new_tab(f"{server.link}#/new")
    page.locator("[name=army]").select_option("beasts")
    page.get_by_text("Another dungeon").click()
    page.get_by_role("combobox", name="Dungeon").select_option("map")
    page.get_by_label("The file").set_input_files(upload("orcs.json", ORCS))
    expect(page.locator(".pair .red select:visible")).to_have_text(re.compile("^Orc"))
    named(page, "Go in").click()
    expect(page.locator("h1 small")).to_contain_text("against the orc")


def test_a_bad_number_is_unfolded_and_explained(server, new_tab):
    page = new_tab(f"{server.link}#/new")
    page.locator("[value=quest]").check()
    for fold, label, cause in (
        ("finer settings", "Captives", "Captives: give a whole number from 1 to 100."),
        ("a name or a seed", "Seed", "Seed: give a whole number, 0 or more."),
    ):
        field = page.get_by_label(label, exact=True)
        page.get_by_text(fold).press("Enter")
        field.fill("-1")
        page.get_by_text(fold).press("Enter")
        page.get_by_role("button", name="Go in").press("Enter")
        expect(page.get_by_role("alert")).to_have_text(cause)
        expect(field).to_be_focused()
        field.fill("3")


def test_going_in_straight_from_a_changed_setting_is_not_lost(server, new_tab):
    page = new_tab(f"{server.link}#/?scenario=race", "phone")
    page.get_by_text("Only one of them can win").evaluate("note => note.style.height = '20rem'")
    page.get_by_text("finer settings").click()
    page.get_by_label("Dice for Bless").fill("99")
    named(page, "Go in").click()
    expect(page.get_by_role("alert")).to_contain_text("Dice for Bless")


def test_a_race_and_a_finished_game_promise_a_band_nothing_untrue(server, served, new_tab):
    found(served, "Told")
    finished(served, "told-over", warband_setup(served, "Told", "cellars"), 1, warband="Told")
    page = new_tab(f"{server.link}#/new")
    page.locator("[name=band]").select_option("warband:Told")
    expect(page.locator(".pair .blue")).to_contain_text("goes into its ledger")
    page.locator("[value=race]").check()
    expect(page.locator(".pair .blue")).to_contain_text("will not change the band")
    page.get_by_label("Abandon told-over").click()
    expect(page.locator("dialog")).to_contain_text("stays in the band's ledger")


def test_a_game_that_was_played_on_elsewhere_can_still_be_deleted(server, served, new_tab, errors):
    start_game(served, "moving", load_setup("classic"), 1)
    page = new_tab(f"{server.link}#/new")
    page.get_by_label("Abandon moving").click()
    played_on_elsewhere(served, "moving")
    named(page, "Tear it out").click()
    expect(page.locator("dialog .fault")).to_contain_text("played on elsewhere")
    assert "409" in refused(page, errors) and "moving" in game_names(served)
    named(page, "Tear it out").press("Enter")
    expect(page.locator("dialog")).to_have_count(0)
    assert "moving" not in game_names(served)


def test_saved_games_are_few_until_searched_or_unfolded(server, served, new_tab):
    for number in range(12):
        start_game(served, f"shelved-{number}", load_setup("barrow"), 1)
    page = new_tab(f"{server.link}#/new")
    games = page.locator(".entries").first.locator("b")
    expect(games).to_have_count(5)
    expect(page.get_by_role("heading", name="Warbands")).to_be_in_viewport()
    page.get_by_label("Search the games").fill("barrow SHELVED-0")
    expect(games).to_have_text(["shelved-0"])
    page.get_by_label("Search the games").fill("shelved")
    named(page, "Show 7 more").click()
    expect(games).to_have_count(12)


def test_a_dungeon_outlasts_a_reload_and_going_back_and_follows_its_band(server, served, new_tab):
    page = new_tab(f"{server.link}#/dungeon")
    caption = page.locator(".caption")
    page.get_by_role("combobox", name="Dungeon").select_option("quick")
    page.get_by_text("Its settings").click()
    page.get_by_label("Rooms", exact=True).fill("3")
    page.get_by_label("Seed").fill(seed := str(2**62 + 1))
    named(page, "Roll it").click()
    expect(caption).to_contain_text(f"3 rooms, quick, seed {seed}")
    page.get_by_label("For whom?").select_option("party:doorbreakers")
    expect(caption).to_contain_text(f"for {load_setup('keeper').party.cv} CV")
    rolled = caption.inner_text()
    page.reload()
    expect(caption).to_have_text(rolled)
    named(page, "Enter it").click()
    page.get_by_label("Name of the game").fill("followed")
    named(page, "Go in").click()
    page.wait_for_selector(".slip h2")
    assert resume_game(served, "followed").game.setup.party == load_setup("keeper").party
    page.go_back()
    expect(caption).to_have_text(rolled)


def test_an_uploaded_map_outlasts_a_reload_and_says_when_it_is_bare(server, new_tab):
    bare = plan_text(make_dungeon(Request(generator="quick", seed=5, stocking="none")))
    page = new_tab(f"{server.link}#/dungeon?source=map")
    page.get_by_label("The file").set_input_files(upload("bare.json", bare))
    named(page, "Roll it").click()
    rolled = page.locator(".caption").inner_text()
    page.reload()
    expect(page.locator(".caption")).to_have_text(rolled)
    named(page, "Download").click()
    page.get_by_label("Rooms at an inch").fill("1-99")
    page.get_by_label("Format").select_option("txt")
    with page.expect_download() as download:
        page.locator("dialog .primary").click()
    assert download.value.suggested_filename.endswith(".txt")
    named(page, "Enter it").click()
    expect(page.locator("dialog")).to_contain_text("It is not stocked")


def test_the_players_view_gives_nothing_away(server, new_tab):
    page = new_tab(f"{server.link}#/dungeon?source=halls&seed=2")
    expect(page.locator(".caption")).to_contain_text(re.compile("levels.*Undead"))
    named(page, "Players' map").click()
    for _ in before_and_after_a_reload(page):
        expect(page.locator(".caption")).not_to_contain_text(re.compile("levels|Undead|seed"))


def test_the_later_of_a_file_and_a_paste_founds_the_band(server, served, new_tab):
    page = new_tab(f"{server.link}#/found")
    page.get_by_label("Or choose a file").set_input_files(upload("old.csv", "Name,Rep\nFiled,4"))
    page.get_by_label("Paste a table").fill("Name,Rep\nPasted,4")
    expect(page.get_by_text("The pasted table will be read, and not old.csv")).to_be_visible()
    named(page, "Bring them in").click()
    expect(page.locator(".roster .name")).to_have_text("Pasted")
    assert ledger.muster(served, "Pasted's band").band.members
