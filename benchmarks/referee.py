"""How soon a tap is answered on a phone, in a fight of thirty: python -m benchmarks.referee"""

from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from attrs import evolve

from skirmish.formats.scenarios import load_setup
from skirmish.saves.games import start_game
from skirmish.store import open_store
from tests.refereeing import call
from tests.web.serving import PHONE, Server, chromium

ROUNDS = 15

# From the tap, through the server and any save, until the dock has changed and has been drawn.
TIME_A_TAP = """target => new Promise((done, fail) => {
  setTimeout(() => fail(new Error("the tap was not answered")), 10000);
  const since = () => performance.now() - began;
  new MutationObserver((_, watch) => {
    watch.disconnect();
    const changed = since();
    requestAnimationFrame(() => setTimeout(() => done([changed, since()])));
  }).observe(document.querySelector(".dock > .buttons"), { childList: true });
  const began = performance.now();
  target.dispatchEvent(new MouseEvent("click", { bubbles: true }));
})"""
TIME_THE_ODDS = """() => new Promise((done) => {
  const began = performance.now();
  const look = () => document.querySelector(".odds:not(:empty)")
    ? done(performance.now() - began) : setTimeout(look);
  look();
})"""

TAPS = {
    "The attacker": '[data-key="johann"]',
    "Its target": ".foe.ready >> nth=0",
    "Fight a round": ".dock .primary",
    "Undo the round": "header button >> nth=0",
    "Next turn": ".dock .primary",
    "Undo the turn": "header button >> nth=0",
}


def main():
    times, odds = {name: [] for name in TAPS}, []
    with TemporaryDirectory() as home:
        with open_store(Path(home) / "skirmish.db") as store:
            saved = start_game(store, "table", evolve(load_setup(), refereed=True), 1)
            for line in ("muster 12", "add 18 skeleton", "turn", "turn"):
                call(saved.game, line)
            saved.save()
        with Server(home) as server, chromium() as browser:
            page = browser.new_page(**PHONE)
            page.goto(f"{server.link}#/referee?name=table")
            page.wait_for_selector(".figure")
            print(f"{page.locator('.figure').count()} figures on the table; medians of {ROUNDS}")
            for _ in range(ROUNDS):
                for name, target in TAPS.items():
                    page.wait_for_timeout(200)
                    times[name].append(page.locator(target).evaluate(TIME_A_TAP))
                    if name == "Its target":
                        odds.append(page.evaluate(TIME_THE_ODDS))
    for name, taken in times.items():
        changed, drawn = zip(*taken, strict=True)
        answer = f"answered in {median(changed):3.0f} ms (best {min(changed):3.0f})"
        print(f"{name:16} {answer}, drawn in {median(drawn):3.0f} ms (best {min(drawn):3.0f})")
    print(f"The odds follow {median(odds):.0f} ms later (best {min(odds):.0f})")


if __name__ == "__main__":
    main()
