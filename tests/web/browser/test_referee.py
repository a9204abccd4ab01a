"""The referee on a phone. The player here reads nothing but the screen."""

import re
from itertools import cycle

from playwright.sync_api import expect

from skirmish.model.profile import Roster
from skirmish.saves.games import resume_game
from skirmish.warband import hiring, ledger
from tests.commands import skirmish
from tests.scenes import figure
from tests.web.browser.test_playing import fits_the_screen, named

SPOTS = cycle([0.1, 0.9])
"""Two quick taps on one spot are a double tap, whose second half the page drops."""


def tap(page, control):
    """Wait until the page shows what has come of it."""
    before = page.locator(".referee").get_attribute("data-revision")
    control.tap(position={"x": next(SPOTS) * control.bounding_box()["width"], "y": 20})
    page.wait_for_selector(f'.referee:not([data-revision="{before}"])')


def fight_a_round(page, hero, foe):
    hero.tap()
    foe.tap()
    tap(page, page.get_by_role("button", name="Fight a round"))


def take_a_step(page):
    """Whoever has not yet fought in this activation does; and then the first button."""
    heroes, foes = page.locator(".hero.ready:not(.done)"), page.locator(".foe.ready")
    to_fight = page.locator(".guide").get_by_text("Fight a round").count()
    if to_fight and heroes.count():
        fight_a_round(page, heroes.first, foes.first)
    else:
        tap(page, page.locator(".dock .buttons button").first)


def test_a_whole_adventure_from_the_first_room_to_the_aftermath(new_tab, server, served):
    # Underpriced heroes and an early main body keep it short.
    pair = Roster("Pair", tuple(figure(6, name=name, hardiness=3, cv=2) for name in ("Ann", "Bo")))
    ledger.found(served, hiring.founding("Table pair", pair, {"pefs": {"main_body_from": 2}}))
    page = new_tab(f"{server.link}#/referee", "phone")
    page.get_by_label("Adventure").select_option("classic")
    page.locator("[name=band]").select_option("warband:Table pair")
    page.get_by_label("Seed").fill("4")
    named(page, "Set out").tap()
    tap(page, named(page, "Go in"))
    expect(page.locator(".guide")).to_contain_text("west to east")

    for _ in range(150):
        if page.get_by_text("The aftermath").count():
            break
        take_a_step(page)
    assert fits_the_screen(page)
    page.get_by_text("The aftermath").tap()
    expect(page.get_by_role("heading", name="Who came home")).to_be_visible()
    named(page, "Next: what they learnt").tap()
    expect(page.locator(".advance").first).to_be_visible()
    (adventure,) = [p.aftermath for p in ledger.history(served, "Table pair")[1] if p.aftermath]
    assert adventure.outcome == "success"


def test_many_instructions_come_a_few_at_a_time_and_a_table_can_be_pasted(
    new_tab, server, monkeypatch
):
    monkeypatch.setenv("SKIRMISH_HOME", str(server.home))
    kinds = ("ghoul", "wraith", "vampire", "necromancer", "skeleton archer", "giant spider")
    typed = "".join(f"add {kind}\n" for kind in kinds) + "turn\n6\n1\n"
    skirmish("referee", "--game", "host", "--own-dice", "--seed", 1, typed=typed)
    page = new_tab(f"{server.link}#/referee?name=host", "phone")
    shown = page.locator(".guide li:visible")
    expect(shown.first).to_contain_text("Ghoul 1")
    assert page.locator(".guide").bounding_box()["height"] < page.viewport_size["height"] / 4
    shown.first.tap()
    expect(shown.first).to_contain_text("Wraith 1")
    page.get_by_text("show all").tap()
    expect(shown).to_have_count(len(kinds) + 1)

    named(page, "More").tap()
    named(page, "Roll dice or a table").tap()
    page.get_by_label("Or a table of your own").fill("1-3 Silence\n4-6 Silence")
    named(page, "Roll").tap()
    expect(page.locator(".told-now")).to_contain_text("Silence")
    named(page, "More").tap()
    named(page, "Add enemies").tap()
    named(page, "Put them on the table").tap()
    expect(page.locator(".foe")).to_have_count(len(kinds) + 1)


def test_a_game_from_the_terminal_goes_on_with_the_odds_and_own_dice(
    new_tab, server, served, monkeypatch
):
    monkeypatch.setenv("SKIRMISH_HOME", str(server.home))
    skirmish("referee", "classic", "--game", "den", "--own-dice", typed="add 2 skeleton\n")
    page = new_tab(f"{server.link}#/play?name=den", "phone")
    page.locator('[data-key="gottfried"]').tap()
    page.locator('[data-key="skeleton-2"]').tap()
    expect(page.locator(".odds")).to_have_text(re.compile(r"Skeleton 2 \(\d+%\), Gottfried"))
    tap(page, page.get_by_role("button", name="Fight a round"))
    while page.locator(".to-come").count() > 1:
        named(page, "1").tap()
    tap(page, named(page, "1"))
    tap(page, named(page, "Roll for me"))
    expect(page.locator(".told-now")).to_contain_text("Melee: Gottfried rolls")
    (melee,) = [event for event in resume_game(served, "den").events if event.event == "melee"]
    assert set(melee.roll.dice) == {1}

    tap(page, named(page, "Undo"))
    expect(page.locator(".dock h2")).to_contain_text("for Skeleton 2")
    assert "roll 3d6 for Skeleton 2" in skirmish("referee", "--game", "den").out
