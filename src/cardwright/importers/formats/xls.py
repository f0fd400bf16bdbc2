"""An Excel 97–2003 workbook's tabs as grids."""

from __future__ import annotations

import io
from collections.abc import Callable
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Any

from cardwright.importers.formats.archive import damaged
from cardwright.importers.formats.number_formats import BUILT_IN, is_date, show_date, show_number
from cardwright.importers.grid import Grid


def xls_tabs(data: bytes, path: Path) -> dict[str, Callable[[], Grid]]:
    """How to read each tab, with the hidden ones last."""
    import xlrd

    try:
        book = xlrd.open_workbook(
            file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
        )
    # On a damaged file, xlrd fails with whatever its parsing runs into.
    except Exception:
        raise damaged(path) from None
    if not (sheets := sorted(book.sheets(), key=lambda sheet: bool(sheet.visibility))):
        raise damaged(path)
    return {sheet.name: partial(_grid, book, sheet, path) for sheet in sheets}


def _grid(book: Any, sheet: Any, path: Path) -> Grid:
    grid = Grid(path, sheet.name, hidden=bool(sheet.visibility))
    try:
        for line in range(1, sheet.nrows + 1):
            cells = enumerate(sheet.row(line - 1), 1)
            grid.add(line, [(column, _shown(book, cell, grid, (line, column))) for column, cell in cells])
    except (LookupError, ValueError, ArithmeticError):
        raise damaged(path) from None
    for top, bottom, left, _ in sheet.merged_cells:
        grid.merge_down(left + 1, top + 1, bottom)
    return grid


def _shown(book: Any, cell: Any, grid: Grid, spot: tuple[int, int]) -> str:
    import xlrd

    if cell.ctype == xlrd.XL_CELL_BOOLEAN:
        return "TRUE" if cell.value else "FALSE"
    if cell.ctype == xlrd.XL_CELL_ERROR:
        return str(xlrd.error_text_from_code[cell.value])
    if cell.ctype not in (xlrd.XL_CELL_NUMBER, xlrd.XL_CELL_DATE):
        return str(cell.value).replace("\r\n", "\n")
    key = book.xf_list[cell.xf_index].format_key
    code = BUILT_IN.get(key) or getattr(book.format_map.get(key), "format_str", None) or "General"
    if is_date(code):
        shown = show_date(cell.value, code, datetime(1904, 1, 1) if book.datemode else datetime(1899, 12, 30))
        grid.date_cell(*spot, shown)
        return shown
    # The file does not tell us which cells hold formulas, but nobody types so many digits.
    return show_number(cell.value, code, computed=round(cell.value, 6) != cell.value)
