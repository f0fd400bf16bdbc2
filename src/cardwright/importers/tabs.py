"""A spreadsheet's tabs to rows, and which of the tabs hold cards. A CSV file is one tab with no name."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from statistics import median

from cardwright.core.messages import listed, plural, quote
from cardwright.core.problems import CardwrightError, Place, Problems, refusal
from cardwright.core.values import as_number
from cardwright.importers import vocabulary
from cardwright.importers.column_set import Roles
from cardwright.importers.columns import find_header, no_names
from cardwright.importers.grid import Grid
from cardwright.importers.grid_tables import GridTable, check_unheaded, find_tables
from cardwright.importers.guidance import Guidance
from cardwright.importers.header_rows import naming_header
from cardwright.importers.headers import PART, WHOLE, has_word, header_key, meaning
from cardwright.importers.lists import ListRows, joined, table_rows, with_groups
from cardwright.importers.opening import Tabs, open_tabs
from cardwright.importers.roles import assign
from cardwright.importers.rows import Sorter, records


def read_tabs(path: Path, guidance: Guidance, problems: Problems) -> list[ListRows]:
    """The first tab that holds cards, or each one if all are asked for."""
    book = _Book(open_tabs(path, guidance, problems), path, guidance)
    first = book.first()
    others = [name for name in book.tabs if name != first]
    more = [name for name in others if guidance.guess and book.holds_cards(name, like=first)]
    if guidance.reading.all_tabs and more:
        names = [name for name in book.tabs if name == first or name in more]
        lists = [read_grid(book.grid(name), guidance, problems, alone=False) for name in names]
        if guidance.reading.names_other_than(*(found.header_places for found in lists)):
            # Read alone, the first tab refuses the column, and offers its own.
            read_grid(book.grid(first), guidance, problems)
        if left := [name for name in others if name not in more]:
            note = f"no deck is made of {listed(left)}: hidden, or with no cards (see --tab)"
            lists[0] = replace(lists[0], notes=(*lists[0].notes, note))
        return lists
    found = read_grid(book.grid(first), guidance, problems)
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
    def __init__(self, tabs: Tabs, path: Path, guidance: Guidance) -> None:
        self.tabs, self.path, self.guidance = tabs, path, guidance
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
            if len(self.tabs) == 1 or not self.guidance.reading.header:
                return name
            filled.append(name)
            if self.guidance.guess and self.holds_cards(name, strength=PART + 1):
                return name
            header = naming_header(rows, self.guidance)
            # "Title | My game" on a cover tab must not win over the tab of cards behind it.
            if header and header is not rows[-1] and len(header.cells) > 1 and not self.guidance.guess:
                return name
            if header and fallback is None:
                fallback = name
                is_plain = "name" in map(header_key, header.cells.values()) and header is not rows[-1]
                if is_plain and not self.guidance.guess:
                    break
        if not filled:
            message = "there are no cards here. Add a header with a name column, and rows."
            raise refusal(Place(self.path), "empty", message)
        if not self.guidance.guess:
            return fallback or filled[0]
        likely = next((name for name in filled if self.holds_cards(name)), fallback)
        return likely or max(filled, key=lambda name: (not _is_lookup(name), len(self.grid(name).rows)))

    def _tables(self, name: str) -> Iterator[tuple[GridTable, Roles]]:
        try:
            grid = self.grid(name)
            for table in (
                find_tables(grid, self.guidance, Problems()) if grid.rows and not grid.hidden else ()
            ):
                yield table, assign(table.column_set(alone=False), self.guidance, Problems())
        except CardwrightError:
            # Only a tab that is asked for may stop the run.
            return

    def holds_cards(self, name: str, *, like: str | None = None, strength: float = 0) -> bool:
        """Whether a tab is visible, and has cards' columns or those of the tab that it is `like`."""
        model = next((set(table.headers.values()) for table, _ in self._tables(like)), None) if like else None
        for table, roles in self._tables(name):
            found, headers = roles.strength, set(table.headers.values())
            named = found.get("name", 0)
            is_cover = len(headers) < 3 and [header_key(text) for text in headers if meaning(text)] == [
                "title"
            ]
            if not table.body or is_cover or (strength and named < strength):
                continue
            if table.header and model and len(headers & model) >= max(0.7 * len(headers | model), 2):
                return True
            if _is_lookup(name) and not (named > WHOLE and {"count", "cost"} & found.keys()):
                continue
            is_ragged = len(headers) > 1 and median(len(row.cells) for row in table.body[:100]) < 2
            if is_ragged and named <= PART:
                continue
            if not table.header:
                if has_word(name, vocabulary.CARDS, vocabulary.DECK):
                    return True
            elif named > PART or found.get("text", 0) > PART or (named and {"text", "count"} & found.keys()):
                return True
        return False


def _is_lookup(tab: str) -> bool:
    return has_word(tab, vocabulary.LOOKUPS) and not has_word(tab, vocabulary.CARDS, vocabulary.DECK)


def read_grid(grid: Grid, guidance: Guidance, problems: Problems, *, alone: bool = True) -> ListRows:
    """`alone` says that no other tab is read, so this one must have each column that the user names."""
    tables = find_tables(grid, guidance, problems)
    lacks = guidance.reading.names_other_than(*(table.places for table in tables))
    parts = [_read_table(table, guidance, problems, alone and lacks) for table in tables]
    if grid.pictures:
        message = (
            f"the tab {quote(grid.tab)} holds {plural(grid.pictures, 'picture')}, which cannot be read from "
            "a workbook. Save each as a file beside it, and write the file's name in a column headed Art."
        )
        problems.warn(grid.place(), "placed-picture", message)
    return replace(joined(parts, tables[0].notes), tab=grid.tab, spreadsheet=True, guessed=guidance.guess)


def _read_table(table: GridTable, guidance: Guidance, problems: Problems, alone: bool) -> ListRows:
    column_set, reading = table.column_set(alone), guidance.reading
    if not reading.header and "name" not in reading.columns:
        first = next(iter(column_set.places))
        if not any(find_header(header, column_set.places) == first for header in reading.columns.values()):
            guidance = guidance._replace(reading=replace(reading, columns={"name": first, **reading.columns}))
    roles = assign(column_set, guidance, problems)
    keys = {column: roles.fields[header] for column, header in table.headers.items()}
    name_column = next((column for column, key in keys.items() if key == "name"), None)
    if name_column is None and not guidance.guess:
        raise _nameless(table)
    unheaded = table.unread(keys)
    check_unheaded(table, unheaded, problems)
    roles.hidden |= {keys[column] for column in unheaded}
    unread = {column for column, key in keys.items() if key in roles.hidden and key != "count"}
    sorter = Sorter(table, keys, guidance, problems)
    cards = list(sorter.cards())
    rows = records(table, cards, keys, unread, problems)
    for row, card in zip(rows, cards, strict=True):
        if name_column and "name" not in row:
            row.at = table.grid.place(card.line, name_column)
    found = table_rows(rows, roles, column_set.places)
    return with_groups(found, [sorter.headings.get(card.line, table.title) for card in cards])


def _nameless(table: GridTable) -> CardwrightError:
    def variety(column: int) -> int:
        cells = (row.cells.get(column, "0") for row in table.body[:500])
        return len({text for text in cells if as_number(text) is None})

    at = table.grid.place(table.header.line if table.header else 0)
    more = " If this row is a card, and not a header, give the deck `header: false`."
    return no_names(at, table.headers.values(), table.headers[max(table.headers, key=variety)], more)
