"""The child process of `bounded`. It runs as a script, and imports little so that it starts quickly."""

from __future__ import annotations

import faulthandler
import os
import pickle
import signal
import sys
import threading
from typing import IO

_STACK_BYTES = 64 * 2**20
"""The same on every system, so that what is nested too deeply on one is so on all."""
_GRACE_SECONDS = 2
_LENGTH_BYTES = 8


def send(pipe: IO[bytes], message: bytes) -> None:
    for part in (len(message).to_bytes(_LENGTH_BYTES), message):
        rest = memoryview(part)
        while rest:
            rest = rest[pipe.write(rest) :]


def receive(pipe: IO[bytes]) -> bytes:
    """The next message. Raises EOFError if the other process has gone."""
    return _read(pipe, int.from_bytes(_read(pipe, _LENGTH_BYTES)))


def _read(pipe: IO[bytes], size: int) -> bytes:
    parts = []
    while size:
        if not (part := pipe.read(min(size, 2**20))):
            raise EOFError
        parts.append(part)
        size -= len(part)
    return b"".join(parts)


def _answer(request: bytes) -> bytes:
    try:
        folder, seconds, work = pickle.loads(request)
        # The parent stops us sooner, unless it was killed. This timer fires even inside native code.
        faulthandler.dump_traceback_later(seconds + _GRACE_SECONDS, exit=True)
        os.chdir(folder)
        return pickle.dumps((True, work()))
    except Exception as error:
        return _pickled_failure(error)
    except BaseException as error:
        # A panic in a Rust library is no Exception.
        return _pickled_failure(RuntimeError(str(error)))
    finally:
        faulthandler.cancel_dump_traceback_later()
        # Windows cannot remove a folder that a process stands in.
        os.chdir(sys.prefix)


def _pickled_failure(error: Exception) -> bytes:
    try:
        pickle.loads(answer := pickle.dumps((False, error)))
    except Exception:
        return pickle.dumps((False, RuntimeError(f"{type(error).__name__}: {error}")))
    return answer


def _serve(requests: IO[bytes], answers: IO[bytes]) -> None:
    try:
        while True:
            send(answers, _answer(receive(requests)))
    finally:
        os._exit(0)


def _cap_memory(most: int) -> None:
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        if sys.platform == "linux":
            inherited, _ = resource.getrlimit(resource.RLIMIT_DATA)
            most = most if inherited == resource.RLIM_INFINITY else min(most, inherited)
            resource.setrlimit(resource.RLIMIT_DATA, (most, most))


def _main() -> None:
    # Ctrl-C ends us at once, whatever native code is running.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    _cap_memory(int(sys.argv[1]))
    sys.path[:] = sys.argv[2:]
    requests, answers = os.fdopen(os.dup(0), "rb", 0), os.fdopen(os.dup(1), "wb", 0)
    # What the work prints must not be taken for an answer.
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    threading.stack_size(_STACK_BYTES)
    threading.Thread(target=_serve, args=(requests, answers)).start()
    threading.stack_size(0)
    threading.Event().wait()


if __name__ == "__main__":
    _main()
