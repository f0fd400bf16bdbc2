"""A font in one style, which shapes each word once."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache

from cardwright.press.marks import Color, Run, RunStyle
from cardwright.press.text.font import Font, FontFile, Glyph, load_font

_MOST_WORDS = 50_000


class Shaper:
    def __init__(self, font: Font, style: RunStyle) -> None:
        self.font, self.style = font, style
        self._words: dict[str, tuple[tuple[Glyph, ...], float]] = {}

    def glyphs(self, word: str) -> tuple[Glyph, ...]:
        """The word's glyphs from left to right, with the style's spacing in their advances."""
        return (self._words.get(word) or self._shape(word))[0]

    def width(self, word: str) -> float:
        """In ems."""
        return (self._words.get(word) or self._shape(word))[1]

    def run(self, text: str, size: float, x: float, y: float, color: Color) -> Run:
        """A few words on one line, all of whose letters the font has."""
        pieces = tuple(re.findall("[^ ]+| ", text))
        width = sum(map(self.width, pieces)) * size
        return Run(text, self.font.file.path, self.style, pieces, size, x, y, width, color)

    def _shape(self, word: str) -> tuple[tuple[Glyph, ...], float]:
        if len(self._words) > _MOST_WORDS:
            self._words.clear()
        glyphs = self.font.shape(word.upper() if self.style.capitals else word, self.style)
        if self.style.capitals:
            glyphs = tuple(glyph._replace(text=glyph.text.lower()) for glyph in glyphs)
        if spacing := self.style.spacing:
            # An accent has no width, and must stay over its letter.
            glyphs = tuple(
                glyph._replace(advance=glyph.advance + spacing)
                if glyph.advance
                else glyph._replace(right=glyph.right - spacing)
                for glyph in glyphs
            )
        shaped = self._words[word] = glyphs, sum([glyph.advance for glyph in glyphs])
        return shaped


@lru_cache(maxsize=256)
def shaper_for(font: Font, style: RunStyle = RunStyle()) -> Shaper:  # noqa: B008
    """The shaper of `font`. What `style` says of the font itself is filled in here."""
    file = font.file
    return Shaper(
        font, style._replace(stamp=font.stamp, weight=file.weight, member=file.member, colored=font.colored)
    )


def shaper_of(run: Run) -> Shaper:
    """The shaper that measured `run`, which may have been in another process."""
    return shaper_for(load_font(FontFile(run.font, run.style.weight, run.style.member)), run.style)


def placed_glyphs(run: Run, shaper: Shaper) -> Iterator[tuple[Glyph, float]]:
    """Each glyph of `run`, and how many points it lies from the run's start."""
    pen = 0.0
    for piece in run.pieces:
        if not isinstance(piece, str):
            pen += piece
            continue
        for glyph in shaper.glyphs(piece):
            yield glyph, (pen + glyph.right) * run.size
            pen += glyph.advance
