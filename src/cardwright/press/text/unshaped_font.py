"""A font on a computer that HarfBuzz has no build for: TrueType only, and one glyph for each letter."""

from __future__ import annotations

import unicodedata
import zlib
from collections.abc import Collection

from reportlab.pdfbase.ttfonts import TTFError, TTFontFile

from cardwright.press.marks import RunStyle
from cardwright.press.text.font import NO_HARFBUZZ, Font, FontFile, Glyph, Subset


class UnshapedFont(Font):
    def __init__(self, file: FontFile) -> None:
        try:
            face = self._face = TTFontFile(str(file.path), subfontIndex=file.member)
        except TTFError:
            face = None
        if face is None or file.weight not in (0, 400):
            raise ValueError(f"it is not plain TrueType. {NO_HARFBUZZ.removesuffix('.')}")
        self.file, self.name = file, face.name.decode("latin-1")
        self.family = face.familyName.decode("utf-8", "replace")
        self.stamp = f"{zlib.crc32(file.path.read_bytes(), file.member):08x}-unshaped"
        self.letters = frozenset(chr(code) for code, glyph in face.charToGlyph.items() if glyph)
        self.weight = 700 if face.stemV > 120 else 400
        self.slant = face.italicAngle
        self.cap_height = min(face.capHeight / 1000, 0.75)
        self.ascent, self.descent = face.ascent / 1000, face.descent / 1000
        left, bottom, right, top = (edge / 1000 for edge in face.bbox)
        self.box = left, bottom, right, top
        self._codes = {glyph: code for code, glyph in face.charToGlyph.items()}

    def shape(self, text: str, style: RunStyle) -> tuple[Glyph, ...]:
        glyphs = []
        for letter in text:
            drawn = " " if letter.isspace() and letter not in self.letters else letter
            if drawn in self.letters or unicodedata.category(letter) not in ("Cf", "Mn"):
                number = self._face.charToGlyph.get(ord(drawn), 0)
                glyphs.append(Glyph(number, letter, self.advance(number)))
        return tuple(glyphs)

    def advance(self, glyph: int) -> float:
        return float(self._face.hmetrics[glyph][0] / self._face.unitsPerEm)

    def subset(self, glyphs: Collection[int]) -> Subset:
        # ReportLab numbers the glyphs in the order of their letters, after the one for a missing letter.
        order = sorted({0, *glyphs})
        program = self._face.makeSubset([self._codes[glyph] for glyph in order[1:]])
        return Subset(program, {glyph: number for number, glyph in enumerate(order)})
