"""Long automatic campaigns: does a band neither collapse nor run away, and earn titles?

python benchmarks/campaign.py [ADVENTURES] [SEEDS, such as 100-102] [ROSTER...]
"""

import sys
import time
from statistics import fmean

from skirmish.campaign.autopilot import founding, one_adventure
from skirmish.campaign.days import world_of
from skirmish.dice.expression import Span
from skirmish.formats.rosters.parties import load_roster
from skirmish.formats.rules.rulebook import bundled_rules
from skirmish.model.results import Outcome
from skirmish.model.warband import Member, Page
from skirmish.warband import hiring


def campaign(roster: str, seed: int, adventures: int) -> str:
    started = time.process_time()
    band = hiring.founding("Band", load_roster(roster, bundled_rules()), {}).band
    band = founding(band, seed).band
    gone: list[Member] = []
    pages: list[Page] = []
    while band.adventures < adventures:
        more = list(one_adventure(band, gone))
        band, gone = more[-1].band, gone + [member for page in more for member in page.departed]
        pages += more
    games = [page.aftermath for page in pages if page.aftermath]
    quests = [game for game in games if game.number]
    won = [game.outcome is Outcome.SUCCESS for game in quests]
    half, cvs = len(won) // 2, [game.cv_before for game in quests]
    first = next((page.band.adventures for page in pages if world_of(page.band).titles), "-")
    cells = (
        f"{fmean(won[:half]):.0%}/{fmean(won[half:]):.0%}",
        f"{cvs[0]}, {min(cvs)}-{max(cvs)}, {cvs[-1]}",
        max(page.band.gold for page in pages),
        len(gone),
        sum(not page.band.members for page in pages),
        len(games) - len(quests),
        sum(game.outcome is Outcome.TIMEOUT for game in games),
        f"{len(world_of(band).titles)} ({first})",
        f"{time.process_time() - started:.1f}",
    )
    return _row(roster, seed, *cells)


def _row(roster: str, *cells: object) -> str:
    widths = (5, 11, 22, 10, 5, 6, 7, 9, 15, 7)
    return f"{roster:21}" + "".join(f"{c!s:>{w}}" for c, w in zip(cells, widths, strict=True))


def main(adventures: str = "100", seeds: str = "100-102", *rosters: str) -> None:
    headings = ("seed", "won 1st/2nd", "CV first, range, last", "most gold", "dead", "wiped")
    print(_row("roster", *headings, "fights", "timeouts", "titles (first)", "CPU s"))
    span = Span.parse(seeds)
    for roster in rosters or ("millbrook-volunteers", "vesna-the-grey", "brass-dragons"):
        for seed in range(span.low, span.high + 1):
            print(campaign(roster, seed, int(adventures)), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
