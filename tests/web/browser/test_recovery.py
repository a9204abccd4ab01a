"""What was undone, deleted or damaged comes back in the browser too."""

import re

from playwright.sync_api import expect

from skirmish.formats.scenarios import load_setup
from skirmish.saves import campaigns
from skirmish.saves.games import abandon_game
from skirmish.store import open_store
from skirmish.warband import ledger
from tests.web import serving
from tests.web.browser.test_playing import named
from tests.web.positions import at_orders, found, saved_at


def test_a_game_a_band_and_a_campaign_redo(server, served, new_tab):
    saved_at(served, "redone", load_setup("classic"), at_orders)
    page = new_tab(f"{server.link}#/play?name=redone")
    asked = page.locator(".slip h2").inner_text()
    for word in ("Undo", "Redo"):
        with serving.answered(page):
            named(page, word).click()
    expect(page.locator(".slip h2")).to_have_text(asked)
    expect(named(page, "Redo")).to_be_disabled()

    found(served, "Redoers")
    campaigns.begin(served, "Redoers", 3)
    campaigns.choose(served, "Redoers", "wait")
    before = ledger.history(served, "Redoers")
    for address, ready in (("warband", ".roster"), ("campaign", ".chart")):
        page.goto(f"{server.link}#/{address}?name=Redoers")
        page.wait_for_selector(f"#notebook:not([inert]) {ready}")
        for word, remark in (("Undo", "Undone"), ("Redo", "Redone")):
            named(page, word).click()
            expect(page.locator("#toast")).to_contain_text(remark)
        assert ledger.history(served, "Redoers") == before


def test_a_deleted_band_and_game_are_brought_back(server, served, new_tab):
    found(served, "Mislaid")
    ledger.delete(served, "Mislaid")
    saved_at(served, "torn out", load_setup("classic"), at_orders)
    abandon_game(served, "torn out")
    page = new_tab("about:blank")
    for name, address in (("Mislaid", "warband"), ("torn out", "play")):
        page.goto(f"{server.link}#/")
        page.get_by_role("link", name="Lost something?").click()
        page.locator("li", has_text=name).get_by_role("button", name="Bring back").click()
        expect(page).to_have_url(re.compile(f"#/{address}"))
        expect(page).to_have_title(re.compile(name))


def test_a_server_starts_on_a_missing_store_and_its_first_page_restores_it(tmp_path, new_tab):
    with open_store(tmp_path / "skirmish.db") as store:
        found(store, "Survivors")
    store.path.unlink()
    with serving.Server(tmp_path) as server:
        page = new_tab(server.link)
        expect(page.get_by_role("alert")).to_contain_text("is missing")
        named(page, "Restore the newest sound backup").click()
        expect(page.locator(".entries")).to_contain_text(["", "Survivors"])
        page.close()
