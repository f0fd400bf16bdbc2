"""Reporting a mistake in rules.py at its own line, a loop that never ends included."""

from __future__ import annotations

import ast
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from types import FrameType
from typing import Any

from cardwright.core.files import read_bytes
from cardwright.core.messages import suggest
from cardwright.core.problems import CardwrightError, Place, refusal
from cardwright.engine.pieces import RulesError
from cardwright.expressions.compiler import parse_python
from cardwright.expressions.functions import ExpressionError
from cardwright.game.model import Card

PATIENCE = 3.0
"""Seconds that the rules may run without asking anything."""
_SAMPLES = 30
STUCK_FLAG = "_cardwright_stuck"
"""A global of rules.py that its loops look at: None, or a function that ends the loop."""


class Stuck(BaseException):
    """Raised inside rules that run on and on. It is no `Exception`, so that they cannot swallow it."""


MISTAKES = (Exception, Stuck, SystemExit)


_IN_DATA = {
    ZeroDivisionError: "this divides by zero. Check the amount with an `if`.",
    RecursionError: "this never ends: it takes itself again and again. Give it a way out.",
}
_WRONG_VALUES = "this step is given a value of the wrong kind, or none. `simulate --trace` shows the values."


def _is_of_rules(frame: FrameType, file: Path | None) -> bool:
    """Whether a frame runs `file`, or the YAML beside it, to whose lines compiled steps are numbered."""
    name = frame.f_code.co_filename
    return file is not None and (
        name == str(file) or (name.endswith(".yaml") and Path(name).parent == file.parent)
    )


def blame(error: BaseException, file: Path | None, line: int = 0) -> CardwrightError:
    """The error to raise for `error`, at the last line of `file` that it passed through, or else `line`."""
    if isinstance(error, CardwrightError):
        return error
    last = None
    for frame, number in traceback.walk_tb(error.__traceback__):
        if _is_of_rules(frame, file):
            last, line = frame, number
    file = Path(last.f_code.co_filename) if last else file
    if isinstance(error, ExpressionError):
        message = str(error)
    elif file and file.suffix != ".py" and not isinstance(error, RulesError | Stuck):
        message = next((words for kind, words in _IN_DATA.items() if isinstance(error, kind)), _WRONG_VALUES)
    elif isinstance(error, Stuck):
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
    for node in ast.walk(parse_python(read_bytes(file), "exec")) if file and file.suffix == ".py" else ():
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
        if isinstance(error, Stuck) or any(_is_of_rules(frame, file) for frame, _ in frames):
            raise blame(error, file) from None
        raise
    finally:
        done.set()


def thinking(bot: Callable[..., Any], *arguments: Any) -> Any:
    """Call a designer's bot, which may take as long as it likes."""
    return bot(*arguments)


def _watch(thread: int, file: str, done: threading.Event) -> None:
    # Sampling from outside costs the rules nothing, and needs no signals, which Windows and threads lack.
    last, seen = None, 0
    while not done.wait(PATIENCE / _SAMPLES):
        entry = _entry(sys._current_frames().get(thread), file)
        caller = entry and entry.f_back
        last, seen = caller, seen + 1 if caller is not None and caller is last else 0
        if entry and seen >= _SAMPLES:
            entry.f_globals[STUCK_FLAG], seen = partial(_end_loop, thread, entry.f_globals), 0


def _end_loop(thread: int, names: dict[str, Any]) -> bool:
    if threading.get_ident() != thread:
        return True
    names[STUCK_FLAG] = None
    raise Stuck


def _entry(frame: FrameType | None, file: str) -> FrameType | None:
    """The outermost frame of `file`, if the thread is in there, and not for a bot."""
    entry = None
    while frame is not None:
        if frame.f_code is thinking.__code__:
            return None
        if frame.f_code.co_filename == file and STUCK_FLAG in frame.f_globals:
            entry = frame
        frame = frame.f_back
    return entry
