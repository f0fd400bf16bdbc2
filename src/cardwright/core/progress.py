"""How long work tells its caller how far it is."""

from collections.abc import Callable

Report = Callable[[int, int], None]
"""Called with how much is done, and of how much."""


def ignore(done: int, total: int) -> None:
    """The report for a caller who does not ask."""


def between(report: Report, start: float, end: float) -> Report:
    """The report for one stage of the work, which runs from `start` to `end` percent of the whole."""
    return lambda done, total: report(int(start + (end - start) * done / total), 100)
