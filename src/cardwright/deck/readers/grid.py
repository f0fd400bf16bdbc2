"""A table's cells as text, whatever kind of file they came from."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from cardwright.deck import limits
from cardwright.deck.problems import Place, Problem


class Row(NamedTuple):
    line: int
    cells: dict[int, str]
    """Those that hold something, by their column from 1."""


@dataclass
class Grid:
    """One file, or one tab of a workbook. Empty rows and cells take no room."""

    file: Path
    tab: str = ""
    hidden: bool = False
    rows: list[Row] = field(default_factory=list)
    doubts: list[Problem] = field(default_factory=list)
    """Cells that may not hold what was typed. They matter only if their column is read."""
    merges: list[tuple[int, int, int, int]] = field(default_factory=list)
    """The first line and column, then the last, of each merged block."""
    size: int = 0

    def place(self, line: int = 0, column: int = 0) -> Place:
        return Place(self.file, line, column, self.tab)

    def add(self, line: int, cells: Iterable[tuple[int, str]]) -> None:
        filled = {column: text for column, typed in cells if (text := typed.strip())}
        if not filled:
            return
        self.rows.append(Row(line, filled))
        self.size += len(filled)
        if len(self.rows) > limits.ROWS:
            raise limits.exceeded(self.place(line), f"{limits.CARDS:,} cards")
        if self.size > limits.VALUES:
            raise limits.exceeded(self.place(line), f"{limits.VALUES:,} values")
        if max(map(len, filled.values())) > limits.CELL_CHARACTERS:
            column = max(filled, key=lambda column: len(filled[column]))
            raise limits.exceeded(
                self.place(line, column), f"{limits.CELL_CHARACTERS:,} characters in a cell"
            )
