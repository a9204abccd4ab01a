"""A batch of games, and playing a share of it. This is all that a worker needs."""

from hashlib import blake2b
from time import perf_counter
from typing import NamedTuple

from attrs import define, frozen

from skirmish.analysis.one_fight import Opposition, resolve_fight
from skirmish.analysis.tally import Pairing, Tally
from skirmish.errors import SkirmishError
from skirmish.model.events import Event
from skirmish.model.facts import Summary
from skirmish.model.setup import Setup
from skirmish.starting import resolve

MAX_RUNS = 10**9
"""And so no two runs of a batch share a seed, though a seed has at most nine digits."""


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
