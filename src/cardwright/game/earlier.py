"""An earlier edition of a game: in another folder, or in git."""

from __future__ import annotations

import os
import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from cardwright.core.files import shipped_games
from cardwright.core.git import is_revision, unpack_revision
from cardwright.core.messages import quote
from cardwright.core.problems import NOWHERE, CardwrightError, Problem, refusal
from cardwright.game.model import Game
from cardwright.importers.links import is_link

# A Windows drive is no revision, and a revision may hold a time: `main@{2024-01-31 10:00}`.
_IN_GIT = re.compile(r"(?![A-Za-z]:[\\/])((?:[^:{]|\{[^}]*\})+):(.*)")


@contextmanager
def open_edition(named: str, current: str | Path = ".") -> Iterator[Path | str]:
    """A GAME for `named`: a folder, a file, a shipped name or `REV:PATH`. Its files last until the exit."""
    if os.path.lexists(named) or named in shipped_games() or is_link(named):
        yield named
        return
    if not (found := _IN_GIT.fullmatch(named)):
        if is_revision(named, Path(current)):
            message = f"{quote(named)} is a git revision. Add the game's path to it: {named}:{current}"
            raise refusal(NOWHERE, "no-game", message)
        yield named
        return
    with tempfile.TemporaryDirectory(prefix="cardwright-") as scratch:
        top, game = unpack_revision(found[1], found[2] or ".", Path(scratch).resolve())
        try:
            yield game
        except CardwrightError as error:
            raise CardwrightError(_in_revision(p, top, found[1]) for p in error.problems) from None


def _in_revision(problem: Problem, top: Path, revision: str) -> Problem:
    file = problem.at.file
    if file is None or not file.is_relative_to(top):
        return problem
    return replace(problem, at=replace(problem.at, file=Path(f"{revision}:{file.relative_to(top)}")))


def titled_as(old: Game, new: Game) -> Game:
    """A title that is only a file's name is no change: v1.csv and v2.csv are one game."""
    return old if "title" in old.spec else replace(old, name=new.name, title=new.title)
