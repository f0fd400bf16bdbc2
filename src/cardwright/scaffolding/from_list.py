"""The files of a game that is made from a bare list."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from cardwright.core.files import SHIPPED_LAYOUTS, is_file
from cardwright.core.problems import CardwrightError, Problems, quote
from cardwright.core.values import identifier, show, slug
from cardwright.game.cards import CardList, read_cards
from cardwright.game.load import deck_names
from cardwright.game.model import Game
from cardwright.game.source import Source
from cardwright.importers.columns import STANDARD_FIELDS, Reading, spare_column
from cardwright.importers.folders import card_files
from cardwright.press.art_files import ArtFiles, is_file_name, is_web_address
from cardwright.press.compose import Look, compose
from cardwright.press.graphics.svg.surroundings import Surroundings
from cardwright.press.text.fonts import Fonts
from cardwright.press.used_art import art_of
from cardwright.scaffolding.inference import cards_yaml, infer_effects, infer_fields, to_yaml
from cardwright.scaffolding.template import Template

DOWNLOADED = "cards.xlsx"
_LAYOUT = "layouts/front.yaml"
Files = dict[Path, Path | str]
"""What goes where in the new folder: a file to copy, or text."""


def files_in(folder: Path, game: Game) -> Iterator[Path]:
    for path in sorted(folder.iterdir()) if folder.is_dir() else ():
        if path.name.startswith(".") or path.name == "__pycache__" or not game.folder.holds(path):
            continue
        if path.is_file():
            yield path
        elif not path.is_symlink():
            yield from files_in(path, game)


def list_files(
    game: Game, source: Source, title: str, keep: bool, problems: Problems, template: Template | None = None
) -> Files:
    """`game` is the bare list. With `keep` it is copied, and stays the source of the cards."""
    path, root = game.source, game.folder.root
    lists = read_cards(path, source.reading, Problems(), guess=True)
    cards = [card for found in lists for card in found.cards]
    effects, decks = infer_effects(cards), dict[str, Any]()
    kept = Path(DOWNLOADED if source.link else path.resolve().name if path.is_dir() else path.name)
    # The pictures in a folder of cards are found from that folder.
    art = kept if keep and path.is_dir() else Path()
    files: Files = {art / picture.relative_to(root): picture for picture in _pictures(game, lists, problems)}
    files[Path(_LAYOUT)] = SHIPPED_LAYOUTS / "classic.yaml"
    if keep:
        inside = {kept / file.relative_to(path): file for file in card_files(path)}
        files |= inside if path.is_dir() else {kept: path}
    for name, found in zip(deck_names(lists), lists, strict=True):
        deck = decks[name] = {"title": found.table.tab} if len(lists) > 1 else dict[str, Any]()
        if keep:
            deck |= {"cards": kept.name, "from": source.link, **_reading_options(path, found, source.reading)}
        else:
            deck["cards"] = "cards.yaml" if name == "cards" else f"cards-{name}.yaml"
            files[Path(deck["cards"])] = cards_yaml(found.cards, effects)
            if any(card.nameless for card in found.cards):
                lacking = [field for field in ("name", "count", "text") if field not in found.table.headers]
                deck |= {"guess": True, "columns": dict.fromkeys(lacking, "")}
        hidden = [column for column in found.columns if column in found.table.hidden]
        deck |= {"size": "poker", "front": _LAYOUT, "hide": hidden}
        decks[name] = {key: value for key, value in deck.items() if value or key == "header"}
    sections = [to_yaml({"format": 1, "title": title}), to_yaml({"decks": decks})]
    if source.markup:
        sections.append(to_yaml({"markup": source.markup}))
    if source.fonts:
        copies = {name: Path("fonts", Path(name).name) for name in source.fonts if is_file(Path(name))}
        files |= {copy: Path(name) for name, copy in copies.items()}
        fonts = [copies[name].as_posix() if name in copies else name for name in source.fonts]
        sections.append(to_yaml({"fonts": {"body": fonts, "title": [*fonts]}}, inline=True))
    known = template.game.effects if template else {}
    own = {name: effect for name, effect in effects.items() if name not in known}
    declared = to_yaml({"effects": own}, inline=True) if own else ""
    if template and template.effects:
        sections += [template.sections, template.effects + declared.removeprefix("effects:\n")]
    elif template or own:
        sections += filter(
            None,
            [
                template.sections if template else "",
                declared and f"# The words printed for each effect.\n{declared}",
            ],
        )
    printed = [column for found in lists for column in found.columns if column not in found.table.hidden]
    # A column that is named for one of the template's effects gives its cards that effect.
    fields = infer_fields(cards, [column for column in printed if slug(column) not in known])
    if template:
        files = {**template.files, **files, Path("rules.yaml"): template.rules}
        had = set(map(identifier, fields))
        fields |= {column: kind for column, kind in template.columns.items() if identifier(column) not in had}
    fields = fields or {"name": {"type": "string"}}
    sections += [
        "# Inferred from the list. Any other field or value is an error, so add new ones here.\n"
        + to_yaml({"schema": {"properties": fields}}, inline=True),
        f"# To be told when a card goes missing:\n# decklist:\n#   - total: {sum(c.count for c in cards)}\n",
    ]
    return files | {Path("game.yaml"): "\n".join(sections)}


def _reading_options(path: Path, found: CardList, given: Reading) -> dict[str, Any]:
    """All that was given or chosen, so that the list is read the same way from now on."""
    table = found.table
    columns = {
        field: header
        for field, header in table.headers.items()
        if field != header and field != spare_column(header)
    }
    columns |= {field: "" for field, header in given.columns.items() if not header}
    hide = tuple(field for field in table.headers if field in table.hidden)
    reading = replace(given, all_tabs=False, tab=table.tab or given.tab, columns=columns, hide=hide)
    if guess := not _reads_strictly(path, reading, found):
        # Each table of the list may have its own headers, so only the user's choices can be fixed.
        columns = {f: h for f, h in given.columns.items() if not h or table.headers.get(f)}
    options = {
        "tab": reading.tab,
        "encoding": given.encoding,
        "guess": guess,
        "header-row": given.header_row,
        "sideways": given.sideways,
        "all-rows": given.all_rows,
        "columns": columns,
    }
    return options if given.header else options | {"header": False}


def _reads_strictly(path: Path, reading: Reading, found: CardList) -> bool:
    """Whether a strict reading with these options gives the same cards, and no error."""
    if path.is_dir():
        return False
    schema: dict[str, Any] = {
        "properties": {column: {} for column in found.columns if column not in STANDARD_FIELDS}
    }
    schema["properties"]["name"] = {}
    try:
        (again,) = read_cards(path, reading, problems := Problems(), schema=schema)
    except CardwrightError:
        return False
    same = [card.fields for card in again.cards] == [card.fields for card in found.cards]
    return same and not problems.failed


def _pictures(game: Game, lists: list[CardList], problems: Problems) -> Iterator[Path]:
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
