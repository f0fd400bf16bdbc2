"""Worker processes, and the signals that stop a run."""

from __future__ import annotations

import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

Job = TypeVar("Job")
Result = TypeVar("Result")

MOST_WORKERS = 61
"""Windows can wait on no more."""
STOP_SIGNALS: tuple[signal.Signals, ...] = tuple(
    getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)
)
_AHEAD = 4
"""For each worker, how many results may wait for an earlier one."""


class WorkerLost(Exception):
    """A worker process died, most likely for want of memory."""


def cores() -> int:
    found = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(found, MOST_WORKERS)


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Put off Ctrl-C and the like until the end of a short step that must not be left half done."""
    received: list[int] = []
    handlers = {}
    try:
        if threading.current_thread() is threading.main_thread():
            for number in STOP_SIGNALS:
                if callable(handler := signal.getsignal(number)):
                    handlers[number] = handler
                    signal.signal(number, lambda number, frame: received.append(number))
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
        if received:
            signal.raise_signal(received[0])


def in_workers(work: Callable[[Job], Result], jobs: Iterable[Job], workers: int) -> Generator[Result]:
    """`map(work, jobs)` in so many processes. Closing the generator, or any exception, kills them at once.

    `work` is sent to each worker once, so a `functools.partial` can carry what the jobs share. Raises what
    `work` raises, or `WorkerLost`. Python's own pools hang if a worker is killed at the wrong moment, and
    so each worker here has a pipe of its own.
    """
    import multiprocessing
    from multiprocessing.connection import wait

    if multiprocessing.current_process().daemon:
        # The worker of a caller's own pool may start no others.
        yield from map(work, jobs)
        return
    processes, pipes = [], []
    todo, finished = enumerate(jobs), dict[int, tuple[bool, Any]]()
    busy: dict[Any, int] = {}
    idle: deque[Any] = deque()
    given = taken = 0
    try:
        for _ in range(min(workers, MOST_WORKERS)):
            ours, theirs = multiprocessing.Pipe()
            pipes.append(ours)
            with theirs, uninterrupted():
                process = multiprocessing.Process(target=_serve, args=(work, theirs), daemon=True)
                process.start()
                processes.append(process)
        idle.extend(pipes)
        while True:
            with _losing_a_worker():
                pipe: Any
                for pipe in wait(list(busy), 0 if taken in finished else 0.2) if busy else ():
                    finished[busy.pop(pipe)] = pipe.recv()
                    idle.append(pipe)
            while idle and given - taken < _AHEAD * len(pipes) and (job := next(todo, None)):
                busy[pipe := idle.popleft()], given = job[0], given + 1
                with _losing_a_worker():
                    pipe.send(job[1])
            if taken == given:
                return
            if taken in finished:
                (succeeded, value), taken = finished.pop(taken), taken + 1
                if not succeeded:
                    raise value
                yield value
    finally:
        with uninterrupted():
            for process in processes:
                process.kill()
            for process in processes:
                process.join()
            for ours in pipes:
                ours.close()


@contextmanager
def _losing_a_worker() -> Iterator[None]:
    try:
        yield
    except (EOFError, OSError):
        raise WorkerLost from None


def _serve(work: Callable[[Any], Any], pipe: Any) -> None:
    start_worker()
    with suppress(EOFError, ConnectionError):
        while True:
            job = pipe.recv()
            try:
                answer = True, work(job)
            except Exception as error:
                import traceback

                error.add_note(f"In a worker process:\n{traceback.format_exc()}")
                answer = False, error
            pipe.send(answer)


def start_worker() -> None:
    """Leave Ctrl-C to the parent, and do not outlive it."""
    import multiprocessing

    for number in STOP_SIGNALS:
        signal.signal(number, signal.SIG_IGN if number == signal.SIGINT else signal.SIG_DFL)

    def follow() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=follow, daemon=True).start()
