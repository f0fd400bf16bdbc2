"""What one run has read, so that it never writes over that, and what its writing has warned of."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from pathlib import Path

from cardwright.core.problems import Problem


@dataclass
class RunRecord:
    inputs: set[Path] = field(default_factory=set)
    warnings: list[Problem] = field(default_factory=list)


_current: ContextVar[RunRecord] = ContextVar("run record")


def current_record() -> RunRecord:
    """The record of the run in progress. Outside any run it is a new one, which nobody keeps."""
    return _current.get(None) or RunRecord()


@contextmanager
def recorded_run() -> Iterator[RunRecord]:
    """Keep a record for as long as a `with` block or a decorated function runs. Inner runs share it."""
    token = _current.set(record := current_record())
    try:
        yield record
    finally:
        _current.reset(token)
