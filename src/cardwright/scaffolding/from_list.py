"""The files of a game that is made from a bare list."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path
from typing import Any

from cardwright.core.files import SHIPPED_LAYOUTS, is_file
from cardwright.core.problems import CardwrightError, Problems
from cardwright.core.values import identifier, slug
from cardwright.game.cards import CardList, read_cards
from cardwright.game.load import deck_names
from cardwright.game.model import Game
from cardwright.game.source import Source
from cardwright.importers.columns import STANDARD_FIELDS, Reading, spare_column
from cardwright.importers.folders import card_files
from cardwright.scaffolding.inference import cards_yaml, infer_effects, infer_fields
from cardwright.scaffolding.own_files import pictures_of
from cardwright.scaffolding.template import Template
from cardwright.scaffolding.yaml_text import to_yaml

DOWNLOADED = "cards.xlsx"
_LAYOUT = "layouts/front.yaml"
Files = dict[Path, Path | str]
"""What goes where in the new folder: a file to copy, or text."""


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
    files: Files = {
        art / picture.relative_to(root): picture for picture in pictures_of(game, lists, problems)
    }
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
    else:
        if template and template.sections:
            sections.append(template.sections)
        if own:
            sections.append(f"# The words printed for each effect.\n{declared}")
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
