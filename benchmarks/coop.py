"""How each coop level plays: python benchmarks/coop.py [SEEDS_A_LEVEL] [TACTICS]"""

import sys
from collections import Counter
from statistics import median

from skirmish import Outcome, load_setup
from skirmish.modes.coop.arranging import brief_for
from skirmish.modes.coop.settings import Objective
from skirmish.starting import resolve

if __name__ == "__main__":
    runs = int(sys.argv[1]) if sys.argv[1:] else 200
    tactics = sys.argv[2] if sys.argv[2:] else "careful"
    wins = (f"won: {objective}" for objective in Objective)
    print("| Level | Party CV |", " | ".join((*Outcome, *wins, "turns", "fights")), "|")
    for level in range(1, 6):
        setup = load_setup("coop", settings=[f"level={level}"])
        seeds = range(level * runs, (level + 1) * runs)
        crawls = [resolve(setup, seed, tactics) for seed in seeds]
        ends = Counter(crawl.outcome for crawl in crawls)
        cells = [f"{ends[outcome] / runs:.1%}" for outcome in Outcome]
        for objective in Objective:
            won = [
                crawl.outcome is Outcome.SUCCESS
                for crawl in crawls
                if brief_for(setup.mode, setup.party.cv, crawl.seed).objective is objective
            ]
            cells.append(f"{sum(won)}/{len(won)}")
        cells += [f"{median(getattr(c, key) for c in crawls):g}" for key in ("turns", "fights")]
        print(f"| {level} | {setup.party.cv} |", " | ".join(cells), "|", flush=True)
