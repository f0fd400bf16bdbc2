"""The live page: a watcher notices saves, the desk keeps the proofs fresh, and a server shows them."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from threading import Thread

from cardwright.api.games import GameLike, Selection
from cardwright.api.proofs import Look, Proofs
from cardwright.api.sheets import Sheets
from cardwright.deck.problems import Problem
from cardwright.preview.desk import Desk
from cardwright.preview.server import Server
from cardwright.preview.watcher import watching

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
    desk = Desk(proofs, report)
    folders = (proofs.folder.root, proofs.file.resolve().parent, *proofs.folder.allowed)
    with Server(desk, port) as server, desk.working(), watching(folders, desk.refresh):
        Thread(target=server.serve_forever, args=(0.1,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_address[1]}/"
        finally:
            server.shutdown()
