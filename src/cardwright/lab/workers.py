"""Running batches here, on every core, or on a Dask cluster. They always come back in order."""

from __future__ import annotations

import time
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from functools import partial
from itertools import islice
from typing import Any

from cardwright.core.problems import NOWHERE, quote, refusal, wrong_call
from cardwright.core.processes import MOST_WORKERS, WorkerLost, cores, in_workers
from cardwright.lab.batches import Batch, batches, play_batch

_WORTH_A_POOL = 0.3
"""Seconds of work below which starting processes costs more than it saves."""
_AHEAD = 4
"""Batches in hand for each worker."""
_PATIENCE = 10
"""Seconds to wait for a cluster, or for it to have a worker."""


def run_here(packed: bytes, seed: int, games: int, jobs: int | None) -> Generator[Batch]:
    todo, workers = batches(games), min(jobs or cores(), MOST_WORKERS, games)
    # The first batch shows a mistake in the rules at once, and tells how long the rest will take.
    started, first = time.perf_counter(), next(todo)
    yield play_batch(packed, seed, first)
    seconds = time.perf_counter() - started
    if workers == 1 or (not jobs and seconds * games / len(first) < _WORTH_A_POOL):
        yield from (play_batch(packed, seed, numbers) for numbers in todo)
        return
    try:
        yield from in_workers(partial(play_batch, packed, seed), todo, workers)
    except WorkerLost:
        message = "a worker process was stopped, perhaps for want of memory. Try --jobs 1."
        raise refusal(NOWHERE, "worker-lost", message) from None


def run_on_cluster(packed: bytes, seed: int, games: int, address: str) -> Generator[Batch]:
    """Dask plays the batches of a lost worker again, and a batch is the same wherever it is played."""
    with _client(address) as client:

        def submit(numbers: range) -> Any:
            return client.submit(play_batch, packed, seed, numbers, pure=False)

        for future in _ahead(submit, batches(games), lambda: sum(client.nthreads().values())):
            while not future.done():
                try:
                    future.exception(timeout=1)
                except TimeoutError:
                    client.wait_for_workers(1, timeout=3 * _PATIENCE)
            yield future.result()


def _ahead(
    submit: Callable[[range], Any], todo: Iterator[range], workers: Callable[[], int]
) -> Iterator[Any]:
    """Futures in order, with only a few waiting, so that memory does not grow with the games."""
    waiting: deque[Any] = deque()
    while True:
        waiting.extend(map(submit, islice(todo, max(_AHEAD * max(workers(), 1) - len(waiting), 0))))
        if not waiting:
            return
        yield waiting.popleft()


@contextmanager
def _client(address: str) -> Iterator[Any]:
    try:
        import distributed
    except ImportError:
        message = '--cluster needs Dask. In a clone of cardwright, run: pip install ".[cluster]"'
        raise wrong_call(message) from None
    connect: Any = distributed.Client
    try:
        client = connect(address, timeout=_PATIENCE, set_as_default=False)
    except (OSError, ValueError, TypeError, RuntimeError):
        message = f"no Dask scheduler answers at {quote(address)}. Give its address, as in tcp://HOST:8786."
        raise refusal(NOWHERE, "cluster", message) from None
    try:
        with client:
            yield client
    except (OSError, CancelledError, ImportError, distributed.KilledWorker) as error:
        message = (
            f"the cluster could not finish ({type(error).__name__}: {error}). Check that its scheduler "
            "is up, and that it has workers with this version of cardwright."
        )
        raise refusal(NOWHERE, "cluster", message) from None
