"""A card list's rows to checked cards."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any
from unicodedata import normalize

from cardwright.core import limits
from cardwright.core.located import Map
from cardwright.core.messages import listed, nearest, quote, suggest
from cardwright.core.problems import Place, Problems
from cardwright.core.values import caseless, show
from cardwright.game.effect_cells import is_terse
from cardwright.game.effects import EffectReader
from cardwright.game.model import Card, Declaration
from cardwright.game.schema.card_fields import card_schema
from cardwright.game.schema.checker import Checker
from cardwright.game.schema.patterns import matches
from cardwright.importers.columns import STANDARD_FIELDS, Reading, find_header, spare_column
from cardwright.importers.headers import header_key
from cardwright.importers.lists import ListRows
from cardwright.importers.read import read_lists

_COPIES = re.compile(r"[x×]\s*(\d+)|(\d+)\s*[x×]?")


@dataclass(frozen=True)
class CardList:
    """One file or tab, before its cards are dealt into decks."""

    cards: tuple[Card, ...]
    """Those with a count of 0 too."""
    columns: tuple[str, ...]
    table: ListRows
    faulty: frozenset[Place]
    """The cards that have a wrong field, about which nothing more need be said."""
    notes: tuple[str, ...] = ()


def read_cards(
    path: Path,
    reading: Reading,
    problems: Problems,
    *,
    schema: Mapping[str, Any] | None = None,
    effects: Mapping[str, Declaration] | None = None,
    guess: bool = False,
    bare: bool = False,
) -> list[CardList]:
    """One list, or one for each tab that has cards if `reading` asks for all.

    `schema` is the game's own. A `bare` list has no game.yaml, so its notes also say what becomes of its
    other columns.
    """
    effect_reader, whole = EffectReader(effects or {}, problems), card_schema(schema or {})
    declared = [*effect_reader.cells.headers, *whole["properties"]]
    closed = whole.get("additionalProperties") is False
    tables = read_lists(path, reading, problems, declared=declared, closed=closed, guess=guess)
    lists = [_checked(table, schema or {}, effect_reader, problems) for table in tables]
    lists = [found for found in lists if any(card.count for card in found.cards)] or lists[:1]
    return [replace(found, notes=tuple(_notes(path, found.table, reading, bare))) for found in lists]


def _checked(
    table: ListRows, own_schema: Mapping[str, Any], effect_reader: EffectReader, problems: Problems
) -> CardList:
    schema = card_schema(own_schema)
    fields = schema["properties"]
    if len(table.rows) > limits.CARDS:
        raise limits.too_many_cards(table.rows[limits.CARDS].at)
    if not effect_reader.declared:
        table = _without_prose_effects(table)
    effect_columns = {name for name in effect_reader.cells.headers if name in table.headers} - fields.keys()
    extra = dict.fromkeys(table.hidden, True)
    for name in _unknown_columns(table, schema, effect_reader, problems):
        extra[name] = True
    checker = Checker(card_schema(own_schema, extra, named=not table.guessed), cells=True)
    reader = _CardReader(checker, effect_reader, effect_columns)
    cards = tuple(card for row in table.rows if (card := reader.card(row, problems)))
    _check_types(cards, problems)
    columns = [name for name in table.headers if name not in effect_columns]
    if not table.spreadsheet:
        # Which key comes first in the file changes with an edit. The schema's order does not.
        columns = [name for name in columns if name in STANDARD_FIELDS or name not in fields]
    columns += ["effects"] * bool(effect_columns) + [name for name in fields if name not in STANDARD_FIELDS]
    return CardList(cards, tuple(dict.fromkeys(columns)), table, frozenset(reader.faulty))


class _CardReader:
    def __init__(self, checker: Checker, effects: EffectReader, effect_columns: set[str]) -> None:
        self.checker, self.effects, self.effect_columns = checker, effects, effect_columns
        self.faulty: set[Place] = set()
        self.labels = Counter[str]()

    def card(self, row: Map, problems: Problems) -> Card | None:
        row = self._with_effects(row, problems)
        for key, text in row.items():
            # An accent is the same accent however it was stored, but a file's name is not.
            if isinstance(text, str) and key not in ("art", "front", "back"):
                row[key] = normalize("NFC", text)
        name = " ".join(row["name"].split())[:60] if isinstance(row.get("name"), str) else "this card"
        if isinstance(count := row.get("count"), str) and (copies := _COPIES.fullmatch(caseless(count))):
            row["count"] = copies[1] or copies[2]
        if row.get("count") == "0" and row.get("name") is None:
            return None
        fields, routes = self.checker.faults(row, row.at, problems, name)
        if routes:
            self.faulty.add(row.at)
        effects = self.effects.read(row["effects"], name) if row.get("effects") else ()
        for key in {str(route[0]) for route in routes if route}:
            self._mend(fields, key)
        if fields.get("count", 1) > limits.COPIES:
            raise limits.exceeded(fields.place("count"), f"{limits.COPIES:,} copies")
        name = show(fields["name"]) if "name" in fields else self._label(fields)
        return Card(
            id=show(fields.get("id", name)),
            name=name,
            deck="",
            count=fields.get("count", 1),
            number=0,
            fields=fields,
            effects=effects,
            aliases=tuple(fields.get("aliases", ())),
            at=row.at,
            places=fields.values_at,
        )

    def _label(self, fields: Map) -> str:
        """What messages and files call a card that has no name: how its words start, or else a number."""
        words = " ".join(re.sub(r"<[^<>]{1,40}>|[*{}]|\\n", " ", show(fields.get("text"))[:300]).split())
        label = (words if len(words) <= 40 else words[:40].rpartition(" ")[0] or words[:40]) or "Card"
        self.labels[label] += 1
        return f"{label} {self.labels[label]}" if self.labels[label] > 1 or not words else label

    def _with_effects(self, written: Map, problems: Problems) -> Map:
        """The row, or a copy of it with all its effects as entries under `effects`."""
        if not self.effect_columns and "effects" not in written:
            return written
        row, cells = Map(written.at), Map(written.at)
        for key, value in written.items():
            if key not in self.effect_columns:
                row.put(key, value, written.values_at[key], written.keys_at[key])
            elif value is not None:
                cells.put(key, value, written.values_at[key])
        if row.get("effects") is not None or cells:
            entries = self.effects.entries(row.pop("effects", None), at := row.place("effects"))
            given = {key for entry in entries if isinstance(entry, Map) for key in entry}
            for entry, place in self.effects.cells.from_columns(cells).located():
                if (name := next(iter(entry))) in given:
                    message = f"{quote(name)} is given both here and under `effects`. Keep one of the two."
                    problems.error(place, "repeated-key", message)
                else:
                    entries.put(entry, place)
            if entries:
                row.put("effects", entries, at, row.key_place("effects"))
        return row

    def _mend(self, fields: Map, key: str) -> None:
        """Go on with what was most likely meant, or with nothing, so that one slip gives one message."""
        value = fields.pop(key, None)
        if isinstance(value, str) and (meant := nearest(value, sorted(self.checker.choices(key)))):
            fields[key] = meant


def _check_types(cards: Sequence[Card], problems: Problems) -> None:
    """`Item` beside `item` would be two colours and two groups."""
    usual: dict[str, str] = {}
    for spelling, _ in Counter(card.type for card in cards).most_common():
        usual.setdefault(caseless(spelling).rstrip("."), spelling)
    for card in cards:
        if card.type and card.type != (other := usual[caseless(card.type).rstrip(".")]):
            message = f"the type {quote(card.type)} is written {quote(other)} elsewhere. Write it one way."
            problems.warn(card.place("type"), "spelling", message)


def _without_prose_effects(table: ListRows) -> ListRows:
    """Where no effects are declared, a column of sentences headed Effects is the cards' text."""
    if all(is_terse(cell) for row in table.rows if isinstance(cell := row.get("effects"), str)):
        return table
    header = table.headers["effects"]
    field = "text" if "text" not in table.headers else spare_column(header)
    for row in table.rows:
        if "effects" in row:
            row.put(field, row.pop("effects"), row.place("effects"), row.key_place("effects"))
    return replace(
        table,
        headers={field if name == "effects" else name: header for name, header in table.headers.items()},
        places={**table.places, field: table.places["effects"]},
        hidden=table.hidden | ({field} if "effects" in table.hidden else set()),
    )


def _unknown_columns(
    table: ListRows, schema: Mapping[str, Any], effects: EffectReader, problems: Problems
) -> Iterator[str]:
    """Report them once, at their header. In YAML and JSON the schema does that, for each card."""
    known = dict.fromkeys([*schema["properties"], *effects.cells.headers])
    patterns = schema.get("patternProperties", {})
    for name, header in table.headers.items():
        if name in known or name in table.hidden or any(matches(pattern, name) for pattern in patterns):
            continue
        if schema.get("additionalProperties") is not False:
            if meant := next(
                (f for f in ("count", "effects", "flavor") if _is_slip(header_key(header), f)), None
            ):
                message = f'{quote(header)} is read as an ordinary column. Did you mean "{meant}"?'
                report = problems.error if meant == "effects" and effects.declared else problems.warn
                report(table.places[name], "unknown-field", message)
        elif table.spreadsheet:
            message = (
                f"the game has no field {quote(header)}. {suggest(header, known)} Or add it to `schema`."
            )
            problems.error(table.places[name], "unknown-field", message)
            yield name


def _is_slip(typed: str, word: str) -> bool:
    """Two letters swapped, or one left out."""
    if not 0 <= len(word) - len(typed) <= 1:
        return False
    swapped = {word[:i] + word[i + 1] + word[i] + word[i + 2 :] for i in range(len(word) - 1)}
    return typed not in (word, "favor") and typed in swapped | {
        word[:i] + word[i + 1 :] for i in range(len(word) - 1)
    }


def _notes(path: Path, table: ListRows, reading: Reading, bare: bool) -> Iterator[str]:
    lead = f"{Place(path)}, tab {quote(table.tab)}" if table.tab else Place(path)
    labelled = [name for name in table.headers if bare and name not in STANDARD_FIELDS]
    return (f"{lead}: {note}." for note in (*table.notes, *_column_notes(table, reading, labelled)))


def _column_notes(table: ListRows, reading: Reading, labelled: Sequence[str]) -> Iterator[str]:
    """What was chosen for the user: nothing that `reading` itself says."""
    stated = {header_key(name) for name, header in reading.columns.items() if header}
    renamed = [
        f"{quote(header)} as {name}"
        for name, header in table.headers.items()
        if header_key(name) not in (header_key(header), *stated) and name != spare_column(header)
    ]
    if renamed:
        yield "reading " + ", ".join(renamed) + " (see --column)"
    if table.rows and "name" not in table.headers and "name" not in reading.columns:
        yield "no column seems to hold names, so the cards have none (see --column name=HEADER)"
    if others := [name for name in labelled if name not in table.hidden]:
        yield f"other columns, as labelled values: {listed(others)}"
    asked = {find_header(written, table.header_places) for written in reading.hide}
    hidden = [h for name, h in table.headers.items() if name in table.hidden and name not in reading.hide]
    if unasked := [header for header in hidden if header not in asked]:
        yield f"not printed: {listed(unasked, 12)} (to print one, give --column HEADER=HEADER)"
