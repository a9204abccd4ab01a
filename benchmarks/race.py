"""Who wins a six-hero race: python benchmarks/race.py [SEEDS] [TACTICS] [KEY=VALUE]...

The rivals were evened out on seeds below those that are played here.
"""

import sys
from collections import Counter
from statistics import median
from time import process_time

from skirmish import load_setup
from skirmish.modes.race.settings import calling_of
from skirmish.starting import resolve

FIRST_SEED = 50_000

if __name__ == "__main__":
    runs = int(sys.argv[1]) if sys.argv[1:] else 1000
    tactics = sys.argv[2] if sys.argv[2:] else "careful"
    setup, began = load_setup("race", settings=sys.argv[3:]), process_time()
    races = [resolve(setup, seed, tactics) for seed in range(FIRST_SEED, FIRST_SEED + runs)]
    seconds, wins = process_time() - began, Counter(race.winner for race in races)
    print("| Hero | Class | Wins |\n|---|---|---|")
    for fate in races[0].figures:
        hero = fate.profile
        print(f"| {hero.name} | {calling_of(hero)} | {wins[hero.name] / runs:.1%} |")
    turns, fights = ([getattr(race, key) for race in races] for key in ("turns", "fights"))
    print(f"\n{runs} races, {wins[None]} out of time, {seconds / runs:.2f} s of CPU each.")
    print(f"Median {median(turns):g} turns (at most {max(turns)}) and {median(fights):g} fights.")
