"""The files that belong to a game or a list, and so go with a copy of it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from cardwright.core.messages import quote
from cardwright.core.problems import CardwrightError, Problems
from cardwright.core.values import show
from cardwright.game.cards import CardList
from cardwright.game.model import Game
from cardwright.press.compose import Look, compose
from cardwright.press.graphics.art_files import ArtFiles, is_file_name, is_web_address
from cardwright.press.graphics.svg.surroundings import Surroundings
from cardwright.press.marks import art_of
from cardwright.press.text.fonts import Fonts


def files_in(folder: Path, game: Game) -> Iterator[Path]:
    for path in sorted(folder.iterdir()) if folder.is_dir() else ():
        if path.name.startswith(".") or path.name == "__pycache__" or not game.folder.holds(path):
            continue
        if path.is_file():
            yield path
        elif not path.is_symlink():
            yield from files_in(path, game)


def pictures_of(game: Game, lists: list[CardList], problems: Problems) -> Iterator[Path]:
    """The list's `art` folder, and the other files beside it that its cards name."""
    root, art_files = game.folder.root, ArtFiles(Surroundings(game.folder, Fonts(game), lambda problem: None))
    yield from files_in(root / "art", game)
    # Tags, tokens and a column of icons name pictures too, and only drawing the cards shows which.
    pieces = compose(game, game.cards, Problems(), Look(draft=True))
    for used in art_of(face for piece in pieces for face in (piece.front, piece.back)):
        if root.resolve() in used.resolve().parents and used.is_relative_to(root) and used.suffix != ".json":
            yield used
    for card in (card for found in lists for card in found.cards):
        named = [(field, show(card.fields.get(field))) for field in ("art", "front", "back")]
        for field, value in card.fields.items():
            named += [(field, icon) for icon in re.findall(r"\{([^{}]+\.svg)[#}]", show(value))]
        for at, written in ((card.place(field), written) for field, written in named if written):
            try:
                path = art_files.search(written, (root, root / "art"), at)
                if path is None:
                    # Anything else may be words for a back, or an icon's name.
                    if is_file_name(written) and not is_web_address(written):
                        art_files.find(written, (root,), at)
                elif path.is_relative_to(root) and ".." not in path.relative_to(root).parts:
                    yield path
                else:
                    message = f"{quote(written)} is not copied, as it is outside the list's folder. Copy it."
                    problems.warn(at, "missing-art", message)
            except CardwrightError as error:
                problems.extend(replace(problem, severity="warning") for problem in error.problems)
