"""Play the keeper's quests: win rates, and how much harder greed makes the boss.

python benchmarks/keeper.py [SEEDS FOR EACH QUEST] [APPETITE]...
"""

import sys
from collections import Counter
from statistics import fmean

from skirmish.formats.scenarios import load_setup
from skirmish.games import play_crawl
from skirmish.model.results import Outcome
from skirmish.modes.keeper.events import BossMet, Returned

QUESTS = range(1, 11)
HEADING = "quest   won  withdrew  wiped out  timeouts  returns  might  boss beaten when met"


def measure(appetite: str, seeds: int) -> None:
    print(f"{appetite}, {seeds} seeds for each quest\n{HEADING}")
    everything = []
    for quest in QUESTS:
        setup = load_setup("keeper", settings=[f"quest={quest}", f"appetite={appetite}"])
        games = []
        for seed in range(1000 * quest, 1000 * quest + seeds):
            crawl = play_crawl(setup, seed)
            might = next((e.might for e in crawl.events if isinstance(e, BossMet)), None)
            returns = sum(len(e.figures) for e in crawl.events if isinstance(e, Returned))
            games.append((crawl.summary.outcome, might, returns))
        print(row(str(quest), games), flush=True)
        everything += games
    print(row("all", everything), end="\n\n")


def row(label: str, games: list[tuple[Outcome | None, int | None, int]]) -> str:
    ends = Counter(outcome for outcome, _, _ in games)
    mights = [might for _, might, _ in games if might is not None]
    won, withdrew, wiped = (
        ends[end] / len(games) for end in (Outcome.SUCCESS, Outcome.WITHDREW, Outcome.WIPED_OUT)
    )
    return (
        f"{label:>5} {won:5.0%} {withdrew:9.0%} {wiped:10.0%} {ends[Outcome.TIMEOUT]:9}"
        f" {fmean(returns for _, _, returns in games):8.1f} {fmean(mights):6.1f}"
        f" {ends[Outcome.SUCCESS] / len(mights):12.0%} of {len(mights)}"
    )


if __name__ == "__main__":
    count, *appetites = sys.argv[1:] or ["100"]
    for each in appetites or ["measured"]:
        measure(each, int(count))
