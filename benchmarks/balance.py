"""How the bundled scenarios play: python benchmarks/balance.py [SEEDS] [SCENARIO:TACTICS ...]"""

import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from statistics import median

from skirmish import Outcome, load_setup
from skirmish.starting import resolve

USUAL = ("lair:careful", "lair:bold", "cellars:careful", "barrow:careful")
MEDIANS = ("turns", "chambers", "fights")

if __name__ == "__main__":
    seeds = range(int(sys.argv[1]) if sys.argv[1:] else 2000)
    print("| Scenario | Bot |", " | ".join((*Outcome, *MEDIANS)), "|")
    with ProcessPoolExecutor() as pool:
        for scenario, tactics in (game.split(":") for game in sys.argv[2:] or USUAL):
            play = partial(resolve, load_setup(scenario), tactics=tactics)
            crawls = list(pool.map(play, seeds, chunksize=50))
            ends = Counter(crawl.outcome for crawl in crawls)
            cells = [f"{ends[outcome] / len(crawls):.1%}" for outcome in Outcome]
            cells += [f"{median(getattr(crawl, key) for crawl in crawls):g}" for key in MEDIANS]
            print(f"| `{scenario}` | `{tactics}` |", " | ".join(cells), "|", flush=True)
