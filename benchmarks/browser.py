"""How soon a click is answered with 60 figures on the map: python -m benchmarks.browser"""

from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from attrs import evolve

from skirmish.formats.scenarios import load_setup
from skirmish.model.decisions import Verb
from skirmish.store import open_store
from skirmish.web.views.questions import directed, question_of
from tests.web.positions import at_orders, on_the_map, saved_at
from tests.web.serving import DESKTOP, Server, chromium

FIGURES, ROUNDS = 60, 15

# From the click, through the server and the save, until the page has changed and has been drawn.
TIME_A_CLICK = """target => new Promise((done, fail) => {
  setTimeout(() => fail(new Error("the click was not answered")), 10000);
  new MutationObserver((_, watch) => {
    watch.disconnect();
    const changed = performance.now() - began;
    requestAnimationFrame(() => setTimeout(() => done([changed, performance.now() - began])));
  }).observe(document.querySelector(".slip"), { childList: true });
  const began = performance.now();
  target.dispatchEvent(new MouseEvent("click", { bubbles: true }));
})"""

CLICKS = {
    "Click a hero": '.card[data-key="{hero}"]',
    "Move it": ".reach >> nth=0",
    "Undo the move": 'role=button[name="Undo"]',
    "All attack, and the enemy's turn": '[data-key="attack"]',
    "Undo the attack": 'role=button[name="Undo"]',
}


def crowded(game):
    standing = [figure for figure in on_the_map(game) if figure.status == "ready"]
    return at_orders(game) and len(standing) >= FIGURES


def free_to_move(game):
    heroes = reversed(question_of(game).directable)
    return next(hero for hero in heroes if directed(game, hero).pending.find(Verb.MOVE))


def main():
    """Chambers hold few enemies, so the party is seven times the Brass Dragons."""
    party = load_setup("classic").party
    figures = [evolve(f, name=f"{f.name} {n}") for n in range(1, 8) for f in party.figures]
    setup = load_setup("classic", party=evolve(party, figures=tuple(figures), marching_order=()))
    times = {name: [] for name in CLICKS}
    with TemporaryDirectory() as home:
        with open_store(Path(home) / "skirmish.db") as store:
            hero = free_to_move(saved_at(store, "crowd", setup, crowded).game)
        with Server(home) as server, chromium() as browser:
            page = browser.new_page(**DESKTOP)
            page.goto(f"{server.link}#/play?name=crowd")
            page.wait_for_selector(".ink path", state="attached")
            print(f"{page.locator('.token').count()} figures on the map; medians of {ROUNDS}")
            for _ in range(ROUNDS):
                for name, target in CLICKS.items():
                    page.wait_for_timeout(300)
                    times[name].append(
                        page.locator(target.format(hero=hero)).evaluate(TIME_A_CLICK)
                    )
    for name, taken in times.items():
        changed, drawn = zip(*taken, strict=True)
        answer = f"answered in {median(changed):3.0f} ms (best {min(changed):3.0f})"
        print(f"{name:34} {answer}, drawn in {median(drawn):3.0f} ms (best {min(drawn):3.0f})")


if __name__ == "__main__":
    main()
