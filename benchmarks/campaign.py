"""Automatic campaigns: do they end, can they be won, and do people come back?

python benchmarks/campaign.py [SEEDS, such as 10000-10029] [ROSTER...]    each to its end
python benchmarks/campaign.py ignoring [SEEDS] [ROSTER...]    twelve adventures, with and without
                                                              any quest against the first threat
python benchmarks/campaign.py long [SEEDS] [ROSTER...]        100 adventures, region after region

The rosters take the seeds in turn.
"""

import sys
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import cycle
from statistics import fmean, median

from skirmish.campaign.autopilot import founding, one_adventure, sensible
from skirmish.campaign.days import marked_up, world_of
from skirmish.dice.expression import Span
from skirmish.formats.rosters.parties import load_roster
from skirmish.formats.rules.rulebook import bundled_rules
from skirmish.model.results import Outcome
from skirmish.model.warband import Member, Page, Warband
from skirmish.model.world import Ending, Part
from skirmish.warband import hiring
from skirmish.warband.spending import wants

ROSTERS = ("millbrook-volunteers", "brass-dragons", "vesna-the-grey")
Games = Sequence[tuple[int, str]]


def played(
    seed: int, roster: str, until: Callable[[Warband], object], ignoring: int | None = None
) -> Iterator[Page]:
    band = hiring.founding("Band", load_roster(roster, bundled_rules()), {}).band
    band = founding(band, seed).band
    gone: list[Member] = []
    while not until(band):
        for page in one_adventure(band, gone, choose=partial(sensible, ignoring=ignoring)):
            band, gone = page.band, [*gone, *page.departed]
            yield page


def quests_won(pages: Sequence[Page]) -> list[bool]:
    games = (page.aftermath for page in pages if page.aftermath and page.aftermath.number)
    return [game.outcome is Outcome.SUCCESS for game in games]


def hoard(pages: Sequence[Page]) -> float:
    """The most gold that the band ever held, over the dearest thing that it could then use."""
    bands = (page.band for page in pages if page.band.members and page.band.gold > 300)
    return max((b.gold / max((1, *(w.price for w in wants(b)))) for b in bands), default=0)


def nameless(pages: Sequence[Page]) -> int:
    """Recruits who are called what their list calls them."""
    first = {member.id for member in pages[0].band.members if not member.profile.notes}
    everyone = {m.id: m.profile for page in pages for m in page.band.members if m.id not in first}
    return sum(not each.star and each.notes in ("", each.name) for each in everyone.values())


def row(*cells: object) -> None:
    print(f"{cells[0]!s:21}" + "".join(f"{cell!s:>10}" for cell in cells[1:]), flush=True)


def to_the_end(games: Games) -> None:
    met = ("patron", "villain")
    row(
        "roster",
        "seed",
        "ended",
        "after",
        "quests",
        *met,
        "levels",
        "fallen",
        "dead",
        "CV",
        "hoard",
    )
    found = []
    for seed, roster in games:
        pages = list(played(seed, roster, lambda b: world_of(b).ended or b.adventures >= 60))
        band, world = pages[-1].band, world_of(pages[-1].band)
        patron, villain = (
            max((person.met for person in world.people if person.role is role), default=0)
            for role in (Part.PATRON, Part.VILLAIN)
        )
        found.append((world.ended, band.adventures, patron, villain, hoard(pages), nameless(pages)))
        row(
            *(roster, seed, world.ended, band.adventures, f"{fmean(quests_won(pages)):.0%}"),
            *(patron, villain, " ".join(str(threat.level) for threat in world.threats)),
            *(sum(bool(town.fallen_to) for town in world.settlements), len(world.graves)),
            *(f"{pages[0].band.cv}-{band.cv}", f"{found[-1][4]:.1f}"),
        )
    endings, lengths, patrons, villains, hoards, unnamed = zip(*found, strict=True)
    print(f"Of {len(found)}: {sum(map(bool, endings))} ended, {endings.count(Ending.WON)} won,")
    print(f"{sum(15 <= n <= 25 for n in lengths)} after 15 to 25 adventures;")
    both = sum(p >= 3 and v >= 2 for p, v in zip(patrons, villains, strict=True))
    print(f"{both} met a patron three times and a villain twice; {sum(unnamed)} were nameless.")
    print(f"The median band held at most {median(hoards):.1f} times its dearest want.")


def ignoring_one(games: Games) -> None:
    row("", "level", "fallen", "prices", "regard", "lost")
    for ignoring in (None, 0):
        found = []
        for seed, roster in games:
            *_, page = played(
                seed, roster, lambda b: world_of(b).ended or b.adventures >= 12, ignoring
            )
            world = world_of(page.band)
            fallen = sum(bool(town.fallen_to) for town in world.settlements)
            regard = sum(person.regard for person in world.people if person.threat == 0)
            lost = world.ended is Ending.LOST
            found.append((world.threats[0].level, fallen, marked_up(world, 100), regard, lost))
        means = (f"{fmean(column):.2f}" for column in zip(*found, strict=True))
        row("heeding it" if ignoring is None else "ignoring it", *means)


def long_lives(games: Games) -> None:
    row("roster", "seed", "quests", "later", "CV at 25", "50", "75", "100", "gold", "won", "of")
    for seed, roster in games:
        pages = list(played(seed, roster, lambda band: band.adventures >= 100))
        won = quests_won(pages)
        cvs = {page.band.adventures: page.band.cv for page in pages}
        endings = [ended for page in pages if (ended := world_of(page.band).ended)]
        row(
            *(roster, seed, f"{fmean(won[:50]):.0%}", f"{fmean(won[50:]):.0%}"),
            *(cvs[n] for n in (25, 50, 75, 100)),
            *(max(page.band.gold for page in pages), endings.count(Ending.WON), len(endings)),
        )


def main(*words: str) -> None:
    studies = {"ignoring": ignoring_one, "long": long_lives}
    study = studies.get(words[0]) if words else None
    seeds, *rosters = words[bool(study) :] or ("10000-10029",)
    span = Span.parse(seeds)
    (study or to_the_end)(list(zip(range(span.low, span.high + 1), cycle(rosters or ROSTERS))))
    print(f"{time.process_time():.0f} CPU-seconds.")


if __name__ == "__main__":
    main(*sys.argv[1:])
