"""Which rows of a table are cards, and which are headings, notes or totals."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from itertools import pairwise
from statistics import median

from cardwright.core.located import Map
from cardwright.core.messages import quote
from cardwright.core.problems import Problems
from cardwright.core.values import as_number
from cardwright.importers import vocabulary
from cardwright.importers.grid import Row
from cardwright.importers.grid_tables import GridTable
from cardwright.importers.guidance import Guidance
from cardwright.importers.headers import has_word, is_only, words_of
from cardwright.importers.profiles import kind_of, sample

# What a formula or a tick box shows when it was filled down past the last card.
_LEFTOVERS = frozenset(("0", "FALSE", "False", "false", "-"))
_COMMENT = re.compile(r"#(?!\d)|//")
_DECORATED = re.compile(r"[-=*#_~/]{2,}.*|#+\s*[^\W\d].*|.*:|\[.*\]|<.*>", re.DOTALL)


class Sorter:
    """Tells a table's cards from its other rows. A strict reading skips only what can be no card."""

    def __init__(
        self, table: GridTable, keys: Mapping[int, str], guidance: Guidance, problems: Problems
    ) -> None:
        self.table, self.guidance, self.problems = table, guidance, problems
        self.columns = {key: column for column, key in reversed(list(keys.items()))}
        self.name = self.columns.get("name", 0)
        self.unheaded = table.unread(keys)
        self.body = [row for row in table.body if self.name in row.cells or not self._is_leftover(row)]
        self.headings: dict[int, str] = {}
        """The heading above each card that has one, by the card's line."""

    def _is_leftover(self, row: Row) -> bool:
        return all(text in _LEFTOVERS or column in self.unheaded for column, text in row.cells.items())

    @cached_property
    def _full(self) -> list[Row]:
        return [row for row in sample(self.body) if len(row.cells) > 1]

    @cached_property
    def _usual_width(self) -> float:
        return median(len(row.cells) for row in self._full) if self._full else 1

    @cached_property
    def _lone_share(self) -> float:
        return 1 - len(self._full) / len(sample(self.body))

    @cached_property
    def _lone_leaders(self) -> int:
        """How many rows of one cell have a fuller row below them."""
        widths = [len(row.cells) for row in self.body]
        return sum(this == 1 and below > 1 for this, below in pairwise(widths))

    @cached_property
    def _has_comments(self) -> bool:
        """Whether # starts remarks here, and so also cards that are struck out, and is not part of a name."""
        rows, columns = sample(self.body), len(self.table.headers)
        marked = [row for row in rows if _COMMENT.match(row.cells.get(1, ""))]
        is_remark = any(len(row.cells) == 1 for row in marked) and columns > 1 and self._usual_width > 1
        return (
            self.guidance.guess
            and is_remark
            and sum(len(row.cells) > 1 for row in marked) < len(self._full) / 2
        )

    @cached_property
    def _always_counted(self) -> bool:
        rows = [row for row in self._full if not self.name or self.name in row.cells]
        return bool(rows) and sum(self.columns.get("count") in row.cells for row in rows) >= 0.95 * len(rows)

    @cached_property
    def _mostly_named(self) -> bool:
        worded = [row for row in sample(self.body) if self.columns.get("text") in row.cells]
        return sum(self.name in row.cells for row in worded) >= len(worded) / 2

    def cards(self) -> Iterator[Row]:
        sums, heading = _Sums(), ""
        for index, row in enumerate(self.body):
            kind = None if self.guidance.reading.all_rows else self._other_kind(row, index, sums)
            if kind:
                advice = "If it is one, give --all-rows." if self.guidance.guess else "You can delete it."
                message = f"this row {kind}, so it is not read as a card. {advice}"
                self.problems.warn(self.table.grid.place(row.line), "skipped-row", message)
                if kind == "looks like a heading" or (kind == "is a comment" and self._leads(index)):
                    heading = next(iter(row.cells.values())).strip("-=*#_~/:[]<> ")
                continue
            if heading:
                self.headings[row.line] = heading
            if not self.guidance.reading.all_rows and (len(row.cells) == 1 or self.name not in row.cells):
                self._doubt(row, index)
            sums.rows.append(row)
            yield row

    def _leads(self, index: int) -> bool:
        """Whether a comment is a few words on their own, right above a card."""
        row, below = self.body[index], self.body[index + 1 : index + 2]
        is_short = len(row.cells) == 1 and kind_of(next(iter(row.cells.values()))) == "word"
        return self.guidance.guess and is_short and any(len(r.cells) > 1 and not r.apart for r in below)

    def _other_kind(self, row: Row, index: int, sums: _Sums) -> str | None:
        header, cells = self.table.header, row.cells
        alone = len(cells) == 1 and len(self.table.headers) > 1
        if header and len(cells) > 1 and cells == header.cells:
            return "repeats the header"
        if alone and row.width <= 1 and re.match(r"(#+|//)\s", next(iter(cells.values()))):
            return "is a comment"
        if self._has_comments and _COMMENT.match(cells.get(1, "")):
            return "is a comment"
        if (self.name or self.guidance.guess) and sums.is_total(row, self.name, index >= len(self.body) - 1):
            return "looks like totals"
        if not self.guidance.guess:
            return None
        if self._is_subtotal(row):
            return "looks like totals"
        if next(iter(cells.values()))[:3] in ("---", ":--", "===") and not "".join(cells.values()).strip(
            "-:="
        ):
            return "is only a line"
        if alone and self.columns.get("count") not in cells and self._apartness(row, index) >= 2:
            leads = index + 1 < len(self.body) and len(self.body[index + 1].cells) > 1
            is_short = kind_of(next(iter(cells.values()))) == "word"
            return "looks like a heading" if leads and is_short else "looks like a note"
        if self.name and self.name not in cells and not self._is_card_without_name(row):
            return "has no name and little else"
        if not self.name and all(kind_of(text) in ("number", "flag", "dash") for text in cells.values()):
            is_worded = self.columns.get("text") and self.columns.get("count") not in cells
            return "has no words" if is_worded and len(cells) < self._usual_width else None
        return None

    def _is_subtotal(self, row: Row) -> bool:
        """Whether a row such as "Red total" has only numbers, where the cards have more words."""
        name = row.cells.get(self.name, "")[:40]
        if not _TOTAL_START.search(name) or len(words := words_of(name)) < 2:
            return False
        is_of_deck = has_word(name, vocabulary.TOTALS) and has_word(name, vocabulary.CARDS, vocabulary.DECK)
        says_so = is_of_deck or has_word(words[-1], vocabulary.TOTALS)
        return says_so and len(row.cells) > 1 and _worded_cells(row) == 1 and self._are_worded

    @cached_property
    def _are_worded(self) -> bool:
        return sum(_worded_cells(row) > 1 for row in self._full) > 0.75 * len(self._full)

    def _apartness(self, row: Row, index: int) -> float:
        """The evidence that a row of one cell is a heading or a note, and not a card with only a name."""
        ((column, text),) = row.cells.items()
        above, below = self.body[max(index - 1, 0) : index], self.body[index + 1 : index + 2]
        leads = bool(below) and len(below[0].cells) > 1
        others = [other.cells[column] for other in self._full if column in other.cells]
        is_prose = kind_of(text) == "prose"
        kinds = [kind_of(other) for other in others]
        is_decorated = bool(_DECORATED.fullmatch(text))
        is_decorated &= sum(bool(_DECORATED.fullmatch(other)) for other in others) <= len(others) / 2
        is_like_its_column = kinds.count(kind_of(text)) > len(kinds) / 4
        if column == self.columns.get("text") and not self.name and not is_decorated:
            return 0
        is_first_of_several = not above and leads and (self._lone_leaders > 1 or self._usual_width > 3)
        is_shouted = text.isupper() and sum(map(str.isupper, others)) < len(others) / 4
        return (
            2 * is_decorated
            + is_shouted
            + (row.apart or is_first_of_several)
            + (row.apart and not any(len(later.cells) > 1 for later in self.body[index : index + 20]))
            + (leads and self._lone_leaders > 1 and self._usual_width > 3)
            + (self._always_counted and (self._usual_width > 2 or row.apart or is_first_of_several))
            + (not is_like_its_column) * (1 + is_prose)
            + 2 * (self._usual_width > 3 and column != self.name)
            + 0.5 * (row.width == 1 and self._usual_width > 2)
            - (not row.apart and any(len(other.cells) == 1 for other in above) and not is_prose)
            - 2 * (self._lone_share > 0.35 and len(self.body) > 5)
        )

    def _is_card_without_name(self, row: Row) -> bool:
        cells = row.cells
        if as_number(cells.get(self.columns.get("count", 0), "").strip("x× ")) is not None:
            return True
        if self._always_counted:
            return False
        shows = any(self.columns.get(key) in cells for key in ("text", "art", "front"))
        if shows and (len(cells) > 1 or not self._mostly_named):
            return True
        return "text" not in self.columns and _worded_cells(row) > 1 and len(cells) >= self._usual_width - 1

    def _doubt(self, row: Row, index: int) -> None:
        at, count = self.table.grid.place(row.line), self.columns.get("count", 0)
        if self.name in row.cells:
            above = self.body[index - 1]
            stands_out = row.apart or (row.width == 1 and above.width > 2)
            is_close = self.guidance.guess and self._usual_width > 2 and self._apartness(row, index) >= 1
            if is_close or (index and len(above.cells) > 1 and len(self.table.headers) > 2 and stands_out):
                name = quote(row.cells[self.name])
                message = f"{name} is read as a card. If it is a heading or a note, delete it."
                self.problems.warn(at, "lone-name", message)
        elif self.name and self.guidance.guess and self._mostly_named and row.cells.get(count) != "0":
            message = "this row is read as a card without a name. If it is no card, delete it."
            self.problems.warn(at, "no-name", message)


def _worded_cells(row: Row) -> int:
    return sum(kind_of(text) in ("word", "prose") for text in row.cells.values())


class _Sums:
    """The cards so far, whose columns a row of totals would add up."""

    def __init__(self) -> None:
        self.rows: list[Row] = []
        self._counted = 0
        self._sums: dict[int, float] = {}

    def is_total(self, row: Row, name_column: int, last: bool) -> bool:
        name = row.cells.get(name_column)
        if not self.rows or (name and not (_TOTAL_START.search(name[:30]) and _says_total(name))):
            return False
        words = [text for text in row.cells.values() if not re.fullmatch(r"[\W\d]+|=.*", text)]
        if not all(map(_says_total, words)):
            return False
        for card in self.rows[self._counted :]:
            for column, text in card.cells.items():
                self._sums[column] = self._sums.get(column, 0) + (as_number(text) or 0)
        self._counted = len(self.rows)
        numbers = {column: n for column, text in row.cells.items() if (n := as_number(text))}
        adds_up = any(abs(n - self._sums.get(column, 0)) < 0.01 for column, n in numbers.items())
        if not words:
            return adds_up and len(self.rows) > 1 and bool(name_column or (last and row.apart))
        plain = name and name.strip(": ").casefold()
        return adds_up or not name or (plain not in ("sum", "suma", "soma") and (last or plain != "total"))


_TOTAL_START = re.compile("|".join(word[:3] for word in vocabulary.TOTALS.split()) + "|ö|ä", re.IGNORECASE)


def _says_total(text: str) -> bool:
    beside = (vocabulary.QUANTITY, vocabulary.COPIES, "grand sub number nombre numero")
    return len(text) <= 30 and has_word(text, vocabulary.TOTALS) and is_only(text, vocabulary.TOTALS, *beside)


def records(
    table: GridTable,
    rows: Collection[Row],
    keys: Mapping[int, str],
    unread: Collection[int],
    problems: Problems,
) -> list[Map]:
    """Rows as mappings. A doubtful cell is reported now, and is only a warning in an `unread` column."""
    grid, places = table.grid, table.places
    keys_at = {key: places[table.headers[column]] for column, key in keys.items()}
    lines, broken = {row.line for row in (*rows, table.header) if row}, set()
    for doubt in grid.doubts:
        line, column = spot = grid.spot(doubt.at)
        if line not in lines or column not in keys:
            continue
        if doubt.severity == "error":
            problems.extend([replace(doubt, severity="warning") if column in unread else doubt])
            broken.add(spot)
        elif column not in unread:
            problems.extend([doubt])
    found, place = [], grid.place
    for row in rows:
        record = Map(place(row.line, min(row.cells)))
        for column, text in row.cells.items():
            key = keys[column]
            if not broken or key == "name" or (row.line, column) not in broken:
                record.put(key, text, place(row.line, column), keys_at[key])
        found.append(record)
    return found
