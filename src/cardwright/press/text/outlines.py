"""Letters' outlines, read by HarfBuzz: for outlined text, and for fonts that ReportLab cannot embed.

Those are variable fonts, and fonts with CFF outlines, as most CJK fonts have. The letters that a PDF uses go
into it as a Type 3 font, so a font of 60,000 glyphs costs little.
"""

from __future__ import annotations

import zlib
from pathlib import Path
from typing import Any

import uharfbuzz
from reportlab.pdfbase import pdfdoc
from reportlab.pdfbase.ttfonts import TTFont, makeToUnicodeCMap

from cardwright.press.graphics.paths import numbers, svg_path
from cardwright.press.marks import Box

harfbuzz: Any = uharfbuzz


class _Pen:
    """Collects an outline as SVG path data, under the names that HarfBuzz calls."""

    def __init__(self) -> None:
        self.data = ""
        steps = {"moveTo": "M", "lineTo": "L", "qCurveTo": "Q", "curveTo": "C", "closePath": "Z"}
        for name, letter in steps.items():
            setattr(self, name, lambda *points, letter=letter: self._add(letter, points))

    def _add(self, letter: str, points: tuple[tuple[float, float], ...]) -> None:
        self.data += letter + " ".join(numbers(*point) for point in points)


class Outlines:
    """One font file at one weight. It can stand in for ReportLab's TTFontFace, whose names it keeps."""

    def __init__(self, path: Path, weight: int) -> None:
        face = harfbuzz.Face(path.read_bytes())
        if not {"glyf", "CFF ", "CFF2"} & set(face.table_tags):
            raise ValueError("it has no outlines")
        if face.reference_table("OS/2").data[9:10] == b"\2":
            raise ValueError("its licence forbids embedding")
        self.font, self.em = harfbuzz.Font(face), face.upem
        self.font.set_variations({"wght": weight or 400})
        self.name = b"Outlines"
        capitals = self.font.get_metric_position(harfbuzz.OTMetricsTag.CAP_HEIGHT)
        self.capHeight = capitals * 1000 / self.em if capitals else 700
        self.charToGlyph = {code: self.font.get_nominal_glyph(code) for code in face.unicodes}
        self.glyphToChar = {glyph: [code] for code, glyph in reversed(self.charToGlyph.items())}

    def getCharWidth(self, code: int) -> float:
        return float(self.font.get_glyph_h_advance(self.charToGlyph.get(code, 0)) * 1000 / self.em)

    def path(self, glyph: int, frame: Box) -> str:
        """A glyph as a PDF path, from the corner of `frame`, whose width and height are one em."""
        pen = _Pen()
        self.font.draw_glyph_with_pen(glyph, pen)
        return svg_path(pen.data, (frame[0], frame[1], frame[2] / self.em, frame[3] / self.em))


class Type3Font(TTFont):  # type: ignore[misc]
    """Keeps ReportLab's subsets of up to 256 letters, but writes each from outlines."""

    def addObjects(self, doc: Any) -> None:
        def stream(text: str) -> Any:
            entries = pdfdoc.PDFDictionary({"Filter": "/FlateDecode"})
            return doc.Reference(pdfdoc.PDFStream(entries, zlib.compress(text.encode("ascii"))))

        for number, subset in enumerate(self.state[doc].subsets):
            widths, drawings = [self.face.getCharWidth(code) for code in subset], {}
            for index, code in enumerate(subset):
                glyph = self.face.charToGlyph.get(code)
                path = self.face.path(glyph, (0, 0, 1000, 1000)) if glyph else ""
                drawings[f"g{index}"] = stream(f"{numbers(widths[index])} 0 d0 {path and path + ' f'}")
            font = {
                **{"Type": "/Font", "Subtype": "/Type3", "FirstChar": 0, "LastChar": len(subset) - 1},
                **{"FontBBox": "[0 0 0 0]", "FontMatrix": "[0.001 0 0 0.001 0 0]", "Resources": "<< >>"},
                "CharProcs": pdfdoc.PDFDictionary(drawings),
                "Encoding": f"<< /Differences [0 {' '.join(f'/{name}' for name in drawings)}] >>",
                "Widths": f"[{numbers(*widths)}]",
                "ToUnicode": stream(makeToUnicodeCMap(self.fontName, subset)),
            }
            name = self.getSubsetInternalName(number, doc)[1:]
            doc.idToObject[pdfdoc.BasicFonts].dict[name] = doc.Reference(pdfdoc.PDFDictionary(font))
        del self.state[doc]
