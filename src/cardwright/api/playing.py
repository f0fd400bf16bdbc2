"""Keeping a game at the table, or dealing one and playing against people."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

from cardwright.bots.registry import BotRegistry
from cardwright.game.source import GameLike
from cardwright.referee.live_game import Sitting
from cardwright.referee.log_files import open_rules
from cardwright.referee.seating import Table, sit_down


def play(
    game: GameLike,
    table: Table | None = None,
    log: str | Path | None = None,
    ask_players: Callable[[], str] = str,
) -> Sitting:
    """Start a game, or resume the one in `log`. The log is written after every step.

    Without `log`, an unfinished `<game>.log` in the current folder is resumed if it agrees with `table`, and
    otherwise the next free name is taken. `ask_players` is called if a new game needs names.
    """
    sitting = sit_down(open_rules(game), table or Table(), log, ask_players, BotRegistry)
    sitting.begin()
    return sitting
