"""One picture of cards before and after an edit."""

from __future__ import annotations

import io
import math
from collections.abc import Sequence

from PIL import Image, ImageDraw, ImageFont

from cardwright.core.units import INCH, MM
from cardwright.press.marks import Face, Piece
from cardwright.press.pdf.raster import Frame, pictures
from cardwright.press.text.labels import label_font

Pair = tuple[Piece | None, Piece | None]
"""A card as it was and as it is. None for a card that was added, or removed."""

_MOST_PAIRS = 60
_SIDE, _GAP, _MARGIN, _LABEL = 420, 56, 36, 44
_PAPER, _INK, _FAINT = "#eceef1", "#1f2329", "#8a909a"


def before_and_after(pairs: Sequence[Pair]) -> bytes:
    """A PNG with each old face on the left of its new one."""
    shown = pairs[:_MOST_PAIRS]
    sides = [_faces(*pair) for pair in shown]
    faces = list(dict.fromkeys(face for pair in sides for face in pair if face))
    longest = max((max(face.size.width, face.size.height) for face in faces), default=INCH)
    frame = Frame(dpi=min(_SIDE * INCH / longest, 300), radius=3 * MM)
    images = dict(zip(faces, pictures(faces, frame), strict=True)) if faces else {}
    width = max((image.width for image in images.values()), default=_SIDE // 2)
    height = max((image.height for image in images.values()), default=0)
    across = min(max(round(math.sqrt(len(shown) * 0.8)), 1), 4)
    step = (2 * width + _GAP + 2 * _MARGIN, _LABEL + height + _MARGIN)
    rest = len(pairs) - len(shown)
    footer = f"… and {rest:,} more" if rest else "" if pairs else "No card changed."
    rows = math.ceil(len(shown) / across)
    sheet = Image.new("RGB", (across * step[0], _MARGIN + rows * step[1] + 2 * _LABEL * bool(footer)), _PAPER)
    pen, font = ImageDraw.Draw(sheet), ImageFont.truetype(label_font(bold=True).file.path, 22)
    for index, (pair, both) in enumerate(zip(shown, sides, strict=True)):
        left, top = index % across * step[0] + _MARGIN, index // across * step[1] + _MARGIN + _LABEL
        for x, piece, face, empty in zip(
            (left, left + width + _GAP), pair, both, ("new card", "removed"), strict=True
        ):
            centre = x + width // 2
            if piece and face:
                image = images[face]
                sheet.paste(image, (centre - image.width // 2, top + (height - image.height) // 2), image)
                label = f"{'Before' if x == left else 'After'}, × {piece.card.count}"
                pen.text((centre, top - 14), label, _INK, font, "ms")
            else:
                pen.rounded_rectangle((x, top, x + width, top + height), 14, outline=_FAINT, width=2)
                pen.text((centre, top + height // 2), empty, _FAINT, font, "mm")
        x, y = left + width + _GAP // 2, top + height // 2
        pen.polygon([(x - 10, y - 16), (x + 14, y), (x - 10, y + 16)], _FAINT)
    pen.text((_MARGIN, sheet.height - _MARGIN - _LABEL // 2), footer, _INK, font, "ls")
    file = io.BytesIO()
    sheet.save(file, "PNG", compress_level=3)
    return file.getvalue()


def _faces(old: Piece | None, new: Piece | None) -> tuple[Face | None, Face | None]:
    """The fronts, unless only the backs differ."""
    if old and new and old.front.key == new.front.key and old.back.key != new.back.key:
        return old.back, new.back
    return old.front if old else None, new.front if new else None
