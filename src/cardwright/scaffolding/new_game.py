"""A game's folder to start from."""

from __future__ import annotations

import re
import shutil
import tempfile
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from cardwright.core.messages import listed
from cardwright.core.problems import CardwrightError, Place, Problem, Problems, refusal, wrong_call
from cardwright.core.saving import write_whole
from cardwright.core.values import slug
from cardwright.game.finding import find_game, is_game_file
from cardwright.game.game_file import title_of
from cardwright.game.model import Game
from cardwright.game.schema.editors import editor_schemas, wired
from cardwright.game.source import Source, downloaded, open_game
from cardwright.scaffolding.from_list import DOWNLOADED, Files, list_files
from cardwright.scaffolding.own_files import files_in
from cardwright.scaffolding.template import lacks, open_template

_ANY_LIST = re.compile(r"(my|new)?-?(cards?|deck|game|book|sheet|untitled|data)?-?(list|spreadsheet)?-?\d*")
"""A file's name that is no title."""


@dataclass(frozen=True)
class NewGame:
    folder: Path
    files: tuple[Path, ...]
    cards: int
    copies: int
    notes: tuple[str, ...]
    warnings: tuple[Problem, ...]


def create(
    folder: Path, source: Source, keep: bool, draft: bool = False, rules: str | None = None
) -> NewGame:
    """With `draft`, the errors in a bare list are warnings, and the game is made of what could be read."""
    source, problems = downloaded(source), Problems()
    is_bare = not is_game_file(find_game(source.game))
    if rules and not is_bare:
        raise wrong_call(
            f"--rules is for a card list. Name one with --from, or write --from {rules} instead."
        )
    template = open_template(rules) if rules else None
    if is_bare:
        source = replace(source, reading=replace(source.reading, all_tabs=source.reading.header))
    game = open_game(source, problems, strict_box=False, draft=draft and is_bare)
    problems.check()
    files: Files
    if is_bare:
        title = title_of(folder.resolve().name) if _ANY_LIST.fullmatch(slug(game.name)) else game.title
        files = list_files(game, source, title, keep, problems, template)
    elif keep:
        raise wrong_call("--keep is for a card list. Name one with --from, or leave it out.")
    else:
        files = _from_game(game)
    _check_room(folder, game.source)
    with tempfile.TemporaryDirectory(prefix="cardwright-") as scratch:
        stage = Path(scratch) / (folder.resolve().name or "game")
        for name, content in files.items():
            _stage(stage / name, content.read_bytes() if isinstance(content, Path) else content)
        made = _finish(stage, folder, source, draft)
        problems.extend(lacks(template, made, folder) if template else ())
        # A list and its pictures may be in the new folder already.
        present = {
            name
            for name, old in files.items()
            if isinstance(old, Path) and old.resolve() == (folder / name).resolve()
        }
        names = sorted(path.relative_to(stage) for path in stage.rglob("*") if path.is_file())
        written = _deliver(stage, folder, [name for name in names if name not in present])
    if keep and source.link:
        # Saved as a download, so that `pull` may replace it.
        (copy := folder / DOWNLOADED).unlink()
        write_whole(copy, game.source.read_bytes(), replaces_source=True)
    return NewGame(folder, written, len(made.cards), made.copies, game.notes, tuple(problems))


def _from_game(game: Game) -> Files:
    root = game.folder.root
    files: Files = {
        path.relative_to(root): path
        for path in files_in(root, game)
        if path.relative_to(root).parts[0] != "build"
    }
    return files | {Path("game.yaml"): files.pop(game.source.relative_to(root), game.source)}


def _check_room(folder: Path, origin: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise refusal(
            Place(folder), "exists", "this is a file, and nothing is overwritten. Name a new folder."
        )
    beside_list = folder.resolve() == origin.parent.resolve()
    if (
        folder.is_dir()
        and not beside_list
        and any(not path.name.startswith(".") for path in folder.iterdir())
    ):
        raise refusal(
            Place(folder), "exists", "this folder is not empty, and nothing is overwritten. Name a new one."
        )


def _stage(path: Path, content: bytes | str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)


def _finish(stage: Path, folder: Path, source: Source, draft: bool) -> Game:
    """Read the new game back, and give it its schemas."""
    try:
        game = open_game(
            Source(stage, allow=source.allow), problems := Problems(), strict_box=False, draft=draft
        )
        problems.check()
    except CardwrightError as error:
        raise CardwrightError(replace(problem, at=Place(folder)) for problem in error.problems) from None
    for path, text in editor_schemas(game).items():
        if not path.exists():
            _stage(path, text)
    for path, content in wired(game):
        if path.resolve().is_relative_to(stage.resolve()):
            _stage(path, content)
    return game


def _deliver(stage: Path, folder: Path, names: list[Path]) -> tuple[Path, ...]:
    """Write all the files, or none."""
    if clashes := [name for name in names if (folder / name).is_symlink() or (folder / name).exists()]:
        message = (
            f"{listed(clashes, 5)} would be overwritten. Name a new folder, or keep the list with --keep."
        )
        raise refusal(Place(folder), "exists", message)
    folders = {parent for name in names for parent in (folder / name).parents if not parent.exists()}
    written: list[Path] = []
    try:
        for name in names:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            with (stage / name).open("rb") as content, (folder / name).open("xb") as file:
                written.append(folder / name)
                shutil.copyfileobj(content, file)
    except BaseException as error:
        for path in (*written, *sorted(folders, reverse=True)):
            with suppress(OSError):
                path.rmdir() if path in folders else path.unlink()
        if isinstance(error, OSError):
            raise refusal(
                Place(folder), "write-failed", f"this cannot be written: {error.strerror}."
            ) from None
        raise
    return tuple(written)
