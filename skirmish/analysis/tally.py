"""What many games came to.

A tally holds only counts, so that tallies add up to the same whatever the order or the split, and
one of a million games is no larger than one of a thousand.
"""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from attrs import Factory, define

from skirmish.model.facts import Fate, Summary
from skirmish.model.results import Outcome, Status

COUNTED = ("decisions", "chambers", "fights", "kills")
"""The fields of a `Summary` that are only totalled."""


class Highlight(NamedTuple):
    """A game worth replaying. The greater is the better example."""

    merit: tuple[int, ...]
    seed: int
    outcome: Outcome
    turns: int
    lost: int
    gold: int


@define
class Tally:
    outcomes: Counter[Outcome] = Factory(Counter)
    totals: Counter[str] = Factory(Counter)
    turns: Counter[int] = Factory(Counter)
    """How many games took each number of turns."""
    gold: Counter[int] = Factory(Counter)
    deaths: Counter[tuple[int, str]] = Factory(Counter)
    """By place in the roster, and by what dealt the blow."""
    deaths_cheated: Counter[int] = Factory(Counter)
    kills: Counter[int] = Factory(Counter)
    wins: Counter[str] = Factory(Counter)
    """By name, where heroes are rivals."""
    highlights: dict[str, Highlight] = Factory(dict)

    @property
    def runs(self) -> int:
        return self.outcomes.total()

    @property
    def successes(self) -> int:
        return self.outcomes[Outcome.SUCCESS]

    def count(self, game: Summary) -> None:
        assert game.outcome, "the game is not over"
        self.outcomes[game.outcome] += 1
        self.turns[game.turns] += 1
        self.gold[game.gold] += 1
        if game.winner:
            self.wins[game.winner] += 1
        for field in COUNTED:
            self.totals[field] += getattr(game, field)
        for place, fate in enumerate(game.figures):
            self.kills[place] += fate.kills
            self.deaths_cheated[place] += fate.cheated_death
            if fate.status is Status.DEAD:
                self.deaths[place, fate.felled_by or "something else"] += 1
        lost = sum(map(_lost, game.figures))
        for kind, merit in _merits(game, lost):
            self._offer(
                kind, Highlight(merit, game.seed, game.outcome, game.turns, lost, game.gold)
            )

    def merge(self, other: "Tally") -> None:
        self.outcomes.update(other.outcomes)
        self.totals.update(other.totals)
        self.turns.update(other.turns)
        self.gold.update(other.gold)
        self.deaths.update(other.deaths)
        self.deaths_cheated.update(other.deaths_cheated)
        self.kills.update(other.kills)
        self.wins.update(other.wins)
        for kind, highlight in other.highlights.items():
            self._offer(kind, highlight)

    def _offer(self, kind: str, highlight: Highlight) -> None:
        self.highlights[kind] = max(highlight, self.highlights.get(kind, highlight))


def _lost(fate: Fate) -> bool:
    return fate.status is Status.DEAD or fate.cheated_death


def _merits(game: Summary, lost: int) -> Iterator[tuple[str, tuple[int, ...]]]:
    if game.winner:
        yield "quick_race", (-game.turns,)
        yield "long_race", (game.turns,)
    elif game.outcome is Outcome.SUCCESS:
        yield "triumph", (-lost, game.gold, game.kills, -game.turns)
        if lost:
            yield "close_call", (lost, game.kills)
    elif game.outcome is Outcome.TIMEOUT:
        yield "stalemate", ()
    else:
        yield "disaster", (game.outcome is Outcome.WIPED_OUT, lost, -game.turns)


@define
class Pairing:
    """How a rival fared beside the first contender, on the seeds where only one succeeded."""

    better: int = 0
    worse: int = 0
    example: int | None = None
    """The lowest of those seeds."""

    def count(self, first: Summary, rival: Summary) -> None:
        lead = (rival.outcome is Outcome.SUCCESS) - (first.outcome is Outcome.SUCCESS)
        if lead:
            self.merge(Pairing(int(lead > 0), int(lead < 0), first.seed))

    def merge(self, other: "Pairing") -> None:
        self.better += other.better
        self.worse += other.worse
        seeds = [seed for seed in (self.example, other.example) if seed is not None]
        self.example = min(seeds, default=None)
