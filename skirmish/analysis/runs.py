"""A batch of games, and playing a share of it. This is all that a worker needs."""

from hashlib import blake2b
from time import perf_counter
from typing import NamedTuple

from attrs import define, frozen

from skirmish.analysis.one_fight import Opposition, resolve_fight
from skirmish.analysis.statistics import interval
from skirmish.analysis.tally import Pairing, Tally
from skirmish.errors import SkirmishError
from skirmish.model.events import Event
from skirmish.model.facts import Summary
from skirmish.model.setup import Setup
from skirmish.starting import resolve

MAX_RUNS = 10**9
"""And so no two runs of a batch share a seed, though a seed has at most nine digits."""
CHECKED_EVERY = 50
"""Runs. A batch stops only at a multiple, so that its answer is the same whoever plays it."""
FINEST, ROUGHEST = 0.01, 50


@frozen
class Contender:
    setup: Setup
    tactics: str = "careful"
    fight: Opposition | None = None
    """With this, a run is one fight and not a crawl."""

    def play(self, seed: int, events: list[Event] | None = None) -> Summary:
        if self.fight:
            return resolve_fight(self.setup, self.fight, seed, self.tactics, events)
        return resolve(self.setup, seed, self.tactics, events)


@frozen
class Batch:
    """In each run, every contender plays the same seed."""

    contenders: tuple[Contender, ...]
    runs: int
    seed: int
    within: float | None = None
    """It stops early once its `margin` is so many points or fewer."""

    def is_close_enough(self, results: "Results") -> bool:
        due = results.runs and (not results.runs % CHECKED_EVERY or results.runs == self.runs)
        return bool(self.within and due and results.margin <= self.within)

    def likely_runs(self, results: "Results") -> int:
        """How many it will have played when it stops, as far as can be told from these."""
        if self.is_close_enough(results):
            return results.runs
        if not (self.within and results.runs):
            return self.runs
        needed = results.runs * max(1, results.margin / self.within) ** 2
        return min(self.runs, (int(needed) // CHECKED_EVERY + 1) * CHECKED_EVERY)

    def seed_of(self, run: int) -> int:
        """Hashed, so that batches with neighbouring seeds have no games in common."""
        first = int.from_bytes(blake2b(str(self.seed).encode(), digest_size=8).digest())
        return (first + run) % MAX_RUNS


@define
class Results:
    tallies: list[Tally]
    pairings: list[Pairing]
    """For each contender after the first."""

    @classmethod
    def none(cls, batch: Batch) -> "Results":
        return cls([Tally() for _ in batch.contenders], [Pairing() for _ in batch.contenders[1:]])

    @property
    def runs(self) -> int:
        return self.tallies[0].runs

    @property
    def margin(self) -> float:
        """In points, the farthest that a 95% interval reaches from a rate of success or of wins."""
        counts = (n for tally in self.tallies for n in (tally.successes, *tally.wins.values()))
        return 100 * max(abs(end - n / self.runs) for n in counts for end in interval(n, self.runs))

    def count(self, games: tuple[Summary, ...]) -> None:
        for tally, game in zip(self.tallies, games, strict=True):
            tally.count(game)
        for pairing, game in zip(self.pairings, games[1:], strict=True):
            pairing.count(games[0], game)

    def merge(self, other: "Results") -> None:
        for tally, more in zip(self.tallies, other.tallies, strict=True):
            tally.merge(more)
        for pairing, further in zip(self.pairings, other.pairings, strict=True):
            pairing.merge(further)


class Share(NamedTuple):
    results: Results
    games: list[tuple[Summary, ...]]
    """Each run's, if they were asked for."""
    seconds: float


def play_share(batch: Batch, runs: range, keep_games: bool) -> Share:
    began, results, kept = perf_counter(), Results.none(batch), []
    for seed in map(batch.seed_of, runs):
        try:
            games = tuple(contender.play(seed) for contender in batch.contenders)
        except SkirmishError:
            raise
        except Exception as fault:
            raise SkirmishError(f"the game with seed {seed} broke down: {fault!r}") from fault
        results.count(games)
        if keep_games:
            kept.append(games)
    return Share(results, kept, perf_counter() - began)
