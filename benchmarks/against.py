"""Time default crawls of this checkout beside those of another checkout or git revision.

    python benchmarks/against.py FOLDER_OR_REVISION [ROUNDS]

The two take turns on the same seeds, and are timed by the CPU that they use, so a busy machine
slows both alike. Both run on this Python, which needs the dependencies of both.
"""

import argparse
import subprocess
import sys
from contextlib import ExitStack
from io import BytesIO
from pathlib import Path
from statistics import quantiles
from tempfile import TemporaryDirectory
from zipfile import ZipFile

HERE = Path(__file__).resolve().parent.parent
CRAWLS = 20
"""In a round."""

# It uses only the public API, which every revision has. `python -c` imports from its own folder.
WORKER = """
import sys, time
import skirmish

setup = skirmish.load_setup()
for line in sys.stdin:
    seeds, start = range(*map(int, line.split())), time.process_time()
    turns = sum(skirmish.play_crawl(setup, seed).summary.turns for seed in seeds)
    print(time.process_time() - start, turns, flush=True)
"""


def checkout(other: str, spare: Path) -> Path:
    """That folder, or else that revision's files in the spare one."""
    if (Path(other) / "skirmish" / "__init__.py").is_file():
        return Path(other)
    command = ["git", "archive", "--format=zip", "--end-of-options", other]
    archive = subprocess.run(command, cwd=HERE, capture_output=True)
    if archive.returncode == 0:
        ZipFile(BytesIO(archive.stdout)).extractall(spare)
    if not (spare / "skirmish" / "__init__.py").is_file():
        sys.exit(f"{other} is neither a checkout nor a revision of Skirmish")
    return spare


def start_worker(folder: Path) -> subprocess.Popen[str]:
    command, pipe = [sys.executable, "-E", "-c", WORKER], subprocess.PIPE
    return subprocess.Popen(command, cwd=folder, stdin=pipe, stdout=pipe, text=True)


def play_round(worker: subprocess.Popen[str], number: int) -> tuple[float, int]:
    """Seconds of CPU, and turns played."""
    print(number * CRAWLS, (number + 1) * CRAWLS, file=worker.stdin, flush=True)
    if not (reply := worker.stdout.readline().split()):
        sys.exit("one of the two could not play a crawl: its error is above")
    return float(reply[0]), int(reply[1])


def side_by_side(other: str, rounds: int) -> None:
    with ExitStack() as stack:
        folders = (HERE, checkout(other, Path(stack.enter_context(TemporaryDirectory()))))
        workers = [stack.enter_context(start_worker(folder)) for folder in folders]
        played = {worker: [] for worker in workers}
        for number in range(rounds + 1):
            for worker in workers if number % 2 else reversed(workers):
                played[worker].append(play_round(worker, number))
    # The first round fills the caches, and is not counted.
    ours, theirs = (each[1:] for each in played.values())
    crawls = rounds * CRAWLS
    for name, results in (("this checkout", ours), (other, theirs)):
        seconds, turns = map(sum, zip(*results, strict=True))
        print(
            f"{name}: {crawls / seconds:.1f} crawls a second, "
            f"{turns / crawls:.1f} turns a crawl, {1e6 * seconds / turns:.0f} µs a turn"
        )
    ratios = [old[0] / new[0] for new, old in zip(ours, theirs, strict=True)]
    low, middle, high = quantiles(ratios, method="inclusive")
    print(
        f"This checkout is {middle:.2f} times as fast: the median of {rounds} rounds of "
        f"{CRAWLS} crawls, with quartiles {low:.2f} and {high:.2f}."
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("other", help="a checkout's folder, or a git revision")
    parser.add_argument("rounds", nargs="?", type=int, default=40)
    given = parser.parse_args()
    if given.rounds < 2:
        parser.error("it takes at least 2 rounds")
    side_by_side(given.other, given.rounds)
