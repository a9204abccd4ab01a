"""Nothing that can be pressed lies under anything else, on any page or screen."""

import pytest
from playwright.sync_api import expect

from skirmish.formats.scenarios import load_setup
from skirmish.model.chapters import OwnDice, Throw
from skirmish.render import lessons
from skirmish.saves import campaigns
from skirmish.saves.games import start_game, warband_setup
from skirmish.store import open_store
from tests.web.browser.test_playing import fits_the_screen, named
from tests.web.positions import at_orders, finished, found, refereed_fight, saved_at

# Each control is looked at where it lies, and again once it has been scrolled into view. The
# binding lets clicks through, so it is made solid. A map's counters may be panned under anything.
COVERED = """() => {
  const solid = new CSSStyleSheet();
  solid.replaceSync("#notebook::after { pointer-events: auto !important }");
  document.adoptedStyleSheets = [solid];
  const root = document.querySelector("dialog") ?? document.body;
  const wanted = "a, button, input, select, textarea, summary, .lead, .estimate p";
  const controls = [...root.querySelectorAll(wanted)].filter((each) => each.checkVisibility());
  const words = (each) => `${each.tagName} ${each.ariaLabel ?? each.textContent.slice(0, 30)}`;
  function faults(control, mustShow) {
    const { left, top, width, height } = control.getClientRects()[0];
    const points = [[0.5, 0.5], [0.12, 0.5], [0.88, 0.5], [0.5, 0.2], [0.5, 0.8]];
    return points.flatMap(([u, v], n) => {
      const point = [left + u * width, top + v * height];
      if (control.contains(document.elementFromPoint(...point))) return [];
      const pile = document.elementsFromPoint(...point);
      if (pile.includes(control)) return `${words(control)} is under ${words(pile[0])}`;
      return mustShow && !n ? `${words(control)} cannot be reached` : [];
    });
  }
  const asItLies = controls.flatMap((control) => faults(control, false));
  const inView = controls.flatMap((control) => {
    control.scrollIntoView({ block: "nearest", inline: "nearest" });
    return faults(control, true);
  });
  return [...new Set([...asItLies, ...inView])];
}"""
UNFOLD = "[...document.querySelectorAll('details:not([open])')].map((fold) => (fold.open = true))"
PAGES = {
    "": ".welcome",
    "odds": ".bars",
    "simulate": ".findings",
    "lookup?q=terror+skeleton+rider": ".entry",
    "?scenario=lair": ".estimate .figure",
    "?scenario=race": ".estimate .empty",
    "found": "textarea",
    "muster?name=Laid&star=Maud&cv=8": ".muster section",
    "packs": "form",
    "referee": "form",
    "referee?name=laid-table": ".foe",
    "lost": ".entries button",
    "dungeon?source=quick&seed=1": ".chart",
    "warband?name=Laid out": ".plot",
    "hero?name=Laid out&figure=Johann": ".portrait",
    "record?name=Laid out": "fieldset",
    "campaign?name=Laid out": ".lead",
    "play?name=laid-lesson": ".lesson",
    "play?name=laid-fight": ".token",
    "play?name=laid-dice": ".pad",
    "play?name=laid-over": ".slip .stamp",
    "watch?name=laid-fight": ".token",
    "aftermath?name=laid-over": ".steps",
}


@pytest.fixture(scope="module")
def link(server):
    with open_store(server.home / "skirmish.db") as store:
        found(store, "Laid out")
        setup = warband_setup(store, "Laid out", "cellars")
        finished(store, "laid-over", setup, 1, warband="Laid out")
        campaigns.begin(store, "Laid out", 3)
        saved_at(store, "laid-fight", load_setup("classic"), at_orders)
        dice = start_game(store, "laid-dice", load_setup("classic"), 1, own_dice=OwnDice.ALL)
        while not isinstance(dice.game.pending, Throw):
            dice.game.answer(dice.game.pending.options[0].answer())
        dice.save()
        start_game(store, "laid-lesson", load_setup(lessons.SCENARIO), lessons.SEED)
        refereed_fight(store, "laid-table")
    return server.link


@pytest.mark.parametrize("screen", ["1280x720", "1440x800", "phone", "sideways"])
def test_no_control_is_covered_by_another(link, new_tab, screen):
    page, covered = new_tab("about:blank", screen), {}
    for address, ready in PAGES.items():
        page.goto(f"{link}#/{address}")
        page.wait_for_selector(f"#notebook:not([inert]) {ready}", state="attached")
        page.evaluate("document.fonts.ready.then(() => null)")
        if address.startswith(("play", "watch")):
            expect(page.locator(".slip h2")).to_be_in_viewport(ratio=0.9)
        covered[address] = page.evaluate(COVERED)
        if page.evaluate(UNFOLD):
            covered[address] += page.evaluate(COVERED)
        assert fits_the_screen(page), address
        if opener := {"warband": "Buy", "dungeon": "Download"}.get(address.partition("?")[0]):
            named(page, opener).click()
            covered[address] += page.evaluate(COVERED)
    assert {address: faults for address, faults in covered.items() if faults} == {}


def test_seven_cards_fit_on_a_small_laptop(link, new_tab):
    page = new_tab(f"{link}#/play?name=laid-fight", "1280x720")
    expect(page.locator(".card")).to_have_count(7)
    for card in page.locator(".card").all():
        expect(card).to_be_in_viewport(ratio=0.99)
