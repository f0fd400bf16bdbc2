"""Opening a game as the user named it: the start of every command."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from cardwright.core.problems import (
    CardwrightError,
    Problem,
    Problems,
)
from cardwright.game.decklists.requirements import check_decklist, check_rules
from cardwright.game.load import load_game
from cardwright.game.model import Game
from cardwright.game.selection import doubt_values
from cardwright.game.translation import translate
from cardwright.importers.columns import Reading


@dataclass(frozen=True)
class Source:
    """A game, with all that may be said about how to read it."""

    game: str | Path
    """A folder, a `game.yaml`, a bare card list, or (as a string) a shipped game's name."""
    reading: Reading = field(default_factory=Reading)
    allow: Sequence[Path] = ()
    """Folders outside the game's own that its files may refer to."""
    lang: str | None = None


GameLike = str | Path | Source


def open_game(game: GameLike, problems: Problems, *, strict_box: bool = True) -> Game:
    """Read a game and note its problems; `problems.check()` then stops on any error.

    Without `strict_box`, a box that breaks its `decklist` is a warning: trying out a changed count is
    what the referee and the lab are for.
    """
    source = game if isinstance(game, Source) else Source(game)
    loaded = load_game(source.game, problems, source.reading, source.allow)
    box = Problems()
    check_rules(loaded, problems)
    check_decklist(loaded, box)
    problems.extend(p if strict_box or p.code != "decklist" else replace(p, severity="warning") for p in box)
    if not source.lang:
        return loaded
    try:
        return translate(loaded, source.lang, problems)
    except CardwrightError as error:
        raise CardwrightError([*problems, *error.problems]) from None


def read_game(game: GameLike, *conditions: str | None) -> tuple[Game, tuple[Problem, ...]]:
    """A game to look at, and its warnings. A wrong box is only a warning: looking is how one mends it."""
    problems = Problems()
    loaded = open_game(game, problems, strict_box=False)
    problems.check()
    for condition in conditions:
        doubt_values(loaded, condition, problems)
    return loaded, tuple(problems)
