"""Picture files: checked once, and measured."""

from __future__ import annotations

import hashlib
import io
import re
import warnings
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from urllib.parse import unquote

from PIL import ExifTags, Image

from cardwright.core import limits
from cardwright.core.files import Folder, read_bytes
from cardwright.core.problems import Place
from cardwright.press.graphics import svg
from cardwright.press.graphics.drawings import is_drawing, read_drawing
from cardwright.press.marks import Box, Color, Picture

SUFFIXES = (".svg", ".png", ".jpg", ".jpeg", ".webp")
FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF")
_EMBEDDED = re.compile(r"data:[\w/+.;=-]*,")
_LARGEST_FILE = 512 * 2**20


@dataclass(frozen=True, slots=True)
class Art:
    file: Path
    stamp: str
    width: float
    height: float
    """Upright, in pixels or in a drawing's own units."""
    part: str = ""
    dpi: float = 0.0
    """What a file of pixels says of itself, if anything."""
    color: Color | None = None
    """An icon's own colour, where the game gives it one."""

    def picture(self, box: Box, color: Color | None = None, tint: bool = False) -> Picture:
        if self.color and not tint:
            color, tint = self.color, True
        return Picture(
            self.file, self.stamp, box, self.part, color if tint or is_drawing(self.file) else None, tint
        )


def open_pixels(data: bytes) -> Image.Image:
    """Open a picture without decoding it. Raises ValueError past the limit, and OSError if it is damaged."""
    too_large = ValueError(f"it is past the limit of {limits.PICTURE_PIXELS // 10**6} megapixels")
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(data), formats=FORMATS)
    except Image.DecompressionBombError:
        raise too_large from None
    if image.width * image.height > limits.PICTURE_PIXELS:
        raise too_large
    return image


def stamp_of(file: Path) -> str:
    status = file.stat()
    return _stamp(file, status.st_mtime_ns, status.st_size)


@lru_cache(maxsize=4096)
def _stamp(file: Path, changed: int, size: int) -> str:
    return hashlib.sha256(read_bytes(file, _LARGEST_FILE)).hexdigest()[:20]


@lru_cache(maxsize=4096)
def inspect(file: Path, stamp: str, part: str = "") -> Art:
    """Raises ValueError with a message for the user."""
    if is_drawing(file):
        box = svg.view_box(read_drawing(file, stamp, part))
        assert box
        return Art(file, stamp, box[2], box[3], part)
    try:
        with open_pixels(file.read_bytes()) as image:
            width, height = image.size
            # Only decoding shows that a file is cut off. A JPEG can do it at an eighth of its size.
            image.draft(None, (1, 1))
            image.load()
            if image.getexif().get(ExifTags.Base.Orientation, 1) in (5, 6, 7, 8):
                width, height = height, width
            return Art(file, stamp, width, height, dpi=float(image.info.get("dpi", (0, 0))[0]))
    except (OSError, SyntaxError, EOFError):
        raise ValueError("it is damaged, cut off, or not a PNG, JPEG, WebP or SVG file") from None


def with_links(art: Art, folder: Folder, at: Place) -> Art:
    """resvg opens any file that a drawing links to, so each must be the game's own."""
    stamps, root = [art.stamp], read_drawing(art.file, art.stamp, art.part)
    inside = {f"#{element.get('id')}" for element in root.iter() if "id" in element.attrib}
    for element in root.iter():
        for key, target in element.items():
            if not key.endswith("href") or svg.tag(element) == "a" or _EMBEDDED.match(target):
                continue
            # To an <image>, even a link that starts with # is a file's name.
            pictured = svg.tag(element) == "image" or (svg.tag(element) == "feImage" and target not in inside)
            if pictured or not target.startswith("#"):
                folder.locate(unquote(target), at, art.file.parent)
                stamps.append(stamp_of(folder.find(target, at, art.file.parent)))
    return Art(art.file, "+".join(stamps), art.width, art.height, art.part)
