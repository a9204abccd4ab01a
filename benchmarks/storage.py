"""Time an answer with its save; and see what a change costs as the store, a band and a game grow.

python benchmarks/storage.py
"""

import os
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from fastapi.testclient import TestClient

from skirmish.engine.game import Auto
from skirmish.formats.rosters.parties import load_roster
from skirmish.formats.rules.rulebook import bundled_rules
from skirmish.formats.scenarios import load_setup
from skirmish.model.results import Outcome
from skirmish.saves import campaigns
from skirmish.saves.games import resume_game, start_game, warband_setup
from skirmish.store import Store, open_store, warbands
from skirmish.warband import hiring, ledger, real_table
from skirmish.warband.editing import edit_band
from skirmish.web.app import create_app
from skirmish.web.guard import Access

ADVENTURES = 500
GAMES = 8


def ms(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - start)


def raise_bands(store: Store) -> None:
    """The old band loses a hireling on every adventure, so its roll of the dead is long too."""
    roster = load_roster("brass-dragons", bundled_rules())
    ledger.found(store, hiring.founding("New", roster, {}))
    pages = [hiring.founding("Old", roster, {})]
    for seed in range(ADVENTURES):
        pages.append(hiring.take_on(pages[-1].band, (), roster.figures[-1:], free=True))
        dead = [(pages[-1].band.members[-1].profile.name, "troll")]
        account = real_table.Account(outcome=Outcome.SUCCESS, gold=100, dead=dead)
        pages.append(real_table.record(pages[-1].band, account, seed))
    with store.writing() as db:
        warbands.create(db, pages)


def time_opening(path: Path) -> None:
    def set_out(name: str) -> None:
        with open_store(path) as store:
            warband_setup(store, name)

    def show(name: str) -> None:
        command = [sys.executable, "-m", "skirmish", "warband", "show", name]
        environment = os.environ | {"SKIRMISH_HOME": str(path.parent)}
        subprocess.run(command, env=environment, check=True, capture_output=True)

    for label, work in (("open a band to play", set_out), ("skirmish warband show", show)):
        pairs = [(ms(partial(work, "New")), ms(partial(work, "Old"))) for _ in range(9)]
        new, old = map(median, zip(*pairs, strict=True))
        print(f"{label}: {new:.0f} ms when new, {old:.0f} ms after {ADVENTURES} adventures")


def time_answers(store: Store) -> None:
    """One decision at a time. The random bot makes the longest games."""
    games = []
    for seed in range(GAMES):
        name, tactics = f"game {seed}", "random" if seed % 2 else "careful"
        saved = start_game(store, name, warband_setup(store, "New"), seed, tactics, warband="New")
        times = []
        while saved.game.pending:
            times.append(ms(saved.game.auto) + ms(saved.save))
        games.append((times, ms(partial(resume_game, store, name))))
        ledger.undo(store, "New")
    every = [each for times, _ in games for each in times]
    longest, resuming = max(games, key=lambda game: len(game[0]))
    print(
        f"an answer and its save, of {len(every)}: median {median(every):.0f} ms, "
        f"99th percentile {quantiles(every, n=100)[-1]:.0f} ms, worst {max(every):.0f} ms"
    )
    print(f"the last 20 of a game of {len(longest)}: median {median(longest[-20:]):.0f} ms")
    print(f"a last answer, with its aftermath: worst {max(t[-1] for t, _ in games):.0f} ms")
    print(f"resuming that game: {resuming:.0f} ms")


def bytes_written() -> int:
    """By this process, as Linux counts them."""
    return int(Path("/proc/self/io").read_text().split("wchar:")[1].split()[0])


def time_changes(folder: Path) -> None:
    def change(path: Path) -> tuple[float, int]:
        def add_gold() -> None:
            with open_store(path) as store:
                ledger.write(store, "New", lambda band, _: edit_band(band, ["gold+=1"]))

        before = bytes_written()
        return ms(add_gold), bytes_written() - before

    paths = {count: folder / str(count) / "skirmish.db" for count in (10, 1000)}
    for count, path in paths.items():
        with open_store(path) as store, store.writing():
            found(store, "New")
            for seed in range(count):
                saved = start_game(store, f"game {seed}", load_setup("cellars"), seed)
                saved.game.auto(Auto.ALL)
                saved.save()
    rounds = [[change(path) for path in paths.values()] for _ in range(21)]
    for (count, path), changes in zip(paths.items(), zip(*rounds, strict=True), strict=True):
        took, wrote = map(median, zip(*changes, strict=True))
        size = f"{count} games ({path.stat().st_size / 1e6:.1f} MB)"
        print(f"a change to a band, beside {size}: {took:.1f} ms, {wrote / 1e3:.0f} KB written")


def found(store: Store, name: str) -> None:
    ledger.found(store, hiring.founding(name, load_roster("brass-dragons", bundled_rules()), {}))


def time_the_browsers_band(path: Path) -> None:
    with open_store(path) as store:
        for adventures in (3, 300):
            found(store, str(adventures))
            campaigns.begin(store, str(adventures), seed=1)
            for _ in range(adventures):
                campaigns.play_an_adventure(store, str(adventures))
    with TestClient(create_app(path, Access()), "http://127.0.0.1:8987") as client:

        def edit(name: str) -> None:
            body = {"revision": revisions[name], "values": {"description": str(time.time())}}
            revisions[name] = client.post(f"/api/warband/edit?name={name}", json=body).json()[
                "revision"
            ]

        def fetch(page: str, name: str) -> None:
            revisions[name] = client.get(f"/api/{page}?name={name}").json()["revision"]

        revisions: dict[str, str] = {}
        works = {"band": partial(fetch, "warband"), "campaign": partial(fetch, "campaign")}
        for label, work in (works | {"band, edited": edit}).items():
            pairs = [(ms(partial(work, "3")), ms(partial(work, "300"))) for _ in range(15)]
            few, many = map(median, zip(*pairs, strict=True))
            print(f"the browser's {label}: {few:.0f} ms after 3 adventures, {many:.0f} after 300")


def time_large_games(folder: Path) -> None:
    for rooms, page in ((10, []), (100, ["width=170", "height=200"])):
        settings = [f"chambers={rooms}", *page]
        setup = load_setup(
            party="delvers-5",
            army="goblins",
            generator="halls",
            stocking="moldvay",
            settings=settings,
        )
        with open_store(folder / f"rooms-{rooms}" / "skirmish.db") as store:
            saved, answers, start = start_game(store, "g", setup, 3), 0, time.process_time()
            while saved.game.pending:
                saved.game.auto()
                saved.save()
                answers += 1
        cpu, size = 1000 * (time.process_time() - start), store.path.stat().st_size / 1e3
        each = f"{cpu / answers:.1f} ms of CPU and {size / answers:.1f} KB"
        print(f"a game of {rooms} rooms: {answers} answers, each {each}")


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        path = Path(folder) / "skirmish.db"
        with open_store(path) as store:
            raise_bands(store)
        time_opening(path)
        with open_store(path) as store:
            time_answers(store)
        print(f"the store, with both bands and {GAMES} games: {path.stat().st_size / 1e6:.1f} MB")
        time_changes(Path(folder))
        time_the_browsers_band(Path(folder) / "browser" / "skirmish.db")
        time_large_games(Path(folder))
