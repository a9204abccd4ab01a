"""New bands over a run of adventures, with and without spending: what they win, gain and hold.

python benchmarks/heroes.py [BANDS] [ADVENTURES] [FIRST_SEED]
"""

import sys
from collections import Counter
from statistics import median

from attrs import evolve

from skirmish.formats.rosters.armies import load_army
from skirmish.formats.scenarios import load_setup
from skirmish.model.results import Outcome
from skirmish.model.warband import Warband
from skirmish.starting import play_crawl
from skirmish.warband import hiring
from skirmish.warband.aftermath import come_home
from skirmish.warband.spending import spend_well, wants

SETUP = load_setup("cellars")
RECRUITS = load_army(hiring.RECRUITS, SETUP.rules)
NEWS = (
    "lasting injury",
    "to show for it",
    "is called",
    "friends for life",
    "The stone",
    "get over",
)


def in_town(band: Warband, seed: int, spends: bool, seen: Counter[str]) -> Warband:
    if not any(member.profile.star for member in band.members):
        band = hiring.raise_star(band, (), "", seed).band
    if len(band.members) < 4:
        band = hiring.seek(band, RECRUITS, seed).band
        for offer in band.offers[: 4 - len(band.members)]:
            if offer.profile.cv * SETUP.rules.recruiting.gold_per_cv <= band.gold:
                band = hiring.hire(band, (), [offer.number]).band
    while spends and (page := spend_well(band, reserve=60)):
        band = page.band
        seen[page.text.split()[0] if "gold" in page.text else "free choices"] += 1
    return band


def main(bands: int = 10, adventures: int = 15, first: int = 1) -> None:
    for spends in (False, True):
        seen: Counter[str] = Counter()
        won, ends, hoards = [0] * adventures, [], []
        for seed in range(first, first + bands):
            roster = hiring.built_to(hiring.BUDGET + 2, "", RECRUITS, {}, seed)
            band = hiring.founding("Band", roster, {}).band
            for number in range(adventures):
                band = in_town(band, seed * 1000 + number, spends, seen)
                if not band.active:
                    break
                crawl = play_crawl(evolve(SETUP, party=band.party), seed * 1000 + number)
                page = come_home(band, crawl.summary, "there", SETUP.rules, events=crawl.events)
                assert page.aftermath
                had = {member.id: len(member.career.deeds) for member in band.members}
                band = page.band
                won[number] += crawl.summary.outcome is Outcome.SUCCESS
                seen.update(n for line in page.aftermath.news for n in NEWS if n in line)
                seen.update(d for m in band.members for d in m.career.deeds[had[m.id] :])
                seen["gold"] += crawl.summary.gold
            ends.append(band.cv)
            hoards.append(band.gold / max((want.price for want in wants(band)), default=1))
        half = adventures // 2
        print(f"{'Spending' if spends else 'Hoarding'}: won {sum(won[:half]) / half / bands:.0%}")
        print(
            f"  at first and {sum(won[half:]) / (adventures - half) / bands:.0%} later; median CV"
        )
        print(
            f"  {median(ends)}, and gold {median(hoards):.1f} times the dearest want. For a band:"
        )
        print("  " + ", ".join(f"{what} {n / bands:.1f}" for what, n in seen.most_common()))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
