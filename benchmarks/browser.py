"""How soon a click is answered with 60 figures on the map: python -m benchmarks.browser"""

from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from attrs import evolve

from skirmish.formats.scenarios import load_setup
from skirmish.store import open_store
from tests.web.positions import at_orders, on_the_map, saved_at
from tests.web.serving import DESKTOP, Server, chromium

FIGURES, ROUNDS = 60, 20

# From the click, through the server and the save, to the frame after the page has changed.
TIME_A_CLICK = """target => new Promise(done => {
  new MutationObserver((_, watch) => {
    watch.disconnect();
    requestAnimationFrame(() => setTimeout(() => done(performance.now() - began)));
  }).observe(document.querySelector(".slip"), { childList: true });
  const began = performance.now();
  target.dispatchEvent(new MouseEvent("click", { bubbles: true }));
})"""

CLICKS = {
    "Click a hero": ".card.ready >> nth=-1",
    "Move it": ".reach >> nth=0",
    "Undo the move": '[data-key="Undo"]',
    "All attack, and the enemy's turn": '[data-key="attack"]',
    "Undo the attack": '[data-key="Undo"]',
}


def crowded(game):
    standing = [figure for figure in on_the_map(game) if figure.status == "ready"]
    return at_orders(game) and len(standing) >= FIGURES


def main():
    """Chambers hold few enemies, so the party is five times the Brass Dragons."""
    party = load_setup().party
    figures = [evolve(f, name=f"{f.name} {n}") for n in range(1, 6) for f in party.figures]
    setup = load_setup(party=evolve(party, figures=tuple(figures), marching_order=()))
    times = {name: [] for name in CLICKS}
    with TemporaryDirectory() as home:
        with open_store(Path(home) / "skirmish.db") as store:
            saved_at(store, "crowd", setup, crowded)
        with Server(home) as server, chromium() as browser:
            page = browser.new_page(**DESKTOP)
            page.goto(f"{server.link}#/play?name=crowd")
            page.wait_for_selector(".ink path", state="attached")
            print(f"{page.locator('.token').count()} figures on the map; {ROUNDS} of each click")
            for _ in range(ROUNDS):
                for name, target in CLICKS.items():
                    page.wait_for_timeout(300)
                    times[name].append(page.locator(target).evaluate(TIME_A_CLICK))
    for name, taken in times.items():
        slow = quantiles(taken, n=10)[-1]
        print(f"{name:34} median {median(taken):4.0f} ms, 90th percentile {slow:4.0f} ms")


if __name__ == "__main__":
    main()
