"""A spreadsheet's tabs, and which of them hold cards. A CSV file is one tab with no name."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from cardwright.core.encoding import list_text
from cardwright.core.files import read_bytes
from cardwright.core.problems import Place, Problems, listed, quote, refusal, suggest
from cardwright.importers import rows as sheets
from cardwright.importers.columns import Naming, Reading, find_header, meaning, squeeze
from cardwright.importers.formats.archive import Archive
from cardwright.importers.formats.csv import read_csv
from cardwright.importers.formats.ods import ods_tabs
from cardwright.importers.formats.xlsx import xlsx_tabs
from cardwright.importers.grid import Grid

TEXT_TABLES = (".csv", ".tsv", ".txt", ".tab")
WORKBOOKS = (".xlsx", ".xlsm", ".ods")

Tabs = Mapping[str, Callable[[], Grid]]


def open_tabs(path: Path, naming: Naming, problems: Problems) -> Tabs:
    data, at, reading = read_bytes(path), Place(path), naming.reading
    if path.suffix.lower() not in (*TEXT_TABLES, *WORKBOOKS):
        message = "this kind of file is not a card list. Save it as .csv, .tsv, .xlsx, .ods, .yaml or .json."
        raise refusal(at, "unreadable", message)
    if path.suffix.lower() in TEXT_TABLES and not data.startswith(b"PK\3\4"):
        text = list_text(data, path, reading.encoding, problems)
        return {"": lambda: read_csv(text, path, naming.is_header, problems)}
    archive = Archive(data, path)
    if not (tabs := ods_tabs(archive) if "content.xml" in archive else xlsx_tabs(archive)):
        raise archive.damaged()
    if reading.tab is None:
        return tabs
    for name in sorted(tabs, key=lambda name: name != reading.tab):
        if name.strip().casefold() == reading.tab.strip().casefold():
            return {name: tabs[name]}
    raise refusal(at, "option", f"there is no tab {quote(reading.tab)}. {suggest(reading.tab, tabs)}")


def choose_sheet(tabs: Tabs, path: Path, naming: Naming, problems: Problems) -> sheets.Sheet:
    first = fallback = None
    chosen = naming.reading.columns.get("name", "")
    for read in tabs.values():
        grid = read()
        if not grid.rows:
            continue
        if not naming.reading.header:
            return sheets.open_sheet(grid, None, problems)
        first, header = first or grid, sheets.find_card_header(grid, naming)
        # "Title | My game" on a cover tab must not win over the tab of cards behind it.
        if header and header is not grid.rows[-1] and len(header.cells) > 1:
            return sheets.open_sheet(grid, header, problems)
        if header and fallback is None:
            fallback = (grid, header)
            if "name" in map(squeeze, header.cells.values()) and header is not grid.rows[-1]:
                break
    if first is None:
        raise refusal(
            Place(path), "empty", "there are no cards here. Add a header with a name column, and rows."
        )
    if fallback or chosen:
        return sheets.open_sheet(*fallback or (first, sheets.first_full_row(first)), problems)
    more = f" The tabs are {listed(tabs)}; choose one with --tab." if len(tabs) > 1 else ""
    raise sheets.nameless(first, more)


def card_tabs(path: Path, reading: Reading) -> Iterator[tuple[str, Reading | None]]:
    """Each tab, and how to read it if it is visible and plainly holds cards."""
    for name, read in open_tabs(path, Naming(reading), Problems()).items():
        grid = read()
        headers = (sheets.find_card_header(grid, Naming(way)) for way in (reading, Reading()))
        header = next(filter(None, headers), None)
        cells = {text: grid.place(0, column) for column, text in header.cells.items()} if header else {}
        # "Title | My game" heads a cover.
        cover = len(cells) < 3 and [squeeze(text) for text in cells if meaning(text)] == ["title"]
        if not header or header is grid.rows[-1] or grid.hidden or cover:
            yield name, None
        else:
            columns = {f: h for f, h in reading.columns.items() if not h or find_header(h, cells)}
            yield name, replace(reading, tab=name, columns=columns)
