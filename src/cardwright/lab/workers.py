"""Running batches here, on every core, or on a Dask cluster. They always come back in order."""

from __future__ import annotations

import pickle
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import contextmanager
from functools import partial
from itertools import islice
from operator import call
from typing import Any, Protocol, TypeVar

from cardwright.core.installing import install_command
from cardwright.core.messages import quote
from cardwright.core.problems import NOWHERE, refusal, wrong_call
from cardwright.core.processes import MOST_WORKERS, WorkerLost, cores, in_workers
from cardwright.lab.batches import Batch, batches, play_batch

_WORTH_A_POOL = 0.3
"""Seconds of work below which starting processes costs more than it saves."""
_AHEAD = 4
"""Batches in hand for each worker."""
_PATIENCE = 10
"""Seconds to wait for a cluster, or for it to have a worker."""

_Result = TypeVar("_Result")


class Workers(Protocol):
    def __call__(self, tasks: Sequence[Callable[[], _Result]], /) -> Iterable[_Result]:
        """The result of each task, in order."""


@contextmanager
def workers_for(jobs: int | None, cluster: str | None) -> Iterator[Workers]:
    """For a few long tasks at a time, which must pickle and depend on nothing but their arguments."""

    def here(tasks: Sequence[Callable[[], _Result]]) -> Iterable[_Result]:
        count = min(jobs or cores(), len(tasks))
        return _in_processes(call, tasks, count) if count > 1 else map(call, tasks)

    if cluster:
        with _client(cluster) as client:
            yield partial(_on_cluster, client)
    else:
        yield here


def run_here(packed: bytes, seed: int, games: int, jobs: int | None) -> Generator[Batch]:
    todo, workers = batches(games), min(jobs or cores(), MOST_WORKERS, games)
    # The first batch shows a mistake in the rules at once, and tells how long the rest will take.
    started, first = time.perf_counter(), next(todo)
    yield play_batch(packed, seed, first)
    seconds = time.perf_counter() - started
    if workers == 1 or (not jobs and seconds * games / len(first) < _WORTH_A_POOL):
        yield from (play_batch(packed, seed, numbers) for numbers in todo)
        return
    yield from _in_processes(partial(play_batch, packed, seed), todo, workers)


def _in_processes(work: Callable[[Any], _Result], todo: Iterable[Any], workers: int) -> Generator[_Result]:
    try:
        yield from in_workers(work, todo, workers)
    except WorkerLost:
        message = "a worker process was stopped, perhaps for want of memory. Try --jobs 1."
        raise refusal(NOWHERE, "worker-lost", message) from None


def run_on_cluster(packed: bytes, seed: int, games: int, address: str) -> Generator[Batch]:
    """Dask plays the batches of a lost worker again, and a batch is the same wherever it is played."""
    with _client(address) as client:
        yield from _on_cluster(client, (partial(play_batch, packed, seed, part) for part in batches(games)))


def _on_cluster(client: Any, tasks: Iterable[Callable[[], _Result]]) -> Iterator[_Result]:
    def submit(task: Callable[[], _Result]) -> Any:
        # Cards compare by identity, so a task must travel in one piece.
        return client.submit(_run_packed, pickle.dumps(task), pure=False)

    for future in _ahead(submit, iter(tasks), lambda: sum(client.nthreads().values())):
        while not future.done():
            try:
                future.exception(timeout=1)
            except TimeoutError:
                client.wait_for_workers(1, timeout=3 * _PATIENCE)
        yield pickle.loads(future.result())


def _run_packed(task: bytes) -> bytes:
    return pickle.dumps(pickle.loads(task)())


def _ahead(submit: Callable[[Any], Any], todo: Iterator[Any], workers: Callable[[], int]) -> Iterator[Any]:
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
        message = f"--cluster needs Dask. Run: {install_command('distributed')}"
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
