"""Kill `skirmish play` at random moments, and upgrades and restores at every step, and check
what the store holds afterwards.

python benchmarks/kills.py [KILLS]
"""

import os
import random
import shutil
import subprocess
import sys
import time
from collections import Counter
from functools import partial
from itertools import count, takewhile
from pathlib import Path
from tempfile import TemporaryDirectory

from skirmish.engine.game import Auto
from skirmish.formats.rosters.parties import load_roster
from skirmish.formats.rules.rulebook import bundled_rules
from skirmish.saves.games import resume_game, start_game, warband_setup
from skirmish.store import DamagedError, backups, open_store, restoring
from skirmish.store.schema import check
from skirmish.warband import hiring, ledger

INPUTS = [*[Auto.DECISION] * 5, Auto.FIGHT, Auto.DECISION, Auto.ALL]
TYPED = {Auto.DECISION: "auto", Auto.FIGHT: "auto fight", Auto.ALL: "auto all"}
MOMENTS = ("in play", "in a save", "around the aftermath", "in the aftermath's transaction")


def set_out(path: Path, seed: int) -> None:
    with open_store(path) as store:
        ledger.found(store, hiring.founding("W", load_roster("brass-dragons", bundled_rules()), {}))
        start_game(store, "g", warband_setup(store, "W"), seed, warband="W")


def undisturbed(path: Path) -> tuple[list[tuple], list[float]]:
    """The game and the band's ledger before any input and after each, and how long each took."""
    seconds = []
    with open_store(path) as store:
        saved = resume_game(store, "g")
        states = [(saved.game.chapters, ledger.history(store, "W"))]
        for how_much in INPUTS:
            if saved.game.pending:
                start = time.monotonic()
                saved.game.auto(how_much)
                saved.save()
                seconds.append(time.monotonic() - start)
                states.append((saved.game.chapters, ledger.history(store, "W")))
    return states, seconds


def play_and_kill(home: Path, seconds: list[float], moment: str, luck: random.Random) -> int:
    """Gives how many inputs it had begun on, which it shows by echoing them."""
    inputs = INPUTS[: len(seconds)]
    during = len(inputs) if "aftermath" in moment else luck.randrange(1, len(inputs) + 1)
    with subprocess.Popen(
        [sys.executable, "-u", "-m", "skirmish", "play", "--game", "g"],
        env=os.environ | {"SKIRMISH_HOME": str(home)},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
    ) as process:
        process.stdin.write("".join(f"{TYPED[each]}\n" for each in inputs).encode())
        process.stdin.flush()
        echoes = (line for line in process.stdout if line.startswith(b"> auto"))
        begun = sum(1 for _ in zip(range(during), echoes, strict=False))
        assert begun == during, "play stopped by itself"
        if moment in ("in a save", "in the aftermath's transaction"):
            deadline = time.monotonic() + 2
            while not (home / "skirmish.db-journal").exists() and time.monotonic() < deadline:
                pass
            time.sleep(luck.uniform(0, 0.01))
        else:
            time.sleep(luck.uniform(0, 2 * seconds[during - 1]))
        process.kill()
        return begun + sum(1 for _ in echoes)


def trial(folder: Path, seed: int) -> list[str]:
    """One kill. Fails an assertion if anything was lost, and otherwise says what happened."""
    luck, moment = random.Random(seed), MOMENTS[seed % len(MOMENTS)]
    model, path = folder / "model" / "skirmish.db", folder / "home" / "skirmish.db"
    set_out(model, seed)
    set_out(path, seed)
    states, seconds = undisturbed(model)
    begun = play_and_kill(path.parent, seconds, moment, luck)
    facts = [f"killed {moment}"]
    if path.with_name("skirmish.db-journal").exists():
        facts.append("a transaction was cut short")
    with open_store(path) as store:
        with store.reading() as db:
            check(db)
        saved = resume_game(store, "g")
        found = (saved.game.chapters, ledger.history(store, "W"))
        assert found in states[begun - 1 : begun + 1], f"seed {seed}: lost or half applied"
        done = states.index(found)
        facts.append(f"the answer in flight was {'kept' if done == begun else 'lost'}")
        for how_much in INPUTS[done : len(seconds)]:
            saved.game.auto(how_much)
            saved.save()
        saved.save()
        assert (saved.game.chapters, ledger.history(store, "W")) == states[-1], f"seed {seed}"
        assert ledger.muster(store, "W").band.adventures == 1
    return facts


WORKS = ("an upgrade", "a restore", "a restore over a damaged store")
RELEASED = Path(__file__).parent.parent / "tests" / "fixtures" / "format-1" / "dragons.db"
DYING = """
import os, sqlite3, sys
from pathlib import Path
from skirmish.store import open_store, restoring

store, steps = Path(sys.argv[1]), int(sys.argv[2])

def count_down(frame, event, called):
    global steps
    sql = isinstance(getattr(called, "__self__", None), sqlite3.Connection)
    if event == "c_call" and (sql or called in (os.rename, os.replace, os.unlink)):
        if (steps := steps - 1) < 0:
            os._exit(9)

sys.setprofile(count_down)
restoring.restore(store, Path(sys.argv[3])) if sys.argv[3:] else open_store(store)
"""


def gold_in(path: Path) -> int:
    with open_store(path) as store:
        assert resume_game(store, "mid-fight").game.view().fight
        return ledger.muster(store, "Dragons").band.gold


def prepare(home: Path, work: str) -> None:
    """The release's store, which has 165 gold; or a later state of it, with a second band."""
    home.mkdir()
    path = Path(shutil.copy(RELEASED, home / "skirmish.db"))
    if work != "an upgrade":
        with open_store(path) as store:
            roster = load_roster("brass-dragons", bundled_rules())
            ledger.found(store, hiring.founding("Later", roster, {}))
    if "damaged" in work:
        path.write_bytes(path.read_bytes()[:9000])


def cut_short(folder: Path, work: str, steps: int) -> bool:
    """Die before that call to SQLite or the disk. Returns False if the work was done by then."""
    shutil.rmtree(folder / "home", ignore_errors=True)
    path = shutil.copytree(folder / "model", folder / "home") / "skirmish.db"
    backup = [] if work == "an upgrade" else [str(shutil.copy(RELEASED, folder))]
    done = subprocess.run([sys.executable, "-c", DYING, str(path), str(steps), *backup])
    assert done.returncode in (0, 9)
    try:
        assert gold_in(path) == 165
    except DamagedError:
        assert "damaged" in work
        restoring.restore(path)
        assert gold_in(path) == 165
    bands = {backups.inspected(file).bands for file in (path, *backups.backups_of(path))}
    assert work == "an upgrade" or 2 in bands, "the store that was replaced is lost"
    return done.returncode == 9


if __name__ == "__main__":
    for work in WORKS:
        with TemporaryDirectory() as folder:
            prepare(Path(folder) / "model", work)
            steps = takewhile(partial(cut_short, Path(folder), work), count())
            print(f"{len(list(steps)):5}  kills in {work}, one before each of its steps")
    kills = int(sys.argv[1]) if sys.argv[1:] else 200
    tally: Counter[str] = Counter()
    for seed in range(kills):
        with TemporaryDirectory() as folder:
            tally.update(trial(Path(folder), seed))
    for fact, times in sorted(tally.items()):
        print(f"{times:5}  {fact}")
    print(f"After each of {kills} kills the store opened, and the aftermath was applied once.")
