"""Setting up the command's own process: its standard streams and its signals."""

from __future__ import annotations

import errno
import io
import os
import signal
import sys
from typing import Any, TextIO

from cardwright.core.processes import STOP_SIGNALS

_CLOSED_PIPE = (errno.EPIPE, errno.EINVAL) if sys.platform == "win32" else (errno.EPIPE,)


class Terminated(KeyboardInterrupt):
    """The system asked the run to end. That tidies up as Ctrl-C does, with another exit status."""

    def __init__(self, number: int) -> None:
        super().__init__()
        self.status = 128 + number


class _Pipe(io.FileIO):
    """Output whose reader may leave early, as `head` does. The run's files and status are still wanted."""

    def write(self, data: Any) -> int:
        try:
            return super().write(data)
        except OSError as error:
            if error.errno not in _CLOSED_PIPE:
                raise
            return len(data)


def set_up_process() -> None:
    # NumPy would start a thread for each core as it loads. Our arrays are too small to gain by them.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    sys.stdout, sys.stderr = _output(sys.stdout), _output(sys.stderr)
    if isinstance(sys.stdin, io.TextIOWrapper) and not sys.stdin.isatty() and _may_choose_encoding():
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace")
    for number in STOP_SIGNALS:
        # A signal that is ignored, as under nohup, stays so.
        if number != signal.SIGINT and signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, _terminate)


def _output(stream: TextIO) -> TextIO:
    if not isinstance(stream, io.TextIOWrapper):
        return stream
    if stream.isatty():
        # A console that lacks a letter must not end the run.
        stream.reconfigure(errors="backslashreplace")
        return stream
    # Left to itself, Windows writes to a pipe or file in an old code page that lacks most letters.
    encoding = "utf-8" if _may_choose_encoding() else stream.encoding
    pipe = io.BufferedWriter(_Pipe(stream.fileno(), "w", closefd=False))
    return io.TextIOWrapper(pipe, encoding, "backslashreplace", line_buffering=True)


def _may_choose_encoding() -> bool:
    return not os.environ.get("PYTHONIOENCODING")


def _terminate(number: int, frame: object) -> None:
    raise Terminated(number)
