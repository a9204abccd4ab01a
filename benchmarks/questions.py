"""What a player is asked: python benchmarks/questions.py [SEEDS] [FIRST SEED] [SCENARIO]

The careful bot answers for the party, and every question put to it is counted.
"""

import sys
from collections import Counter
from statistics import fmean, median, quantiles

from skirmish import Outcome, load_setup
from skirmish.bots.careful import Careful
from skirmish.engine.autoplay import play_out, seat
from skirmish.model.state import PARTY
from skirmish.starting import laid_out, new_state, players_for

IN_A_FIGHT = ("orders", "volley", "counter", "action")
"""The kinds of question that are orders, or a figure's action."""


class Counting(Careful):
    def __init__(self):
        self.asked = Counter()

    def decide(self, view, decision):
        self.asked[decision.kind.value] += 1
        return super().decide(view, decision)


def questions_in(setup, seed):
    """How many were asked of each kind, and whether the crawl was won."""
    setup, state, bot = laid_out(setup, seed), new_state(seed), Counting()
    play_out(seat(setup, state, players_for("careful", seed, setup) | {PARTY: bot}))
    return bot.asked, state.outcome is Outcome.SUCCESS


def row(name, counts):
    print(
        f"| {name} | {median(counts):g} | {fmean(counts):.1f} | {quantiles(counts, n=20)[-1]:g} |"
    )


if __name__ == "__main__":
    count, first, scenario = [*sys.argv[1:], *("500", "0", "lair")[len(sys.argv) - 1 :]]
    setup, seeds = load_setup(scenario), range(int(first), int(first) + int(count))
    crawls, won = zip(*(questions_in(setup, seed) for seed in seeds), strict=True)
    print(f"`{scenario}`, seeds {seeds[0]} to {seeds[-1]}, of which {fmean(won):.1%} were won\n")
    print("| Questions | Median | Mean | 95th percentile |\n|---|---|---|---|")
    row("all", [asked.total() for asked in crawls])
    row("orders and actions", [sum(asked[kind] for kind in IN_A_FIGHT) for asked in crawls])
    for kind, _ in sum(crawls, Counter()).most_common():
        row(f"`{kind}`", [asked[kind] for asked in crawls])
