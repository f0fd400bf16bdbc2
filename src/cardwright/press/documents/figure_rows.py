"""Where figures stand in a column: side by side, in as few rows as keep them large enough to make out."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from cardwright.core.units import MM
from cardwright.press.documents.elements import Figure, Figures

GAP = 3 * MM
_NARROWEST_CELL = 17 * MM
"""A caption needs this much, however small its picture."""
_NARROWEST_TEXT = 32 * MM


@dataclass(frozen=True)
class Cell:
    """A figure's place, with its caption. Pictures in a row share a foot, so that captions line up."""

    figure: Figure
    left: float
    top: float
    width: float
    picture_width: float


def stands_aside(figures: Figures, column: float) -> bool:
    """Whether words run round them. In a column that is too narrow for that, they stand alone."""
    return figures.place in ("left", "right") and column > _NARROWEST_TEXT + _NARROWEST_CELL + GAP


def figure_rows(figures: Figures, column: float, tallest: float) -> Iterator[list[Cell]]:
    aside, all_of = stands_aside(figures, column), figures.figures
    room = min(column / 2, column - _NARROWEST_TEXT - GAP) if aside else column
    most = max(int((room + GAP) // (_NARROWEST_CELL + GAP)), 1)
    in_each = -(-len(all_of) // -(-len(all_of) // most))
    for start in range(0, len(all_of), in_each):
        row = all_of[start : start + in_each]
        # A figure by itself has the whole column for its caption.
        least = _NARROWEST_CELL if len(row) > 1 or aside else room
        asked = [min(figure.share * column or figure.width, tallest * figure.aspect) for figure in row]
        widths = _shrunk(asked, least, room - GAP * (len(row) - 1))
        spare = column - sum(max(width, least) for width in widths) - GAP * (len(row) - 1)
        left = spare * {"left": 0.0, "right": 1.0}.get(figures.place, 0.5)
        foot = max(width / figure.aspect for figure, width in zip(row, widths, strict=True))
        cells = []
        for figure, width in zip(row, widths, strict=True):
            cells.append(Cell(figure, left, foot - width / figure.aspect, max(width, least), width))
            left += cells[-1].width + GAP
        yield cells


def _shrunk(widths: Sequence[float], least: float, room: float) -> Sequence[float]:
    """The widths, all made smaller alike until their cells fit the room."""
    while (taken := sum(max(width, least) for width in widths)) > room + 0.01:
        widths = [width * min(room / taken, 0.995) for width in widths]
    return widths
