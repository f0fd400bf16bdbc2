"""`new`: a game's folder to start from."""

from __future__ import annotations

from pathlib import Path

from cardwright.core.files import STARTER
from cardwright.game.source import GameLike, as_source, read_game
from cardwright.scaffolding.new_game import NewGame, create
from cardwright.scaffolding.schema_files import refresh_schemas


def new(
    folder: str | Path,
    origin: GameLike | None = None,
    *,
    keep: bool = False,
    draft: bool = False,
    rules: str | None = None,
) -> NewGame:
    """Make a game: the starter, a copy of a game, or one made from a list. It overwrites nothing.

    With `keep`, the list stays the source of the cards; without, they are written to cards.yaml.
    With `draft`, a list's errors are warnings, and the game is made of what could be read.
    `rules` names a template whose rules the list gets; the warnings then say what it lacks for them.
    """
    return create(Path(folder), as_source(origin or STARTER), keep, draft, rules)


def write_schemas(game: GameLike) -> tuple[Path, ...]:
    """Write the schemas for editors again, as after declaring a field or an effect."""
    loaded, _ = read_game(game)
    return refresh_schemas(loaded)
