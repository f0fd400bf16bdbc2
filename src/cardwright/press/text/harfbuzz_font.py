"""A font as HarfBuzz reads, shapes and subsets it."""

from __future__ import annotations

import io
import struct
import zlib
from collections.abc import Collection
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple

import uharfbuzz
from PIL import Image

from cardwright.press.graphics.paths import numbers, svg_path
from cardwright.press.marks import Box, Color, RunStyle
from cardwright.press.text.font import Font, FontFile, Glyph, Subset

harfbuzz: Any = uharfbuzz

_LARGEST_READ = 8 * 2**20
"""A larger file is mapped. A smaller one is read, so that a designer can replace it during a preview."""
_PIXELS_TO_THE_EM = 256
_NOT_PRINTED = (
    b"GSUB",
    b"GPOS",
    b"GDEF",
    b"BASE",
    b"MATH",
    b"STAT",
    b"COLR",
    b"CPAL",
    b"SVG ",
    b"vmtx",
    b"vhea",
)
_FORBIDS_EMBEDDING, _FORBIDS_SUBSETS = 0x2, 0x300


class Bitmap(NamedTuple):
    """A colour glyph as pixels."""

    image: Image.Image
    box: Box
    """Left, bottom, width and height, in ems."""


class HarfBuzzFont(Font):
    def __init__(self, file: FontFile) -> None:
        self.file, size = file, file.path.stat().st_size
        content = file.path.read_bytes() if size <= _LARGEST_READ else None
        if content and content[:3] == b"wOF":
            raise ValueError("it is packed for web pages")
        blob = harfbuzz.Blob.from_file_path(file.path) if content is None else content
        face = self._face = harfbuzz.Face(blob, file.member)
        self._tables = set(face.table_tags)
        self._licence = int.from_bytes(face.reference_table("OS/2").data[8:10])
        if self._tables.isdisjoint({"glyf", "CFF ", "CFF2", "CBDT", "sbix"}):
            raise ValueError("it has no outlines")
        if content and _is_cut_short(content):
            raise ValueError("its end is missing")
        if self._licence & 0xF == _FORBIDS_EMBEDDING:
            raise ValueError("its licence forbids embedding")
        font = self._font = harfbuzz.Font(face)
        font.set_variations({"wght": file.weight or 400})
        em = self._em = face.upem
        # The head table holds a checksum of the whole file.
        head = face.reference_table("head").data
        self.stamp = f"{zlib.crc32(content or head, file.weight + 1000 * file.member):08x}"
        names = harfbuzz.OTNameIdPredefined
        self.family = face.get_name(names.TYPOGRAPHIC_FAMILY) or face.get_name(names.FONT_FAMILY) or ""
        self.name = face.get_name(names.POSTSCRIPT_NAME) or file.path.stem
        self.name += f"-{file.weight}" if file.weight else ""
        self.letters = frozenset(map(chr, face.unicodes))
        self.weight = round(font.get_style_value(harfbuzz.StyleTag.WEIGHT))
        self.slant = font.get_style_value(harfbuzz.StyleTag.SLANT_ANGLE)
        self.cap_height = min(
            (font.get_metric_position(harfbuzz.OTMetricsTag.CAP_HEIGHT) or 0) / em or 0.7, 0.75
        )
        extents = font.get_font_extents("ltr")
        self.ascent, self.descent = extents.ascender / em, extents.descender / em
        left, bottom, right, top = struct.unpack_from(">4h", head, 36)
        self.box = left / em, bottom / em, right / em, top / em
        self.colored = face.has_color_layers or face.has_color_paint or face.has_color_png
        self.program_kind = self._program_kind()
        self._outlines: dict[int, str] = {}

    def _program_kind(self) -> str:
        if self.colored or self._licence & _FORBIDS_SUBSETS:
            return ""
        try:
            self.subset([0])
        except ValueError:
            if "CFF2" not in self._tables:
                raise
            return ""
        return "TrueType" if "glyf" in self._tables else "CFF"

    def shape(self, text: str, style: RunStyle) -> tuple[Glyph, ...]:
        buffer = harfbuzz.Buffer()
        buffer.add_codepoints(list(map(ord, text)))
        buffer.direction = "rtl" if style.right_to_left else "ltr"
        # Left to guess, HarfBuzz would take the machine's language.
        buffer.language = style.language or "und"
        buffer.guess_segment_properties()
        buffer.flags = harfbuzz.BufferFlags.REMOVE_DEFAULT_IGNORABLES
        harfbuzz.shape(self._font, buffer, dict(style.features))
        infos, em = buffer.glyph_infos, self._em
        starts = sorted({info.cluster for info in infos})
        letters = {start: text[start:end] for start, end in pairwise([*starts, len(text)])}
        return tuple(
            Glyph(
                info.codepoint,
                letters.pop(info.cluster, ""),
                place.x_advance / em,
                place.x_offset / em,
                place.y_offset / em,
            )
            for info, place in zip(infos, buffer.glyph_positions or (), strict=True)
        )

    def advance(self, glyph: int) -> float:
        return float(self._font.get_glyph_h_advance(glyph) / self._em)

    def has_feature(self, tag: str) -> bool:
        return tag in self._features

    @cached_property
    def _features(self) -> set[str]:
        scripts = range(len(self._face.get_table_script_tags("GSUB")))
        return {tag for script in scripts for tag in self._face.get_language_feature_tags("GSUB", script)}

    def subset(self, glyphs: Collection[int]) -> Subset:
        flags, wanted = harfbuzz.SubsetFlags, harfbuzz.SubsetInput()
        wanted.glyph_set.update(harfbuzz.Set(set(glyphs)))
        wanted.drop_table_tag_set.update(harfbuzz.Set({int.from_bytes(tag) for tag in _NOT_PRINTED}))
        wanted.flags = flags.NOTDEF_OUTLINE | flags.NO_LAYOUT_CLOSURE | flags.SET_OVERLAPS_FLAG
        if is_cff := "glyf" not in self._tables:
            # A PDF has no table of glyph numbers for a CFF font.
            wanted.flags |= flags.RETAIN_GIDS | flags.CFF_IDENTITY_CHARSET
            wanted.flags |= flags.DESUBROUTINIZE | flags.DOWNGRADE_CFF2
        for axis, value in zip(self._face.axis_infos, self._font.get_var_coords_design(), strict=False):
            wanted.pin_axis_location(self._face, axis.tag, value)
        try:
            plan = harfbuzz.SubsetPlan(self._face, wanted)
            face = plan.execute()
        except (RuntimeError, MemoryError, harfbuzz.HarfBuzzError):
            raise ValueError("it is damaged") from None
        program = face.reference_table("CFF ").data if is_cff else face.blob.data
        if not program:
            raise ValueError("it is damaged")
        return Subset(program, dict(plan.old_to_new_glyph_mapping.items()))

    def outline(self, glyph: int, frame: Box) -> str:
        if glyph not in self._outlines:
            pen = _Pen()
            self._font.draw_glyph_with_pen(glyph, pen)
            self._outlines[glyph] = pen.data
        x, y, width, height = frame
        return svg_path(self._outlines[glyph], (x, y, width / self._em, height / self._em))

    def layers(self, glyph: int) -> list[tuple[int, Color | None]]:
        """The flat shapes of a colour glyph, from the lowest. None stands for the text's own colour."""
        if not (layers := self._face.get_glyph_color_layers(glyph)):
            return []
        colors = self._face.get_color_palette(0).colors
        palette = {n: (c.red / 255, c.green / 255, c.blue / 255, c.alpha / 255) for n, c in enumerate(colors)}
        return [(layer.glyph, palette.get(layer.color_index)) for layer in layers]

    def bitmap(self, glyph: int) -> Bitmap | None:
        """A colour glyph that the font holds as a picture, or paints with gradients."""
        extents, em = self._font.get_glyph_extents(glyph), self._em
        if not extents or not extents.width or not extents.height:
            return None
        if png := self._font.get_glyph_color_png(glyph).data:
            box = extents.x_bearing, extents.y_bearing + extents.height, extents.width, -extents.height
            with Image.open(io.BytesIO(png), formats=["PNG"]) as image:
                return Bitmap(image.convert("RGBA"), (box[0] / em, box[1] / em, box[2] / em, box[3] / em))
        if not self._face.glyph_has_color_paint(glyph):
            return None
        painter, scale = harfbuzz.RasterPaint(), _PIXELS_TO_THE_EM
        painter.transform = (scale / em, 0, 0, scale / em, 0, 0)
        painter.set_glyph_extents(extents)
        painter.paint_glyph(self._font, glyph)
        if (painted := painter.render()) is None:
            return None
        left, bottom, width, height, stride = painted.extents
        # Its rows run upwards, and its colours are multiplied by their opacity.
        pixels = Image.frombytes("RGBA", (width, height), painted.buffer, "raw", "BGRa", stride, -1)
        return Bitmap(pixels, (left / scale, bottom / scale, width / scale, height / scale))


def _is_cut_short(content: bytes) -> bool:
    """HarfBuzz reads what there is of a table, so a broken download would print blank letters."""
    if content.startswith(b"ttcf"):
        return False
    tables = struct.iter_unpack(">8xII", content[12 : 12 + 16 * int.from_bytes(content[4:6])])
    return any(start + length > len(content) for start, length in tables)


class _Pen:
    """Collects an outline as SVG path data, under the names that HarfBuzz calls."""

    def __init__(self) -> None:
        self.data = ""
        steps = {"moveTo": "M", "lineTo": "L", "qCurveTo": "Q", "curveTo": "C", "closePath": "Z"}
        for name, letter in steps.items():
            setattr(self, name, lambda *points, letter=letter: self._add(letter, points))

    def _add(self, letter: str, points: tuple[tuple[float, float], ...]) -> None:
        self.data += letter + " ".join(numbers(*point) for point in points)
