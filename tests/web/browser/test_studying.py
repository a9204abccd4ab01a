"""The first page, the guided fight, odds, simulations and looking things up."""

import re

from playwright.sync_api import expect

from skirmish.saves.games import resume_game
from tests.web.browser.test_playing import click, fits_the_screen, named


def test_one_click_begins_the_lesson_and_one_comes_back_to_it(server, served, new_tab):
    page = new_tab(server.link, "phone")
    page.get_by_role("button", name="guided fight").dblclick()
    expect(page.locator(".lesson")).to_contain_text("Welcome")
    click(page, page.locator(".option").first)
    expect(page.locator(".lesson")).to_contain_text("Try the door")
    page.get_by_label("First page").click()
    page.get_by_role("link", name="Go on with lesson-1").click()
    expect(page.locator(".lesson")).to_contain_text("Try the door")
    named(page, "Auto").click()
    page.get_by_text("All the rest").click()
    named(page, "On to a gentle first crawl").click()
    expect(page).to_have_title(re.compile("^cellars-"))
    assert resume_game(served, "lesson-1").game.summary.outcome


def test_odds_follow_the_choices_and_ones_own_table_is_rolled(server, new_tab):
    page = new_tab(f"{server.link}#/odds?theirs=army:skeletons", "phone")
    title = page.locator(".chances h2")
    page.get_by_label("Who", exact=True).select_option("Johann")
    page.get_by_label("Against: state").select_option("dazzled")
    expect(title).to_have_text(re.compile(r"Johann \(Rep 4\) against Skeleton \(Rep 3, dazzled\)"))
    named(page, "Spell").click()
    expect(title).to_contain_text("Ispitan (Rep 5) casts Dazzle")
    named(page, "Table").click()
    page.get_by_label("Which table?").select_option("own")
    page.get_by_role("textbox", name="One row a line").fill("1-6 Rats & <3 mice")
    named(page, "Roll it").click()
    expect(page.locator(".rolls b")).to_have_text("Rats & <3 mice")
    expect(page.locator(".bars tr")).to_have_text(["Rats & <3 mice100.0%"])
    assert fits_the_screen(page)


def test_a_simulation_is_stopped_and_goes_on(server, new_tab):
    page = new_tab(f"{server.link}#/simulate?scenario=barrow")
    page.get_by_label("Compare with").select_option("Other kit")
    page.get_by_label("AC", exact=True).fill("8")
    named(page, "Find out").click()
    expect(page.locator(".rates b:not(.figure)")).to_have_text(["As they are", "With the new kit"])
    named(page, "Stop").click()
    expect(page.locator(".trial")).to_contain_text("Stopped")
    expect(page.get_by_role("heading", name="Side by side")).to_be_visible()
    played = page.locator("progress").get_attribute("value")
    named(page, "Go on").click()
    expect(page.locator("progress")).not_to_have_attribute("value", played)


def test_looking_closer_simulates_all_that_was_chosen(server, new_tab):
    page = new_tab(f"{server.link}#/new?scenario=quest")
    page.get_by_role("combobox", name="Goal").select_option("field")
    with page.expect_request("**/api/simulations") as sent:
        page.get_by_role("link", name="Look closer").click()
    assert sent.value.post_data_json["contenders"][0]["settings"] == {"goal": "field"}
    named(page, "Stop").click()
    expect(page.locator(".trial")).to_contain_text("Stopped")


def test_a_monster_is_found_and_leads_to_its_powers(server, new_tab):
    page = new_tab(f"{server.link}#/lookup", "phone")
    page.get_by_role("searchbox").fill("SKELETONS")
    first = page.locator(".entry").first
    first.locator("table").get_by_role("link", name="Skeleton rider").first.click()
    expect(page.get_by_role("searchbox")).to_have_value("Skeleton rider")
    page.get_by_role("searchbox").fill("SKELETON rider")
    expect(first.locator("h2")).to_have_text("Skeleton rider monster")
    first.get_by_role("link", name="terror").click()
    expect(first.locator("h2")).to_have_text("Terror power")
    expect(first.locator(".stamp")).to_have_text(re.compile("reported|inferred|house rule"))
    assert fits_the_screen(page)
