"""Bringing a game's schema files for editors up to date."""

from __future__ import annotations

from pathlib import Path

from cardwright.core.files import SHIPPED_GAMES, read_bytes
from cardwright.core.problems import (
    Place,
    refusal,
)
from cardwright.core.saving import LiveFile, write_whole
from cardwright.game.finding import is_game_file
from cardwright.game.model import Game
from cardwright.game.schema.editors import WRITTEN_BY, editor_schemas, is_unedited


def refresh_schemas(game: Game) -> tuple[Path, ...]:
    if not is_game_file(game.source) or game.source.is_relative_to(SHIPPED_GAMES):
        message = "schemas are written into your own game's folder. Make one with `cardwright new --from`."
        raise refusal(Place(game.source), "option", message)
    schemas = editor_schemas(game)
    for path in schemas:
        if not game.folder.holds(path) or (path.exists() and WRITTEN_BY.encode() not in read_bytes(path)):
            raise refusal(
                Place(path), "write-failed", "this file is your own, and is not replaced. Rename it."
            )
    for path, text in schemas.items():
        if path.exists() and not is_unedited(read_bytes(path)):
            write_whole(path, text, replaces_source=True)
        else:
            LiveFile(path).save(text)
    return tuple(schemas)
