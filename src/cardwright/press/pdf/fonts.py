"""Fonts in a PDF. Each holds only the glyphs that were used, and says which letters they stand for."""

from __future__ import annotations

import re
import zlib
from abc import ABC, abstractmethod
from collections.abc import Mapping

from cardwright.core.problems import Place, fault
from cardwright.press.graphics.paths import numbers
from cardwright.press.graphics.pixels import stream_of
from cardwright.press.pdf.file import PdfFile, Reference, Value
from cardwright.press.pdf.images import add_image
from cardwright.press.text.font import Font

_EM = (0, 0, 1000, 1000)
_SYMBOLIC = 4
_M_WIDTH = 600


class PdfFont(ABC):
    """A glyph is written as a code, which also tells a reader its letters."""

    digits: int
    """The length of a code, in hexadecimal."""

    def __init__(self, font: Font, name: str) -> None:
        self.font, self.name = font, name
        self.codes: dict[tuple[int, str], int] = {}
        self.glyphs: dict[int, tuple[int, str]] = {}
        """Each code's glyph and letters."""

    def code(self, glyph: int, text: str) -> int | None:
        """The code of `glyph` where it stands for `text`, or None if this font has no codes left."""
        if (glyph, text) not in self.codes:
            code = self._new_code(glyph)
            if code >= 16**self.digits:
                return None
            self.codes[glyph, text] = code
            self.glyphs.setdefault(code, (glyph, text))
        return self.codes[glyph, text]

    def _new_code(self, glyph: int) -> int:
        return len(self.codes) + 1

    @abstractmethod
    def embed(self, file: PdfFile) -> Reference:
        """Add the font to `file`, once all text has been written."""

    def _width(self, glyph: int) -> str:
        return numbers(self.font.advance(glyph) * 1000)

    def _to_unicode(self, file: PdfFile) -> Reference:
        pairs = [
            f"<{code:0{self.digits}x}> <{text.encode('utf-16-be', 'replace').hex()}>"
            for code, (_, text) in sorted(self.glyphs.items())
        ]
        lines = [
            "/CIDInit /ProcSet findresource begin 12 dict begin begincmap",
            "/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def",
            "/CMapName /Adobe-Identity-UCS def /CMapType 2 def",
            f"1 begincodespacerange\n<{'0' * self.digits}> <{'f' * self.digits}>\nendcodespacerange",
        ]
        # A section may hold at most 100.
        for section in (pairs[start : start + 100] for start in range(0, len(pairs), 100)):
            lines += [f"{len(section)} beginbfchar", *section, "endbfchar"]
        lines.append("endcmap CMapName currentdict /CMap defineresource pop end end")
        return file.add_stream({}, "\n".join(lines).encode(), compress=True)


class SubsetFont(PdfFont):
    """A Type 0 font, around a subset of the font's own program."""

    digits = 4

    def _new_code(self, glyph: int) -> int:
        return glyph if self.font.program_kind == "CFF" else super()._new_code(glyph)

    def embed(self, file: PdfFile) -> Reference:
        font, used = self.font, sorted(self.glyphs.items())
        try:
            subset = font.subset({glyph for _, (glyph, _) in used})
        except ValueError as error:
            message = f"this font cannot be put in a PDF ({error}). Use another copy of it, or another font."
            raise fault(Place(font.file.path), "bad-font", message) from None
        digest = zlib.crc32(subset.program)
        tag = "".join(chr(ord("A") + digest // 26**place % 26) for place in range(6))
        name = f"/{tag}+{re.sub('[^A-Za-z0-9-]', '', font.name)[:100] or 'Font'}"
        descriptor: dict[str, Value] = {
            "Type": "/FontDescriptor",
            "FontName": name,
            "Flags": _SYMBOLIC,
            "FontBBox": [round(edge * 1000) for edge in font.box],
            "ItalicAngle": font.slant,
            "Ascent": round(font.ascent * 1000),
            "Descent": round(font.descent * 1000),
            "CapHeight": round(font.cap_height * 1000),
            "StemV": 50 + round((font.weight / 65) ** 2),
        }
        inner: dict[str, Value] = {
            "Type": "/Font",
            "BaseFont": name,
            "CIDSystemInfo": "<< /Registry (Adobe) /Ordering (Identity) /Supplement 0 >>",
            "W": f"[{' '.join(f'{code} [{self._width(glyph)}]' for code, (glyph, _) in used)}]",
        }
        if font.program_kind == "CFF":
            inner["Subtype"] = "/CIDFontType0"
            descriptor["FontFile3"] = file.add_stream(
                {"Subtype": "/CIDFontType0C"}, subset.program, compress=True
            )
        else:
            table = b"".join(subset.numbers.get(glyph, 0).to_bytes(2) for _, (glyph, _) in used)
            inner["Subtype"] = "/CIDFontType2"
            inner["CIDToGIDMap"] = file.add_stream({}, bytes(2) + table, compress=True)
            descriptor["FontFile2"] = file.add_stream(
                {"Length1": len(subset.program)}, subset.program, compress=True
            )
        inner["FontDescriptor"] = file.add(descriptor)
        outer: dict[str, Value] = {
            "Type": "/Font",
            "Subtype": "/Type0",
            "BaseFont": name,
            "Encoding": "/Identity-H",
            "DescendantFonts": [file.add(inner)],
            "ToUnicode": self._to_unicode(file),
        }
        return file.add(outer)


class DrawnFont(PdfFont):
    """A Type 3 font, whose glyphs are drawings: for colour, and for a font that may not be subsetted."""

    digits = 2

    def embed(self, file: PdfFile) -> Reference:
        resources: dict[str, dict[str, Value]] = {"XObject": {}, "ExtGState": {}}
        drawings = {
            f"g{code}": file.add_stream({}, self._drawing(glyph, file, resources).encode(), compress=True)
            for code, (glyph, _) in self.glyphs.items()
        }
        # Poppler takes a Type 3 font's size from its "m", and else parts emoji from their line.
        drawings = {"m": file.add_stream({}, f"{_M_WIDTH} 0 d0".encode()), **drawings}
        font: Mapping[str, Value] = {
            "Type": "/Font",
            "Subtype": "/Type3",
            "FontBBox": [0, 0, 0, 0],
            "FontMatrix": [0.001, 0, 0, 0.001, 0, 0],
            "Resources": resources,
            "CharProcs": drawings,
            "Encoding": {"Differences": [0, *(f"/{name}" for name in drawings)]},
            "FirstChar": 0,
            "LastChar": len(self.glyphs),
            "Widths": [_M_WIDTH, *(self._width(glyph) for glyph, _ in self.glyphs.values())],
            "ToUnicode": self._to_unicode(file),
        }
        return file.add(font)

    def _drawing(self, glyph: int, file: PdfFile, resources: dict[str, dict[str, Value]]) -> str:
        from cardwright.press.text.harfbuzz_font import HarfBuzzFont

        font, code = self.font, [f"{self._width(glyph)} 0 d0"]
        assert isinstance(font, HarfBuzzFont)
        layers = font.layers(glyph)
        if not layers and (bitmap := font.bitmap(glyph)):
            resources["XObject"][f"i{glyph}"] = add_image(file, stream_of(bitmap.image, compress=True))
            left, bottom, width, height = (length * 1000 for length in bitmap.box)
            return f"{code[0]} q {numbers(width, 0, 0, height, left, bottom)} cm /i{glyph} Do Q"
        for layer, color in layers or [(glyph, None)]:
            if path := font.outline(layer, _EM):
                paint = f"{numbers(*color[:3])} rg " if color else ""
                if color and color[3] < 1:
                    name = f"a{round(color[3] * 255)}"
                    resources["ExtGState"][name] = {"ca": color[3]}
                    paint += f"/{name} gs "
                code.append(f"q {paint}{path} f Q")
        return "\n".join(code)
