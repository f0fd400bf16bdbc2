"""Pictures for a web page, as addresses that hold their own data. The one renderer draws them all."""

from __future__ import annotations

import base64
import io
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby

import numpy as np
from markupsafe import Markup
from PIL import Image

from cardwright.core.units import INCH, Size
from cardwright.press.graphics.art import Art
from cardwright.press.graphics.colors import BLACK
from cardwright.press.graphics.paths import rectangle
from cardwright.press.marks import Color, Face, Shape
from cardwright.press.pdf.raster import Frame, Raster, rasters

_LONGEST_SIDE = 1600
_MOST_COPIED = 2_000_000


@dataclass(frozen=True)
class WebPicture:
    address: str
    width: int
    height: int


class WebPictures:
    """Each picture is drawn once, however often it is shown."""

    def __init__(self) -> None:
        self._drawn: dict[object, WebPicture] = {}
        self._shown: set[WebPicture] = set()
        self._repeated: dict[WebPicture, str] = {}
        self._copied = 0

    def tag(self, picture: WebPicture, alt: str, kind: str = "", style: str = "") -> Markup:
        """An `img`. Once copies would make the page heavy, repeated pictures come from the style sheet."""
        address = picture.address
        self._copied += len(address) * (picture in self._shown)
        if picture in self._shown and self._copied > _MOST_COPIED:
            kind, address = (
                f"{kind} {self._repeated.setdefault(picture, f'p{len(self._repeated)}')}",
                "data:,",
            )
        self._shown.add(picture)
        template = Markup('<img src="{}" width="{}" height="{}" alt="{}" class="{}" style="{}">')
        return template.format(address, picture.width, picture.height, alt, kind.strip(), style)

    def style(self) -> Markup:
        rule = Markup(".{} {{ content: url({}); }}\n")
        return Markup().join(rule.format(name, picture.address) for picture, name in self._repeated.items())

    def faces(self, faces: Sequence[Face], pixels: float) -> list[WebPicture]:
        """Each face, about this many pixels wide. Many at once are quicker, as they share their art."""
        new = {face.key: face for face in faces if (face.key, pixels) not in self._drawn}
        for (size, shape), run in groupby(new.values(), lambda face: (face.size, face.shape)):
            alike, frame = list(run), Frame(_dpi(size, pixels), radius=None if shape == "rectangle" else 0)
            for face, raster in zip(alike, rasters(alike, frame), strict=True):
                self._drawn[face.key, pixels] = _encoded(raster)
        return [self._drawn[face.key, pixels] for face in faces]

    def cards(self, faces: Sequence[Face], pixels: float, alts: Sequence[str]) -> list[Markup]:
        """An `img` for each card. The style sheet rounds a rectangle's corners."""
        kinds = ("card rounded" if face.shape == "rectangle" else "card" for face in faces)
        return list(map(self.tag, self.faces(faces, pixels), alts, kinds))

    def art(self, art: Art, pixels: float, color: Color = BLACK, tint: bool = False) -> WebPicture:
        wanted = pixels if art.svg else min(pixels, art.width)
        if (key := (art, wanted, color, tint)) not in self._drawn:
            self._drawn[key] = _without_paper(*key)
        return self._drawn[key]


@lru_cache(maxsize=32)
def _without_paper(art: Art, pixels: float, color: Color, tint: bool) -> WebPicture:
    """A game's documents share its cover, so the last few are kept."""
    longest = max(art.width, art.height)
    size = Size(100 * art.width / longest, 100 * art.height / longest)
    picture = art.picture((0, 0, size.width, size.height), color, tint)
    dark = Shape(rectangle((-9, -9, size.width + 18, size.height + 18)), BLACK)
    pair = [Face(size, "rectangle", marks) for marks in ((picture,), (dark, picture))]
    white, black = (r.astype(np.float32) for r in rasters(pair, Frame(_dpi(size, pixels))))
    # What looks the same on white and on black is opaque.
    shows = white - black
    opacity = np.clip(255 - (shows[..., :1] + shows[..., 1:2] + shows[..., 2:]) / 3, 0, 255)
    colors = np.clip(black * 255 / np.maximum(opacity, 1), 0, 255)
    return _encoded(np.dstack((colors, opacity)).round().astype(np.uint8))


def _dpi(size: Size, pixels: float) -> float:
    wanted = min(pixels / size.width, _LONGEST_SIDE / max(size.width, size.height))
    return INCH * max(wanted, 1 / min(size.width, size.height))


def _encoded(raster: Raster) -> WebPicture:
    image, file = Image.fromarray(raster), io.BytesIO()
    image.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
    image.save(file, "WEBP", quality=80, method=0)
    return WebPicture(f"data:image/webp;base64,{base64.b64encode(file.getvalue()).decode()}", *image.size)
