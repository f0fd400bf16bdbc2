"""CSV and TSV to a grid.

The standard module drops the quotes of a typed `"Run!" he said`, and lets an unclosed quote swallow the rows
below it, both in silence. So the cells are split here.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from cardwright.core import limits
from cardwright.core.problems import CardwrightError, Problems
from cardwright.importers.grid import Grid

_NO_SEPARATOR = "\0"
_SEP = re.compile(r'"?sep=(.)"?[,;\t ]*\n', re.IGNORECASE)
_QUOTED = r' *+"((?:[^"]++|"")*+)" *+'
_MONTH = "(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)"
_ALTERED = re.compile(
    rf'="(?P<text>[^"]*)"|(?P<date>\d\d?-{_MONTH}|{_MONTH}-\d\d)|(?P<formula>=(?:[A-Z.]{{2,}}\(|\$?[A-Z]\$?\d).*)'
)


class _Record(NamedTuple):
    line: int
    lines: int
    cells: list[str]
    width: int
    unclosed: int = 0
    """The column of a quote that is never closed."""


def read_csv(text: str, path: Path, is_header: Callable[[Iterable[str]], bool], problems: Problems) -> Grid:
    grid = Grid(path)
    if named := _SEP.match(text):
        separator, text = named[1], "\n" + text[named.end() :]
    else:
        separator = _separator(text[:100_000], grid, is_header)
    grid.separator = separator
    quoting = separator != "\t" or _quotes_wrap(text)
    if not quoting and re.search(r'(?m)(^|\t)"', text):
        grid.notes.append("quotation marks are kept as typed")
    for record in _records(text, separator, grid, quoting):
        if record.unclosed:
            message = 'this cell opens a quote and never closes it. Close it, and write a quote inside as "".'
            problems.error(grid.place(record.line, record.unclosed), "csv", message)
        elif record.lines > 1:
            _check_swallowed(record, separator, grid, problems)
        grid.typed[record.line] = record.cells
        grid.add(record.line, enumerate(record.cells, 1), record.width, record.lines)
    for row in grid.rows:
        for column, cell in list(row.cells.items()):
            if altered := _ALTERED.fullmatch(cell):
                if altered["date"]:
                    grid.date_cell(row.line, column, cell)
                elif altered["formula"]:
                    grid.unsaved_formula(row.line, column, sure=False)
                elif altered["text"]:
                    # Exporters write ="007" to keep a spreadsheet from making a number of it.
                    row.cells[column] = altered["text"]
                else:
                    del row.cells[column]
    grid.rows = [row for row in grid.rows if row.cells]
    return grid


def _separator(sample: str, grid: Grid, is_header: Callable[[Iterable[str]], bool]) -> str:
    """The one that gives the widest header; failing that, the most rows of one width."""

    def merit(separator: str) -> tuple[int, int, int]:
        try:
            records = list(islice(_records(sample, separator, grid, True), 50))
        except CardwrightError:
            return len(sample), 0, 0
        header = max((record.width for record in records if is_header(record.cells)), default=0)
        width, rows = max(Counter(r.width for r in records).items(), key=lambda w: w[::-1], default=(1, 0))
        return (header, rows, width) if width > 1 and header != 1 else (header, 0, 0)

    best = max("\t,;|" if grid.file.suffix.lower() == ".tsv" else ",;\t|", key=merit)
    header, rows, _ = merit(best)
    lines = [line for line in sample.split("\n", 50)[:50] if line.strip()]
    # A sentence on each line: its commas come and go, and each has a space after it.
    in_sentences = best == "," and not re.search(r',(?![ \n]|\d{3}\b)|", ', sample)
    return _NO_SEPARATOR if in_sentences and header < 2 and rows < 0.8 * len(lines) else best


def _quotes_wrap(text: str) -> bool:
    """Whether a TSV wraps cells in quotes, as Excel's does. Google's never does: its quotes were typed."""
    wrapped = re.compile(rf"(?:^|(?<=\t)){_QUOTED}(?=\t|$)", re.MULTILINE)
    cells = wrapped.findall(text) if '"' in text else []
    if not cells:
        return False
    if wrapped.match(text) or any(re.search('["\t\n]', cell) for cell in cells):
        return True
    return all("," in cell for cell in cells) and "," not in wrapped.sub("", text)


def _records(text: str, separator: str, grid: Grid, quoting: bool) -> Iterator[_Record]:
    sep = re.escape(separator)
    blank = re.compile(rf"(?:[ \t{sep}]*+\n)++")
    cell = re.compile(rf"{_QUOTED}(?={sep}|\n)|([^{sep}\n]*+)")
    text, position, line = text + "\n", 0, 1
    while position < len(text):
        if skipped := blank.match(text, position):
            position, line = skipped.end(), line + skipped[0].count("\n")
            continue
        start, end = position, text.index("\n", position)
        unclosed = 0
        if quoting and text.find('"', start, end) >= 0:
            cells: list[str] = []
            end = start - 1
            while (not cells or text[end] != "\n") and len(cells) <= limits.COLUMNS:
                found = cell.match(text, end + 1)
                assert found
                cells.append(found[1].replace('""', '"') if found[2] is None else found[2])
                if found[2] and found[2].lstrip().startswith('"') and found[2].count('"') % 2:
                    unclosed = unclosed or len(cells)
                end = found.end()
            width = len(cells)
        else:
            cells = text[start:end].rstrip(separator).split(separator, limits.COLUMNS)
            width = text.count(separator, start, end) + 1
        if len(cells) > limits.COLUMNS:
            raise limits.too_wide(grid.place(line))
        lines = text.count("\n", start, end) + 1
        yield _Record(line, lines, cells, width, unclosed)
        position, line = end + 1, line + lines


def _check_swallowed(record: _Record, separator: str, grid: Grid, problems: Problems) -> None:
    """Two stray quotes make one cell of the rows between them."""
    width = grid.rows[-1].width if grid.rows else 0
    for column, cell in enumerate(record.cells, 1):
        for line in cell.split("\n")[1:]:
            if width > 1 and line.count(separator) - line.count(separator + " ") == width - 1:
                message = "this quoted cell runs over lines that look like rows. Check for a stray quote."
                problems.warn(grid.place(record.line, column), "csv", message)
                return
