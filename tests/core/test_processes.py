import multiprocessing
import os
import signal
import time

import pytest

from cardwright.core.processes import WorkerLost, in_workers, uninterrupted


def test_results_come_in_order_and_only_a_few_jobs_are_taken_ahead():
    jobs = iter(range(0, -100, -1))
    results = in_workers(abs, jobs, 2)
    assert [next(results) for _ in range(20)] == list(range(20))
    assert next(jobs) > -30
    results.close()


def test_closing_stops_workers_in_the_middle_of_their_work():
    results = in_workers(time.sleep, [0, 3600, 3600], 2)
    next(results)
    results.close()
    assert multiprocessing.active_children() == []


@pytest.mark.parametrize(("work", "job", "error"), [(int, "x", ValueError), (os._exit, 1, WorkerLost)])
def test_a_workers_failure_is_raised(work, job, error):
    with pytest.raises(error):
        list(in_workers(work, [job], 2))


def test_ctrl_c_waits_for_the_end_of_an_uninterrupted_step():
    handler, steps = signal.signal(signal.SIGINT, signal.default_int_handler), []
    with pytest.raises(KeyboardInterrupt), uninterrupted():
        signal.raise_signal(signal.SIGINT)
        steps.append("done")
    signal.signal(signal.SIGINT, handler)
    assert steps == ["done"]
