"""Whole processes, timed. Needs Linux or macOS."""

import os
import subprocess
import sys
import time
from typing import NamedTuple

CARDWRIGHT = (sys.executable, "-m", "cardwright")


class Cost(NamedTuple):
    seconds: float
    processor: float
    """Seconds of processor time, with that of its workers."""
    mebibytes: float
    """The peak of the largest single process."""
    printed: bytes


def measure(*words: object, may_fail: bool = False) -> Cost:
    # An installed program is byte-compiled, so ours must be allowed to be.
    environment = {key: value for key, value in os.environ.items() if key != "PYTHONDONTWRITEBYTECODE"}
    command, start = [str(word) for word in words], time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, env=environment)
    with process.stdout:
        printed = process.stdout.read()
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode and not may_fail:
        raise SystemExit(f"{' '.join(command)} failed")
    mebibytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return Cost(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, mebibytes, printed)
