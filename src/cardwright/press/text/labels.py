"""A few words on one line, outside any layout: a sheet's footer, a tile's name, a caption."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cache, lru_cache, partial
from itertools import groupby
from unicodedata import bidirectional

from cardwright.press.graphics.colors import BLACK
from cardwright.press.marks import Color, Run
from cardwright.press.text.font import Font, load_font, readable
from cardwright.press.text.font_packages import packaged_font, spare_files
from cardwright.press.text.shaper import shaper_for


@cache
def label_font(bold: bool = False) -> Font:
    file = packaged_font("Fira Sans", 700 if bold else 400)
    assert file
    return load_font(file)


@lru_cache(maxsize=256)
def label_runs(text: str, size: float, bold: bool = False) -> tuple[Run, ...]:
    """The words from the origin, in cardwright's own fonts."""
    text, usual = " ".join(text.split()), label_font(bold)
    if usual.letters.issuperset(text):
        return (shaper_for(usual).run(text, size, 0, 0, BLACK),)
    return tuple(runs_in(partial(_font_with, usual), text, size, 0, 0, BLACK))


def runs_in(
    font_with: Callable[[str], Font | None], text: str, size: float, x: float, y: float, color: Color
) -> Iterator[Run]:
    """`font_with` gives each letter's font. A letter that has none is left out."""
    for font, letters in groupby(text, font_with):
        if font:
            yield (run := shaper_for(font).run("".join(letters), size, x, y, color))
            x += run.width


def _font_with(usual: Font, letter: str) -> Font | None:
    if letter in usual.letters:
        return usual
    # Words that run from right to left need a paragraph's care, and are better left out than reversed.
    spares = () if bidirectional(letter) in ("R", "AL") else readable(spare_files())
    return next((font for font in spares if letter in font.letters), None)
