"""The live page: a watcher notices saves, the worker keeps the proofs fresh, and a server shows them."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from threading import Thread

from cardwright.core.problems import Problem
from cardwright.game.selection import Selection
from cardwright.game.source import GameLike
from cardwright.press.imposition.options import Sheets
from cardwright.web.preview.proofs import Look, Proofs
from cardwright.web.preview.watcher import watching
from cardwright.web.preview.worker import Worker
from cardwright.web.server import Server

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

    Without a `port`, the first free one from 8765 is taken. `run_rules` lets the log box run the rules.py of
    a game that is not shipped. `report` hears the game's problems whenever they change, on another thread.
    """
    proofs = Proofs(game, selection, sheets or Sheets(), look or Look(), run_rules)
    worker = Worker(proofs, report)
    folders = (proofs.folder.root, proofs.file.resolve().parent, *proofs.folder.allowed)
    with Server(worker, port) as server, worker.working(), watching(folders, worker.refresh):
        Thread(target=server.serve_forever, args=(0.1,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_address[1]}/"
        finally:
            server.shutdown()
