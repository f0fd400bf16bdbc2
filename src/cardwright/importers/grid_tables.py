"""The tables in a grid: which way they run, where each has its header, and what its columns are called."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from cardwright.core.messages import plural, quote
from cardwright.core.problems import Place, Problems, column_letters
from cardwright.importers import header_rows
from cardwright.importers.column_set import ColumnSet
from cardwright.importers.columns import spare_column, spare_name
from cardwright.importers.grid import Grid, Row
from cardwright.importers.guidance import Guidance
from cardwright.importers.headers import header_evidence, header_key, meaning
from cardwright.importers.profiles import Profile, kind_of, sample

_MOST_TOLD = 3


@dataclass
class GridTable:
    """One table of a grid."""

    grid: Grid
    header: Row | None
    body: list[Row]
    headers: dict[int, str] = field(default_factory=dict)
    unheaded: set[int] = field(default_factory=set)
    """Columns that hold something below an empty cell of the header."""
    notes: list[str] = field(default_factory=list)
    title: str = ""
    """What all its cards are, where it is one of several columns that each list their own."""

    @property
    def places(self) -> dict[str, Place]:
        line = self.header.line if self.header else self.body[0].line if self.body else 1
        return {header: self.grid.place(line, column) for column, header in self.headers.items()}

    def unread(self, keys: Mapping[int, str]) -> set[int]:
        """The columns without a header that `keys` gives no field."""
        return {c for c in self.unheaded if keys[c] in (self.headers[c], spare_column(self.headers[c]))}

    def column_set(self, alone: bool = True) -> ColumnSet:
        rows = sample(self.body, max(min(100, 10_000 // max(len(self.headers), 1)), 5))
        profiles = {
            header: Profile([row.cells[column] for row in rows if column in row.cells], len(rows))
            for column, header in self.headers.items()
        }
        unheaded = [h for column, h in self.headers.items() if not self.header or column in self.unheaded]
        return ColumnSet(self.places, profiles, unheaded, alone=alone)


def find_tables(grid: Grid, guidance: Guidance, problems: Problems) -> list[GridTable]:
    """The tables in a grid that has some rows."""
    reading, notes = guidance.reading, list(grid.notes)
    free = guidance.guess and reading.header and reading.header_row is None
    if reading.sideways or (free and header_rows.runs_sideways(grid.rows)):
        grid = grid.turned()
        if not reading.sideways:
            message = "each column is read as a card. If each row is one, give --header-row with its number."
            problems.warn(grid.place(grid.rows[0].line, min(grid.rows[0].cells)), "guess", message)
    header = _header(grid, guidance, problems)
    above = [row for row in grid.rows if header and row.line < header.line]
    body = grid.rows[len(above) + bool(header) :]
    if header is None and free:
        grid = _as_whole_lines(grid)
        body = _without_titles(grid, problems)
    if header and above and reading.header_row is None and "name" not in reading.columns:
        notes.append(
            f"the header is in row {header.line}, below {plural(len(above), 'other row')} (see --header-row)"
        )
    if header and guidance.guess:
        header, body = _with_second_rows(grid, header, above, body, guidance, problems)
    if header and (full := [row for row in above if len(row.cells) >= max(len(header.cells), 2)]):
        message = (
            f"this row is above the header, in row {header.line}, and is not read. If it is a card, move it."
        )
        problems.warn(grid.place(full[0].line), "skipped-row", message)
    if free and header and header_rows.heads_separate_lists(header, body):
        message = (
            "each column is read as a list of its own. "
            f"If each row is a card, give --header-row {header.line}."
        )
        problems.warn(grid.place(header.line), "guess", message)
        return [_one_column(grid, header, body, column) for column in header.cells]
    parts = list(_stacked(header, body)) if free and header else [(header, body)]
    parts = [part for whole in parts for part in _side_by_side(*whole)] if free else parts
    if len(parts) > 1:
        lines = ", ".join(dict.fromkeys(str(top.line) for top, _ in parts[:10] if top))
        notes.append(f"{len(parts)} tables are read, with headers in rows {lines} (see --header-row)")
    tables = [open_table(grid, top, rows, guidance, problems) for top, rows in parts]
    tables[0].notes += notes
    return tables


def _header(grid: Grid, guidance: Guidance, problems: Problems) -> Row | None:
    reading = guidance.reading
    if reading.header_row is not None:
        return grid.header_at(reading.header_row)
    if not reading.header:
        if "name" in map(header_key, grid.rows[0].cells.values()) and "name" not in reading.columns:
            message = "this row looks like a header, but is read as a card. If it is one, drop --no-header."
            problems.warn(grid.place(grid.rows[0].line), "no-header", message)
        return None
    if not guidance.guess:
        return header_rows.naming_header(grid.rows, guidance) or header_rows.first_full_row(grid.rows)
    row, sure = header_rows.likeliest_header(grid.rows, guidance)
    if row and not sure:
        message = (
            f"this row is read as the header. If it is a card, give --no-header. "
            f"If not, --header-row {row.line} ends this warning."
        )
        problems.warn(grid.place(row.line), "guess", message)
    return row


def _as_whole_lines(grid: Grid) -> Grid:
    """In a file with a sentence on each line, a comma and a space do not start another column."""
    cut = [row for row in grid.rows if row.width > 1]
    if not cut or grid.separator != "," or len(cut) > len(grid.rows) / 2:
        return grid
    pieces = [piece for row in cut for piece in grid.typed[row.line][1:] if piece.strip()]
    if sum(piece[0] == " " and kind_of(piece.strip()) != "number" for piece in pieces) <= 0.7 * len(pieces):
        return grid
    whole = {row.line: ",".join(grid.typed[row.line]).strip(", ") for row in cut}
    rows = [row._replace(cells={1: whole[row.line]}, width=1) if row.width > 1 else row for row in grid.rows]
    return replace(grid, rows=rows)


def _without_titles(grid: Grid, problems: Problems) -> list[Row]:
    """The rows of a list that seems to have no header."""
    first = header_rows.first_full_row(grid.rows)
    titles = [row for row in grid.rows if row.line < first.line]
    titles = titles if all(len(row.cells) == 1 for row in titles) else []
    first = grid.rows[len(titles)]
    message = (
        f"the list seems to have no header, so the cards start here{', below its title' * bool(titles)}. "
        f"If this row is the header, give --header-row {first.line}. "
        "If not, --no-header ends this warning, and makes the first column the name."
    )
    problems.warn(grid.place(first.line), "guess", message)
    return grid.rows[len(titles) :]


def _with_second_rows(
    grid: Grid, header: Row, above: Sequence[Row], body: list[Row], guidance: Guidance, problems: Problems
) -> tuple[Row, list[Row]]:
    """A header may have groups in the row above it, and sub-headers, types or translations below."""
    if above and not header.apart:
        header = header._replace(cells=_under_groups(above[-1].cells, header.cells, fill=True))
    for _ in range(0 if guidance.reading.all_rows else 3):
        if len(body) < 2 or not header_rows.continues_header(body[0], header, body[1:]):
            break
        second, body = body[0], body[1:]
        if second.cells.keys() - header.cells.keys():
            lower = {c: text for c, text in second.cells.items() if text != header.cells.get(c)}
            header = header._replace(cells=header.cells | _under_groups(header.cells, lower, fill=False))
        message = "this row is read as part of the header. If it is a card, give --all-rows."
        problems.warn(grid.place(second.line), "skipped-row", message)
    return header, body


def _under_groups(upper: dict[int, str], lower: dict[int, str], *, fill: bool) -> dict[int, str]:
    """Each header with its group's name before it. With `fill`, `upper` may be only a title."""
    repeats = len(set(lower.values())) < len(lower)
    if fill and not repeats and (len(upper) < 2 or min(upper) <= min(lower)):
        return lower
    cells, group = {}, ""
    for column in sorted(upper.keys() | lower.keys()):
        group = upper.get(column, group)
        if text := lower.get(column):
            is_plain = meaning(text) and list(lower.values()).count(text) == 1
            cells[column] = text if is_plain or group in ("", text) else f"{group} {text}"
        elif fill:
            cells[column] = group
    return cells


def _stacked(header: Row, body: list[Row]) -> Iterator[tuple[Row | None, list[Row]]]:
    start = 0
    for index, row in enumerate(body):
        after_gap = row.apart or (index > 0 and len(body[index - 1].cells) == 1)
        if header_rows.starts_table(row, header, body, index, after_gap):
            end = index
            # A title or a row of groups belongs to the table below it.
            if (
                index - 1 > start
                and body[index - 1].apart
                and len(body[index - 1].cells) < len(row.cells) / 2
            ):
                end -= 1
            yield header, body[start:end]
            header, start = row, index + 1
    yield header, body[start:]


def _side_by_side(header: Row | None, body: list[Row]) -> Iterator[tuple[Row | None, list[Row]]]:
    """Tables with empty columns between them, each of which starts with the same header."""
    cells = header.cells if header else {}
    starts = [column for column in sorted(cells) if column - 1 not in cells]
    firsts = {cells[column] for column in starts}
    if not header or len(starts) < 2 or len(firsts) > 1 or not header_evidence(firsts.pop()):
        yield header, body
        return
    for left, right in zip(starts, [*starts[1:], max(cells) + 1], strict=True):
        part = [
            row._replace(cells={c: text for c, text in row.cells.items() if left <= c < right})
            for row in (header, *body)
        ]
        yield part[0], [row for row in part[1:] if row.cells]


def _one_column(grid: Grid, header: Row, body: list[Row], column: int) -> GridTable:
    rows = [Row(row.line, {column: row.cells[column]}, 0, False) for row in body if column in row.cells]
    is_prose = Profile([row.cells[column] for row in sample(rows)], 1).share("prose") > 0.3
    return GridTable(grid, header, rows, {column: "text" if is_prose else "name"}, title=header.cells[column])


def open_table(
    grid: Grid, header: Row | None, body: list[Row], guidance: Guidance, problems: Problems
) -> GridTable:
    if header and header.width and guidance.guess:
        body = _rejoined(grid, header, body, problems)
    table, named = GridTable(grid, header, body), header.cells if header else {}
    used, taken = {column for row in body for column in row.cells}, set[str]()
    for column in sorted(used | named.keys()):
        name = " ".join(named.get(column, column_letters(column)).split())
        if name in taken:
            first, name = name, spare_name(name, taken) if len(taken) < 200 else f"{name} {column}"
            message = (
                f"two columns are headed {quote(first)}, so this one is read as {quote(name)}. Rename it."
            )
            problems.warn(grid.place(header.line if header else 0, column), "repeated-column", message)
        table.headers[column] = name
        taken.add(name)
    if header:
        table.unheaded.update(used - named.keys())
    return table


def _rejoined(grid: Grid, header: Row, body: list[Row], problems: Problems) -> list[Row]:
    """Put together again the text that a separator without quotes has cut in pieces."""
    rows = list(body)
    fitting = [row for row in sample(body) if row.width <= header.width]
    prose = Counter(c for row in fitting for c, text in row.cells.items() if kind_of(text) == "prose")
    for index, row in enumerate(body):
        if row.width <= header.width or (extra := max(row.cells) - header.width) <= 0:
            continue
        typed = list(grid.typed[row.line][: max(row.cells)])
        # A comma in a sentence has a space after it.
        spaced = [n for n in range(1, len(typed)) if typed[n][:1] == " " and typed[n].strip()]
        if len(spaced) == extra:
            cuts = spaced
        elif len(spaced) > extra and spaced[-extra:] == [*range(header.width, len(typed))]:
            cuts = spaced[-extra:]
        elif kind_of(row.cells.get(header.width, "-")) in ("word", "prose") and {*prose} <= {header.width}:
            cuts = [*range(header.width, len(typed))] if grid.separator == "," else []
        else:
            cuts = []
        for cut in reversed(cuts):
            typed[cut - 1 : cut + 1] = [typed[cut - 1] + grid.separator + typed[cut]]
        if cuts:
            rows[index] = row._replace(cells={c: t.strip() for c, t in enumerate(typed, 1) if t.strip()})
            message = (
                f"this row has more cells than the header, so {quote(grid.separator)} is read as part of "
                "this cell's text. To be sure of that, put quotes around the text."
            )
            problems.warn(grid.place(row.line, cuts[0]), "csv", message)
    return rows


def check_unheaded(table: GridTable, columns: set[int], problems: Problems) -> None:
    """Say once for each of these columns that it is not printed."""
    grid, width, warned = table.grid, table.header.width if table.header else 0, set[int]()
    for row in table.body if columns else ():
        for column in sorted(columns.intersection(row.cells)):
            at, text = grid.place(row.line, column), quote(row.cells[column])
            if width and column > width:
                message = (
                    f"this row has more cells than the header, from {text} on. "
                    "Put quotes around text that holds a separator, or give the column a header."
                )
                problems.error(at, "csv", message)
                break
            if column not in warned and len(warned) < _MOST_TOLD:
                warned.add(column)
                message = (
                    f"column {column_letters(column)} has no header, so {text} is not printed. Give it one."
                )
                if len(warned) == _MOST_TOLD < len(columns):
                    message += f" {plural(len(columns) - _MOST_TOLD, 'more column')} lack one too."
                problems.warn(at, "no-header", message)
