import multiprocessing
import os
import pickle
import time
from collections import Counter
from concurrent.futures import BrokenExecutor, Executor, Future, ThreadPoolExecutor
from functools import cache

import pytest
from attrs import evolve
from hypothesis import given
from hypothesis import strategies as st

from skirmish.analysis import batch as batches
from skirmish.analysis.batch import play_batch
from skirmish.analysis.runs import Batch, Contender, Results, play_share
from skirmish.analysis.tally import Tally
from skirmish.analysis.workers import THIS_PROCESS, Workers, cluster_workers, local_workers
from skirmish.errors import SkirmishError
from skirmish.formats.scenarios import load_setup
from skirmish.model.facts import Fate, Summary
from skirmish.model.results import Outcome, Status
from skirmish.starting import resolve
from tests.scenes import figure

SETUP = load_setup("barrow", settings=["turn_limit=25"])
BATCH = Batch((Contender(SETUP), Contender(SETUP, "bold")), runs=24, seed=5)


@cache
def in_one_go():
    return play_share(BATCH, range(BATCH.runs), keep_games=True)


def play(workers, meddle=lambda: None):
    """The results and the games. `meddle` is called once, when a few runs are in."""
    games, meddled = [], False
    for results in play_batch(BATCH, workers, lambda run, played: games.append((run, played))):
        if results.runs >= 2 and not meddled:
            assert results.runs < BATCH.runs
            meddle()
            meddled = True
    return results, games


def expected():
    return in_one_go().results, list(enumerate(in_one_go().games))


def test_each_run_is_the_crawl_that_its_seed_replays():
    for run in (0, 7):
        seed = BATCH.seed_of(run)
        assert in_one_go().games[run] == (resolve(SETUP, seed), resolve(SETUP, seed, "bold"))


def test_seeds_are_short_and_not_shared():
    seeds = [evolve(BATCH, seed=n).seed_of(run) for n in (0, 1, 2**63 - 1) for run in range(5000)]
    assert len(set(seeds)) == len(seeds)
    assert max(len(str(seed)) for seed in seeds) <= 9
    assert evolve(BATCH, seed=1).seed_of(98) == 793474008


def test_a_tally_counts_what_the_crawls_came_to():
    games = [careful for careful, _ in in_one_go().games]
    tally = play(THIS_PROCESS)[0].tallies[0]
    assert tally.outcomes == Counter(game.outcome for game in games)
    assert tally.totals["decisions"] == sum(game.decisions for game in games)


@given(st.lists(st.integers(0, 3), min_size=BATCH.runs, max_size=BATCH.runs))
def test_results_add_up_the_same_however_they_are_split(piles):
    parts = [Results.none(BATCH) for _ in range(4)]
    for pile, games in zip(piles, in_one_go().games, strict=True):
        parts[pile].count(games)
    for part in parts[1:]:
        parts[0].merge(part)
    assert parts[0] == in_one_go().results


def game(seed, outcome, *statuses, gold=0):
    fates = tuple(Fate("a", figure(), status, 0, 1, 1, False, "Orc") for status in statuses)
    return Summary(seed, outcome, 10, 5, 1, 1, 2, gold, fates)


def test_a_tally_counts_deaths_and_picks_games_worth_replaying():
    tally = Tally()
    tally.count(game(1, Outcome.SUCCESS, Status.READY, Status.READY, gold=10))
    tally.count(game(2, Outcome.SUCCESS, Status.READY, Status.READY, gold=50))
    tally.count(game(3, Outcome.SUCCESS, Status.READY, Status.DEAD, gold=900))
    tally.count(game(4, Outcome.WIPED_OUT, Status.DEAD, Status.DEAD))
    tally.count(game(5, Outcome.WITHDREW, Status.FLED, Status.DEAD))
    assert tally.deaths == {(0, "Orc"): 1, (1, "Orc"): 3}
    seeds = {kind: highlight.seed for kind, highlight in tally.highlights.items()}
    assert seeds == {"triumph": 2, "close_call": 3, "disaster": 4}


def test_results_do_not_grow_with_the_runs():
    results = Results.none(BATCH)
    for _ in range(500):
        results.merge(in_one_go().results)
    assert len(pickle.dumps(results)) < 1.2 * len(pickle.dumps(in_one_go().results))


def test_a_huge_batch_has_few_shares_out_and_can_be_stopped():
    sent = []

    class Counting(Executor):
        def submit(self, fn, /, *args):
            sent.append(args[1])
            return THIS_PROCESS.executor.submit(fn, *args) if len(sent) == 1 else Future()

    progress = play_batch(evolve(BATCH, runs=10**9), Workers(Counting(), lambda: 4))
    results = [next(progress) for _ in range(4)][-1]
    assert results == play_share(BATCH, range(1), keep_games=False).results
    assert len(sent) == 1 + 4 * batches.SHARES_IN_HAND


def test_a_pool_gives_the_same_results_even_if_a_worker_dies(monkeypatch):
    monkeypatch.setattr(batches, "LARGEST_SHARE", 1)
    others = set(multiprocessing.active_children())

    def ours():
        return set(multiprocessing.active_children()) - others

    with local_workers(2) as workers:
        assert play(workers, lambda: os.kill(ours().pop().pid, 9)) == expected()
    assert not ours()


def test_workers_that_always_die_are_given_up_on():
    class Doomed(Executor):
        def submit(self, fn, /, *args):
            future = Future()
            future.set_exception(BrokenExecutor())
            return future

    with pytest.raises(SkirmishError, match="keep dying"):
        play(Workers(Doomed(), lambda: 2))


def test_a_game_that_breaks_down_names_its_seed():
    broken = Batch((Contender(evolve(SETUP, armies=())),), runs=1, seed=5)
    with pytest.raises(SkirmishError, match=f"seed {broken.seed_of(0)} broke down"):
        list(play_batch(broken))


@pytest.fixture
def cluster(tmp_path):
    from distributed import LocalCluster

    quiet = {"dashboard_address": None, "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"}}
    with LocalCluster(
        n_workers=0, threads_per_worker=1, host="127.0.0.1", local_directory=tmp_path, **quiet
    ) as running:
        yield running


def test_a_cluster_gives_the_same_results_even_if_a_worker_dies(cluster, monkeypatch):
    monkeypatch.setattr(batches, "LARGEST_SHARE", 1)
    cluster.scale(2)
    # The scheduler hears of workers before `cluster.workers` does, so it is the one to ask.
    with cluster.get_client() as client:
        client.wait_for_workers(2, timeout=100)
        address, victim = min(client.run(os.getpid).items())
        with cluster_workers(cluster.scheduler_address) as workers:
            assert workers.size() == 2
            assert play(workers, lambda: os.kill(victim, 9)) == expected()
        # Its nanny starts another, and a cluster that is closed meanwhile may time out.
        deadline = time.monotonic() + 100
        while len(client.nthreads().keys() - {address}) < 2:
            assert time.monotonic() < deadline
            time.sleep(0.05)


def test_a_cluster_with_no_workers_is_not_waited_on_for_ever(cluster, monkeypatch):
    monkeypatch.setattr(batches, "PATIENCE", 0.5)
    with (
        cluster_workers(cluster.scheduler_address) as workers,
        pytest.raises(SkirmishError, match="no workers"),
    ):
        play(workers)


def test_a_batch_stops_when_it_is_close_enough_at_the_same_run_whoever_plays_it():
    batch = Batch((Contender(load_setup("barrow", settings=["turn_limit=1"])),), 10**6, 5, within=3)
    *_, alone = play_batch(batch)
    *_, shared = play_batch(batch, Workers(THIS_PROCESS.executor, lambda: 7))
    # With no successes the interval reaches 3.7 points after 100 runs, and 2.5 after 150.
    assert alone == shared and alone.runs == batch.likely_runs(alone) == 150


def test_tasks_from_any_thread_share_one_pool_which_ends_with_its_owner():
    before = set(multiprocessing.active_children())
    with local_workers(2) as workers, ThreadPoolExecutor(1) as thread:
        workers.executor.submit(os.getpid).result()
        thread.submit(workers.executor.submit, os.getpid).result().result()
        assert len(set(multiprocessing.active_children()) - before) == 2
    assert set(multiprocessing.active_children()) <= before
