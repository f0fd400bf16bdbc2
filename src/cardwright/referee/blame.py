"""Reporting a mistake in rules.py at its own line, a loop that never ends included."""

from __future__ import annotations

import ctypes
import sys
import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import FrameType

from cardwright.deck.problems import CardwrightError, Place, refusal
from cardwright.referee.pieces import RulesError

PATIENCE = 3.0
"""Seconds that the rules may run without asking anything."""
_SAMPLES = 30


class Stuck(BaseException):
    """Raised inside rules that run on and on. It is no `Exception`, so that they cannot swallow it."""


MISTAKES = (Exception, Stuck, SystemExit)


def blame(error: BaseException, file: Path | None, line: int = 0) -> CardwrightError:
    """The error to raise for `error`, at the last line of `file` that it passed through, or else `line`."""
    if isinstance(error, CardwrightError):
        return error
    for frame, number in traceback.walk_tb(error.__traceback__):
        if frame.f_code.co_filename == str(file):
            line = number
    if isinstance(error, Stuck):
        message = f"the rules never end here: they ran for {PATIENCE:g} s without a request. Check this loop."
    elif isinstance(error, RulesError):
        message = str(error)
    elif isinstance(error, SyntaxError) and error.filename == str(file):
        line, message = error.lineno or 0, f"this is not valid Python: {error.msg}."
    else:
        message = f"the rules raised {type(error).__name__}: {error}"
    return refusal(Place(file, line), "rules-error", message)


@contextmanager
def watching(file: Path | None) -> Iterator[None]:
    """Run code that calls the rules in `file`, and blame them for what they raise or if they hang."""
    done = threading.Event()
    watcher = threading.Thread(target=_watch, args=(threading.get_ident(), str(file), done), daemon=True)
    watcher.start()
    try:
        yield
    except MISTAKES as error:
        frames = traceback.walk_tb(error.__traceback__)
        if isinstance(error, Stuck) or any(frame.f_code.co_filename == str(file) for frame, _ in frames):
            raise blame(error, file) from None
        raise
    finally:
        done.set()


def _watch(thread: int, file: str, done: threading.Event) -> None:
    # Sampling from outside costs the rules nothing, and needs no signals, which Windows and threads lack.
    last, seen = None, 0
    while not done.wait(PATIENCE / _SAMPLES):
        caller = _caller(sys._current_frames().get(thread), file)
        last, seen = caller, seen + 1 if caller is not None and caller is last else 0
        if seen >= _SAMPLES:
            ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), ctypes.py_object(Stuck))
            seen = 0


def _caller(frame: FrameType | None, file: str) -> FrameType | None:
    """The frame that called into `file`, if the thread is in there."""
    caller = None
    while frame is not None:
        if frame.f_code.co_filename == file:
            caller = frame.f_back
        frame = frame.f_back
    return caller
