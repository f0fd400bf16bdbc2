"""One font: its letters, its measures, and the glyphs that it makes of a word."""

from __future__ import annotations

import struct
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from cardwright.press.marks import Box, RunStyle

HAS_HARFBUZZ = find_spec("uharfbuzz") is not None
"""False on Windows for ARM, which uharfbuzz has no wheel for."""
NO_HARFBUZZ = (
    "That needs HarfBuzz, which has no build for this Python. Install the x64 Python, which has one."
)


class FontFile(NamedTuple):
    path: Path
    weight: int = 0
    """The weight to ask of a variable font, or 0."""
    member: int = 0
    """Which font of a collection."""


class Glyph(NamedTuple):
    """One drawn shape. Lengths are in ems."""

    number: int
    text: str
    """The letters that it stands for. Where several glyphs share letters, the first has them all."""
    advance: float
    right: float = 0.0
    up: float = 0.0


class Subset(NamedTuple):
    """A font program with only some of its glyphs."""

    program: bytes
    numbers: Mapping[int, int]
    """Each glyph's number in the subset, by its number in the whole font."""


class Font(ABC):
    """A font file that has been read. Lengths are in ems."""

    file: FontFile
    name: str
    family: str
    stamp: str
    """A digest of the file's content and the weight."""
    letters: frozenset[str]
    weight: int
    slant: float
    """In degrees, as a PDF states it."""
    cap_height: float
    ascent: float
    descent: float
    box: tuple[float, float, float, float]
    """The left, bottom, right and top that hold every glyph."""
    colored: bool = False
    program_kind: str = "TrueType"
    """What `subset` makes: `TrueType` or `CFF`. It is empty for a font that can only be drawn."""

    @abstractmethod
    def shape(self, text: str, style: RunStyle) -> tuple[Glyph, ...]:
        """The glyphs of `text`, from left to right."""

    @abstractmethod
    def advance(self, glyph: int) -> float:
        """The width of a glyph that stands alone."""

    @abstractmethod
    def subset(self, glyphs: Collection[int]) -> Subset:
        """The font with only these glyphs. In a CFF program they keep their numbers."""

    def outline(self, glyph: int, frame: Box) -> str | None:
        """A glyph as a PDF path from the corner of `frame`, which is one em. None if that cannot be read."""
        return None

    def has_feature(self, tag: str) -> bool:
        return False


def load_font(file: FontFile) -> Font:
    """Read a font, or raise ValueError with the reason why it cannot be used."""
    try:
        return _load_font(file, file.path.stat().st_mtime_ns, HAS_HARFBUZZ)
    except OSError as error:
        raise ValueError(error.strerror) from None
    except (KeyError, IndexError, struct.error):
        raise ValueError("it is damaged") from None


def readable(files: Iterable[FontFile]) -> Iterator[Font]:
    for file in files:
        with suppress(ValueError):
            yield load_font(file)


@lru_cache(maxsize=128)
def _load_font(file: FontFile, changed: int, has_harfbuzz: bool) -> Font:
    if has_harfbuzz:
        from cardwright.press.text.harfbuzz_font import HarfBuzzFont

        return HarfBuzzFont(file)
    from cardwright.press.text.unshaped_font import UnshapedFont

    return UnshapedFont(file)
