"""How long work tells its caller how far it is."""

from collections.abc import Callable

Report = Callable[[int, int], None]
"""Called with how much is done, and of how much."""


def ignore(done: int, total: int) -> None:
    """The report for a caller who does not ask."""
