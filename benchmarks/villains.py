"""Villains' names, kinds and fates; the ways in at a door; and waiting against pressing on.

    python benchmarks/villains.py FIRST_SEED RUNS [SCENARIO [ARMY]] [--ways]

With `--ways`, it also plays each way in whenever that is offered.
"""

import sys
from collections import Counter
from statistics import median

from skirmish.bots.adviser import PRESSING_ON
from skirmish.bots.careful import Careful
from skirmish.engine.autoplay import play_out, seat
from skirmish.engine.summary import summary_of
from skirmish.formats.scenarios import load_setup
from skirmish.model.decisions import Question, Verb
from skirmish.model.results import Outcome
from skirmish.starting import laid_out, new_state, players_for


class Watched(Careful):
    """The careful bot, with a note of each way in that it takes, or a `way` that it must."""

    def __init__(self, way="", waits=False):
        self.way, self.waits, self.taken = way, waits, Counter()

    def decide(self, view, decision):
        answer = super().decide(view, decision)
        if decision.kind is Question.DOOR:
            if self.way:
                wanted = [option for option in decision.options if option.subject == self.way]
                answer = (wanted or decision.options)[0].answer()
            self.taken[answer.subject] += 1
        wait = decision.find(Verb.WAIT)
        return wait.answer() if self.waits and wait and answer.verb in PRESSING_ON else answer


def play(setup, seeds, bot):
    states = []
    for seed in seeds:
        game, state = laid_out(setup, seed), new_state(seed)
        play_out(seat(game, state, players_for("careful", seed, game) | {"party": bot}))
        states.append(state)
    return states


def wins(states):
    return f"{sum(state.outcome is Outcome.SUCCESS for state in states) / len(states):.0%}"


def shares(things):
    counts = Counter(things)
    return ", ".join(f"{thing} {n / counts.total():.0%}" for thing, n in counts.most_common())


def main(first, runs, scenario="lair", army=None, ways=False):
    setup, seeds = load_setup(scenario, army=army), range(int(first), int(first) + int(runs))
    states = play(setup, seeds, bot := Watched())
    villains = [summary_of(state).villain for state in states]
    print(f"{len({v.name for v in villains[:200]})} names in the first {len(villains[:200])}")
    print("kinds:", shares(villain.figure for villain in villains))
    print("fates:", shares(villain.fate for villain in villains))
    print("weakness known:", shares(state.weakness_known for state in states))
    print("median alarm at the end:", median(s.counters.get("alarm", 0) for s in states))
    print(f"{bot.taken.total() / len(states):.1f} doors a crawl:", shares(bot.taken.elements()))
    print("wins, pressing on:", wins(states))
    print("wins, waiting for every wanderer:", wins(play(setup, seeds, Watched(waits=True))))
    for way in setup.rules.door.ways if ways else ():
        print(f"wins, always {way}:", wins(play(setup, seeds, Watched(way))))


if __name__ == "__main__":
    main(*(word for word in sys.argv[1:] if word != "--ways"), ways="--ways" in sys.argv)
