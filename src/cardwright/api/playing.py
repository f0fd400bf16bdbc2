"""Keeping a game at the table, or dealing one and playing against people."""

from __future__ import annotations

from collections.abc import Callable
from itertools import count
from pathlib import Path

from cardwright.bots.registry import BotRegistry
from cardwright.core.files import read_bytes
from cardwright.core.problems import CardwrightError, Place
from cardwright.core.words import list_parts
from cardwright.game.source import GameLike
from cardwright.referee.lines import LOG_BYTES
from cardwright.referee.live_game import Sitting
from cardwright.referee.log_files import log_text, open_rules
from cardwright.referee.seating import Table, new_header, resume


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
    ruleset, table = open_rules(game), table or Table()
    name = ruleset.game.name
    paths = (Path(f"{name}.log" if n == 1 else f"{name}-{n}.log") for n in count(1))
    for path in paths if log is None else [Path(log)]:
        text = log_text(read_bytes(path, LOG_BYTES), Place(path)) if path.exists() else ""
        if not text.strip():
            needs_names = not (table.players or table.bots or ruleset.roles)
            people = [name.strip('"') for name in list_parts(ask_players())] if needs_names else table.players
            sitting = Sitting(
                ruleset, path, new_header(ruleset, table, people, BotRegistry, path), BotRegistry
            )
            break
        try:
            sitting = resume(ruleset, table, path, text, BotRegistry)
        except CardwrightError as error:
            # A log that may be this very game must not be passed over in silence for a mere slip in it.
            if log is not None or error.status == 1:
                raise
            continue
        if log is not None or sitting.match.request is not None:
            break
    sitting.begin()
    return sitting
