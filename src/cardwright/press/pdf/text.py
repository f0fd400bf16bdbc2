"""Runs of text to PDF operators, and the fonts that they need."""

from __future__ import annotations

from reportlab.pdfbase import pdfdoc

from cardwright.press.graphics.paths import numbers
from cardwright.press.marks import Color, Run
from cardwright.press.pdf.file import PdfFile
from cardwright.press.text.fonts import Font, label_font, load_font


class PdfText:
    """The text of one PDF."""

    def __init__(self, file: PdfFile) -> None:
        self._document = file.document
        self._fonts: dict[object, Font] = {}
        self.fonts = pdfdoc.PDFObjectReference(pdfdoc.BasicFonts).format(file.document).decode()
        """What every content stream's resources give as their `Font`."""

    def draw(self, run: Run) -> str:
        """The operators that draw `run`, where y grows downwards. The caller sets its opacity."""
        if (run.font, run.weight) not in self._fonts:
            self._fonts[run.font, run.weight] = load_font(run.font, run.weight)
        font, code = self._fonts[run.font, run.weight], []
        if run.outline:
            ink = numbers(*run.outline[:3])
            code.append(f"{ink} RG {ink} rg {numbers(2 * run.line)} w 1 j 1 J {self._outline(run, font)}")
        if not run.color[3]:
            return "\n".join(code)
        code.append(f"{numbers(*run.color[:3])} rg")
        if run.glyphs:
            code.append(f"/Span << /ActualText <feff{run.text.encode('utf-16-be').hex()}> >> BDC BT")
            for glyph, x, y in run.glyphs:
                code.append(f"1 0 0 -1 {numbers(run.x + x * run.size, run.y - y * run.size)} Tm")
                code.append(self._show(font, font.code_for(glyph), run.size))
            code.append("ET EMC")
        else:
            code.append(f"BT {numbers(run.spacing)} Tc 1 0 0 -1 {numbers(run.x, run.y)} Tm")
            code.append(f"{self._show(font, run.text, run.size)} ET")
        return "\n".join(code)

    def label(
        self, text: str, at: tuple[float, float], size: float, align: str, bold: bool, color: Color
    ) -> str:
        """The operators for a line of small print on a page. Letters that its font lacks are left out."""
        font = label_font(bold)
        text = "".join(letter for letter in " ".join(text.split()) if letter in font.letters)
        x = at[0] - font.width(text) * size * {"left": 0, "right": 1}.get(align, 0.5)
        return f"q {numbers(*color[:3])} rg BT {numbers(x, at[1])} Td {self._show(font, text, size)} ET Q"

    def finish(self) -> None:
        """Embed the fonts. ReportLab does that as it saves."""

    def _show(self, font: Font, text: str, size: float) -> str:
        embedded, document = font.embedded, self._document
        return " ".join(
            f"{embedded.getSubsetInternalName(subset, document)} {numbers(size)} Tf <{codes.hex()}> Tj"
            for subset, codes in embedded.splitString(text, document)
        )

    def _outline(self, run: Run, font: Font) -> str:
        """As shapes where possible, so that whoever copies or searches the text finds it once."""
        if font.outlines is None:
            start = f"{numbers(run.spacing)} Tc 1 0 0 -1 {numbers(run.x, run.y)} Tm"
            return f"BT 2 Tr {start} {self._show(font, run.text, run.size)} 0 Tr ET"
        glyphs, x = list(run.glyphs), 0.0
        for letter in "" if glyphs else run.text:
            glyphs.append((font.face.charToGlyph.get(ord(letter), 0), x, 0.0))
            x += font.width(letter) + run.spacing / run.size
        frames = (
            (g, (run.x + x * run.size, run.y - y * run.size, run.size, -run.size)) for g, x, y in glyphs
        )
        path = " ".join(font.outlines.path(glyph, frame) for glyph, frame in frames).strip()
        return f"{path} B" if path else ""
