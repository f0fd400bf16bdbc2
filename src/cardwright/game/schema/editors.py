"""Schema files that give an editor completion for a game's YAML."""

from __future__ import annotations

import json
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from cardwright.core.files import is_file
from cardwright.core.ledger import checksum
from cardwright.core.problems import Problems
from cardwright.core.values import as_number
from cardwright.game.effects import entry_schema
from cardwright.game.model import Game
from cardwright.game.schema.card_fields import card_schema, own_schema
from cardwright.game.schema.checker import shipped_schema
from cardwright.game.schema.parts import subschemas, types_of

_FOLDER = "schemas"
_MARK = "# yaml-language-server:"
_DIALECT = "https://json-schema.org/draft/2020-12/schema"
WRITTEN_BY = "Written by `cardwright validate --write-schemas`. Change game.yaml, and not this file."


def editor_schemas(game: Game) -> dict[Path, str]:
    """Each schema file of this game, and its text."""
    kinds = ["game", "layout", *["rules"] * bool(game.rules_data)]
    schemas = {kind: shipped_schema(kind).schema for kind in kinds} | {"cards": _cards(game)}
    return {_path(game, kind): _text(_as_typed(schema)) for kind, schema in schemas.items()}


def is_unedited(content: bytes) -> bool:
    """Whether a schema file is as it was written. It carries its own checksum, to travel with the game."""
    try:
        schema = json.loads(content)
        comment = schema.pop("$comment")
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        return False
    return bool(comment == _comment(schema))


def _text(schema: dict[str, Any]) -> str:
    schema.pop("$comment", None)
    return json.dumps({"$comment": _comment(schema), **schema}, indent=2) + "\n"


def _comment(schema: dict[str, Any]) -> str:
    return f"{WRITTEN_BY} Checksum {checksum(json.dumps(schema).encode())}."


def wired(game: Game) -> Iterator[tuple[Path, bytes]]:
    """The game's YAML files that name no schema yet, with the line that does."""
    kinds = {game.source: "game"} | ({game.rules_data: "rules"} if game.rules_data else {})
    for deck in game.decks.values():
        kinds |= {game.folder.root / side: "layout" for side in (deck.front, deck.back) if side}
        # A list that is read by guessing has a shape of its own, which the schema does not describe.
        if not deck.spec.get("guess"):
            kinds[deck.source] = "cards"
    for path, kind in kinds.items():
        if path.suffix in (".yaml", ".yml") and is_file(path) and game.folder.holds(path):
            content = path.read_bytes()
            # A line in front would break a byte-order mark.
            if _MARK.encode() not in content and content[:1].isascii() and b"\0" not in content:
                link = Path(os.path.relpath(_path(game, kind), path.parent)).as_posix()
                yield path, f"{_MARK} $schema={link}\n".encode() + content


def _path(game: Game, kind: str) -> Path:
    return game.folder.root / _FOLDER / f"{kind}.schema.json"


def _cards(game: Game) -> dict[str, Any]:
    hidden = {column: True for deck in game.decks.values() for column in sorted(deck.hidden)}
    own, named = own_schema(game.spec, game.folder, Problems()), not any(c.nameless for c in game.cards)
    card = json.loads(json.dumps(card_schema(own, hidden, named=named)))
    for node in subschemas(card):
        if "$ref" in node:
            node["$ref"] = "#/items" + node["$ref"][1:]
    flags = [name for name, effect in game.effects.items() if effect.type == "flag"]
    entries = [
        {**entry_schema(effect), "title": effect.title, "description": effect.phrase}
        for effect in game.effects.values()
    ]
    if entries:
        card["properties"]["effects"]["items"] = {"anyOf": [{"enum": flags}] * bool(flags) + entries}
    return {"$schema": _DIALECT, "title": f"The cards of {game.title}", "type": "array", "items": card}


def _as_typed(schema: Any) -> dict[str, Any]:
    """We read `cost: 3` as text where text is wanted, but to an editor it is a number."""
    loose: dict[str, Any] = json.loads(json.dumps(schema))
    for node in subschemas(loose):
        if "string" in (kinds := types_of(node.get("type", []))):
            node["type"] = list(dict.fromkeys([*kinds, "number", "boolean"]))
        if "const" in node:
            node["enum"] = [node.pop("const")]
        for choice in list(node.get("enum", ())):
            typed = (
                {"true": True, "false": False}.get(choice, as_number(choice))
                if isinstance(choice, str)
                else None
            )
            node["enum"] += [typed] * (typed is not None)
    return loose
