"""The files of a folder that may hold cards."""

from __future__ import annotations

import os
from collections.abc import Iterator
from pathlib import Path

from cardwright.core.files import Folder
from cardwright.core.messages import quote
from cardwright.core.problems import CardwrightError, Place, refusal
from cardwright.importers.opening import DATA_FILES, WORKBOOKS

_NOT_CARDS = (
    *("build", "node_modules", "schemas", "layouts", "lang"),
    *("package.json", "package-lock.json", "tsconfig.json", "rules.yaml"),
)
_DEEPEST = 4


def card_files(folder: Path) -> Iterator[Path]:
    """The JSON and YAML files in and below a folder, in the order of their names."""
    inside = Folder(folder)
    for top, folders, names in os.walk(folder):
        is_deepest = len(Path(top).relative_to(folder).parts) >= _DEEPEST
        folders[:] = [] if is_deepest else sorted(filter(_may_hold_cards, folders))
        for path in (Path(top, name) for name in sorted(filter(_may_hold_cards, names))):
            if path.suffix.lower() in DATA_FILES and ".schema" not in path.suffixes and inside.holds(path):
                yield path


def _may_hold_cards(name: str) -> bool:
    return not name.startswith(".") and name not in _NOT_CARDS


def no_game(folder: Path) -> CardwrightError:
    table = table_in(folder)
    advice = f"name its list, {quote(folder / table.name)}" if table else "name a card list"
    message = f"this folder has no game.yaml, and no cards in JSON or YAML. Add one, or {advice}."
    return refusal(Place(folder), "no-game", message)


def table_in(folder: Path) -> Path | None:
    return next(
        (p for p in sorted(folder.iterdir()) if p.suffix.lower() in (".csv", ".tsv", *WORKBOOKS)), None
    )
