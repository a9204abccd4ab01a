"""From the dungeon's page, the modes' options and the campaign to the table."""

from playwright.sync_api import expect

from skirmish.formats.maps.reading import load_map
from skirmish.formats.rosters.parties import load_roster
from skirmish.formats.rules.rulebook import bundled_rules
from skirmish.saves import campaigns
from skirmish.saves.games import resume_game
from skirmish.warband import hiring, ledger
from tests.web.browser.test_playing import click, fits_the_screen, named, press
from tests.web.serving import answered


def test_a_dungeon_is_rolled_downloaded_uploaded_and_entered(new_tab, server, served):
    page = new_tab(f"{server.link}#/dungeon", "phone")
    source = page.get_by_role("combobox", name="Dungeon")
    source.select_option("quick")
    page.get_by_text("Its settings").click()
    page.get_by_label("Rooms", exact=True).fill("4")
    page.get_by_label("Seed").fill("5")
    named(page, "Roll it").click()
    expect(page.locator(".key h3").first).to_contain_text("1. ")
    key = page.locator(".key").inner_text()
    assert fits_the_screen(page)

    named(page, "Download").click()
    page.get_by_label("Format").select_option("json")
    with page.expect_download() as download:
        page.locator("dialog .primary").click()
    plan = load_map(download.value.path())
    named(page, "Players' map").click()
    expect(page.locator(".key")).to_have_count(0)

    source.select_option("map")
    named(page, "Roll it").click()
    expect(page.get_by_role("alert")).to_have_text("Choose the map's file.")
    page.get_by_label("The file").set_input_files(download.value.path())
    named(page, "Roll it").click()
    assert page.locator(".key").inner_text() == key
    named(page, "Enter it").click()
    named(page, "Go in").dblclick()
    page.wait_for_selector(".slip h2")
    assert resume_game(served, "dungeon-1").game.setup.plan.key == plan.key


def test_two_rivals_share_the_screen(new_tab, server, served):
    page = new_tab(f"{server.link}#/new")
    page.locator("[value=race]").check()
    page.get_by_label("Heroes", exact=True).fill("2")
    page.keyboard.press("Tab")
    expect(page.get_by_text("Only one of them can win")).to_be_visible()
    page.locator("[name=human]").nth(1).check()
    page.get_by_text("a name or a seed").click()
    page.get_by_label("Seed").fill("1")
    named(page, "Go in").click()
    page.wait_for_selector(".whose")
    assert len(resume_game(served, "race-1").game.humans) == 2
    shapes = page.locator(".card .base").evaluate_all("all => all.map(s => s.getAttribute('d'))")
    assert len(set(shapes)) == 2
    asked = set()
    while len(asked) < 2:
        asked.add(page.locator(".whose text").text_content())
        press(page, "b")
    expect(page.locator(".goal")).to_contain_text("gold")
    page.keyboard.press("w")
    expect(page.locator(".slip [type=range]")).to_be_visible()
    expect(page.locator(".goal")).to_contain_text("gold")


def test_an_adventure_leaves_the_campaign_and_comes_back(new_tab, server, served):
    roster = load_roster("brass-dragons", bundled_rules())
    ledger.found(served, hiring.founding("Rovers", roster, {}))
    page = new_tab(f"{server.link}#/campaign?name=Rovers", "phone")
    page.get_by_label("Seed").fill("3")
    own = {"name": "mine.toml", "mimeType": "text/plain", "buffer": b'gods = { Mawn = "fog" }'}
    page.get_by_label("Your own tables").set_input_files(own)
    click(page, named(page, "Begin the campaign"))
    expect(page.locator(".slip h2")).to_contain_text("Mawn")
    assert fits_the_screen(page)
    click(page, page.locator(".option").last)
    expect(page.locator(".slip h2")).to_be_in_viewport()
    click(page, named(page, "Undo"))
    page.locator(".lead").first.click()
    expect(page.locator('[data-key="quest:1"]')).to_be_focused()
    while not page.locator("[data-key=play]").count():
        press(page, "1")
    page.locator("[data-key=play]").click()
    page.wait_for_selector(".leaf.map")
    assert campaigns.situation(served, "Rovers").game == "Rovers-1"
    named(page, "Auto").click()
    with answered(page):
        page.locator("dialog .menu button").last.click()
    page.get_by_role("link", name="On to the aftermath").click()
    for _ in range(2):
        page.locator("[data-key=next]").click()
    page.get_by_role("link", name="Back to the campaign").click()
    news = next(n.text for n in campaigns.situation(served, "Rovers").world.news if n.notable)
    expect(page.locator(".annals")).to_contain_text(news)
