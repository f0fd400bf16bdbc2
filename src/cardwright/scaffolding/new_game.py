"""A game's folder to start from, and the schema files that editors use."""

from __future__ import annotations

import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from cardwright.core.files import SHIPPED_GAMES, SHIPPED_LAYOUTS, read_bytes
from cardwright.core.problems import (
    CardwrightError,
    Place,
    Problem,
    Problems,
    listed,
    quote,
    refusal,
    wrong_call,
)
from cardwright.core.saving import LiveFile
from cardwright.core.values import show, slug
from cardwright.game.cards import CardList, read_cards
from cardwright.game.game_file import title_of
from cardwright.game.load import is_game_file
from cardwright.game.model import Game
from cardwright.game.schema.editors import WRITTEN_BY, editor_schemas, wired
from cardwright.game.source import Source, read_game
from cardwright.importers.columns import Reading, spare_column
from cardwright.importers.tabs import WORKBOOKS, card_tabs
from cardwright.press.art_files import ArtFiles, is_file_name, is_web_address
from cardwright.press.graphics.svg.loading import Surroundings
from cardwright.press.text.fonts import Fonts
from cardwright.scaffolding.inference import cards_yaml, infer_effects, infer_fields, to_yaml

_LAYOUT = "layouts/front.yaml"
_ANY_LIST = re.compile(r"(my|new)?-?(cards?|deck|game|book|sheet|untitled|data)?-?(list|spreadsheet)?-?\d*")
"""A file's name that is no title."""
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


def create(folder: Path, source: Source, keep: bool) -> NewGame:
    game, warnings = read_game(source)
    notes = game.notes
    files: _Files
    if not is_game_file(game.source):
        problems = Problems()
        lists, notes = _read_lists(game.source, source.reading, problems)
        problems.check()
        title = title_of(folder.resolve().name) if _ANY_LIST.fullmatch(slug(game.name)) else game.title
        files = {path.relative_to(game.folder.root): path for path in _pictures(game, lists, problems)}
        files |= _from_lists(game.source, lists, source.reading, title, keep)
        warnings = tuple(problems)
    elif keep:
        raise wrong_call("--keep is for a card list. Name one with --from, or leave it out.")
    else:
        files = _from_game(game)
    _check_room(folder, game.source)
    with tempfile.TemporaryDirectory(prefix="cardwright-") as scratch:
        stage = Path(scratch) / (folder.resolve().name or "game")
        for name, content in files.items():
            _stage(stage / name, content.read_bytes() if isinstance(content, Path) else content)
        made = _finish(stage, folder, source)
        # A list and its pictures may be in the new folder already.
        present = {
            name
            for name, old in files.items()
            if isinstance(old, Path) and old.resolve() == (folder / name).resolve()
        }
        names = sorted(path.relative_to(stage) for path in stage.rglob("*") if path.is_file())
        written = _deliver(stage, folder, [name for name in names if name not in present])
    return NewGame(folder, written, len(made.cards), made.copies, notes, warnings)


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
        LiveFile(path).save(text)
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


def _read_lists(path: Path, reading: Reading, problems: Problems) -> tuple[list[CardList], tuple[str, ...]]:
    """The cards of each tab that holds some, and what was chosen in reading them."""
    whole = path.suffix.lower() in WORKBOOKS and reading.tab is None and reading.header
    tabs = dict(card_tabs(path, reading)) if whole else {}
    ways = [way for way in tabs.values() if way]
    lists = [read_cards(path, way, {}, {}, problems) for way in ways]
    lists = [found for found in lists if any(card.count for card in found.cards)]
    if not lists:
        found = read_cards(path, reading, {}, {}, problems)
        return [found], found.notes
    notes = [note for found in lists for note in found.notes]
    if left := [tab for tab in tabs if all(tab != found.table.tab for found in lists)]:
        notes.append(f"{Place(path)}: no deck is made of {listed(left)}: hidden, or with no cards.")
    return lists, tuple(notes)


def _from_lists(path: Path, lists: list[CardList], reading: Reading, title: str, keep: bool) -> _Files:
    cards = [card for found in lists for card in found.cards]
    effects, decks = infer_effects(cards), dict[str, Any]()
    files: _Files = {Path(_LAYOUT): SHIPPED_LAYOUTS / "classic.yaml"}
    for found in lists:
        name = (slug(found.table.tab) or "deck") if len(lists) > 1 else "cards"
        while name in decks:
            name += "-2"
        file = path.name if keep else "cards.yaml" if name == "cards" else f"cards-{name}.yaml"
        files[Path(file)] = path if keep else cards_yaml(found.cards, effects)
        hidden = [column for column in found.columns if column in found.table.hidden]
        decks[name] = {
            **({"title": found.table.tab} if len(lists) > 1 else {}),
            "cards": file,
            **(_reading_options(found, reading) if keep else {}),
            **{"size": "poker", "front": _LAYOUT},
            **({"hide": hidden} if hidden else {}),
        }
    sections = [to_yaml({"format": 1, "title": title}), to_yaml({"decks": decks})]
    if effects:
        sections.append("# The words printed for each effect.\n" + to_yaml({"effects": effects}, inline=True))
    printed = [column for found in lists for column in found.columns if column not in found.table.hidden]
    fields = infer_fields(cards, printed) or {"name": {"type": "string"}}
    sections += [
        "# Inferred from the list. Any other field or value is an error, so add new ones here.\n"
        + to_yaml({"schema": {"properties": fields}}, inline=True),
        f"# To be told when a card goes missing:\n# decklist:\n#   - total: {sum(c.count for c in cards)}\n",
    ]
    return files | {Path("game.yaml"): "\n".join(sections)}


def _reading_options(found: CardList, reading: Reading) -> dict[str, Any]:
    """All that was given or chosen, so that the list is read the same way from now on."""
    table = found.table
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


def _pictures(game: Game, lists: list[CardList], problems: Problems) -> Iterator[Path]:
    """The list's `art` folder, and the other files beside it that its cards name."""
    root, art_files = game.folder.root, ArtFiles(Surroundings(game.folder, Fonts(game), lambda problem: None))
    yield from _files_in(root / "art", game)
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


def _finish(stage: Path, folder: Path, source: Source) -> Game:
    """Read the new game back, and give it its schemas."""
    try:
        game, _ = read_game(Source(stage, allow=source.allow))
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
