"""A table's cells as text, whatever kind of file they came from."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from cardwright.core import limits
from cardwright.core.messages import quote
from cardwright.core.problems import Place, Problem, refusal

_ERRORS = frozenset(
    (
        *("#REF!", "#N/A", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#CALC!", "#ERROR!"),
        *("#BEZUG!", "#WERT!", "#NV", "#VALEUR!", "#NOM?", "#¡REF!", "#¡VALOR!"),
    )
)


class Row(NamedTuple):
    line: int
    cells: dict[int, str]
    """Those that hold something, by their column from 1."""
    width: int
    """How many cells a line of text had, empty ones included. 0 in a workbook."""
    apart: bool
    """An empty row lies above it."""


def turn(rows: Sequence[Row]) -> list[Row]:
    """Each column as a row, with its cells by their lines."""
    columns: dict[int, dict[int, str]] = {}
    for row in rows:
        for column, text in row.cells.items():
            columns.setdefault(column, {})[row.line] = text
    return [
        Row(column, columns[column], 0, column > 1 and column - 1 not in columns)
        for column in sorted(columns)
    ]


@dataclass
class Grid:
    """One file, or one tab of a workbook. Empty rows and cells take no room."""

    file: Path
    tab: str = ""
    rows: list[Row] = field(default_factory=list)
    doubts: list[Problem] = field(default_factory=list)
    """Cells that may not hold what was typed. They matter only if they are read."""
    notes: list[str] = field(default_factory=list)
    hidden: bool = False
    pictures: int = 0
    """How many are placed in or over its cells."""
    budget: limits.Budget = field(default_factory=limits.Budget)
    separator: str = ""
    typed: dict[int, list[str]] = field(default_factory=dict)
    """In a text file, each line's cells with their spaces."""
    sideways: bool = False
    """Its rows are the file's columns."""
    _next_line: int = 1

    def place(self, line: int = 0, column: int = 0) -> Place:
        if self.sideways and line:
            return Place(self.file, column or 1, line, self.tab)
        return Place(self.file, line, column, self.tab)

    def spot(self, at: Place) -> tuple[int, int]:
        """The line and column that `place` gives this place for."""
        return (at.column, at.line) if self.sideways else (at.line, at.column)

    def header_at(self, line: int) -> Row:
        """The row that the user names as the header."""
        if row := next((row for row in self.rows if row.line == line), None):
            return row
        raise refusal(self.place(line), "option", "this row is empty, so it is not the header.")

    def turned(self) -> Grid:
        return replace(self, rows=turn(self.rows), sideways=True)

    def add(self, line: int, cells: Iterable[tuple[int, str]], width: int = 0, lines: int = 1) -> None:
        filled = {column: text for column, typed in cells if (text := typed.strip())}
        if not filled:
            return
        self.rows.append(Row(line, filled, width, line > self._next_line))
        self._next_line = line + lines
        if len(self.rows) > limits.ROWS:
            raise limits.too_many_cards(self.place(line))
        characters = sum(map(len, filled.values()))
        self.budget.spend(self.place(line), len(filled), characters)
        if characters > limits.CELL_CHARACTERS or not _ERRORS.isdisjoint(filled.values()):
            for column, text in filled.items():
                if len(text) > limits.CELL_CHARACTERS:
                    raise limits.too_long(self.place(line, column))
                if text in _ERRORS:
                    self.error_cell(line, column, text)

    def merge_down(self, column: int, top: int, bottom: int) -> None:
        """A cell that is merged down a column is a value of each row that it spans."""
        start = bisect_left(self.rows, top, key=lambda row: row.line)
        rows = self.rows[start : bisect_right(self.rows, bottom, key=lambda row: row.line)]
        text = rows[0].cells.get(column, "") if rows and rows[0].line == top else ""
        self.budget.spend(self.place(top, column), len(rows), len(rows) * len(text))
        for row in rows if text else ():
            row.cells.setdefault(column, text)

    def error_cell(self, line: int, column: int, text: str) -> None:
        message = f"the cell holds the error {text}. Mend its formula."
        self.doubts.append(Problem(self.place(line, column), "error", "cell-error", message))

    def unsaved_formula(self, line: int, column: int, *, sure: bool = True) -> None:
        message = (
            f"the formula here {'has' if sure else 'seems to have'} no saved value. "
            "Open the file in a spreadsheet program and save it again, or type the value."
        )
        self.doubts.append(
            Problem(self.place(line, column), "error" if sure else "warning", "formula", message)
        )

    def date_cell(self, line: int, column: int, text: str) -> None:
        message = (
            f"the spreadsheet made this a date or time, read as {quote(text)}. If you typed something else, "
            "such as 1/2, format the column as text and type it again."
        )
        self.doubts.append(Problem(self.place(line, column), "warning", "date", message))
