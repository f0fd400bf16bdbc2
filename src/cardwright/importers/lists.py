"""What every reader gives: rows of text under their fields' names."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from cardwright.core import limits
from cardwright.core.located import Map, Seq
from cardwright.core.messages import listed
from cardwright.core.problems import Place
from cardwright.core.values import show
from cardwright.importers.column_set import Roles
from cardwright.importers.headers import has_word, is_only, meaning
from cardwright.importers.profiles import kind_of
from cardwright.importers.vocabulary import ROLE_WORDS

_MOST_CELLS = 10_000_000


@dataclass(frozen=True)
class ListRows:
    rows: list[Map]
    headers: Mapping[str, str]
    """Each field, in order, and the header that it came from."""
    places: Mapping[str, Place]
    """Where each field's header is."""
    hidden: frozenset[str]
    notes: tuple[str, ...] = ()
    tab: str = ""
    spreadsheet: bool = False
    guessed: bool = False
    """It was not read strictly, so its cards need no names."""

    @property
    def unusual_headers(self) -> dict[str, str]:
        """The fields that a strict reading would have left under their headers, by those headers."""
        if not self.guessed or not meaning(self.headers.get("name", "")):
            return {}
        fields = (name for name in ("type", "cost", "text", "flavor", "art", "back") if name in self.headers)
        renamed = {self.headers[name]: name for name in fields}
        return {h: name for h, name in renamed.items() if not meaning(h) and h not in self.headers}

    @property
    def header_places(self) -> dict[str, Place]:
        return {header: self.places[field] for field, header in self.headers.items()}


def table_rows(rows: list[Map], roles: Roles, places: Mapping[str, Place]) -> ListRows:
    """One table, with its text or back put together if that was typed in several columns."""
    headers: dict[str, str] = {}
    for header, field in roles.fields.items():
        headers.setdefault(field, header)
    fields_at = {field: places[header] for field, header in headers.items()}
    notes = []
    for field, parts in (("text", roles.lines), ("back", roles.backs)):
        for row in rows if parts else ():
            if given := {part: row[part] for part in parts if row.get(part)}:
                words = side_words(given) if field == "back" else "\n".join(map(show, given.values()))
                row.put(field, words, row.place(next(iter(given))))
        if parts:
            headers[field], fields_at[field] = field, fields_at[parts[0]]
            notes.append(f"reading {listed(parts, 8)} together as {field} (see --column)")
    return ListRows(rows, headers, fields_at, frozenset(roles.hidden), tuple(notes))


def side_words(side: Mapping[str, Any]) -> str:
    """A back's fields as its words, with its name in bold. A back with no words may be a picture."""
    shown = {key: _bulleted(value) for key, value in side.items() if value and key != "tags"}
    shown = {key: text for key, text in shown.items() if text}
    words = {key: text for key, text in shown.items() if kind_of(text) not in ("picture", "link", "colour")}
    name = next((key for key in words if has_word(key, ROLE_WORDS["name"])), None)
    lines = [f"**{words.pop(name)}**"] if name else []
    for key in sorted(words, key=lambda key: not has_word(key, ROLE_WORDS["text"])):
        text, label = (
            words[key],
            " ".join(word for word in key.split() if not is_only(word, ROLE_WORDS["back"])),
        )
        is_wording = has_word(key, ROLE_WORDS["text"], ROLE_WORDS["flavor"]) or kind_of(text) == "prose"
        lines.append(text if is_wording or text[0] == "•" else f"{label}: {text}")
    return "\n".join(lines) or next(iter(shown.values()), "")


def _bulleted(value: Any) -> str:
    return "• " + as_text(value, "\n• ") if isinstance(value, Seq) else as_text(value, "\n")


def as_text(value: Any, between: str) -> str:
    """A list or mapping where a card needs plain text."""
    if isinstance(value, Map) and between == "\n":
        return "\n".join(f"{key}: {as_text(item, ', ')}" for key, item in value.items() if item)
    if isinstance(value, Seq):
        parts = (
            ": ".join(map(show, item.values())) if isinstance(item, Map) else show(item) for item in value
        )
        return between.join(filter(None, parts))
    return show(value)


def check_size(rows: Sequence[Map], columns: int) -> None:
    """Every card is checked for every column, also for those that only other cards have."""
    if rows and columns > limits.COLUMNS:
        raise limits.too_wide(Place(rows[0].at.file))
    if len(rows) * columns > _MOST_CELLS:
        raise limits.exceeded(Place(rows[0].at.file), f"{_MOST_CELLS:,} for its cards times its columns")


def joined(tables: Sequence[ListRows], notes: Iterable[str] = ()) -> ListRows:
    """Several tables as one list. A field is hidden only if no table prints it."""
    headers: dict[str, str] = {}
    places: dict[str, Place] = {}
    for table in tables:
        headers |= {field: header for field, header in table.headers.items() if field not in headers}
        places |= {field: at for field, at in table.places.items() if field not in places}
    rows = [row for table in tables for row in table.rows]
    check_size(rows, len(headers))
    printed = {field for table in tables for field in table.headers if field not in table.hidden}
    return ListRows(
        rows=rows,
        headers=headers,
        places=places,
        hidden=frozenset(headers.keys() - printed),
        notes=tuple(dict.fromkeys([*notes, *(note for table in tables for note in table.notes)])),
    )


def with_groups(table: ListRows, groups: Sequence[str]) -> ListRows:
    """Keep the heading or key that stood above each row: as its type, or else as its group."""
    field = next((field for field in ("type", "group") if field not in table.headers), None)
    types = (show(row.get("type")).casefold() for row in table.rows)
    if not field or all(group.casefold() in ("", kind) for group, kind in zip(groups, types, strict=True)):
        return table
    for row, group in zip(table.rows, groups, strict=True):
        if group:
            row.put(field, group, row.at)
    headers, places = {**table.headers, field: field}, {**table.places, field: table.rows[0].at}
    note = f"what stands above each card is read as its {field} (see --hide)"
    return ListRows(table.rows, headers, places, table.hidden, (*table.notes, note))
