"""Whole default crawls beside catanatron's games, on one core in one run; then on two.

    python benchmarks/speed.py [ROUNDS]        after `pip install '.[bench]'`

The two take turns and are timed by the CPU that they use, so a busy machine slows both alike.
"""

import sys
from concurrent.futures import ProcessPoolExecutor
from itertools import count, islice
from time import perf_counter, process_time

from catanatron import Color, Game, RandomPlayer

from skirmish import load_setup
from skirmish.starting import resolve

GAMES, CRAWLS = 5, 30
"""In a round."""
SETUP = load_setup()


def play_catan(seed: int) -> None:
    Game([RandomPlayer(colour) for colour in Color], seed=seed).play()


def play_crawl(seed: int) -> None:
    resolve(SETUP, seed)


def side_by_side(rounds: int) -> None:
    spent = {play_catan: 0.0, play_crawl: 0.0}
    seeds = {play: count(1) for play in spent}
    for _ in range(rounds):
        for play, times in ((play_catan, GAMES), (play_crawl, CRAWLS)):
            start = process_time()
            for seed in islice(seeds[play], times):
                play(seed)
            spent[play] += process_time() - start
    games, crawls = rounds * GAMES / spent[play_catan], rounds * CRAWLS / spent[play_crawl]
    print(f"catanatron: {games:.1f} games a second")
    print(f"Skirmish:   {crawls:.1f} crawls a second, {crawls / games:.2f} for each of those")


def on_cores(cores: int, crawls: int) -> float:
    """Crawls a second by the clock, once the workers have started."""
    with ProcessPoolExecutor(cores) as pool:
        list(pool.map(play_crawl, range(10 * cores)))
        start = perf_counter()
        list(pool.map(play_crawl, range(crawls), chunksize=10))
        return crawls / (perf_counter() - start)


if __name__ == "__main__":
    rounds = int(sys.argv[1]) if len(sys.argv) > 1 else 40
    side_by_side(rounds)
    one, two = (on_cores(cores, rounds * CRAWLS) for cores in (1, 2))
    print(f"Two cores:  {two:.1f} crawls a second, {two / one:.2f} times one core's {one:.1f}")
