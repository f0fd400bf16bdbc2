"""`game.yaml`: checked, and made into a game that has no cards yet."""

from __future__ import annotations

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from cardwright.core.files import Folder, read_bytes
from cardwright.core.located import Map, Seq
from cardwright.core.messages import nearest, quote
from cardwright.core.problems import Place, Problems, carrying_on, refusal
from cardwright.game.declarations import check_declarations, declare
from cardwright.game.model import Game
from cardwright.game.schema.checker import shipped_schema

# Without these the cards cannot be read as they were meant.
_VITAL = ("decks", "effects", "schema")


def bare_game(source: Path, folder: Folder) -> Game:
    name = source.resolve().name if source.is_dir() else source.stem
    return Game(name, title_of(name), source, folder, {}, spec=Map(Place(source)), bare=True)


def described_game(source: Path, folder: Folder, problems: Problems) -> Game:
    spec = _read_spec(source, problems)
    name = source.resolve().parent.name if source.stem == "game" else source.stem
    players = spec.get("players", {})
    players = {"min": players, "max": players} if isinstance(players, int) else players
    if players.get("min", 1) > players.get("max", players.get("min", 1)):
        problems.error(spec.place("players"), "bad-value", '"min" is more than "max". Swap them.')
    game = Game(
        name=name,
        title=spec.get("title", title_of(name)),
        source=source,
        folder=folder,
        decks={},
        min_players=players.get("min", 1),
        max_players=players.get("max"),
        effects=declare(spec.get("effects", Map())),
        settings=declare(spec.get("settings", Map())),
        variants=declare(spec.get("variants", Map())),
        tables=_tables(spec.get("tables", Map()), folder, problems),
        documents=_documents(spec, folder, problems),
        rules=_rules_file(folder, source, spec),
        spec=spec,
    )
    check_declarations(game, problems)
    return game


def _rules_file(folder: Folder, source: Path, spec: Map) -> Path | None:
    """A rules.yaml that is a card list, a layout or a table of the game's is just that."""
    if (python := folder.root / "rules.py").is_file():
        return python
    data, sections = folder.root / "rules.yaml", (spec.get(key) for key in ("decks", "tables", "schema"))
    if not data.is_file() or data == source or any(_names(section, data.name) for section in sections):
        return None
    # Without its zero bytes, UTF-16 reads as ASCII.
    text = read_bytes(data).replace(b"\0", b"")
    return data if re.search(rb"(?m)^\W{0,4}(format|turn|zones|setup)\W*:", text) else None


def _names(value: Any, file: str) -> bool:
    if isinstance(value, Map | Seq):
        return any(_names(item, file) for item in (value.values() if isinstance(value, Map) else value))
    return isinstance(value, str) and value.endswith(file)


def title_of(name: str) -> str:
    return name.replace("-", " ").replace("_", " ").title()


def _read_spec(source: Path, problems: Problems) -> Map:
    """The file, without the entries that are wrong, so that the cards can still be checked."""
    from cardwright.importers.formats.yaml import read_yaml

    written, checker = read_yaml(source, problems), shipped_schema("game")
    if not isinstance(written, Map):
        message = "this must describe the game, starting with `format: 1`. Cards go in a file of their own."
        raise refusal(Place(source, 1), "not-a-game", message)
    if str(written.get("format")).isdecimal() and written["format"].lstrip("0") not in ("", "1"):
        message = f"this game has format {written['format']}, and this cardwright reads format 1. Upgrade it."
        raise refusal(written.place("format"), "format", message)
    spec, routes = checker.faults(written, Place(source, 1), problems)
    assert isinstance(spec, Map)
    for section, *inside in routes:
        if nearest(str(section), checker.schema["properties"]) in _VITAL:
            problems.check()
        entries = spec.get(str(section))
        if inside and isinstance(entries, Map):
            entries.pop(str(inside[0]), None)
        elif inside and isinstance(entries, Seq):
            entries[int(inside[0])] = None
        else:
            spec.pop(str(section), None)
    for section, entries in spec.items():
        if isinstance(entries, Seq):
            spec[section] = kept = Seq(entries.at)
            for entry, at in entries.located():
                if entry is not None:
                    kept.put(entry, at)
    return spec


def _tables(section: Map, folder: Folder, problems: Problems) -> dict[str, Mapping[str, Any]]:
    tables: dict[str, Mapping[str, Any]] = {}
    for name, rows in section.items():
        tables[name] = rows if isinstance(rows, Map) else Map()
        if isinstance(rows, str):
            from cardwright.importers.lookups import read_lookup

            file, _, tab = rows.partition("#")
            with carrying_on(problems):
                tables[name] = read_lookup(folder.find(file, section.place(name)), tab or None, problems)
    return tables


def _documents(spec: Map, folder: Folder, problems: Problems) -> dict[str, Path]:
    written = list(spec.get("documents", Seq()).located())
    if (folder.root / "rulebook.md").is_file():
        written.insert(0, ("rulebook.md", spec.at))
    documents: dict[str, Path] = {}
    for file, at in written:
        with carrying_on(problems):
            path = folder.find(file, at)
            if documents.setdefault(path.stem, path) != path:
                message = f"two documents would be printed as {quote(path.stem)}. Rename one."
                problems.error(at, "bad-value", message)
    return documents
