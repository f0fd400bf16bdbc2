"""Tables that are not of cards, such as results: each tab's rows, under their headers as they were typed."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from cardwright.core.located import Map
from cardwright.core.problems import Problems
from cardwright.importers.columns import Reading
from cardwright.importers.grid import Grid, Row
from cardwright.importers.grid_tables import open_table
from cardwright.importers.guidance import Guidance
from cardwright.importers.header_rows import first_full_row
from cardwright.importers.opening import open_tabs
from cardwright.importers.profiles import Pictures
from cardwright.importers.rows import records

_SEARCHED = 20

Known = Callable[[Iterable[str]], int]
"""Says how many of a row's cells are headers that the caller knows."""


class PlainTable(NamedTuple):
    tab: str
    headers: list[str]
    """From left to right. A column that has none is called `(column A)`."""
    rows: list[Map]
    """Empty cells are left out."""


def read_tables(path: Path, reading: Reading, known: Known, problems: Problems) -> list[PlainTable]:
    """The table in each tab that is visible, or in the one that `reading` names."""
    guidance = Guidance(reading, Pictures(path.parent))
    grids = (read() for read in open_tabs(path, guidance, problems).values())
    return [_table(g, guidance, known, problems) for g in grids if g.rows and (reading.tab or not g.hidden)]


def _table(grid: Grid, guidance: Guidance, known: Known, problems: Problems) -> PlainTable:
    header = _header(grid, guidance.reading, known)
    for row in grid.rows:
        if row.line < header.line and len(row.cells) >= max(len(header.cells), 2):
            message = (
                f"this row is above the header, in row {header.line}, and is not read (see --header-row)."
            )
            problems.warn(grid.place(row.line), "skipped-row", message)
    body = [row for row in grid.rows if row.line > header.line and row.cells != header.cells]
    # Dates and repeated headers are to be expected here, and a broken cell spoils only its own row.
    doubts = [replace(doubt, severity="warning") for doubt in grid.doubts if doubt.code != "date"]
    table = open_table(replace(grid, doubts=doubts), header, body, guidance, Problems())
    headed = {column: name for column, name in table.headers.items() if column not in table.unheaded}
    names = {column: headed.get(column, f"(column {name})") for column, name in table.headers.items()}
    return PlainTable(grid.tab, list(names.values()), records(table, body, names, (), problems))


def _header(grid: Grid, reading: Reading, known: Known) -> Row:
    if reading.header_row is not None:
        return grid.header_at(reading.header_row)
    first = first_full_row(grid.rows)
    candidates = [row for row in grid.rows[:_SEARCHED] if len(row.cells) > 1 or row is first]
    best = max(candidates, key=lambda row: known(row.cells.values()), default=first)
    return best if known(best.cells.values()) > known(first.cells.values()) + 1 else first
