"""Powers that the page has never heard of."""

from playwright.sync_api import expect

from skirmish.model import events as ev
from skirmish.saves.games import resume_game
from tests.powers_on_show import at_the_altar, lamp_in_hand, lamplit
from tests.web.positions import saved_at
from tests.web.serving import answered


def test_a_condition_is_marked_and_explained_and_a_choice_is_put(server, served, new_tab):
    saved_at(served, "altar", lamplit(), at_the_altar)
    page = new_tab(f"{server.link}#/play?name=altar")
    expect(page.locator('[data-figure="ada"] .sign')).to_have_text("S")
    page.locator(".card").click()
    expect(page.locator(".powers")).to_contain_text("Soot (until it rests)<b>Black</b>.")
    page.keyboard.press("Escape")
    with answered(page):
        page.locator(".option", has_text="Walk on").click()
    expect(page.locator(".line", has_text="The choice is made: Walk on.")).to_be_attached()


def test_a_click_on_an_enemy_offers_what_can_be_done_to_it_or_its_group(server, served, new_tab):
    game = saved_at(served, "lamp", lamplit(), lamp_in_hand).game
    fire = next(option for option in game.pending.options if option.action == "place fire")
    page = new_tab(f"{server.link}#/play?name=lamp")
    page.locator(f'[data-figure="{fire.subject}"]').dispatch_event("click")
    expect(page.locator("dialog .menu")).to_contain_text("Use Smoke on the enemy")
    with answered(page):
        page.locator("dialog button", has_text="Use Place fire").click()
    later = resume_game(served, "lamp").game.events[len(game.events) :]
    assert next(e for e in later if isinstance(e, ev.Used)).targets == (fire.subject,)
