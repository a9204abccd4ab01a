"""Play the keeper's quests: win rates, and how much harder greed makes the boss.

python benchmarks/keeper.py [SEEDS FOR EACH QUEST] [APPETITE]...

The boss's might and CV, with his guard's, are as they stand when he is met.
"""

import sys
from collections import Counter
from statistics import fmean

from skirmish.formats.scenarios import load_setup
from skirmish.model.events import Mustered
from skirmish.model.results import Outcome
from skirmish.modes.keeper.events import BossMet, Returned
from skirmish.starting import play_crawl

QUESTS = range(1, 11)
HEADING = "quest   won  withdrew  wiped out  timeouts  returns  might  boss's CV"


def measure(appetite: str, seeds: int) -> None:
    print(f"{appetite}, {seeds} seeds for each quest\n{HEADING}")
    everything = []
    for quest in QUESTS:
        setup = load_setup("keeper", settings=[f"quest={quest}", f"appetite={appetite}"])
        games = []
        for seed in range(1000 * quest, 1000 * quest + seeds):
            crawl = play_crawl(setup, seed)
            met = next((e for e in crawl.events if isinstance(e, BossMet)), None)
            bands = (e.figures for e in crawl.events if isinstance(e, Mustered))
            cv = sum(each.profile.cv for band in bands if band[0].big_bad for each in band)
            returns = sum(len(e.figures) for e in crawl.events if isinstance(e, Returned))
            games.append((crawl.summary.outcome, (met.might, cv) if met else None, returns))
        print(row(str(quest), games), flush=True)
        everything += games
    print(row("all", everything), end="\n\n")


def row(label: str, games: list[tuple[Outcome | None, tuple[int, int] | None, int]]) -> str:
    ends = Counter(outcome for outcome, _, _ in games)
    mights, cvs = zip(*(boss for _, boss, _ in games if boss), strict=True)
    won, withdrew, wiped = (
        ends[end] / len(games) for end in (Outcome.SUCCESS, Outcome.WITHDREW, Outcome.WIPED_OUT)
    )
    return (
        f"{label:>5} {won:5.0%} {withdrew:9.0%} {wiped:10.0%} {ends[Outcome.TIMEOUT]:9}"
        f" {fmean(returns for _, _, returns in games):8.1f} {fmean(mights):6.1f}"
        f" {fmean(cvs):10.1f}"
    )


if __name__ == "__main__":
    count, *appetites = sys.argv[1:] or ["100"]
    for each in appetites or ["measured"]:
        measure(each, int(count))
