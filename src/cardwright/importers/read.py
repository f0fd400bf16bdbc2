"""Any list file to rows of text under their fields' names: the one path that every format takes."""

from __future__ import annotations

import gc
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from cardwright.core.encoding import list_text
from cardwright.core.files import read_bytes
from cardwright.core.located import Map, Seq
from cardwright.core.problems import Place, Problems, listed, plural, quote, refusal
from cardwright.importers import rows as sheets
from cardwright.importers.columns import Naming, Reading, find_header, is_remark, meaning, no_names, squeeze
from cardwright.importers.formats.json import parse_json
from cardwright.importers.formats.yaml import parse_yaml
from cardwright.importers.tabs import TEXT_TABLES, WORKBOOKS, Tabs, choose_sheet, open_tabs

_STRUCTURED = (".yaml", ".yml", ".json", ".jsonl")
LIST_SUFFIXES = (*_STRUCTURED, *TEXT_TABLES, *WORKBOOKS)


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

    @property
    def header_places(self) -> dict[str, Place]:
        return {header: self.places[field] for field, header in self.headers.items()}


def read_list(
    path: Path, reading: Reading, declared: Collection[str], closed: bool, problems: Problems
) -> ListRows:
    """`declared` are the game's own fields and effects. In a `closed` game there are no others."""
    if path.suffix.lower() in _STRUCTURED:
        # In a file that is typed beside its schema, an unknown key is a slip, and not another name.
        naming = Naming(reading, declared, usual=not closed)
        return _from_document(read_document(path, problems, reading.encoding), path, naming, problems)
    naming = Naming(reading, declared)
    return _from_tabs(open_tabs(path, naming, problems), path, naming, problems)


def read_lookup(path: Path, tab: str | None, problems: Problems) -> Map:
    """An unprinted table: its rows by the value in their first column."""
    if path.suffix.lower() in _STRUCTURED:
        if isinstance(rows := read_document(path, problems), Map):
            return rows
        if not isinstance(rows, Seq) or not all(isinstance(row, Map) and row for row in rows):
            raise refusal(Place(path, 1), "not-a-list", "a table must be a mapping, or a list of mappings.")
        keyed = [(next(iter(row)), row) for row in rows]
    else:
        tabs = open_tabs(path, Naming(Reading(tab=tab)), problems)
        grid = next(iter(tabs.values()))()
        sheet = sheets.open_sheet(grid, sheets.first_full_row(grid) if grid.rows else None, problems)
        headers = list(sheet.headers.values())
        keyed = [(headers[0], row) for row in sheets.records(sheet, sheet.body, sheet.headers, (), problems)]
        for _, row in keyed:
            row.update({header: row.get(header) for header in headers})
    table = Map(Place(path))
    for column, row in keyed:
        if isinstance(key := row[column], str):
            table.put_once(key, row, row.at, row.place(column), problems)
        else:
            problems.error(
                row.at, "missing-field", f"this row has no {quote(column)} to be found by. Add it."
            )
    return table


def read_document(path: Path, problems: Problems, encoding: str | None = None) -> Any:
    """The value in a YAML or JSON file."""
    text = list_text(read_bytes(path), path, encoding, problems)
    # The values hold no cycles, and looking for some would take a third of the time.
    collecting = gc.isenabled()
    gc.disable()
    try:
        if path.suffix.lower().startswith(".json"):
            return parse_json(text, path, problems)
        return parse_yaml(text, path, problems, is_prose=_is_prose)
    finally:
        if collecting:
            gc.enable()


def _is_prose(key: str, value: str) -> bool:
    field = meaning(key)
    if field in ("text", "flavor"):
        return True
    return field is None and any(not word[0].isupper() for word in value.split()[1:])


def _from_tabs(tabs: Tabs, path: Path, naming: Naming, problems: Problems) -> ListRows:
    sheet = choose_sheet(tabs, path, naming, problems)
    places, grid = sheet.places, sheet.grid
    if sheet.header is None and "name" not in naming.reading.columns:
        if "name" in map(squeeze, grid.rows[0].cells.values()):
            message = "this row looks like a header, but is read as a card. If it is one, drop --no-header."
            problems.warn(grid.place(grid.rows[0].line), "no-header", message)
        first = {"name": next(iter(places))}
        naming = replace(
            naming, reading=replace(naming.reading, columns=first | dict(naming.reading.columns))
        )
    fields = naming.fields(places)
    keys = {column: fields[header] for column, header in sheet.headers.items()}
    name_column = next((column for column, key in keys.items() if key == "name"), None)
    if name_column is None:
        raise sheets.nameless(grid, "")
    unheaded = {keys[column] for column in sheet.unheaded if keys[column] == sheet.headers[column]}
    hidden = _hidden(fields, places, naming) | unheaded
    unread = {column for column, key in keys.items() if key in hidden and key != "count"}
    rows = sheets.records(sheet, list(sheets.card_rows(sheet, name_column, problems)), keys, unread, problems)
    for row in rows:
        if "name" not in row:
            row.at = replace(row.at, column=name_column)
    if grid.pictures:
        message = (
            f"the tab {quote(grid.tab)} holds {plural(grid.pictures, 'picture')}, which cannot be read from "
            "a workbook. Save each as a file beside it, and write the file's name in a column headed Art."
        )
        problems.warn(grid.place(), "placed-picture", message)
    notes = list(grid.notes)
    if sheet.header and (above := grid.rows.index(sheet.header)) and "name" not in naming.reading.columns:
        notes.append(f"the header is in row {sheet.header.line}, below {plural(above, 'other row')}")
    if others := [name for name in tabs if name != grid.tab]:
        notes.insert(0, f"this tab is read, and not {listed(others)} (see --tab)")
    return replace(_table(rows, fields, places, hidden), notes=tuple(notes), tab=grid.tab, spreadsheet=True)


def _from_document(document: Any, path: Path, naming: Naming, problems: Problems) -> ListRows:
    entries, notes = _entries(document, path)
    rows, only_names = [], all(isinstance(entry, str) for entry in entries)
    for entry, at in entries.located():
        if isinstance(entry, Map):
            rows.append(entry)
        elif only_names:
            rows.append(Map(at))
            rows[-1].put("name", entry, at)
        elif entry is not None:
            problems.error(at, "bad-value", "this is not a card. Start each card with `- name:`.")
    places: dict[str, Place] = {}
    for row in rows:
        places.update({key: row.keys_at[key] for key in row if key not in places})
    fields = naming.fields(places, {frozenset(row) for row in rows}) if rows else {}
    if rows and "name" not in fields.values() and naming.usual:
        raise no_names(rows[0].at, places, next(iter(places), "HEADER"))
    named = []
    for row in rows:
        named.append(card := Map(row.at))
        for key, value in row.items():
            text = (value.strip() or None) if isinstance(value, str) else value
            card.put(fields[key], text, row.values_at[key], row.keys_at[key])
    return replace(_table(named, fields, places, _hidden(fields, places, naming)), notes=notes)


def _entries(document: Any, path: Path) -> tuple[Seq, tuple[str, ...]]:
    """The list of cards: the whole file, its one list, or a mapping from the cards' names."""
    if isinstance(document, Seq):
        return document, ()
    if document is None:
        raise refusal(
            Place(path), "empty", "there are no cards here. Write a list of them, each with a name."
        )
    if isinstance(document, Map) and document:
        lists = [key for key, value in document.items() if _holds_cards(value)]
        if len(lists) == 1 and (squeeze(lists[0]) == "cards" or "name" not in document):
            return document[lists[0]], (f"the cards are the list under {quote(lists[0])}",)
        if not lists and all(isinstance(value, Map) for value in document.values()):
            entries = Seq(document.at)
            for key, fields in document.items():
                known = Map(at := document.key_place(key))
                known.put("id" if "name" in map(meaning, fields) else "name", key, at)
                entries.put(entry := known.merged(fields), at)
                entry.at = at
            return entries, ("each key at the top is a card",)
    raise refusal(Place(path, 1), "not-a-list", "expected one list of cards, each starting `- name:`.")


def _holds_cards(value: Any) -> bool:
    return isinstance(value, Seq) and any(isinstance(item, Map) for item in value)


def _hidden(fields: Mapping[str, str], places: Mapping[str, Place], naming: Naming) -> frozenset[str]:
    asked = (find_header(written, places) for written in naming.reading.hide)
    return frozenset(
        {fields[header] for header in asked if header}
        | {field for field in fields.values() if field in naming.reading.hide}
        | {field for header, field in fields.items() if field == header and is_remark(header)}
    )


def _table(
    rows: list[Map], fields: Mapping[str, str], places: Mapping[str, Place], hidden: Iterable[str]
) -> ListRows:
    headers: dict[str, str] = {}
    for header, field in fields.items():
        headers.setdefault(field, header)
    return ListRows(
        rows, headers, {field: places[header] for field, header in headers.items()}, frozenset(hidden)
    )
