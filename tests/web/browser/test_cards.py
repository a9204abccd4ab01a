"""The table's smaller parts: levels, own dice, the cards that change a figure, and the shop."""

import re

from attrs import evolve
from playwright.sync_api import expect

from skirmish.formats.scenarios import load_setup
from skirmish.model import events as ev
from skirmish.model.chapters import OwnDice
from skirmish.model.decisions import Verb
from skirmish.model.dungeon import xy
from skirmish.saves.games import resume_game, start_game
from skirmish.warband import hiring, ledger
from tests.web.browser.test_playing import click, fits_the_screen, named, press, refused
from tests.web.positions import at_orders, finished, saved_at


def open_card(page, name):
    named(page, "More").click()
    page.get_by_text("Look at a figure").click()
    page.locator("dialog button", has_text=name).click()


def test_switching_level_and_waiting_for_wanderers(server, served, new_tab):
    def downstairs(game):
        view = game.view()
        watchful = not view.fight and game.pending.find(Verb.WAIT)
        areas = view.dungeon.areas
        return watchful and (areas[0].level, areas[view.party.area].level) == (1, 2)

    saved_at(served, "levels", load_setup("classic"), downstairs)
    page = new_tab(f"{server.link}#/play?name=levels")
    heroes = page.locator(".token .hero")
    expect(heroes.first).to_be_visible()
    named(page, "Level 1").click()
    expect(page.locator(".ink")).to_contain_text("way in")
    expect(heroes).to_have_count(0)
    page.keyboard.press("m")
    page.keyboard.press("PageDown")
    expect(named(page, "Level 2")).to_have_attribute("aria-pressed", "true")
    expect(page.locator(".ink")).to_contain_text("to L1")
    expect(heroes.first).to_be_visible()
    click(page, page.locator(".option", has_text="Wait for wanderers"))
    events = resume_game(served, "levels").game.events
    assert "wandering" in [event.rule for event in events if isinstance(event, ev.Paused)]


def test_own_dice_are_tapped_in_taken_back_and_used(server, served, new_tab, errors):
    setup = load_setup("quest", settings=["goal=field"])
    start_game(served, "dice", setup, 1, own_dice=OwnDice.PARTY)
    page = new_tab(f"{server.link}#/play?name=dice", "phone")
    click(page, page.locator(".option").first)
    expect(page.locator(".slip h2")).to_contain_text("roll 4d6")
    named(page, "Use these").click()
    expect(page.locator(".slip .fault")).to_have_text("Give the number on each die.")
    page.get_by_label("Add a 2").click()
    named(page, "Use these").click()
    expect(page.locator(".slip .fault")).to_have_text("That is 1 die, and this roll takes 4.")
    assert "400" in refused(page, errors)
    for face in (3, 4, 5, 6):
        page.get_by_label(f"Add a {face}").click()
    expect(page.get_by_label("Your dice")).to_have_value("2 3 4 5")
    page.get_by_label("Take the last die back").click()
    page.get_by_label("Add a 1").click()
    assert fits_the_screen(page)
    click(page, named(page, "Use these"))
    chapters = resume_game(served, "dice").game.chapters
    assert [e.faces for each in chapters for e in each.entries if e.faces] == [(2, 3, 4, 1)]


def test_a_figure_is_changed_and_put_on_another_square(server, served, new_tab, errors):
    view = saved_at(served, "edits", load_setup("classic"), at_orders).game.view()
    page = new_tab(f"{server.link}#/play?name=edits")
    open_card(page, "Gottfried")
    page.get_by_text("Change this figure").click()
    page.get_by_label("Playing at Rep").fill("9")
    named(page, "Change").click()
    expect(page.locator("dialog .fault")).to_have_text("Gottfried can play at Rep 1 to 6.")
    assert "400" in refused(page, errors)
    page.get_by_label("Playing at Rep").fill("2")
    page.get_by_label("Weapons").fill("sword, bow")
    click(page, named(page, "Change"))
    expect(page.locator(".card", has_text="Gottfried")).to_contain_text("Rep 2")

    taken = {figure.square for figure in view.figures.values()}
    free = min(set(view.dungeon.areas[view.fight.area].squares) - taken)
    (x, y), (u, v) = xy(view.figures["gottfried"].square), xy(free)
    open_card(page, "Gottfried")
    page.get_by_text("Put it on another square").click()
    expect(page.get_by_role("application")).to_be_focused()
    for way, count in {"Left": x - u, "Right": u - x, "Up": y - v, "Down": v - y}.items():
        for _ in range(count):
            page.keyboard.press(f"Arrow{way}")
    press(page, "Enter")
    thief = resume_game(served, "edits").game.view().figures["gottfried"]
    assert (thief.rep, thief.profile.weapons, thief.square) == (2, ("sword", "bow"), free)


def test_a_band_shows_its_quests_and_is_equipped_and_changed(server, served, new_tab, errors):
    first = hiring.founding("Buyers", load_setup("classic").party, {})
    ledger.found(served, evolve(first, band=evolve(first.band, gold=60, quests_won={"keeper": 3})))
    page = new_tab(f"{server.link}#/warband?name=Buyers", "phone")
    expect(page.locator(".record")).to_have_text("It has won quests 1 to 3 of keeper.")
    named(page, "Buy").click()
    page.locator("dialog [name=figure]").select_option("Beatrice")
    page.locator('[value="magic armour"]').check()
    named(page, "Buy it").click()
    expect(page.locator("dialog .fault")).to_contain_text("Buyers has 60")
    assert "400" in refused(page, errors)
    page.locator('[value="potion"]').check()
    named(page, "Buy it").click()
    expect(page.locator(".roster tbody", has_text="Beatrice")).to_contain_text("potion")
    page.get_by_role("link", name="Beatrice").click()
    named(page, "Edit").click()
    page.get_by_label("Name", exact=True).fill("Bea")
    named(page, "Change").click()
    expect(page.locator("h1")).to_have_text(re.compile(r"^Bea(?!trice)"))
    expect(page.locator(".portrait")).to_contain_text("Potion")
    assert ledger.muster(served, "Buyers").band.gold == 10
    assert fits_the_screen(page)


def test_a_race_ends_with_its_winner_and_a_field_with_no_chambers(server, served, new_tab):
    race = finished(served, "won", load_setup("race", settings=["heroes=2"]), 1).game.summary
    finished(served, "field", load_setup("quest", settings=["goal=field"]), 1)
    page = new_tab(f"{server.link}#/play?name=won")
    expect(page.locator(".slip .stamp")).to_have_text(f"{race.winner} wins")
    page.goto(f"{server.link}#/play?name=field")
    expect(page.locator(".slip dt")).to_have_text(["turns", "fights", "kills", "gold"])
    expect(page.locator(".goal")).to_have_count(0)
    page.get_by_label("First page").click()
    won = page.locator(".entries li", has=page.get_by_text("won", exact=True))
    expect(won.locator(".stamp")).to_have_text(f"{race.winner} wins")
