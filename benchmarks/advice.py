"""How long advice takes, and how far the planner beats careful on the same seeds.

python benchmarks/advice.py                     time `advise` through one default crawl
python benchmarks/advice.py SCENARIO SEEDS      the planner's margin; it prints as it goes
"""

import sys
from math import sqrt
from statistics import fmean, median, stdev
from time import process_time

from skirmish import Outcome, load_setup, new_game
from skirmish.bots.adviser import advise
from skirmish.render.terminal.screen import menu_of
from skirmish.starting import resolve


def time_advice() -> None:
    game, spent = new_game(load_setup(), 0), []
    while game.pending:
        if game.pending.number % 5 == 0:
            start = process_time()
            advise(game.view(), game.pending, menu_of(game.view(), game.pending))
            spent.append(process_time() - start)
        game.auto()
    print(f"{len(spent)} decisions: median {median(spent):.1f} s, longest {max(spent):.1f} s")


def margin(scenario: str, seeds: int) -> None:
    setup, pairs, start = load_setup(scenario), [], process_time()
    for seed in range(seeds):
        outcomes = (resolve(setup, seed, tactics).outcome for tactics in ("careful", "planner"))
        pairs.append([outcome is Outcome.SUCCESS for outcome in outcomes])
        if len(pairs) % 20 == 0:
            careful, planner = map(fmean, zip(*pairs, strict=True))
            error = stdev(b - a for a, b in pairs) / sqrt(len(pairs))
            print(
                f"{len(pairs)} seeds: careful {careful:.1%}, planner {planner:.1%}, margin "
                f"{planner - careful:+.1%} ± {1.96 * error:.1%}, "
                f"{(process_time() - start) / len(pairs):.1f} s a crawl",
                flush=True,
            )


if __name__ == "__main__":
    margin(sys.argv[1], int(sys.argv[2])) if sys.argv[1:] else time_advice()
