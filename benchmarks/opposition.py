"""How the armies play: python benchmarks/opposition.py FIRST_SEED SEEDS [SCENARIO:ARMY:BOT ...]

Any part of a game may be left empty for the usual one, as in `:orcs:` or `barrow::`. The armies
were tuned on seeds under 10,000.
"""

import sys
from collections.abc import Sequence
from statistics import mean, median, quantiles
from time import process_time

from skirmish import Outcome, load_setup, play_crawl
from skirmish.model import events as ev
from skirmish.model.powers import TraitKind
from skirmish.model.rulebook import Rulebook
from skirmish.starting import Crawl, resolve

ARMIES = ("goblins", "orcs", "ratmen", "bandits", "beasts", "minions", "cult", "brood")
USUAL = ("::", "::bold", "cellars::", "barrow::", *(f":{army}:" for army in ARMIES))
HEADINGS = ("Game", "Wins", "Enemies", "Longest fight", "at 95%", "Three powers", "Games a second")


def enemies(crawl: Crawl) -> dict[str, Sequence[str]]:
    """Each one's traits, by its id."""
    musters = (event for event in crawl.events if isinstance(event, ev.Mustered))
    return {figure.id: figure.profile.traits for muster in musters for figure in muster.figures}


def longest_fight(crawl: Crawl) -> int:
    began = longest = 0
    for event in crawl.events:
        if isinstance(event, ev.FightStarted):
            began = event.turn
        elif isinstance(event, ev.FightEnded):
            longest = max(longest, event.turn - began)
    return longest


def powers_that_acted(crawl: Crawl, rules: Rulebook) -> set[str]:
    """The monsters' own: no tactic, no condition, and none of a Caster's usual spells."""
    monsters, acted = enemies(crawl), set()
    for event in crawl.events:
        if isinstance(event, ev.Triggered) and event.source in monsters.get(event.figure, ()):
            acted.add(event.source)
        elif isinstance(event, ev.Used | ev.Cast):
            action = event.action if isinstance(event, ev.Used) else event.spell
            held = monsters.get(event.figure, ())
            acted |= {t for t in held if t in rules.traits and action in rules.traits[t].grants}
    return {trait for trait in acted if rules.traits[trait].kind is TraitKind.POWER}


def row(game: str, seeds: range) -> list[str]:
    scenario, army, bot = game.split(":")
    setup, bot = load_setup(scenario or "lair", army=army or None), bot or "careful"
    wins, met, fights, varied = zip(
        *(
            (
                crawl.summary.outcome is Outcome.SUCCESS,
                len(enemies(crawl)),
                longest_fight(crawl),
                len(powers_that_acted(crawl, setup.rules)) >= 3,
            )
            for crawl in (play_crawl(setup, seed, bot) for seed in seeds)
        ),
        strict=True,
    )
    timed, start = seeds if game == USUAL[0] else (), process_time()
    for seed in timed:
        resolve(setup, seed, bot)
    return [
        f"{scenario or 'lair'}, {army or 'its own army'}, {bot}",
        f"{mean(wins):.0%}",
        f"{median(met):g}",
        f"{median(fights):g}",
        f"{quantiles(fights, n=20)[-1]:.0f}",
        f"{mean(varied):.0%}",
        f"{len(timed) / (process_time() - start):.0f}" if timed else "",
    ]


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    first, count = map(int, sys.argv[1:3])
    print("|", " | ".join(HEADINGS), "|\n" + "|---" * len(HEADINGS) + "|")
    for each in sys.argv[3:] or USUAL:
        print("|", " | ".join(row(each, range(first, first + count))), "|", flush=True)
