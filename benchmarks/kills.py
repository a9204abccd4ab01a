"""Kill `skirmish play` at random moments, and check what the store holds afterwards.

python benchmarks/kills.py [KILLS]
"""

import os
import random
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from skirmish.campaign import hiring, ledger
from skirmish.campaign.adventures import resume_game, start_game, warband_setup
from skirmish.engine.game import Auto
from skirmish.formats.rosters import load_roster
from skirmish.formats.rulebook import bundled_rules
from skirmish.store import open_store
from skirmish.store.blobs import check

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
        states = [(list(saved.game.chapters), ledger.history(store, "W"))]
        for how_much in INPUTS:
            if saved.game.pending:
                start = time.monotonic()
                saved.game.auto(how_much)
                saved.save()
                seconds.append(time.monotonic() - start)
                states.append((list(saved.game.chapters), ledger.history(store, "W")))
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


if __name__ == "__main__":
    kills = int(sys.argv[1]) if sys.argv[1:] else 200
    tally: Counter[str] = Counter()
    for seed in range(kills):
        with TemporaryDirectory() as folder:
            tally.update(trial(Path(folder), seed))
    for fact, times in sorted(tally.items()):
        print(f"{times:5}  {fact}")
    print(f"After each of {kills} kills the store opened, and the aftermath was applied once.")
