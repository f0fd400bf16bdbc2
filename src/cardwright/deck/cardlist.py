"""A card list's rows to checked cards."""

from __future__ import annotations

import csv
import io
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from cardwright.deck.effects import EffectReader
from cardwright.deck.encoding import read_text
from cardwright.deck.located import Map, Seq
from cardwright.deck.model import STANDARD_FIELDS, Card, Declaration
from cardwright.deck.problems import Place, Problems, refusal
from cardwright.deck.readers.yaml import read_yaml
from cardwright.deck.schema import Checker, shipped_schema


@dataclass(frozen=True)
class Reading:
    """How to read a card list, where that cannot be seen from the file."""

    columns: Mapping[str, str] = field(default_factory=dict)
    """Field to header, such as `{"name": "Activity"}`."""
    header: bool = True
    encoding: str | None = None
    tab: str | None = None
    hide: tuple[str, ...] = ()


@dataclass(frozen=True)
class CardList:
    """One file or tab, before its cards are dealt into decks."""

    cards: tuple[Card, ...]
    columns: tuple[str, ...]
    hidden: frozenset[str] = frozenset()
    notes: tuple[str, ...] = ()


def read_rows(path: Path, reading: Reading, problems: Problems) -> list[Map]:
    if path.suffix.lower() in (".csv", ".tsv"):
        text = io.StringIO(read_text(path, problems, reading.encoding))
        header, *lines = csv.reader(text, delimiter="," if path.suffix.lower() == ".csv" else "\t")
        keys = [key.lower() if key.lower() in STANDARD_FIELDS else key for key in header]
        table = [Map(Place(path, line)) for line in range(2, len(lines) + 2)]
        for row, cells in zip(table, lines, strict=True):
            for column, (key, cell) in enumerate(zip(keys, cells, strict=False), 1):
                if cell.strip():
                    row.put(key, cell.strip(), Place(path, row.at.line, column))
        return [row for row in table if row]
    rows = read_yaml(path, problems, reading.encoding)
    if not isinstance(rows, Seq) or not all(isinstance(row, Map) for row in rows):
        raise refusal(Place(path, 1), "not-a-list", "expected a list of cards, each starting `- name:`.")
    return list(rows)


def read_cards(
    path: Path,
    reading: Reading,
    own_schema: Mapping[str, Any],
    effects: Mapping[str, Declaration],
    problems: Problems,
) -> CardList:
    ours = shipped_schema("card").schema
    schema = {**own_schema, "properties": {**ours["properties"], **own_schema.get("properties", {})}}
    schema["required"] = ["name", *own_schema.get("required", [])]
    schema.setdefault("additionalProperties", "properties" not in own_schema)
    checker, effect_reader = Checker(schema), EffectReader(effects, problems)
    rows, cards = read_rows(path, reading, problems), []
    for row in rows:
        name = str(row.get("name") or "this card")
        fields, _ = checker.conform(row, row.at, problems, name)
        count, entries = fields.get("count", 1), fields.get("effects")
        card = Card(
            id=str(fields.get("id", name)),
            name=name,
            deck="",
            count=count if isinstance(count, int) and count >= 0 else 1,
            number=0,
            fields=fields,
            effects=effect_reader.read(entries, name) if isinstance(entries, Seq) else (),
            aliases=tuple(fields.get("aliases", ())),
            at=row.at,
            places=fields.values_at,
        )
        cards += [card] if card.count else []
    columns = dict.fromkeys([*(key for row in rows for key in row), *own_schema.get("properties", {})])
    return CardList(tuple(cards), tuple(columns))
