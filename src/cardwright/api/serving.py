"""`table`: a game to play in a browser. The preview is served by the same application."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from cardwright.api.building import build
from cardwright.core.problems import Problem
from cardwright.game.source import GameLike
from cardwright.press.compose import Look
from cardwright.press.imposition.options import Printout, Sheets
from cardwright.referee.seating import Table
from cardwright.web.application import OpenTable, running
from cardwright.web.preview.proofs import Proofs
from cardwright.web.table.host import Wishes
from cardwright.web.table.sharing import EVERY_NETWORK


@contextmanager
def table(
    game: GameLike,
    seating: Table | None = None,
    *,
    log: str | Path | None = None,
    port: int | None = None,
    run_rules: bool = False,
    share: bool | str = False,
    report: Callable[[Sequence[Problem]], None] = lambda problems: None,
) -> Iterator[OpenTable]:
    """Serve a game's table until the block ends.

    If `seating` names players or bots, their game begins at once; otherwise the page asks who plays. The last
    unfinished game in the current folder, or the one in `log`, is taken up again. `share` lets other devices
    take seats: on every network, or only on the address that it gives. `run_rules` and `report` are as for
    `preview`.
    """
    # A card with a slip in it can still be played, and says so on its face.
    proofs = Proofs(game, None, Sheets(), Look(draft=True), run_rules)
    wishes = Wishes(
        seating or Table(), Path(log) if log else None, EVERY_NETWORK if share is True else share or None
    )
    with running(proofs, print_files, port, report, wishes) as opened:
        yield opened


def print_files(proofs: Proofs, sheets: Sheets, folder: Path) -> Sequence[Printout]:
    """What the preview's downloads are made by."""
    return build(proofs.source, proofs.selection, sheets, look=proofs.look, out=folder).printouts
