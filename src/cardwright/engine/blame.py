"""Reporting a mistake in rules.py at its own line, a loop that never ends included."""

from __future__ import annotations

import ast
import ctypes
import sys
import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import FrameType

from cardwright.core.files import read_bytes
from cardwright.core.problems import CardwrightError, Place, refusal, suggest
from cardwright.engine.pieces import RulesError
from cardwright.game.model import Card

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
    last = None
    for frame, number in traceback.walk_tb(error.__traceback__):
        if frame.f_code.co_filename == str(file):
            last, line = frame, number
    if isinstance(error, Stuck):
        message = f"the rules never end here: they ran for {PATIENCE:g} s without a request. Check this loop."
    elif isinstance(error, RulesError):
        message = str(error)
    elif isinstance(error, SyntaxError) and error.filename == str(file):
        line, message = error.lineno or 0, f"this is not valid Python: {error.msg}."
    else:
        message = f"the rules raised {type(error).__name__}: {error}{_about_fields(error, last)}"
    return refusal(Place(file, line), "rules-error", message)


def _about_fields(error: BaseException, frame: FrameType | None) -> str:
    """Advice for code that failed to read a card's column."""
    if isinstance(error, AttributeError) and isinstance(error.obj, Card):
        return f'. To read a column, write `card.fields["{error.name}"]`.'
    if not (isinstance(error, KeyError) and error.args and frame and "fields" in frame.f_code.co_names):
        return ""
    values, key = list(frame.f_locals.values()), str(error.args[0])
    game = getattr(frame.f_locals.get("self"), "game", None)
    cards = game.cards if game else [value for value in values if isinstance(value, Card)]
    columns = dict.fromkeys(name for card in cards for name in card.fields)
    if key in columns:
        return f'. Some cards leave that column empty: write `card.fields.get("{key}")`.'
    return f". No card's `fields` has it. {suggest(key, columns)}"


def line_setting(name: str, file: Path | None) -> int:
    """The line of `file` that most likely gave `self.<name>` its value, whole rather than in part."""
    found = [(2, 0)]
    for node in ast.walk(ast.parse(read_bytes(file))) if file else ():
        if isinstance(node, ast.Attribute | ast.Subscript) and isinstance(node.ctx, ast.Store):
            if ast.unparse(node).partition("[")[0] == f"self.{name}":
                found.append((isinstance(node, ast.Subscript), node.lineno))
        elif isinstance(node, ast.FunctionDef) and node.name == f"next_{name}":
            found.append((0, node.lineno))
    return min(found)[1]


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
