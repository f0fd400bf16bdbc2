"""The line that says what a sheet is, with a scale that shows whether it was printed at its true size."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from cardwright.core.units import INCH, MM, Size
from cardwright.press.imposition.paper import Line, Paper
from cardwright.press.imposition.slots import Sides, Slot
from cardwright.press.text.labels import label_runs

TYPE = 6.0
HEIGHT = 2.4 * MM
_ADVICE = "Print at actual size (100%)"
_SCALES = ((50 * MM, 5, "50 mm"), (2 * INCH, 4, "2 in"))
_SPACE = 3 * MM


class Footer(NamedTuple):
    """A strip at the edge of the printable area: under the cards, or else beside them."""

    strip: Slot
    room: Sides
    """How far marks may reach from the cards without touching it."""

    def draw(self, paper: Paper, title: str, facts: str) -> None:
        """Write what there is room for. The title gives way first, then the scales."""
        end = max(self.strip.width, self.strip.height)
        words = f"{_ADVICE} · {facts}"
        lines: list[Line] = []
        for index, (length, parts, name) in enumerate(_SCALES):
            start = end - length - _width(name) - MM
            if start < _width(f"{words} · {title}" if index else _ADVICE) + _SPACE:
                break
            self._write(paper, name, start)
            lines.append((*self._at(end - length, 0), *self._at(end, 0)))
            for along in (end - length * part / parts for part in range(parts + 1)):
                lines.append((*self._at(along, 0), *self._at(along, HEIGHT * 0.8)))
            end = start - _SPACE
        paper.rule(lines)
        shortened = [f"{title[:letters].rstrip()}…" for letters in (40, 24, 12) if letters < len(title)]
        for text in (*(f"{words} · {name}" for name in (title, *shortened)), words, _ADVICE):
            if _width(text) <= end:
                self._write(paper, text, 0)
                break

    def _write(self, paper: Paper, text: str, along: float) -> None:
        paper.write(text, *self._at(along, TYPE / 4), TYPE, turn=self.strip.turn)

    def _at(self, along: float, up: float) -> tuple[float, float]:
        if self.strip.turn:
            return self.strip.right - up, self.strip.bottom - along
        return self.strip.x + along, self.strip.bottom - up


def find_footer(size: Size, margin: float, block: Slot, bleed: float) -> Footer | None:
    """Where the footer goes on a page whose cards fill `block`, if there is room for it."""
    right, bottom = size.width - margin - HEIGHT, size.height - margin - HEIGHT
    below, beside = bottom - block.bottom - MM / 2, right - block.right - MM / 2
    far = max(size.width, size.height)
    if below >= bleed:
        return Footer(Slot(margin, bottom, size.width - 2 * margin, HEIGHT), (far, far, far, below))
    if beside >= bleed:
        return Footer(Slot(right, margin, HEIGHT, size.height - 2 * margin, 270), (far, far, beside, far))
    return None


@lru_cache(maxsize=64)
def _width(text: str) -> float:
    return sum(run.width for run in label_runs(text, TYPE))
