"""From the last click of a game to the last step of its aftermath."""

import pytest
from playwright.sync_api import expect

from skirmish.formats.files import bundled
from skirmish.formats.scenarios import load_setup
from skirmish.model.world import Goal
from skirmish.saves import campaigns
from skirmish.saves.games import resume_game, start_game, warband_setup
from skirmish.starting import resolve
from skirmish.warband import ledger
from tests.web.browser.test_playing import click, named
from tests.web.positions import finished, found

GAMES = [(name, ()) for name in bundled.names("scenarios") if name != "quest"]
GAMES += [("quest", (f"goal={goal}",)) for goal in Goal] + [("coop", ("objective=friends",))]


def seed_where(setup, wanted):
    return next(seed for seed in range(300) if wanted(resolve(setup, seed)))


def test_every_scenario_and_goal_is_played_by_a_warband_through_its_aftermath(
    server, served, new_tab
):
    page = new_tab("about:blank")
    for scenario, settings in GAMES:
        name, race = "-".join(("end", scenario, *settings)), scenario == "race"
        found(served, name, "doorbreakers")
        setup = warband_setup(served, name, scenario, settings=["heroes=2"] if race else settings)
        seed = seed_where(setup, lambda summary: summary.outcome == "success")
        start_game(served, name, setup, seed, warband=name)
        page.goto(f"{server.link}#/play?name={name}")
        expect(page).to_have_title(f"{name} · Skirmish")
        named(page, "Auto").click()
        page.get_by_text("All the rest").click()
        page.locator(".slip a.primary").click()
        heroes = [fate.profile.name for fate in resume_game(served, name).game.summary.figures]
        expect(page.locator(".roster th")).to_contain_text(heroes)
        if settings in (("goal=rescue",), ("objective=friends",)):
            assert page.locator(".roster th").count() > len(heroes)
        band = ledger.muster(served, name).band
        assert band.adventures == (not race), name
        if not race:
            page.get_by_text("Next: what they learnt").press("Enter")
            page.get_by_text("Next: the reckoning").press("Enter")
            expect(page.locator(".tally")).to_contain_text(str(band.gold))
        expect(page.get_by_text("Another crawl" if race else "Set out again")).to_be_visible()


def test_the_steps_agree_on_a_cheated_death_and_on_who_went_down(server, served, new_tab):
    def costly(summary):
        recovered = (f.times_felled and f.status == "ready" for f in summary.figures)
        return any(f.cheated_death for f in summary.figures) and any(recovered)

    found(served, "Cheats")
    setup = warband_setup(served, "Cheats")
    saved = finished(served, "cheats", setup, seed_where(setup, costly), warband="Cheats")
    star = next(f.profile.name for f in saved.game.summary.figures if f.cheated_death)
    fallen = [f for f in saved.game.summary.figures if f.times_felled and f.status == "ready"]
    page = new_tab(f"{server.link}#/aftermath?name=cheats")
    for step, words in (("1. Who came home", "going down"), ("3. The reckoning", "Went down")):
        named(page, step).click()
        expect(page.locator("tr", has_text=star)).to_contain_text("lost 1 Rep for good")
        expect(page.locator("tr", has_text=fallen[0].profile.name)).to_contain_text(words)
    expect(page.locator(".roster")).not_to_contain_text("ounded")


@pytest.mark.parametrize(("outcome", "stamp"), [("success", "You lose"), ("wiped_out", "You win")])
def test_the_keepers_player_has_a_goal_and_an_ending_of_their_own(
    server, served, new_tab, outcome, stamp
):
    setup, name = load_setup("keeper", settings=["quest=10"]), f"keeping-{outcome}"
    seed = seed_where(setup, lambda summary: summary.outcome == outcome)
    start_game(served, name, setup, seed, humans=["enemy"])
    page = new_tab(f"{server.link}#/play?name={name}")
    expect(page.locator(".goal")).to_contain_text("stop the heroes")
    named(page, "Auto").click()
    click(page, page.get_by_text("All the rest"))
    expect(page.locator(".slip .stamp")).to_have_text(stamp)
    page.get_by_label("First page").click()
    expect(page.locator(".entries li", has_text=name).locator(".stamp")).to_have_text(stamp)


def test_a_bots_adventure_is_reported(server, served, new_tab):
    found(served, "Delegates")
    campaigns.begin(served, "Delegates", 3)
    page = new_tab(f"{server.link}#/campaign?name=Delegates")
    click(page, named(page, "Let a bot play one adventure"))
    pages = ledger.history(served, "Delegates")[1]
    adventure = next(p for p in pages if p.aftermath and p.aftermath.number)
    expect(page.locator(".tidings")).to_contain_text(adventure.band.world.news[0].text)
