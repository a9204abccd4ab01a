"""Handing a batch out to workers, and adding up what comes back."""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Future, wait
from time import monotonic

from skirmish.analysis.runs import CHECKED_EVERY, Batch, Results, Share, play_share
from skirmish.analysis.workers import THIS_PROCESS, Workers
from skirmish.errors import SkirmishError
from skirmish.model.facts import Summary

SHARE_SECONDS = 0.25
"""Long enough to be worth sending, and short enough for the progress bar and Ctrl-C."""
LARGEST_SHARE = 1000
SHARES_IN_HAND = 3
"""For each worker, so that none is idle while the oldest share is awaited."""
MOST_TRIES = 8
PATIENCE = 30
"""Seconds to wait on a cluster that has no workers."""

Record = Callable[[int, tuple[Summary, ...]], None]
"""Takes a run's number, and each contender's game."""


def play_batch(
    batch: Batch, workers: Workers = THIS_PROCESS, record: Record | None = None
) -> Iterator[Results]:
    """Yield the results so far, several times a second. The caller may stop at any of them.

    Shares are counted in order, so the results are always those of the batch's first runs,
    whoever played them. Few shares are out at once, so memory does not grow with the batch.
    """
    results = Results.none(batch)
    out: deque[tuple[range, Future[Share]]] = deque()
    dealt, size, tries = 0, 1, 0

    def send(runs: range) -> tuple[range, Future[Share]]:
        return runs, workers.executor.submit(play_share, batch, runs, record is not None)

    head_counts = _head_counts(workers)
    yield results
    while results.runs < batch.runs and not batch.is_close_enough(results):
        hands = next(head_counts)
        while dealt < batch.runs and len(out) < hands * SHARES_IN_HAND:
            # Shares shrink towards the end, so that all the workers finish together.
            count = max(1, min(size, (batch.runs - dealt) // (2 * hands)))
            count = min(count, CHECKED_EVERY - dealt % CHECKED_EVERY) if batch.within else count
            out.append(send(range(dealt, dealt + count)))
            dealt += count
            if out[0][1].done():
                break
        runs, future = out[0]
        if wait([future], SHARE_SECONDS).done or future.cancelled():
            if _was_lost(future):
                tries += 1
                if tries == MOST_TRIES:
                    raise SkirmishError(
                        "the workers keep dying", to_type="Try --jobs 1, which needs none."
                    )
                out = deque(send(each[0]) if _was_lost(each[1]) else each for each in out)
                continue
            share, tries = _outcome(out.popleft()[1]), 0
            results.merge(share.results)
            for run, games in zip(runs, share.games, strict=False):
                assert record
                record(run, games)
            fitting = int(len(runs) * SHARE_SECONDS / max(share.seconds, 1e-6))
            size = max(1, min(fitting, 4 * size, LARGEST_SHARE))
        yield results
    for _, future in out:
        future.cancel()


def _head_counts(workers: Workers) -> Iterator[int]:
    """How many workers to plan for. Asking a cluster takes time, so it is asked once a second."""
    manned = monotonic()
    while True:
        count, asked = workers.size(), monotonic()
        if count:
            manned = asked
        elif asked - manned > PATIENCE:
            raise SkirmishError(
                f"the cluster has had no workers for {PATIENCE} seconds: "
                "start some with 'dask worker ADDRESS'"
            )
        while monotonic() - asked < 1:
            yield max(1, count)


def _was_lost(future: Future[Share]) -> bool:
    return future.cancelled() or (future.done() and isinstance(future.exception(), BrokenExecutor))


def _outcome(future: Future[Share]) -> Share:
    try:
        return future.result()
    except SkirmishError:
        raise
    except Exception as error:
        raise SkirmishError(
            f"a worker failed: {error!r}. Is the same Skirmish installed on every machine?"
        ) from error
