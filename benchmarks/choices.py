"""Whether choices matter: finds, their options, preparations and the written adventures.

python benchmarks/choices.py finds|options|preparations|adventures [--runs N] [--seed FIRST]
"""

import argparse
from collections import Counter
from contextlib import suppress
from itertools import product
from statistics import mean, median

from attrs import evolve

from skirmish import load_setup, play_crawl
from skirmish.bots import bot
from skirmish.engine.autoplay import seat
from skirmish.engine.turns import play_step
from skirmish.formats.files import bundled
from skirmish.model.decisions import Question
from skirmish.model.events import Found
from skirmish.model.occasion import Occasion
from skirmish.model.powers import TraitKind, as_names
from skirmish.model.results import Outcome
from skirmish.rules.effects.triggers import perform
from skirmish.rules.figures.abilities import formula_cv
from skirmish.starting import laid_out, new_state, players_for, resolve

ADVENTURES = ("drowned-bell", "goblin-wedding", "dragons-tithe")
PARTIES = ("brass-dragons", "millbrook-volunteers", "order-of-the-lamp", "vesna-the-grey")
PREPARATIONS = {
    "undead": "sexton's blade",
    "goblins": "goblin-cleaver",
    "orcs": "rust spell",
    "ratmen": "ratcatcher's blade",
    "bandits": "thief-taker's blade",
    "beasts": "torch",
    "minions": "windwall spell",
    "cult": "witchfinder's blade",
    "brood": "salamander cloak",
}
"""What a player who has read the list would bring. Name any traits to try those instead."""
ALL_ROUND = "mail shirt"
"""What one who has not would bring."""


def wins(setup, seeds, tactics="careful"):
    return mean(resolve(setup, seed, tactics).outcome is Outcome.SUCCESS for seed in seeds)


def finds(seeds, _):
    setup = load_setup()
    crawls = [play_crawl(setup, seed).events for seed in seeds]
    met = [[e.find for e in each if isinstance(e, Found) and e.rule == "finds"] for each in crawls]
    counts, different = [*map(len, met)], len({find for each in met for find in each})
    print(f"Finds in a default crawl: median {median(counts):g}, mean {mean(counts):.1f}.")
    print(f"By number: {sorted(Counter(counts).items())}. Different finds: {different}.")


class AnsweredError(Exception):
    """Stops a find at its answer, so that one table serves for all of them."""


class Asked:
    def __init__(self, player):
        self.player, self.answer = player, None

    def decide(self, view, decision):
        answer = self.player.decide(view, decision)
        if decision.kind is Question.CHOICE and self.answer is not None:
            self.answer = int(answer.subject)
            raise AnsweredError
        return answer


def keys_to(finds):
    """The traits that some option asks for."""
    whos = [c["who"] for find in finds.values() for c in find["choose"] if "who" in c]
    whos += [each for who in whos for each in who.get("any", ())]
    return tuple(dict.fromkeys(name for who in whos for name in as_names(who.get("has", []))))


def plights(scenario):
    """A table just inside the entrance, and words for it, for each party in each state."""
    for party, kitted, tactics in product(PARTIES, (False, True), ("careful", "bold")):
        setup = load_setup("classic", party=party)
        setup = evolve(setup, rules=load_setup(scenario).rules)
        if kitted:
            first, *rest = setup.party.figures
            first = evolve(first, traits=first.traits + keys_to(setup.rules.finds))
            setup = evolve(setup, party=evolve(setup.party, figures=(first, *rest)))
        asked = Asked(bot(tactics, 0))
        table = seat(laid_out(setup, 1), new_state(1), players_for(tactics, 1) | {"party": asked})
        while not table.state.dungeon.areas:
            play_step(table)
        for lost, gold, alarm in product((0, 1, 3), (0, 200), (0, 7)):
            for hero in table.state.party.figures:
                hero.rep = max(1, hero.profile.rep - lost)
            table.state.gold, table.state.counters["alarm"] = gold, alarm
            words = f"{party}{' with kin and kit' * kitted}, {tactics}, {lost} Rep down"
            yield table, asked, f"{words}, {gold} gold, alarm {alarm}"


def options(_, names):
    """For each option, the first party and plight for which the bots take it."""
    seen, total, never = set(), 0, []
    for scenario in names or ("lair", "race", *ADVENTURES):
        deck = {n: f for n, f in load_setup(scenario).rules.finds.items() if n not in seen}
        seen.update(deck)
        best = {}
        for table, asked, plight in plights(scenario):
            for name, find in deck.items():
                if all((name, n) in best for n in range(1, len(find["choose"]) + 1)):
                    continue
                asked.answer = 0
                with suppress(AnsweredError):
                    perform(table, Occasion(), [{"find": name}])
                best.setdefault((name, asked.answer), plight)
                table.effects_done = 0
        for name, find in deck.items():
            for number, choice in enumerate(find["choose"], 1):
                total += 1
                never += [f"{name}: {choice['label']}"] * ((name, number) not in best)
                print(f"{name}: {choice['label']} <- {best.get((name, number), 'NEVER')}")
    print(f"\n{len(seen)} finds, {total} options, {len(never)} never the best.", *never, sep="\n")


def prepared(setup, trait):
    """A spell is for the Casters, and an item for the three who march in front."""
    party, spell = setup.party, setup.rules.traits[trait].kind is TraitKind.SPELL

    def with_it(figure):
        """Its CV goes up as a warband's would, and so the enemy's numbers."""
        after = evolve(figure, traits=(*figure.traits, trait))
        dearer = formula_cv(after, setup.rules) - formula_cv(figure, setup.rules)
        return evolve(after, cv=figure.cv + dearer)

    figures = tuple(
        with_it(f) if ("caster" in f.traits if spell else f.name in party.marching_order[:3]) else f
        for f in party.figures
    )
    return evolve(setup, party=evolve(party, figures=figures))


def preparations(seeds, names):
    """Points of success gained over the plain Brass Dragons, on the same seeds."""
    armies = [name for name in names if name in bundled.names("armylists")] or PREPARATIONS
    tried, best = [name for name in names if name not in armies], Counter()
    for army in armies:
        setup = load_setup(army=army)
        plain = wins(setup, seeds)
        traits = tried or (PREPARATIONS[army], ALL_ROUND)
        gains = {trait: wins(prepared(setup, trait), seeds) - plain for trait in traits}
        ranked = sorted(gains, key=gains.get, reverse=True)
        best[ranked[0]] += 1
        print(f"{army} {plain:.0%}:", ", ".join(f"{t} {100 * gains[t]:+.0f}" for t in ranked))
    print("Best against so many armies:", dict(best))


def adventures(seeds, names):
    for name in names or ADVENTURES:
        crawls = [resolve(setup, seed) for setup in [load_setup(name)] for seed in seeds]
        outcomes = Counter(str(crawl.outcome) for crawl in crawls)
        shares = ", ".join(f"{key} {n / len(crawls):.0%}" for key, n in outcomes.most_common())
        print(f"{name}: {shares}; median {median(crawl.turns for crawl in crawls):g} turns")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (finds, options, preparations, adventures)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=parts)
    parser.add_argument("names", nargs="*", help="only these armies, traits or scenarios")
    parser.add_argument("--runs", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0, help="the first")
    given = parser.parse_args()
    parts[given.part](range(given.seed, given.seed + given.runs), given.names)
