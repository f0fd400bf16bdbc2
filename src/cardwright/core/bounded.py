"""Work whose cost cannot be known beforehand, done in a child process that can be stopped.

`multiprocessing` would import the caller's script again, and cannot start a process from a pool's worker.
"""

from __future__ import annotations

import atexit
import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from cardwright.core import bounded_child, limits
from cardwright.core.problems import CardwrightError, Place, refusal

T = TypeVar("T")

_GLANCE_SECONDS = 0.05
"""How often a wait looks at the clock, the child's memory and Ctrl-C."""
_idle: list[_Child] = []


def run_bounded(
    work: Callable[[], T], at: Place, doing: str, advice: str = "Make it simpler.", spent: float = 0
) -> T:
    """Call `work` in a child process, and return what it returns or raise what it raises.

    `work` is pickled, so it is a module's function or a `functools.partial` of one. The child imports that
    module, and is kept for later calls. If the work takes too long, needs too much memory or crashes,
    this raises a `CardwrightError` at `at`, in which `doing` (such as "drawing this picture") names the work.
    The seconds `spent` on earlier parts of the same work count against its limit.
    """
    request = pickle.dumps((Path.cwd(), limits.WORK_SECONDS, work))
    child = _take_child()
    try:
        succeeded, value = child.ask(request, limits.WORK_SECONDS - spent)
    except _Stopped as reason:
        child.stop()
        raise _refusal(at, doing, str(reason), advice) from None
    except BaseException:
        child.stop()
        raise
    if isinstance(value, MemoryError):
        child.stop()
        raise _refusal(at, doing, _too_much_memory(), advice)
    _idle.append(child)
    if not succeeded:
        raise value
    result: T = value
    return result


class OwnProcess:
    """A child process for one caller, which keeps what each call leaves in it. The first call starts it."""

    def __init__(self, at: Place, doing: str, seconds: float) -> None:
        self._at, self._doing, self._seconds = at, doing, seconds
        self._child: _Child | None = None
        self._stopped = False
        self._lock = threading.Lock()

    def call(self, work: Callable[[], T]) -> T:
        """As `run_bounded`, for one thread at a time. Each call may take this process's `seconds`."""
        with self._lock:
            if self._stopped:
                raise refusal(self._at, "stopped", f"{self._doing} was stopped.")
            child = self._child = self._child or _Child()
        try:
            succeeded, value = child.ask(pickle.dumps((Path.cwd(), self._seconds, work)), self._seconds)
        except _Stopped:
            self.stop()
            reason = f"crashed, or passed {_memory_limit()} or that of {self._seconds:,g} seconds"
            raise refusal(self._at, "limit", f"{self._doing} {reason}.") from None
        if not succeeded:
            raise value
        result: T = value
        return result

    def stop(self) -> None:
        """End the process, from any thread."""
        with self._lock:
            self._stopped = True
            if self._child:
                self._child.stop()


def _refusal(at: Place, doing: str, reason: str, advice: str) -> CardwrightError:
    return refusal(at, "limit", f"{doing} {reason}. {advice}")


def _memory_limit() -> str:
    return f"the limit of {limits.WORK_BYTES // 2**20:,} MB of memory"


def _too_much_time() -> str:
    return f"was stopped at the limit of {limits.WORK_SECONDS:g} seconds"


def _too_much_memory() -> str:
    return f"was stopped at {_memory_limit()}"


class _Stopped(Exception):
    """The child gave no answer. The text completes a sentence about the work."""


class _Child:
    """One child process. It does one piece of work at a time, for one thread."""

    def __init__(self) -> None:
        # -P keeps the current folder, which may be a stranger's game, off the path of imports.
        command = [sys.executable, "-P", bounded_child.__file__, str(limits.WORK_BYTES)]
        command += [str(Path(entry).absolute()) for entry in sys.path]
        self.process = subprocess.Popen(
            command,
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            # Each of NumPy's threads would set aside memory that counts against the limit.
            env={**os.environ, "OPENBLAS_NUM_THREADS": "1"},
        )

    def ask(self, request: bytes, seconds: float) -> tuple[bool, Any]:
        """Whether the work succeeded, and its result or exception. Raises `_Stopped`."""
        answers: list[bytes] = []
        done = threading.Event()

        def exchange() -> None:
            assert self.process.stdin and self.process.stdout
            with suppress(OSError, EOFError, ValueError):
                bounded_child.send(self.process.stdin, request)
                answers.append(bounded_child.receive(self.process.stdout))
            done.set()

        # Windows cannot wait on a pipe with a time limit, so a thread does the waiting.
        threading.Thread(target=exchange, daemon=True).start()
        deadline = time.monotonic() + seconds
        while not done.wait(_GLANCE_SECONDS):
            if time.monotonic() > deadline:
                raise _Stopped(_too_much_time())
            if sys.platform != "linux" and self._memory() > limits.WORK_BYTES:
                raise _Stopped(_too_much_memory())
        if seconds < 0:
            raise _Stopped(_too_much_time())
        if not answers:
            # Native code aborts when it is refused memory, which looks like any other crash.
            raise _Stopped(f"crashed, or passed {_memory_limit()}")
        answer: tuple[bool, Any] = pickle.loads(answers[0])
        return answer

    def _memory(self) -> int:
        """The bytes in use, for systems on which the child cannot cap them itself."""
        import psutil

        try:
            # In a Windows virtual environment, python.exe only starts the real one.
            launcher = psutil.Process(self.process.pid)
            return sum(each.memory_info().rss for each in (launcher, *launcher.children()))
        except psutil.Error:
            return 0

    def stop(self) -> None:
        self.process.kill()
        self.process.wait()
        self.close_pipes()

    def close_pipes(self) -> None:
        for pipe in (self.process.stdin, self.process.stdout):
            assert pipe
            pipe.close()


def _take_child() -> _Child:
    while True:
        try:
            child = _idle.pop()
        except IndexError:
            return _Child()
        if child.process.poll() is None:
            return child
        child.close_pipes()


@atexit.register
def stop_idle_children() -> None:
    """End the children that wait for work. The next piece of work starts a new one."""
    with suppress(IndexError):
        while True:
            _idle.pop().stop()


def _disown_children() -> None:
    """A forked process must not talk to its parent's children."""
    while _idle:
        child = _idle.pop()
        child.close_pipes()
        # It is not ours to wait for, which this finds out, and so Python does not warn that it still runs.
        child.process.poll()


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_disown_children)
