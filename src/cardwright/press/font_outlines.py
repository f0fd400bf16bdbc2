"""Letters' outlines, for outlined text and for fonts that ReportLab cannot embed as they are.

Those are variable fonts, and fonts with CFF outlines, as most CJK fonts have.
Only the letters that a PDF uses are redrawn as TrueType, so a font of 60,000 glyphs costs little.
"""

from __future__ import annotations

import io
import re
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from fontTools.pens.cu2quPen import Cu2QuPen
from fontTools.pens.recordingPen import DecomposingRecordingPen
from fontTools.pens.svgPathPen import SVGPathPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont, TTLibError
from reportlab.pdfbase.ttfonts import TTFontFace

from cardwright.press.marks import Run
from cardwright.press.paths import svg_path

if TYPE_CHECKING:
    from cardwright.press.fonts import Font


class OutlineFace:
    """Stands in for ReportLab's TTFontFace, whose names it keeps."""

    subfontNameX = b""

    def __init__(self, path: Path, weight: int) -> None:
        try:
            self.font = TTFont(io.BytesIO(path.read_bytes()), fontNumber=0, lazy=True)
            self.glyphs = self.font.getGlyphSet(location={"wght": weight} if weight else None)
        except (TTLibError, ImportError, AssertionError) as error:
            raise ValueError(str(error)) from None
        if "OS/2" in self.font and self.font["OS/2"].fsType & 0xF == 2:
            raise ValueError("its licence forbids embedding")
        self.em = self.font["head"].unitsPerEm
        self.name = re.sub(r"[^A-Za-z0-9-]", "", self.font["name"].getDebugName(6) or "Font").encode()
        self.capHeight = (getattr(self.font.get("OS/2"), "sCapHeight", 0) or 0.7 * self.em) * 1000 / self.em
        cmap = self.font.getBestCmap() or {}
        self.charToGlyph = {code: self.font.getGlyphID(name) for code, name in cmap.items()}
        self.glyphToChar = {glyph: [code] for code, glyph in reversed(self.charToGlyph.items())}
        self.charWidths: dict[int, float] = {}

    def _glyph(self, code: int) -> Any:
        return self.glyphs[self.font.getGlyphName(self.charToGlyph.get(code, 0))]

    def getCharWidth(self, code: int) -> float:
        if code not in self.charWidths:
            self.charWidths[code] = self._glyph(code).width * 1000 / self.em
        return self.charWidths[code]

    def addSubsetObjects(self, doc: Any, fontname: str, subset: list[int]) -> Any:
        from fontTools.fontBuilder import FontBuilder

        names = {code: f"g{code}" for code in subset if code}
        outlines = {".notdef": TTGlyphPen(None).glyph()}
        metrics = {".notdef": (self.em // 2, 0)}
        for code, name in names.items():
            flat, pen = DecomposingRecordingPen(self.glyphs), TTGlyphPen(None)
            self._glyph(code).draw(flat)
            flat.replay(Cu2QuPen(pen, self.em / 2000, reverse_direction="glyf" not in self.font))
            outlines[name] = pen.glyph()
            left = min((x for x, _ in outlines[name].coordinates), default=0)
            metrics[name] = (round(self._glyph(code).width), round(left))
        builder = FontBuilder(self.em, isTTF=True)
        builder.updateHead(created=0, modified=0)
        builder.setupGlyphOrder(list(outlines))
        builder.setupCharacterMap(names)
        builder.setupGlyf(outlines)
        builder.setupHorizontalMetrics(metrics)
        builder.setupHorizontalHeader(ascent=self.font["hhea"].ascent, descent=self.font["hhea"].descent)
        builder.setupNameTable(dict.fromkeys(("familyName", "fullName", "psName"), self.name.decode()))
        builder.setupOS2(fsType=0, sTypoAscender=self.font["hhea"].ascent)
        builder.setupPost()
        file = io.BytesIO()
        builder.save(file)
        file.seek(0)
        face = TTFontFace(file)
        face.filename = self.name.decode()
        return face.addSubsetObjects(doc, fontname, subset)


@lru_cache(maxsize=16)
def _face_of(font: Font) -> OutlineFace:
    return font.face if isinstance(font.face, OutlineFace) else OutlineFace(font.path, font.weight)


def outline_of(run: Run, font: Font) -> str:
    """The letters of `run` as a PDF path."""
    face, glyphs, x = _face_of(font), list(run.glyphs), 0.0
    for letter in "" if glyphs else run.text:
        glyphs.append((face.charToGlyph.get(ord(letter), 0), x, 0.0))
        x += font.width(letter) + run.spacing / run.size
    scale, path = run.size / face.em, []
    for glyph, x, y in glyphs:
        pen = SVGPathPen(face.glyphs)
        face.glyphs[face.font.getGlyphName(glyph)].draw(pen)
        path.append(svg_path(pen.getCommands(), (run.x + x * run.size, run.y - y * run.size, scale, -scale)))
    return " ".join(path).strip() or "0 0 m"
