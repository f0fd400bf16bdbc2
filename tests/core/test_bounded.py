import os
import re
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import pytest

from cardwright.core import bounded, limits
from cardwright.core.problems import CardwrightError, Place

ENDLESS = partial(re.search, "(a+)+$", "a" * 60 + "b")


def run(work):
    return bounded.run_bounded(work, Place(Path("a.svg")), "drawing this")


def test_one_child_does_one_piece_of_work_after_another():
    assert run(os.getpid) == run(os.getpid) != os.getpid()
    assert run(partial(bytes.upper, b"a\r\n" * 10**6)) == b"A\r\n" * 10**6
    assert run(partial(print, "noise", flush=True)) is None


def test_the_work_sees_the_callers_folder(tmp_path, monkeypatch):
    run(os.getpid)
    monkeypatch.chdir(tmp_path)
    assert run(Path.cwd) == tmp_path


def test_an_exception_reaches_the_caller():
    with pytest.raises(ValueError, match="invalid literal"):
        run(partial(int, "x"))


@pytest.mark.parametrize(
    ("work", "words"), [(os.abort, "crashed"), (partial(bytearray, 2**31), "limit of 1,536 MB of memory")]
)
def test_a_crash_or_greed_is_refused_by_name_and_the_next_work_is_done(work, words):
    with pytest.raises(CardwrightError, match=f"a.svg: error: drawing this .*{words}") as raised:
        run(work)
    assert raised.value.status == 2
    assert run(partial(abs, -2)) == 2


def test_endless_work_is_stopped(monkeypatch):
    monkeypatch.setattr(limits, "WORK_SECONDS", 0.2)
    with pytest.raises(CardwrightError, match=r"limit of 0\.2 seconds"):
        run(ENDLESS)


def test_threads_get_their_own_answers():
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(run, [partial(abs, -n) for n in range(30)])) == list(range(30))
    bounded.stop_idle_children()


SCRIPT = """
import multiprocessing, os, re, sys
from functools import partial
from pathlib import Path
from cardwright.core.bounded import run_bounded
from cardwright.core.problems import NOWHERE

def child(_=None):
    return run_bounded(os.getpid, NOWHERE, "this")
"""


@pytest.mark.skipif(sys.platform != "linux", reason="forks")
def test_a_script_with_no_main_guard_and_its_pools_workers_each_have_a_child(tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        SCRIPT + "mine = child()\n"
        "with multiprocessing.get_context('fork').Pool(1) as pool:\n"
        "    print(pool.map(child, [0]) != [mine], child() == mine)\n"
    )
    done = subprocess.run([sys.executable, script], capture_output=True, text=True, check=True)
    assert done.stdout == "True True\n"


@pytest.mark.skipif(sys.platform == "win32", reason="sends a signal")
def test_ctrl_c_ends_the_wait_and_the_child(tmp_path):
    started = tmp_path / "started"
    work = f"import pathlib, re; pathlib.Path({str(started)!r}).touch(); re.search('(a+)+$', 'a' * 60 + 'b')"
    script = SCRIPT + f"print(child(), flush=True)\nrun_bounded(partial(exec, {work!r}), NOWHERE, 'this')"
    with subprocess.Popen([sys.executable, "-c", script], stdout=-1, stderr=-1, text=True) as parent:
        child = int(parent.stdout.readline())
        while not started.exists() and parent.poll() is None:
            time.sleep(0.02)
        parent.send_signal(signal.SIGINT)
        assert "KeyboardInterrupt" in parent.stderr.read()
    with pytest.raises(ProcessLookupError):
        os.kill(child, 0)
