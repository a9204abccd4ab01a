"""A band is rolled up, told of an adventure at a real table, and seen to in town."""

import re

from playwright.sync_api import expect

from skirmish.model.warband import Stashed
from skirmish.warband import ledger
from tests.web.browser.test_playing import fits_the_screen, named


def test_a_band_from_its_founding_to_a_heros_page(server, served, new_tab, size):
    name = f"Rolled-{size}"
    page = new_tab(f"{server.link}#/found", size)
    page.get_by_label("The band's name").first.fill(name)
    page.get_by_label("The Star's name").fill("Red <Maud>")
    page.get_by_label("Combat Value in all").fill("12")
    named(page, "Roll them up").click()
    star, second = page.locator(".muster section").nth(0), page.locator(".muster section").nth(1)
    star.get_by_label(re.compile(r"^Kin")).select_option("dwarf")
    expect(page.locator(".muster[aria-busy]")).to_have_count(0)
    expect(star).to_contain_text("Hard to bewitch")
    second.get_by_label(re.compile(r"^Name")).fill("Wren")
    assert fits_the_screen(page)
    named(page, "Found the band").click()

    named(page, "More").click()
    page.get_by_text("Record an adventure").click()
    page.get_by_label(re.compile(r"^Gold")).fill("700")
    maud, wren = page.locator("fieldset").nth(0), page.locator("fieldset").nth(1)
    maud.get_by_text("Kit, dice and feats").click()
    maud.get_by_label("Big Bads felled").fill("1")
    maud.get_by_label(re.compile(r"^Found")).fill("rope, crossbow")
    wren.get_by_label(re.compile(r"^Fate")).select_option("dead")
    wren.get_by_label("Killed by").fill("troll")
    assert fits_the_screen(page)
    named(page, "Enter it in the ledger").click()
    expect(page.locator(".fortunes")).to_contain_text("The stone for Wren")
    page.get_by_text("Back to the band").click()

    for item, deal in (("Rope", "Put it in the stash"), ("Crossbow", "Sell it for 30 gold")):
        named(page, "Sell or stash").click()
        page.locator("dialog button", has_text=f"{item}Red <Maud>").click()
        named(page, deal).click()
        expect(page.locator(".ledger li").first).to_contain_text(item.lower())
    page.locator(".roster .name").first.click()
    page.wait_for_selector(".offers")
    page.locator(".offers button").first.click()
    expect(page.locator("#toast")).to_contain_text("for the deed slayer")
    assert fits_the_screen(page)
    band = ledger.muster(served, name).band
    leader = band.members[0]
    assert (band.gold, band.stash, leader.owed) == (730, (Stashed("rope"),), ())
    assert "dwarf" in leader.profile.traits
    expect(page.locator("h1")).to_contain_text(leader.title)
