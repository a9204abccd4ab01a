"""Who plays a batch: this process, a pool of processes, or a Dask cluster."""

import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple, TypeVar

from loky import ProcessPoolExecutor

from skirmish.errors import InputError, SkirmishError

T = TypeVar("T")

MAX_JOBS = 61 if sys.platform == "win32" else 1024
CONNECT_SECONDS = 10
IDLE_SECONDS = 300
"""Starting a worker again takes a second, which a player in the browser would wait for."""


class Workers(NamedTuple):
    executor: Executor
    size: Callable[[], int]
    """How many tasks it can now run at once."""


class _Inline(Executor):
    def submit(self, fn: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        future: Future[T] = Future()
        future.set_result(fn(*args, **kwargs))
        return future


THIS_PROCESS = Workers(_Inline(), lambda: 1)


def cores() -> int:
    usable = getattr(os, "sched_getaffinity", None)
    return min(MAX_JOBS, len(usable(0)) if usable else os.cpu_count() or 1)


@contextmanager
def local_workers(jobs: int) -> Iterator[Workers]:
    """One job needs no other process."""
    if jobs == 1:
        yield THIS_PROCESS
        return
    with _Pool(jobs) as pool:
        yield Workers(pool, lambda: jobs)


class _Pool(Executor):
    """Begun at the first task, and again if it breaks. loky's reusable one is one to a thread."""

    def __init__(self, jobs: int) -> None:
        self._jobs, self._turn = jobs, threading.Lock()
        self._pool: Executor | None = None

    def submit(self, fn: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        with self._turn:
            while True:
                pool = self._pool = self._pool or ProcessPoolExecutor(
                    self._jobs, timeout=IDLE_SECONDS, initializer=_serve, initargs=(os.getpid(),)
                )
                with _ctrl_c_held_back(), suppress(BrokenExecutor):
                    return pool.submit(fn, *args, **kwargs)
                self.shutdown()

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        if pool := self._pool:
            self._pool = None
            pool.shutdown(wait)


@contextmanager
def _ctrl_c_held_back() -> Iterator[None]:
    """A worker that is started meanwhile inherits this, and so is safe while it loads."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _serve(parent: int) -> None:
    """A worker leaves Ctrl-C to its parent, and does not outlive it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def follow() -> None:
        # Windows never changes the number, and there loky ends a worker that is left idle.
        while sys.platform == "win32" or os.getppid() == parent:
            time.sleep(0.2)
        os._exit(1)

    threading.Thread(target=follow, daemon=True).start()


@contextmanager
def cluster_workers(address: str) -> Iterator[Workers]:
    """Dask itself gives a dead worker's tasks to another."""
    try:
        import distributed
        from distributed.comm.addressing import get_address_host_port
    except ImportError:
        raise InputError(
            "--scheduler needs Dask. In Skirmish's folder, run: pip install '.[dask]'"
        ) from None
    try:
        # Given one that it cannot read, the client would hang and then fail as it was cleared up.
        host, port = get_address_host_port(address)
    except ValueError:
        host, port = "", 0
    if not host or not 0 < port < 2**16:
        raise InputError(f'"{address}" is not a scheduler\'s address, like tcp://127.0.0.1:8786')
    connect: Callable[..., Any] = distributed.Client
    try:
        client = connect(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except OSError:
        raise SkirmishError(f"no Dask scheduler answers at {address}") from None

    def threads() -> int:
        try:
            return int(sum(client.nthreads().values()))
        except (OSError, RuntimeError, AttributeError):
            # Which of these it is depends on how far the client has got with closing.
            raise SkirmishError(f"the Dask scheduler at {address} has gone") from None

    with client:
        yield Workers(client.get_executor(pure=False), threads)
