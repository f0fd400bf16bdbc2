"""The live page: a watcher notices saves, the worker keeps the proofs fresh, and a server shows them."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from cardwright.api.serving import print_files
from cardwright.core.problems import Problem
from cardwright.game.selection import Selection
from cardwright.game.source import GameLike
from cardwright.press.compose import Look
from cardwright.press.imposition.options import Sheets
from cardwright.web.application import running
from cardwright.web.preview.proofs import Proofs

__all__ = ["preview"]


@contextmanager
def preview(
    game: GameLike,
    selection: Selection | None = None,
    sheets: Sheets | None = None,
    *,
    look: Look | None = None,
    port: int | None = None,
    run_rules: bool = False,
    report: Callable[[Sequence[Problem]], None] = lambda problems: None,
) -> Iterator[str]:
    """Serve a game's live page until the block ends, and give its address.

    Without a `port`, the first free one from 8765 is taken. `run_rules` lets the page run the rules.py of
    a game that is not shipped. `report` hears the game's problems whenever they change, on another thread.
    """
    proofs = Proofs(game, selection, sheets or Sheets(), look or Look(), run_rules)
    with running(proofs, print_files, port, report) as opened:
        yield opened.preview
