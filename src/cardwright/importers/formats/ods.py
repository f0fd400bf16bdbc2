"""An OpenDocument workbook's tabs as grids."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import partial

from cardwright.core import limits
from cardwright.importers.formats.archive import Archive, Attributes, local
from cardwright.importers.formats.number_formats import general
from cardwright.importers.grid import Grid

_CELLS = ("table-cell", "covered-table-cell")
_SPACES = {"s": " ", "tab": "\t", "line-break": "\n"}
_ASIDES = ("annotation", "frame", "custom-shape", "shapes", "tracked-changes", "dde-links")


def ods_tabs(archive: Archive) -> dict[str, Callable[[], Grid]]:
    """How to read each tab, with the hidden ones last."""
    book = _Book(archive)
    archive.parse("content.xml", book.start, book.end, book.text)
    return {
        name: partial(book.grids.__getitem__, name)
        for name in sorted(book.grids, key=lambda name: book.grids[name].hidden)
    }


class _Book:
    def __init__(self, archive: Archive) -> None:
        self.grids: dict[str, Grid] = {}
        self.grid = Grid(archive.path)
        self.style = ""
        self.hiding_styles: set[str] = set()
        self.line = self.column = self.repeats = 1
        self.cells: list[tuple[int, str]] = []
        self.merges: list[tuple[int, int, int]] = []
        self.cell: Attributes = {}
        self.pieces: list[str] = []
        self.in_paragraph = self.aside = 0

    def start(self, tag: str, attributes: Attributes) -> None:
        tag = local(tag)
        if self.aside or tag in _ASIDES:
            self.aside += 1
            # A chart is saved with a picture of itself.
            if tag == "image" and not any("ObjectReplacements/" in link for link in attributes.values()):
                self.grid.pictures += 1
            return
        # LibreOffice adds a second value-type of its own, which alone tells an error.
        given = {local(key): value for key, value in attributes.items()} if attributes else attributes
        if tag in _CELLS:
            self.cell, self.pieces = given, []
        elif tag in ("p", "h"):
            self.in_paragraph += 1
            self.pieces.append("\n" if self.pieces else "")
        elif tag in _SPACES:
            count = int(given.get("c", 1))
            self.grid.budget.spend(self.grid.place(self.line), 0, abs(count))
            self.text(_SPACES[tag] * count)
        elif tag == "table-row":
            self.column, self.cells, self.repeats = 1, [], max(int(given.get("number-rows-repeated", 1)), 1)
        elif tag == "table":
            name = given.get("name") or f"Sheet{len(self.grids) + 1}"
            self.grid = self.grids[name] = Grid(self.grid.file, name, budget=self.grid.budget)
            self.grid.hidden = given.get("style-name") in self.hiding_styles
            self.line, self.merges = 1, []
        elif tag == "style":
            self.style = given.get("name", "")
        elif tag == "table-properties" and given.get("display") == "false":
            self.hiding_styles.add(self.style)

    def text(self, text: str) -> None:
        if self.in_paragraph and not self.aside:
            self.pieces.append(text)

    def end(self, tag: str) -> None:
        tag = local(tag)
        if self.aside:
            self.aside -= 1
        elif tag in ("p", "h"):
            self.in_paragraph -= 1
        elif tag in _CELLS:
            self._end_cell(covered=tag != "table-cell")
        elif tag == "table-row":
            for repeat in range(self.repeats if self.cells else 0):
                self.grid.add(self.line + repeat, self.cells)
            self.line += self.repeats
        elif tag == "table":
            for merge in self.merges:
                self.grid.merge_down(*merge)

    def _end_cell(self, covered: bool) -> None:
        repeats = max(int(self.cell.get("number-columns-repeated", 1)), 1)
        if not covered and (shown := self._shown().strip()):
            if self.column + repeats - 1 > limits.COLUMNS:
                raise limits.too_wide(self.grid.place(self.line))
            self.cells += [(self.column + repeat, shown) for repeat in range(repeats)]
            if (spanned := int(self.cell.get("number-rows-spanned", 1))) > 1:
                self.merges.append((self.column, self.line, self.line + spanned - 1))
        self.column += repeats

    def _shown(self) -> str:
        cell, spot, text = self.cell, (self.line, self.column), "".join(self.pieces)
        kind = cell.get("value-type", "")
        saved = cell.get(f"{kind}-value", cell.get("value"))
        if "formula" in cell and saved is None and not self.pieces:
            self.grid.unsaved_formula(*spot)
            return "="
        if kind == "error" or ("formula" in cell and re.fullmatch(r"Err:\d+", text)):
            self.grid.error_cell(*spot, text)
        elif kind in ("date", "time"):
            self.grid.date_cell(*spot, text or saved or "")
        elif kind == "boolean" and saved:
            return saved.upper()
        elif kind == "float" and saved:
            return _number(float(saved), text, computed="formula" in cell)
        return text or saved or ""


def _number(number: float, shown: str, computed: bool) -> str:
    """What the cell shows, but as in an Excel workbook: with a point, no grouping and no `.0`."""
    if not (plain := re.fullmatch(r"([+-]?\d+)(?:[.,](\d+))?", shown)):
        return shown if re.search(r"[^\d\s.,#E+-]", shown) else general(number)
    text = f"{plain[1]}.{plain[2]}" if (plain[2] or "").strip("0") else plain[1]
    exact = general(float(text)) == general(number)
    return text if exact or (computed and abs(float(text) - number) <= 0.5) else general(number)
