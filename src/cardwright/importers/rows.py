"""A spreadsheet's grid to rows: where its header is, and which of its rows are not cards."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace
from statistics import median

from cardwright.core.located import Map
from cardwright.core.problems import Place, Problems, column_letters, quote
from cardwright.core.values import as_number
from cardwright.importers.columns import Naming, meaning, no_names, spare_name, squeeze
from cardwright.importers.grid import Grid, Row

_HEADER_ROWS = 100
_TOTAL = re.compile(r"(grand|sub|deck)?(totals?|totaux|totale|sum|summe|suma|gesamt)(cards|copies|count)?")
# What a formula or a tick box shows when it was filled down past the last card.
_LEFTOVERS = frozenset(("0", "FALSE", "False", "false", "-"))


@dataclass(frozen=True)
class Sheet:
    """A grid with its header found."""

    grid: Grid
    header: Row | None
    body: list[Row]
    headers: dict[int, str] = field(default_factory=dict)
    unheaded: set[int] = field(default_factory=set)
    """Columns that hold something below an empty cell of the header."""

    @property
    def places(self) -> dict[str, Place]:
        line = self.header.line if self.header else self.body[0].line if self.body else 1
        return {header: self.grid.place(line, column) for column, header in self.headers.items()}


def find_card_header(grid: Grid, naming: Naming) -> Row | None:
    """The row that names the most known columns, one of them for the cards' names."""
    best, most, widest = None, (0, 0, False), 0
    for row in grid.rows[:_HEADER_ROWS]:
        cells = row.cells.values()
        if naming.is_header(cells):
            known = len(
                {meaning(cell) or cell for cell in cells if meaning(cell) or naming.names_cards(cell)}
            )
            # Below full rows, a lone "Card" or "Title" is more likely some card's type.
            merit = (known, len(cells), "name" in map(squeeze, cells))
            if (known > 1 or len(cells) > widest or merit[2]) and merit > most and len(cells) >= most[1]:
                best, most = row, merit
                if known > 1 and len(cells) > 2:
                    break
        widest = max(widest, len(cells))
    return best


def first_full_row(grid: Grid) -> Row:
    """The first row that is no title."""
    usual = median(len(row.cells) for row in grid.rows[:_HEADER_ROWS])
    return next(row for row in grid.rows if len(row.cells) >= usual or len(row.cells) > max(usual / 2, 1))


def nameless(grid: Grid, more: str) -> Exception:
    header = first_full_row(grid)
    below = [row for row in grid.rows[:500] if row.line > header.line]
    likely = max(
        header.cells, key=lambda c: len({r.cells[c] for r in below if as_number(r.cells.get(c, 0)) is None})
    )
    more = f" If this row is a card, and not a header, give --no-header.{more}"
    return no_names(grid.place(header.line), header.cells.values(), header.cells[likely], more)


def open_sheet(grid: Grid, header: Row | None, problems: Problems) -> Sheet:
    sheet = Sheet(grid, header, [row for row in grid.rows if header is None or row.line > header.line])
    named = header.cells if header else {}
    used, taken = {column for row in sheet.body for column in row.cells}, set[str]()
    for column in sorted(used | named.keys()):
        name = " ".join(named.get(column, column_letters(column)).split())
        if name in taken:
            first, name = name, spare_name(name, taken) if len(taken) < 200 else f"{name} {column}"
            message = (
                f"two columns are headed {quote(first)}, so this one is read as {quote(name)}. Rename it."
            )
            problems.warn(grid.place(header.line if header else 0, column), "repeated-column", message)
        sheet.headers[column] = name
        taken.add(name)
    if header:
        sheet.unheaded.update(used - named.keys())
        _check_header(sheet, header, problems)
    return sheet


def _check_header(sheet: Sheet, header: Row, problems: Problems) -> None:
    grid = sheet.grid
    above = [row for row in grid.rows if row.line < header.line]
    if full := [row for row in above if len(row.cells) >= max(len(header.cells), 2)]:
        message = (
            f"this row is above the header, in row {header.line}, and is not read. If it is a card, move it."
        )
        problems.warn(grid.place(full[0].line), "skipped-row", message)
    warned: set[int] = set()
    for row in sheet.body if sheet.unheaded else ():
        for column in sorted(sheet.unheaded.intersection(row.cells)):
            at, text = grid.place(row.line, column), quote(row.cells[column])
            if header.width and column > header.width:
                message = (
                    f"this row has more cells than the header, from {text} on. "
                    "Put quotes around text that holds a separator, or give the column a header."
                )
                problems.error(at, "csv", message)
                break
            if column not in warned:
                warned.add(column)
                message = (
                    f"column {column_letters(column)} has no header, so {text} is not printed. Give it one."
                )
                problems.warn(at, "no-header", message)


def card_rows(sheet: Sheet, name_column: int, problems: Problems) -> Iterator[Row]:
    """The body without totals, comments, repeated headers and leftovers."""
    body = [
        row
        for row in sheet.body
        if name_column in row.cells
        or not all(text in _LEFTOVERS or column in sheet.unheaded for column, text in row.cells.items())
    ]
    sums = _Sums()
    for index, row in enumerate(body):
        at, kind = sheet.grid.place(row.line), None
        alone = len(row.cells) == 1 and len(sheet.headers) > 1
        if sheet.header and len(row.cells) > 1 and row.cells == sheet.header.cells:
            kind = "repeats the header"
        elif alone and row.width <= 1 and re.match(r"(#+|//)\s", next(iter(row.cells.values()))):
            kind = "is a comment"
        elif sums.is_total(row, name_column, last=index >= len(body) - 1):
            kind = "looks like totals"
        if kind:
            problems.warn(
                at, "skipped-row", f"this row {kind}, so it is not read as a card. You can delete it."
            )
            continue
        if (
            alone
            and name_column in row.cells
            and index
            and _stands_out(row, body[index - 1], len(sheet.headers))
        ):
            message = (
                f"{quote(row.cells[name_column])} is read as a card. If it is a heading or a note, delete it."
            )
            problems.warn(at, "lone-name", message)
        sums.rows.append(row)
        yield row


def _stands_out(row: Row, above: Row, columns: int) -> bool:
    return len(above.cells) > 1 and columns > 2 and (row.apart or (row.width == 1 and above.width > 2))


class _Sums:
    """The cards so far, whose columns a row of totals would add up."""

    def __init__(self) -> None:
        self.rows: list[Row] = []
        self._counted = 0
        self._sums: dict[int, float] = {}

    def is_total(self, row: Row, name_column: int, last: bool) -> bool:
        name = row.cells.get(name_column)
        if not self.rows or (name and (len(name) > 30 or not _TOTAL.fullmatch(squeeze(name)))):
            return False
        words = [text for text in row.cells.values() if not re.fullmatch(r"[\W\d]+|=.*", text)]
        if not all(_TOTAL.fullmatch(squeeze(word)) for word in words):
            return False
        for card in self.rows[self._counted :]:
            for column, text in card.cells.items():
                self._sums[column] = self._sums.get(column, 0) + (as_number(text) or 0)
        self._counted = len(self.rows)
        numbers = {column: n for column, text in row.cells.items() if (n := as_number(text))}
        adds_up = any(abs(n - self._sums.get(column, 0)) < 0.01 for column, n in numbers.items())
        if not words:
            return adds_up and len(self.rows) > 1
        return adds_up or name is None or ("total" in squeeze(name) and (last or squeeze(name) != "total"))


def records(
    sheet: Sheet, rows: Collection[Row], keys: dict[int, str], unread: Collection[int], problems: Problems
) -> list[Map]:
    """Rows as mappings. A doubtful cell is reported now, and is only a warning in an `unread` column."""
    grid, places = sheet.grid, sheet.places
    keys_at = {key: places[sheet.headers[column]] for column, key in keys.items()}
    lines, broken = {row.line for row in (*rows, sheet.header) if row}, set()
    for doubt in grid.doubts:
        spot = (doubt.at.line, doubt.at.column)
        if doubt.at.line in lines and doubt.severity == "error":
            problems.extend([replace(doubt, severity="warning") if doubt.at.column in unread else doubt])
            broken.add(spot)
        elif doubt.at.line in lines and doubt.at.column not in unread:
            problems.extend([doubt])
    found = []
    for row in rows:
        record = Map(grid.place(row.line, min(row.cells)))
        for column, text in row.cells.items():
            key = keys[column]
            if not broken or key == "name" or (row.line, column) not in broken:
                record.put(key, text, Place(grid.file, row.line, column, grid.tab), keys_at[key])
        found.append(record)
    return found
