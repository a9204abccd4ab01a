"""Standing orders, counters and room names on the board."""

from playwright.sync_api import expect

from skirmish import load_setup
from skirmish.model.decisions import Verb
from skirmish.saves.games import resume_game
from tests.web.positions import saved_at
from tests.web.serving import answered


def in_a_named_room(game):
    fight = game.view().fight
    return fight and game.pending.find(Verb.FOCUS) and game.view().sites[fight.area].title


def test_a_tap_explains_a_monster_and_offers_to_set_all_on_it(server, served, new_tab):
    game = saved_at(served, "tap", load_setup("lair"), in_a_named_room).game
    foe = [o.subject for o in game.pending.options if o.verb is Verb.FOCUS][-1]
    page = new_tab(f"{server.link}#/play?name=tap")
    expect(page.locator(f'[data-figure="{foe}"] .picture path').first).to_be_attached()
    page.locator(".room").last.dispatch_event("click")
    expect(page.locator("dialog")).to_contain_text(game.view().sites[game.view().fight.area].title)
    page.keyboard.press("Escape")
    page.locator(f'[data-figure="{foe}"]').dispatch_event("click")
    expect(page.locator("dialog .powers")).to_be_visible()
    with answered(page):
        page.locator("dialog button", has_text="All on").click()
    later = resume_game(served, "tap").game.events[len(game.events) :]
    assert (later[0].order, later[0].target) == ("focus", foe)


def test_stepping_in_and_asking_to_be_asked(server, served, new_tab):
    turn = max(saved_at(served, "step", load_setup("lair"), lambda g: g.unasked).game.unasked)
    page = new_tab(f"{server.link}#/play?name=step")
    expect(page.locator(".option").first).to_be_visible()
    for choice in (f"Go back to turn {turn}", "Ask me every turn"):
        page.keyboard.press("s")
        with answered(page):
            page.locator("dialog button", has_text=choice).click()
    game = resume_game(served, "step").game
    assert game.always_asks and game.summary.turns == turn


def test_an_order_for_one_turn_only(server, served, new_tab):
    saved_at(served, "once", load_setup("lair"), lambda g: g.pending.find(Verb.FOCUS))
    page = new_tab(f"{server.link}#/play?name=once")
    page.get_by_label("For this turn only").check()
    with answered(page):
        page.keyboard.press("1")
    assert resume_game(served, "once").game.view().party.wants_a_say(10_000)
