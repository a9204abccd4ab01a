"""Quests over every goal and twist: success rates, and any timeouts.

python benchmarks/quests.py [SEEDS]
"""

import sys
from collections import Counter, defaultdict

from attrs import evolve

from skirmish.formats.scenarios import load_setup
from skirmish.model.results import Outcome
from skirmish.model.world import Goal, Twist
from skirmish.modes.quest.mode import Quest
from skirmish.starting import resolve


def main(seeds: str = "1000") -> None:
    goals, twists, usual = list(Goal), list(Twist), load_setup("quest")
    tallies: defaultdict[str, Counter[Outcome | None]] = defaultdict(Counter)
    for seed in range(int(seeds)):
        goal, twist = goals[seed % len(goals)], twists[seed // len(goals) % len(twists)]
        outcome = resolve(evolve(usual, mode=Quest(sought=goal, twist=twist)), seed).outcome
        for row in (f"goal {goal}", f"twist {twist}"):
            tallies[row][outcome] += 1
    for row, tally in sorted(tallies.items()):
        won, runs = tally[Outcome.SUCCESS], tally.total()
        print(f"{row:16}{won / runs:5.0%} of {runs}, {tally[Outcome.TIMEOUT]} timeouts")


if __name__ == "__main__":
    main(*sys.argv[1:])
