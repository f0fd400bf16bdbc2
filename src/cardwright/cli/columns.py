"""Tables and bars for the terminal."""

from __future__ import annotations

import shutil
import sys
import unicodedata
from collections.abc import Iterable, Sequence

from cardwright.cli.terminal import say, show_problems
from cardwright.core.messages import plural
from cardwright.core.problems import Problem
from cardwright.core.values import as_number

_NARROWEST = 12


def show_reading(notes: Iterable[str], warnings: Iterable[Problem]) -> None:
    """What the reader chose and doubted."""
    for note in notes:
        say(note, err=True, dim=True)
    show_problems(warnings)


def cards_and_copies(cards: int, copies: int) -> str:
    return f"{plural(cards, 'card')}, {plural(copies, 'copy', 'copies')}"


def show_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """Numbers line up on the right. On a terminal, long cells are cut to fit; in a pipe, nothing is lost."""
    lines = [[" ".join(cell.split()) for cell in row] for row in (header, *rows)]
    columns = list(zip(*lines, strict=True))
    widths = [min(max(map(_width, column)), 60) for column in columns]
    numeric = [all(not cell or as_number(cell.rstrip("%")) is not None for cell in c[1:]) for c in columns]
    if fit := sys.stdout.isatty():
        room = shutil.get_terminal_size().columns - 2 * len(widths)
        while sum(widths) > room and max(widths) > _NARROWEST:
            widths[widths.index(max(widths))] -= 1
    for index, line in enumerate(lines):
        cells = zip(line, widths, numeric, strict=True)
        text = "  ".join(
            _pad(_cut(cell, width) if fit else cell, width, right) for cell, width, right in cells
        )
        say(text.rstrip(), bold=index == 0)


def bar(value: float, most: float, length: int = 30) -> str:
    block = "█" if (sys.stdout.encoding or "").lower().startswith("utf") else "#"
    return block * max(round(length * value / most), 1) if value > 0 else ""


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(2 if unicodedata.east_asian_width(c) in "WF" else not unicodedata.combining(c) for c in text)


def _cut(text: str, width: int) -> str:
    if _width(text) <= width:
        return text
    text = text[:width]
    while _width(text) >= width:
        text = text[:-1]
    return text + "…"


def _pad(text: str, width: int, right: bool) -> str:
    gap = " " * (width - _width(text))
    return gap + text if right else text + gap
