"""`build`: card sheets and documents for a home printer."""

from __future__ import annotations

from pathlib import Path

from cardwright.core.problems import wrong_call
from cardwright.core.progress import Report, ignore
from cardwright.core.run_record import recorded_run
from cardwright.game.selection import Selection
from cardwright.game.source import GameLike
from cardwright.press.compose import Look
from cardwright.press.imposition.options import Sheets
from cardwright.press.print_files import Extras
from cardwright.press.printing import Build as Build
from cardwright.press.printing import DraftWritten as DraftWritten
from cardwright.press.printing import print_game


@recorded_run()
def build(
    game: GameLike,
    selection: Selection | None = None,
    sheets: Sheets | None = None,
    extras: Extras | None = None,
    *,
    look: Look | None = None,
    since: str | Path | None = None,
    decklist: str | Path | None = None,
    out: str | Path | None = None,
    progress: Report = ignore,
) -> Build:
    """Check a game, then write its card sheets and documents for each paper, or nothing at all.

    `since` names an older edition, and `decklist` a player's deck. Each prints only those cards, to a file
    of its own name. A bare list with errors leaves `cards-draft-<paper>.pdf`, and raises `DraftWritten`.
    """
    if since is not None and decklist is not None:
        raise wrong_call("--since and --decklist each choose the cards. Give one of them.")
    sheets, extras, look = sheets or Sheets(), extras or Extras(), look or Look()
    return print_game(
        game, selection, sheets, extras, look, since=since, decklist=decklist, out=out, progress=progress
    )
