"""The one thread that composes and draws. It serves the page first, and checks the game in between."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from queue import Empty, SimpleQueue
from threading import Thread
from typing import TypeVar

from cardwright.core.problems import NOWHERE, CardwrightError, Problem
from cardwright.web.changes import Changes
from cardwright.web.preview.proofs import Proofs, Snapshot
from cardwright.web.preview.state import state_of
from cardwright.web.threads import as_job

T = TypeVar("T")

_PAGES_TURN = 0.05
"""Seconds left free for the page to ask for its next picture."""
_SECOND_SAVE = 0.15
"""Seconds for which a broken file is given the chance to be a save that is only half done."""
_LAST_STEP = 3.0


def problems_in(error: Exception) -> tuple[Problem, ...]:
    """Whatever went wrong, as something to show: the preview must outlive it."""
    if isinstance(error, CardwrightError):
        return error.problems
    if isinstance(error, OSError):
        message = f"{error.filename or 'a file'} cannot be read: {error.strerror or error}."
        return (Problem(NOWHERE, "error", "unreadable", message),)
    message = f"cardwright failed with {type(error).__name__}: {error}. Undo the last edit, and report this."
    return (Problem(NOWHERE, "error", "internal", message),)


class Worker:
    def __init__(self, proofs: Proofs, report: Callable[[Sequence[Problem]], None]) -> None:
        self.proofs, self._report = proofs, report
        self._jobs: SimpleQueue[Callable[[], None] | None] = SimpleQueue()
        self._steps: Iterator[float] | None = None
        self.saves = self._checked = 0
        """How many saves have been noticed, and how many of them checked."""
        self.changes = Changes()
        self.state = json.dumps(state_of(proofs, proofs.view)).encode()
        """What the page should show, as JSON."""
        self._shown, self._reported = proofs.view, proofs.view.problems

    @contextmanager
    def working(self) -> Iterator[None]:
        thread = Thread(target=self._work, daemon=True)
        thread.start()
        try:
            yield
        finally:
            self._jobs.put(None)
            self.changes.close()
            # Ctrl-C does not wait for a picture that is slow to draw.
            thread.join(_LAST_STEP)

    async def call(self, work: Callable[[], T]) -> T:
        """Have `work` done on the worker's thread, and wait for it."""
        job, result = as_job(work)
        self._jobs.put(job)
        return await result

    def refresh(self) -> None:
        """Give up the check in hand, and read the files again."""

        self.saves += 1

        def job() -> None:
            self._steps = self._check(self.saves)

        self._jobs.put(job)

    @property
    def is_checking(self) -> bool:
        """Whether a save has been noticed that the view does not show yet."""
        return self._checked < self.saves

    def _work(self) -> None:
        rest = 0.0
        while True:
            steps = self._steps
            try:
                job = self._jobs.get(timeout=rest if steps else None)
            except Empty:
                assert steps
                if (rest := next(steps, -1.0)) < 0:
                    self._steps = None
                continue
            if job is None:
                return
            job()
            rest = _PAGES_TURN if self._steps is steps else 0.0

    def _check(self, saves: int) -> Iterator[float]:
        """Refresh the proofs. After each step, yields the seconds to wait before the next."""
        try:
            for view in self.proofs.refresh():
                if view and view.errors > self._shown.errors:
                    yield _SECOND_SAVE
                if view:
                    self._publish(view)
                yield _PAGES_TURN if view else 0.0
        except Exception as error:
            view = self.proofs.view
            view = replace(view, problems=problems_in(error), stale=bool(view.cards), complete=True)
            self.proofs.view = view
            self._publish(view)
        self._checked = saves
        self.changes.announce()

    def _publish(self, view: Snapshot) -> None:
        self._shown = view
        self.state = json.dumps(state_of(self.proofs, view)).encode()
        self.changes.announce()
        if view.complete and view.problems != self._reported:
            self._reported = view.problems
            self._report(view.problems)
