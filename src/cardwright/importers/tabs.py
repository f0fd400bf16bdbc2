"""A spreadsheet's tabs to rows, and which of the tabs hold cards. A CSV file is one tab with no name."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from statistics import median

from cardwright.core.encoding import list_text
from cardwright.core.files import read_bytes
from cardwright.core.problems import (
    CardwrightError,
    Place,
    Problems,
    listed,
    plural,
    quote,
    refusal,
    suggest,
)
from cardwright.core.values import as_number
from cardwright.importers import vocabulary
from cardwright.importers.columns import find_header, no_names
from cardwright.importers.formats.archive import Archive
from cardwright.importers.formats.csv import read_csv
from cardwright.importers.formats.ods import ods_tabs
from cardwright.importers.formats.xls import XLS_MARK, xls_tabs
from cardwright.importers.formats.xlsx import xlsx_tabs
from cardwright.importers.grid import Grid
from cardwright.importers.header_rows import naming_header
from cardwright.importers.headers import PART, WHOLE, has_word, meaning, squeeze
from cardwright.importers.lists import ListRows, joined, table_rows, with_groups
from cardwright.importers.roles import Roles, Rules, assign
from cardwright.importers.rows import Sorter, records
from cardwright.importers.sheets import Sheet, check_unheaded, find_sheets

TEXT_TABLES = (".csv", ".tsv", ".txt", ".tab")
WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")

Tabs = Mapping[str, Callable[[], Grid]]


def open_tabs(path: Path, rules: Rules, problems: Problems) -> Tabs:
    """How to read each tab, or just the one that was asked for. A file's content outweighs its suffix."""
    data, at, reading, suffix = read_bytes(path), Place(path), rules.reading, path.suffix.lower()
    if suffix not in (*TEXT_TABLES, *WORKBOOKS):
        message = "this kind of file is not a card list. Save it as .csv, .tsv, .xlsx, .ods, .yaml or .json."
        raise refusal(at, "unreadable", message)
    is_text = suffix in TEXT_TABLES or (suffix == ".xls" and b"\t" in data[:999] and data[:1] not in b"<\t")
    if data.startswith(XLS_MARK):
        tabs = xls_tabs(data, path)
    elif is_text and not data.startswith(b"PK\3\4"):
        text = list_text(data, path, reading.encoding, problems)
        return {"": lambda: read_csv(text, path, rules.is_header, problems)}
    else:
        archive = Archive(data, path)
        if not (tabs := ods_tabs(archive) if "content.xml" in archive else xlsx_tabs(archive)):
            raise archive.damaged()
    if reading.tab is None:
        return tabs
    for name in sorted(tabs, key=lambda name: name != reading.tab):
        if name.strip().casefold() == reading.tab.strip().casefold():
            return {name: tabs[name]}
    raise refusal(at, "option", f"there is no tab {quote(reading.tab)}. {suggest(reading.tab, tabs)}")


def read_tabs(path: Path, rules: Rules, problems: Problems) -> list[ListRows]:
    """The first tab that holds cards, or each one if all are asked for."""
    book = _Book(open_tabs(path, rules, problems), path, rules)
    first = book.first()
    others = [name for name in book.tabs if name != first]
    more = [name for name in others if rules.guess and book.holds_cards(name, like=first)]
    if rules.reading.all_tabs and more:
        names = [name for name in book.tabs if name == first or name in more]
        asked = [header for header in rules.reading.columns.values() if header]
        lists = [read_grid(book.grid(name), rules, problems, alone=False) for name in names]
        if any(not any(find_header(header, found.header_places) for found in lists) for header in asked):
            read_grid(book.grid(first), rules, problems)
        if left := [name for name in others if name not in more]:
            note = f"no deck is made of {listed(left)}: hidden, or with no cards (see --tab)"
            lists[0] = replace(lists[0], notes=(*lists[0].notes, note))
        return lists
    found = read_grid(book.grid(first), rules, problems)
    if more:
        message = (
            f"only the tab {quote(first)} is read, but there seem to be cards in {listed(more)} too. "
            "Give --all-tabs to read them all, or --tab to choose one."
        )
        problems.warn(Place(path), "other-tabs", message)
    if left := [name for name in others if name not in more]:
        found = replace(found, notes=(f"this tab is read, and not {listed(left)} (see --tab)", *found.notes))
    return [found]


class _Book:
    def __init__(self, tabs: Tabs, path: Path, rules: Rules) -> None:
        self.tabs, self.path, self.rules = tabs, path, rules
        self._grids: dict[str, Grid] = {}

    def grid(self, name: str) -> Grid:
        if name not in self._grids:
            self._grids[name] = self.tabs[name]()
        return self._grids[name]

    def first(self) -> str:
        """The first tab with a column of names; else the first that holds cards; else the fullest."""
        filled, fallback = [], None
        for name in self.tabs:
            if not (rows := self.grid(name).rows):
                continue
            if len(self.tabs) == 1 or not self.rules.reading.header:
                return name
            filled.append(name)
            if self.rules.guess and self.holds_cards(name, strength=PART + 1):
                return name
            header = naming_header(rows, self.rules)
            # "Title | My game" on a cover tab must not win over the tab of cards behind it.
            if header and header is not rows[-1] and len(header.cells) > 1 and not self.rules.guess:
                return name
            if header and fallback is None:
                fallback = name
                is_plain = "name" in map(squeeze, header.cells.values()) and header is not rows[-1]
                if is_plain and not self.rules.guess:
                    break
        if not filled:
            message = "there are no cards here. Add a header with a name column, and rows."
            raise refusal(Place(self.path), "empty", message)
        if not self.rules.guess:
            return fallback or filled[0]
        likely = next((name for name in filled if self.holds_cards(name)), fallback)
        return likely or max(filled, key=lambda name: (not _is_lookup(name), len(self.grid(name).rows)))

    def _tables(self, name: str) -> Iterator[tuple[Sheet, Roles]]:
        try:
            grid = self.grid(name)
            for sheet in find_sheets(grid, self.rules, Problems()) if grid.rows and not grid.hidden else ():
                yield sheet, assign(sheet.table(alone=False), self.rules, Problems())
        except CardwrightError:
            # Only a tab that is asked for may stop the run.
            return

    def holds_cards(self, name: str, *, like: str | None = None, strength: float = 0) -> bool:
        """Whether a tab is visible, and has cards' columns or those of the tab that it is `like`."""
        model = next((set(sheet.headers.values()) for sheet, _ in self._tables(like)), None) if like else None
        for sheet, roles in self._tables(name):
            found, headers = roles.strength, set(sheet.headers.values())
            named = found.get("name", 0)
            is_cover = len(headers) < 3 and [squeeze(text) for text in headers if meaning(text)] == ["title"]
            if not sheet.body or is_cover or (strength and named < strength):
                continue
            if sheet.header and model and len(headers & model) >= max(0.7 * len(headers | model), 2):
                return True
            if _is_lookup(name) and not (named > WHOLE and {"count", "cost"} & found.keys()):
                continue
            is_ragged = len(headers) > 1 and median(len(row.cells) for row in sheet.body[:100]) < 2
            if is_ragged and named <= PART:
                continue
            if not sheet.header:
                if has_word(name, vocabulary.CARDS, vocabulary.DECK):
                    return True
            elif named > PART or found.get("text", 0) > PART or (named and {"text", "count"} & found.keys()):
                return True
        return False


def _is_lookup(tab: str) -> bool:
    return has_word(tab, vocabulary.LOOKUPS) and not has_word(tab, vocabulary.CARDS, vocabulary.DECK)


def read_grid(grid: Grid, rules: Rules, problems: Problems, *, alone: bool = True) -> ListRows:
    """`alone` says that no other tab is read, so this one must have each column that the user names."""
    sheets = find_sheets(grid, rules, problems)
    asked = [header for header in rules.reading.columns.values() if header]
    lacks = any(not any(find_header(header, sheet.places) for sheet in sheets) for header in asked)
    tables = [_read_sheet(sheet, rules, problems, alone and lacks) for sheet in sheets]
    if grid.pictures:
        message = (
            f"the tab {quote(grid.tab)} holds {plural(grid.pictures, 'picture')}, which cannot be read from "
            "a workbook. Save each as a file beside it, and write the file's name in a column headed Art."
        )
        problems.warn(grid.place(), "placed-picture", message)
    return replace(joined(tables, sheets[0].notes), tab=grid.tab, spreadsheet=True, guessed=rules.guess)


def _read_sheet(sheet: Sheet, rules: Rules, problems: Problems, alone: bool) -> ListRows:
    table, reading = sheet.table(alone), rules.reading
    if not reading.header and "name" not in reading.columns:
        first = next(iter(table.places))
        if not any(find_header(header, table.places) == first for header in reading.columns.values()):
            rules = replace(rules, reading=replace(reading, columns={"name": first, **reading.columns}))
    roles = assign(table, rules, problems)
    keys = {column: roles.fields[header] for column, header in sheet.headers.items()}
    name_column = next((column for column, key in keys.items() if key == "name"), None)
    if name_column is None and not rules.guess:
        raise _nameless(sheet)
    unheaded = sheet.unread(keys)
    check_unheaded(sheet, unheaded, problems)
    roles.hidden |= {keys[column] for column in unheaded}
    unread = {column for column, key in keys.items() if key in roles.hidden and key != "count"}
    sorter = Sorter(sheet, keys, rules, problems)
    cards = list(sorter.cards())
    rows = records(sheet, cards, keys, unread, problems)
    for row, card in zip(rows, cards, strict=True):
        if name_column and "name" not in row:
            row.at = sheet.grid.place(card.line, name_column)
    found = table_rows(rows, roles, table.places)
    return with_groups(found, [sorter.headings.get(card.line, sheet.title) for card in cards])


def _nameless(sheet: Sheet) -> CardwrightError:
    def variety(column: int) -> int:
        cells = (row.cells.get(column, "0") for row in sheet.body[:500])
        return len({text for text in cells if as_number(text) is None})

    at = sheet.grid.place(sheet.header.line if sheet.header else 0)
    more = " If this row is a card, and not a header, give the deck `header: false`."
    return no_names(at, sheet.headers.values(), sheet.headers[max(sheet.headers, key=variety)], more)
