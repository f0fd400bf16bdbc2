"""A game's unprinted tables, whose rows are looked up by a key."""

from __future__ import annotations

from pathlib import Path

from cardwright.core.located import Map, Seq
from cardwright.core.messages import quote
from cardwright.core.problems import Place, Problems, refusal
from cardwright.importers.columns import Reading
from cardwright.importers.grid_tables import GridTable, check_unheaded, open_table
from cardwright.importers.guidance import Guidance
from cardwright.importers.header_rows import first_full_row
from cardwright.importers.opening import DATA_FILES, open_tabs, read_data
from cardwright.importers.profiles import Pictures
from cardwright.importers.rows import records


def read_lookup(path: Path, tab: str | None, problems: Problems) -> Map:
    """An unprinted table: its rows by the value in their first column."""
    if path.suffix.lower() in DATA_FILES:
        if isinstance(rows := read_data(path, problems), Map):
            return rows
        if not isinstance(rows, Seq) or not all(isinstance(row, Map) and row for row in rows):
            raise refusal(Place(path, 1), "not-a-list", "a table must be a mapping, or a list of mappings.")
        keyed = [(next(iter(row)), row) for row in rows]
    else:
        guidance = Guidance(Reading(tab=tab), Pictures(path.parent))
        grid = next(iter(open_tabs(path, guidance, problems).values()))()
        header = first_full_row(grid.rows) if grid.rows else None
        body = [row for row in grid.rows if header and row.line > header.line]
        table = open_table(grid, header, body, guidance, problems)
        headers = list(table.headers.values())
        keyed = [(headers[0], row) for row in _as_typed(table, problems)]
        for _, row in keyed:
            row.update({header: row.get(header) for header in headers})
    lookup = Map(Place(path))
    for column, row in keyed:
        if isinstance(key := row[column], str):
            lookup.put_once(key, row, row.at, row.place(column), problems)
        else:
            problems.error(
                row.at, "missing-field", f"this row has no {quote(column)} to be found by. Add it."
            )
    return lookup


def _as_typed(table: GridTable, problems: Problems) -> list[Map]:
    check_unheaded(table, table.unheaded, problems)
    body = [row for row in table.body if not table.header or row.cells != table.header.cells]
    return records(table, body, table.headers, (), problems)
