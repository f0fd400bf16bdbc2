"""Any list to rows of text: the one path that every format takes."""

from __future__ import annotations

from collections.abc import Collection
from pathlib import Path

from cardwright.core.located import Map, Seq
from cardwright.core.problems import Place, Problems, quote, refusal
from cardwright.importers.columns import Reading
from cardwright.importers.copies import with_copies
from cardwright.importers.documents import read_document, read_documents
from cardwright.importers.folders import DOCUMENTS
from cardwright.importers.header_rows import first_full_row
from cardwright.importers.lists import ListRows
from cardwright.importers.profiles import Pictures
from cardwright.importers.roles import Rules
from cardwright.importers.rows import records
from cardwright.importers.sheets import Sheet, check_unheaded, open_sheet
from cardwright.importers.tabs import TEXT_TABLES, WORKBOOKS, open_tabs, read_tabs

__all__ = ["LIST_SUFFIXES", "read_document", "read_lists", "read_lookup"]

LIST_SUFFIXES = (*DOCUMENTS, *TEXT_TABLES, *WORKBOOKS)


def read_lists(
    path: Path,
    reading: Reading,
    problems: Problems,
    *,
    declared: Collection[str] = (),
    closed: bool = False,
    guess: bool = False,
) -> list[ListRows]:
    """The cards in a file or folder: one list, or one for each tab if `reading` asks for all.

    `declared` are the game's own fields and effects, and in a `closed` game there are no others. Without
    `guess`, the list must be one plain table with a column of names.
    """
    pictures = Pictures(path if path.is_dir() else path.parent)
    if path.is_dir() or path.suffix.lower() in DOCUMENTS:
        # In a file that is typed beside its schema, an unknown key is a slip, and not another name.
        tables = [read_documents(path, Rules(reading, pictures, declared, guess, usual=not closed), problems)]
    else:
        tables = read_tabs(path, Rules(reading, pictures, declared, guess), problems)
    return [with_copies(table, reading, problems) for table in tables]


def _as_typed(sheet: Sheet, problems: Problems) -> list[Map]:
    check_unheaded(sheet, sheet.unheaded, problems)
    body = [row for row in sheet.body if not sheet.header or row.cells != sheet.header.cells]
    return records(sheet, body, sheet.headers, (), problems)


def read_lookup(path: Path, tab: str | None, problems: Problems) -> Map:
    """An unprinted table: its rows by the value in their first column."""
    if path.suffix.lower() in DOCUMENTS:
        if isinstance(rows := read_document(path, problems), Map):
            return rows
        if not isinstance(rows, Seq) or not all(isinstance(row, Map) and row for row in rows):
            raise refusal(Place(path, 1), "not-a-list", "a table must be a mapping, or a list of mappings.")
        keyed = [(next(iter(row)), row) for row in rows]
    else:
        rules = Rules(Reading(tab=tab), Pictures(path.parent))
        grid = next(iter(open_tabs(path, rules, problems).values()))()
        header = first_full_row(grid.rows) if grid.rows else None
        body = [row for row in grid.rows if header and row.line > header.line]
        sheet = open_sheet(grid, header, body, rules, problems)
        headers = list(sheet.headers.values())
        keyed = [(headers[0], row) for row in _as_typed(sheet, problems)]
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
