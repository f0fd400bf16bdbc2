"""Runs of text to PDF operators."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from itertools import filterfalse

from cardwright.press.graphics.paths import numbers
from cardwright.press.marks import Color, Run, RunStyle
from cardwright.press.pdf.file import PdfFile
from cardwright.press.pdf.fonts import DrawnFont, PdfFont, SubsetFont
from cardwright.press.text.arcs import frame_at
from cardwright.press.text.font import Font, Glyph
from cardwright.press.text.labels import label_runs
from cardwright.press.text.lines import share
from cardwright.press.text.shaper import Shaper, placed_glyphs, shaper_of

_LONGEST_STEP = 50
"""In thousandths of an em. Some readers take a longer move between two letters for a space."""
_THICKENING = 0.018
"""In ems: the line round the letters of a font that has no bold."""
_SEARCHABLE = str.maketrans({"\xa0": " ", "\u202f": " "})


@dataclass
class _Written:
    """What has been written in one style."""

    shaper: Shaper
    font: PdfFont | None = None
    pieces: dict[str | float, str] = field(default_factory=dict)
    """Each word or gap as part of a TJ array in `font`."""


class PdfText:
    """The text of one PDF."""

    def __init__(self, file: PdfFile) -> None:
        self._file = file
        self._fonts: dict[Font, list[PdfFont]] = {}
        self._count = 0
        self._styles: dict[RunStyle, _Written] = {}
        self.fonts = file.reserve()
        """What every content stream's resources give as their `Font`."""
        self.inks: Callable[[Color], tuple[float, ...]] | None = None
        """For a press: gives a colour's CMYK, which is then written in its place."""

    def color(self, color: Color, stroke: bool = False) -> str:
        """The operator that sets the colour of text."""
        if self.inks:
            return f"{numbers(*self.inks(color))} {'K' if stroke else 'k'}"
        return f"{numbers(*color[:3])} {'RG' if stroke else 'rg'}"

    def draw(self, run: Run) -> str:
        """The operators that draw `run`, where y grows downwards. The caller sets its opacity."""
        if run.style not in self._styles:
            self._styles[run.style] = _Written(shaper_of(run))
        code = []
        if run.outline and not run.style.colored:
            code += [self._pen(run.outline, 2 * run.line), self.color(run.outline), self._outline(run)]
        if run.color[3]:
            code.append(self.color(run.color))
            if run.style.thickened and run.color[3] == 1:
                code += [self._pen(run.color, _THICKENING * run.size), "2 Tr"]
            code.append(self._letters(run))
        return " ".join(code)

    def label(self, text: str, size: float, align: str, bold: bool) -> str:
        """The operators for a line of small print at the origin of a page."""
        runs = label_runs(text, size, bold)
        x = -sum(run.width for run in runs) * share(align)
        return f"q 1 0 0 -1 0 0 cm {' '.join(self.draw(replace(run, x=x + run.x)) for run in runs)} Q"

    def finish(self) -> None:
        """Embed the fonts."""
        fonts = {font.name: font.embed(self._file) for same in self._fonts.values() for font in same}
        self._file.add(fonts, self.fonts)

    def _pen(self, color: Color, width: float) -> str:
        return f"{self.color(color, stroke=True)} {numbers(width)} w 1 j 1 J"

    def _letters(self, run: Run) -> str:
        """A whole line in one array if it can be, which is small and is what readers search best."""
        written = self._styles[run.style]
        for piece in filterfalse(written.pieces.__contains__, run.pieces):
            written.pieces[piece] = self._piece(written, piece)
        parts = list(map(written.pieces.__getitem__, run.pieces))
        if run.centre or not written.font or not all(parts):
            return self._glyph_by_glyph(run, written.shaper)
        array = " ".join(parts).replace("> <", "")
        size, spacing, start = numbers(run.size), numbers(run.style.spacing * run.size), numbers(run.x, run.y)
        return f"BT /{written.font.name} {size} Tf {spacing} Tc 1 0 0 -1 {start} Tm [{array}] TJ ET"

    def _piece(self, written: _Written, piece: str | float) -> str:
        """A word or a gap as part of a TJ array. It is empty unless the glyphs simply follow each other."""
        if not isinstance(piece, str):
            return numbers(round(-1000 * piece, 1))
        shaper, parts = written.shaper, []
        for glyph in shaper.glyphs(piece):
            font, code, exact = self._code(shaper.font, glyph)
            written.font = written.font or font
            if glyph.up or not glyph.text or not exact or font is not written.font:
                return ""
            usual = shaper.font.advance(glyph.number) + shaper.style.spacing
            parts += [*_steps(glyph.right), code, *_steps(glyph.advance - usual - glyph.right)]
        return " ".join(parts)

    def _glyph_by_glyph(self, run: Run, shaper: Shaper) -> str:
        """For text on an arc, and for letters that are built of several glyphs."""
        clusters: list[list[tuple[Glyph, float]]] = []
        for glyph, along in placed_glyphs(run, shaper):
            clusters += [[]] if glyph.text or not clusters else []
            clusters[-1].append((glyph, along))
        code, current = [], None
        for cluster in clusters:
            parts, plain = [], len(cluster) == 1
            for glyph, along in cluster:
                font, written, exact = self._code(shaper.font, glyph)
                parts += [] if font is current else [f"/{font.name} {numbers(run.size)} Tf"]
                parts.append(f"{self._matrix(run, shaper, glyph, along)} Tm {written} Tj")
                current, plain = font, plain and exact
            shown = " ".join(parts)
            code.append(shown if plain or run.centre else _standing_for(cluster[0][0].text, shown))
        whole = "\n".join(code)
        return f"BT 0 Tc {_standing_for(run.text, whole) if run.centre else whole} ET"

    def _matrix(self, run: Run, shaper: Shaper, glyph: Glyph, along: float) -> str:
        """From the glyph's own space, where y grows upwards, to the face."""
        half = shaper.font.advance(glyph.number) * run.size / 2
        a, b, c, d, x, y = frame_at(run.x + along + half, run.y, run.size, run.centre)
        up = glyph.up * run.size
        return numbers(a, b, -c, -d, x - a * half - c * up, y - b * half - d * up)

    def _outline(self, run: Run) -> str:
        """As shapes where possible, so that whoever copies or searches the text finds it once."""
        shaper = self._styles[run.style].shaper
        size, joined, turned = run.size, [], []
        for glyph, along in placed_glyphs(run, shaper):
            frame = (
                (0, 0, size, size) if run.centre else (run.x + along, run.y - glyph.up * size, size, -size)
            )
            if (path := shaper.font.outline(glyph.number, frame)) is None:
                return f"2 Tr {self._letters(run)} 0 Tr"
            if path and run.centre:
                turned.append(f"q {self._matrix(run, shaper, glyph, along)} cm {path} B Q")
            elif path:
                joined.append(path)
        return " ".join([*joined, "B"] if joined else turned)

    def _code(self, font: Font, glyph: Glyph) -> tuple[PdfFont, str, bool]:
        """The PDF's font that has the glyph, its code there, and whether that gives the right letters."""
        same, text = self._fonts.setdefault(font, []), glyph.text.translate(_SEARCHABLE)
        while not same or (code := same[-1].code(glyph.number, text)) is None:
            self._count += 1
            same.append((SubsetFont if font.program_kind else DrawnFont)(font, f"F{self._count}"))
        return same[-1], f"<{code:0{same[-1].digits}x}>", same[-1].glyphs[code][1] == text


def _steps(ems: float) -> list[str]:
    """A move to the right, as numbers in a TJ array."""
    if abs(ems) < 1e-4:
        return []
    count = min(math.ceil(abs(1000 * ems) / _LONGEST_STEP), 20)
    return [numbers(round(-1000 * ems / count, 2))] * count


def _standing_for(text: str, code: str) -> str:
    return f"/Span << /ActualText <feff{text.encode('utf-16-be', 'replace').hex()}> >> BDC {code} EMC"
