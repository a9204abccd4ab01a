"""Time an answer with its save, and opening a band with a long history.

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

from skirmish.campaign import hiring, ledger, tabletop
from skirmish.campaign.adventures import resume_game, start_game, warband_setup
from skirmish.formats.rosters import load_roster
from skirmish.formats.rulebook import bundled_rules
from skirmish.model.results import Outcome
from skirmish.store import Store, open_store, warbands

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
        account = tabletop.Account(outcome=Outcome.SUCCESS, gold=100, dead=dead)
        pages.append(tabletop.record(pages[-1].band, account, seed))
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
    print(f"a last answer, with aftermath and backup: worst {max(t[-1] for t, _ in games):.0f} ms")
    print(f"resuming that game: {resuming:.0f} ms")


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        path = Path(folder) / "skirmish.db"
        with open_store(path) as store:
            raise_bands(store)
        time_opening(path)
        with open_store(path) as store:
            time_answers(store)
        print(f"the store, with both bands and {GAMES} games: {path.stat().st_size / 1e6:.1f} MB")
