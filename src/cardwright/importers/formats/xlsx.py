"""An Excel workbook's tabs as grids."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Callable
from datetime import datetime
from functools import cached_property, lru_cache, partial

from cardwright.core import limits
from cardwright.importers.formats.archive import Archive, Attributes, local
from cardwright.importers.formats.number_formats import BUILT_IN, general, is_date, show_date, show_number
from cardwright.importers.grid import Grid

_ESCAPE = re.compile(r"_x(00[0-9A-Fa-f]{2})_")


def xlsx_tabs(archive: Archive) -> dict[str, Callable[[], Grid]]:
    """How to read each tab, with the hidden ones last."""
    book = _Book(archive)
    sheets = sorted(book.elements("sheet"), key=_is_hidden)
    try:
        return {sheet["name"]: partial(book.grid, sheet, book.parts[sheet["id"]]) for sheet in sheets}
    except KeyError:
        raise archive.damaged() from None


def _is_hidden(sheet: Attributes) -> bool:
    return sheet.get("state", "visible") != "visible"


def _links(archive: Archive, part: str) -> dict[str, str]:
    """The parts that `part` refers to, by their ids and by their kinds."""
    folder, name = posixpath.split(part)
    links = posixpath.join(folder, "_rels", f"{name}.rels")
    return {
        key: posixpath.normpath(posixpath.join("/", folder, link["Target"])).lstrip("/")
        for _, link in (archive.elements(links) if links in archive else ())
        if "Target" in link
        for key in (link.get("Id", ""), posixpath.basename(link.get("Type", "")))
    }


class _Book:
    def __init__(self, archive: Archive) -> None:
        self.archive = archive
        main = _links(archive, "").get("officeDocument", "xl/workbook.xml")
        self._main, self.parts = archive.elements(main), _links(archive, main)
        self.epoch = datetime(1904, 1, 1) if self._flag("workbookPr", "date1904") else datetime(1899, 12, 30)
        # Programs that cannot work out formulas save 0 for each, and ask for this.
        self.uncomputed = self._flag("calcPr", "fullCalcOnLoad")

    def elements(self, name: str) -> list[Attributes]:
        return [attributes for tag, attributes in self._main if tag == name]

    def _flag(self, tag: str, name: str) -> bool:
        return any(element.get(name) in ("1", "true") for element in self.elements(tag))

    @cached_property
    def strings(self) -> list[str]:
        strings, words = list[str](), _Words()

        def end(tag: str) -> None:
            words.end(tag := local(tag))
            if tag == "si":
                strings.append(words.take())
                if len(strings) > limits.VALUES:
                    raise limits.exceeded(Grid(self.archive.path).place(), f"{limits.VALUES:,} values")

        if (part := self.parts.get("sharedStrings", "")) in self.archive:
            self.archive.parse(part, lambda tag, _: words.start(local(tag)), end, words.text)
        return strings

    @cached_property
    def formats(self) -> dict[str, str]:
        """The number format of each style that has one."""
        codes, styles, of_cells = {str(key): code for key, code in BUILT_IN.items()}, list[str](), False
        part = self.parts.get("styles", "")
        for tag, attributes in self.archive.elements(part) if part in self.archive else ():
            of_cells = tag == "cellXfs" or (of_cells and tag != "cellStyleXfs")
            if tag == "numFmt" and not styles:
                codes[attributes.get("numFmtId", "")] = attributes.get("formatCode", "")
            elif tag == "xf" and of_cells:
                styles.append(codes.get(attributes.get("numFmtId", ""), ""))
        return {str(index): code for index, code in enumerate(styles) if code}

    def grid(self, tab: Attributes, part: str) -> Grid:
        sheet = _Sheet(self, Grid(self.archive.path, tab["name"], hidden=_is_hidden(tab)))
        self.archive.parse(part, sheet.start, sheet.end, sheet.words.text)
        if (drawing := _links(self.archive, part).get("drawing", "")) in self.archive:
            sheet.grid.pictures += sum(tag == "pic" for tag, _ in self.archive.elements(drawing))
        return sheet.grid


class _Words:
    """Gathers the text of a string or a value, without its phonetic guides."""

    def __init__(self) -> None:
        self.pieces: list[str] = []
        self.open = self.phonetic = False

    def start(self, tag: str) -> None:
        self.phonetic = self.phonetic or tag == "rPh"
        self.open = tag in ("t", "v") and not self.phonetic

    def end(self, tag: str) -> None:
        self.open, self.phonetic = False, self.phonetic and tag != "rPh"

    def text(self, text: str) -> None:
        if self.open:
            self.pieces.append(text)

    def take(self) -> str:
        text, self.pieces = "".join(self.pieces), []
        if "_x00" in text:
            text = _ESCAPE.sub(lambda match: chr(int(match[1], 16)), text)
        return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


class _Sheet:
    def __init__(self, book: _Book, grid: Grid) -> None:
        self.book, self.grid, self.words = book, grid, _Words()
        self.line = self.column = 0
        self.cells: list[tuple[int, str]] = []
        self.cell: Attributes = {}
        self.computed = False

    def start(self, tag: str, attributes: Attributes) -> None:
        tag = local(tag)
        if tag == "c":
            self.cell, self.computed = attributes, False
            self.column = (
                _column(attributes["r"].rstrip("0123456789")) if "r" in attributes else self.column + 1
            )
            if self.column > limits.COLUMNS:
                raise limits.too_wide(self.grid.place(self.line))
        elif tag == "row":
            self.line, self.column, self.cells = int(attributes.get("r", self.line + 1)), 0, []
        elif tag == "is":
            # Some writers save an inline string twice, once as the cell's value.
            self.words.take()
        elif tag == "f":
            self.computed = True
        elif tag == "mergeCell":
            if block := re.fullmatch(r"([A-Z]+)(\d+):[A-Z]+(\d+)", attributes.get("ref", "")):
                self.grid.merge_down(_column(block[1]), int(block[2]), int(block[3]))
        else:
            self.words.start(tag)

    def end(self, tag: str) -> None:
        tag = local(tag)
        if tag == "c":
            if self.words.pieces or self.computed:
                self.cells.append((self.column, self._shown(self.words.take())))
        elif tag == "row":
            self.grid.add(self.line, self.cells)
        else:
            self.words.end(tag)

    def _shown(self, saved: str) -> str:
        kind, spot = self.cell.get("t", "n"), (self.line, self.column)
        # A picture in a cell, as Excel and WPS save it.
        if ("vm" in self.cell and saved == "#VALUE!") or saved.startswith("=DISPIMG("):
            self.grid.pictures += 1
            return ""
        if kind in ("str", "inlineStr"):
            return saved
        if not saved.strip():
            if not self.computed:
                return ""
            self.grid.unsaved_formula(*spot)
            return "="
        if kind == "s":
            return self.book.strings[int(saved)]
        if kind == "b":
            return "TRUE" if saved in ("1", "true") else "FALSE"
        if kind == "e":
            self.grid.error_cell(*spot, saved)
            return saved
        code = self.book.formats.get(self.cell.get("s", "0"))
        if kind == "d" or (code and is_date(code)):
            shown = show_date(float(saved), code, self.book.epoch) if code and kind != "d" else saved
            self.grid.date_cell(*spot, shown)
            return shown
        if self.computed and self.book.uncomputed and saved == "0":
            self.grid.unsaved_formula(*spot, sure=False)
        return show_number(float(saved), code, computed=self.computed) if code else general(float(saved))


@lru_cache(maxsize=1024)
def _column(letters: str) -> int:
    if not (letters.isascii() and letters.isalpha()):
        raise ValueError(letters)
    return sum((ord(letter) - 64) * 26**power for power, letter in enumerate(letters.upper()[::-1][:4]))
