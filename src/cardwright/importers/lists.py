"""What every reader gives: rows of text under their fields' names."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from cardwright.core.located import Map
from cardwright.core.problems import Place
from cardwright.core.values import show
from cardwright.importers.roles import Roles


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
    def header_places(self) -> dict[str, Place]:
        return {header: self.places[field] for field, header in self.headers.items()}


def table_rows(rows: list[Map], roles: Roles, places: Mapping[str, Place]) -> ListRows:
    """One table, with its text put together if that was typed a line to a column."""
    headers: dict[str, str] = {}
    for header, field in roles.fields.items():
        headers.setdefault(field, header)
    fields_at = {field: places[header] for field, header in headers.items()}
    notes: tuple[str, ...] = ()
    if roles.lines:
        for row in rows:
            if lines := [line for line in roles.lines if row.get(line)]:
                row.put("text", "\n".join(show(row[line]) for line in lines), row.place(lines[0]))
        headers["text"], fields_at["text"] = "text", fields_at[roles.lines[0]]
        notes = (f'"{roles.lines[0]}" to "{roles.lines[-1]}" are read as the text (see --column)',)
    return ListRows(rows, headers, fields_at, frozenset(roles.hidden), notes)


def joined(tables: Sequence[ListRows], notes: Iterable[str] = ()) -> ListRows:
    """Several tables as one list. A field is hidden only if no table prints it."""
    headers: dict[str, str] = {}
    places: dict[str, Place] = {}
    for table in tables:
        headers |= {field: header for field, header in table.headers.items() if field not in headers}
        places = {**table.places, **places}
    printed = {field for table in tables for field in table.headers if field not in table.hidden}
    return ListRows(
        rows=[row for table in tables for row in table.rows],
        headers=headers,
        places=places,
        hidden=frozenset(headers.keys() - printed),
        notes=tuple(dict.fromkeys([*notes, *(note for table in tables for note in table.notes)])),
    )


def with_groups(table: ListRows, groups: Sequence[str]) -> ListRows:
    """Keep the heading or key that stood above each row: as its type, or else as its group."""
    field = next((field for field in ("type", "group") if field not in table.headers), None)
    if not field or not any(groups):
        return table
    for row, group in zip(table.rows, groups, strict=True):
        if group:
            row.put(field, group, row.at)
    headers, places = {**table.headers, field: field}, {**table.places, field: table.rows[0].at}
    note = f"what stands above each card is read as its {field} (see --hide)"
    return ListRows(table.rows, headers, places, table.hidden, (*table.notes, note))
