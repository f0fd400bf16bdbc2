"""`new`: a game's folder to start from, and the schema files that editors use."""

from __future__ import annotations

import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from cardwright.api.games import GameLike, Source, read_game
from cardwright.deck.cardlist import CardList, read_cards
from cardwright.deck.columns import spare_column
from cardwright.deck.editors import WRITTEN_BY, editor_schemas, wired
from cardwright.deck.files import SHIPPED_GAMES, SHIPPED_LAYOUTS, STARTER, read_bytes
from cardwright.deck.gamefile import title_of
from cardwright.deck.inference import cards_yaml, infer_effects, infer_fields, to_yaml
from cardwright.deck.load import is_game_file
from cardwright.deck.model import Game
from cardwright.deck.problems import NOWHERE, CardwrightError, Place, Problem, Problems, listed, refusal
from cardwright.deck.saving import write_whole
from cardwright.deck.values import show
from cardwright.press.art import Gallery

_LAYOUT = "layouts/front.yaml"
_Files = dict[Path, Path | str]
"""What goes where in the new folder: a file to copy, or text."""


@dataclass(frozen=True)
class NewGame:
    folder: Path
    files: tuple[Path, ...]
    cards: int
    copies: int
    notes: tuple[str, ...]
    warnings: tuple[Problem, ...]


def new(folder: str | Path, origin: GameLike | None = None, *, keep: bool = False) -> NewGame:
    """Make a game: the starter, a copy of a game, or one made from a list. It overwrites nothing.

    With `keep`, the list stays the source of the cards; without, they are written to cards.yaml.
    """
    folder = Path(folder)
    source = origin if isinstance(origin, Source) else Source(origin or STARTER)
    game, warnings = read_game(source)
    if not is_game_file(game.source):
        files = _from_list(game, source, title_of(folder.resolve().name), keep)
    elif keep:
        raise refusal(NOWHERE, "option", "--keep is for a card list. Name one with --from, or leave it out.")
    else:
        files = _from_game(game)
    _check_room(folder, game.source)
    with tempfile.TemporaryDirectory(prefix="cardwright-") as scratch:
        stage = Path(scratch) / (folder.resolve().name or "game")
        for name, content in files.items():
            (stage / name).parent.mkdir(parents=True, exist_ok=True)
            write_whole(stage / name, content.read_bytes() if isinstance(content, Path) else content)
        made = _finish(stage, folder, source)
        # A list and its pictures may be in the new folder already.
        present = {
            name
            for name, old in files.items()
            if isinstance(old, Path) and old.resolve() == (folder / name).resolve()
        }
        names = sorted(path.relative_to(stage) for path in stage.rglob("*") if path.is_file())
        written = _deliver(stage, folder, [name for name in names if name not in present])
    return NewGame(folder, written, len(made.cards), made.copies, game.notes, warnings)


def write_schemas(game: GameLike) -> tuple[Path, ...]:
    """Write the schemas for editors again, as after declaring a field or an effect."""
    loaded, _ = read_game(game)
    if not is_game_file(loaded.source) or loaded.source.is_relative_to(SHIPPED_GAMES):
        message = "schemas are written into your own game's folder. Make one with `cardwright new --from`."
        raise refusal(Place(loaded.source), "option", message)
    schemas = editor_schemas(loaded)
    for path in schemas:
        if not loaded.folder.holds(path) or (path.exists() and WRITTEN_BY.encode() not in read_bytes(path)):
            raise refusal(
                Place(path), "write-failed", "this file is your own, and is not replaced. Rename it."
            )
    for path, text in schemas.items():
        write_whole(path, text)
    return tuple(schemas)


def _from_game(game: Game) -> _Files:
    root = game.folder.root
    files: _Files = {
        path.relative_to(root): path
        for path in _files_in(root, game)
        if path.relative_to(root).parts[0] != "build"
    }
    return files | {Path("game.yaml"): files.pop(game.source.relative_to(root), game.source)}


def _files_in(folder: Path, game: Game) -> Iterator[Path]:
    for path in sorted(folder.iterdir()) if folder.is_dir() else ():
        if path.name.startswith(".") or path.name == "__pycache__" or not game.folder.holds(path):
            continue
        if path.is_file():
            yield path
        elif not path.is_symlink():
            yield from _files_in(path, game)


def _from_list(game: Game, source: Source, title: str, keep: bool) -> _Files:
    found = read_cards(game.source, source.reading, {}, {}, Problems())
    hidden = [column for column in found.columns if column in found.table.hidden]
    deck: dict[str, Any] = {"cards": game.source.name if keep else "cards.yaml"}
    deck |= _reading_options(found, source) if keep else {}
    deck |= {"size": "poker", "front": _LAYOUT} | ({"hide": hidden} if hidden else {})
    sections = [to_yaml({"format": 1, "title": title}), to_yaml({"decks": {"cards": deck}})]
    if effects := infer_effects(found.cards):
        sections.append("# The words printed for each effect.\n" + to_yaml({"effects": effects}, inline=True))
    fields = infer_fields(found.cards, found.columns, hidden) or {"name": {"type": "string"}}
    sections += [
        "# Inferred from the list. Any other field or value is an error, so add new ones here.\n"
        + to_yaml({"schema": {"properties": fields}}, inline=True),
        f"# To be told when a card goes missing:\n# decklist:\n#   - total: {game.copies}\n",
    ]
    return {
        **{path.relative_to(game.folder.root): path for path in _pictures(game, found)},
        Path("game.yaml"): "\n".join(sections),
        Path(deck["cards"]): game.source if keep else cards_yaml(found.cards, effects),
        Path(_LAYOUT): SHIPPED_LAYOUTS / "classic.yaml",
    }


def _reading_options(found: CardList, source: Source) -> dict[str, Any]:
    """All that was given or chosen, so that the list is read the same way from now on."""
    reading, table = source.reading, found.table
    columns = {
        field: header
        for field, header in table.headers.items()
        if field != header and field != spare_column(header)
    }
    columns |= {field: "" for field, header in reading.columns.items() if not header}
    options = {"tab": table.tab, "encoding": reading.encoding, "columns": columns}
    return {key: value for key, value in options.items() if value} | (
        {} if reading.header else {"header": False}
    )


def _pictures(game: Game, found: CardList) -> Iterator[Path]:
    """The list's `art` folder, and the other files beside it that its cards name."""
    root, gallery = game.folder.root, Gallery(game.folder)
    yield from _files_in(root / "art", game)
    for card in found.cards:
        named = [show(card.fields.get(field)) for field in ("art", "front", "back")]
        named += re.findall(r"\{([^{}]+\.svg)[#}]", " ".join(map(show, card.fields.values())))
        for written in filter(None, named):
            with suppress(CardwrightError):
                path = gallery.locate(written, (root,), card.at)
                if path and path.is_relative_to(root) and ".." not in path.relative_to(root).parts:
                    yield path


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


def _finish(stage: Path, folder: Path, source: Source) -> Game:
    """Read the new game back, and give it its schemas."""
    try:
        game, _ = read_game(Source(stage, allow=source.allow))
    except CardwrightError as error:
        raise CardwrightError(replace(problem, at=Place(folder)) for problem in error.problems) from None
    for path, text in editor_schemas(game).items():
        if not path.exists():
            write_whole(path, text)
    for path, content in wired(game):
        if path.resolve().is_relative_to(stage.resolve()):
            write_whole(path, content)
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
