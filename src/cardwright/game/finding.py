"""GAME, as a user names it, to its `game.yaml` or its bare list."""

from __future__ import annotations

import re
from itertools import islice
from pathlib import Path

from cardwright.core.encoding import read_text
from cardwright.core.files import GAME_FILES, SHIPPED_GAMES, is_file, shipped_games
from cardwright.core.messages import quote, suggest
from cardwright.core.problems import Place, Problems, refusal
from cardwright.importers.folders import card_files, no_game


def find_game(named: str | Path) -> Path:
    """The `game.yaml` or bare list that `named` stands for. Only a bare string can be a shipped name."""
    if isinstance(named, str) and named in shipped_games():
        return SHIPPED_GAMES / named / "game.yaml"
    path = Path(named)
    if path.is_dir():
        for name in GAME_FILES:
            if is_file(path / name):
                return path / name
        if not _holds_card_files(path):
            raise no_game(path)
    if not path.exists() and not path.suffix:
        message = f"there is no folder or shipped game {quote(named)}. {suggest(path.name, shipped_games())}"
        raise refusal(Place(), "no-game", message)
    return path


def _holds_card_files(folder: Path) -> bool:
    """A folder of games is no list."""
    files = list(islice(card_files(folder), 200))
    return bool(files) and not any(path.name in GAME_FILES for path in files)


def is_game_file(path: Path) -> bool:
    """Whether a file describes a game, or is a bare list."""
    if path.name in GAME_FILES or path.suffix.lower() not in (".yaml", ".yml"):
        return path.name in GAME_FILES
    text = read_text(path, Problems())
    if re.search(r"(?m)^format *: *[\"']?\d", text):
        return True
    # A stranger's list may have these keys too, with its cards below them.
    return bool(re.search(r"(?m)^(format|decks) *:", text)) and not re.search(r"(?m)^ *- +\w+ *:", text)
