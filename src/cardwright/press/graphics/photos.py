"""Picture files, and especially those made of pixels: read, checked once, and measured."""

from __future__ import annotations

import hashlib
import io
import struct
import warnings
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from PIL import ExifTags, Image

from cardwright.core import limits
from cardwright.core.files import read_bytes

FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF")
_NEARLY_WHITE = 207
_LARGEST_FILE = 512 * 2**20


class Measures(NamedTuple):
    width: int
    height: int
    """Both in pixels, once the picture is upright."""
    dpi: float
    """What the file says of itself, or 0."""
    blank_corners: bool
    """All four are clear or white."""
    opaque: bool
    """Whether its format leaves no room for transparency."""


def read_picture(file: Path, limit: int = _LARGEST_FILE) -> bytes:
    return read_bytes(file, limit)


def stamp_of(file: Path) -> str:
    """A digest of the file's content."""
    status = file.stat()
    return _stamp(file, status.st_mtime_ns, status.st_size)


@lru_cache(maxsize=4096)
def _stamp(file: Path, changed: int, size: int) -> str:
    return hashlib.sha256(read_picture(file)).hexdigest()[:20]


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


def check_photo(data: bytes) -> Measures:
    """Raises ValueError with a message for the user."""
    try:
        with open_pixels(data) as image:
            width, height = image.size
            # Only decoding shows that a file is cut off. A JPEG can do it at an eighth of its size.
            image.draft(None, (1, 1))
            image.load()
            if lies_on_its_side(image):
                width, height = height, width
            dpi = float(image.info.get("dpi", (0, 0))[0])
            return Measures(
                width, height, dpi, _has_blank_corners(image), opaque=not image.has_transparency_data
            )
    except (OSError, SyntaxError, EOFError, struct.error):
        raise ValueError("it is damaged, cut off, or not a PNG, JPEG, WebP or SVG file") from None


def _has_blank_corners(image: Image.Image) -> bool:
    corners = ((x, y, x + 1, y + 1) for x in (0, image.width - 1) for y in (0, image.height - 1))
    pixels = (image.crop(corner).convert("RGBA").tobytes() for corner in corners)
    return all(alpha < 128 or min(color) > _NEARLY_WHITE for *color, alpha in pixels)


def orientation(image: Image.Image) -> int:
    """How a camera was held, as Exif numbers it. 1 is upright."""
    number = image.getexif().get(ExifTags.Base.Orientation, 1)
    return int(number) if number in range(2, 9) else 1


def lies_on_its_side(image: Image.Image) -> bool:
    return orientation(image) >= 5


def other_profile(image: Image.Image) -> bytes | None:
    """The colour profile, unless it is sRGB already."""
    profile: bytes | None = image.info.get("icc_profile")
    return profile if profile and b"sRGB" not in profile.replace(b"\0", b"") else None


def in_srgb(image: Image.Image) -> Image.Image:
    """The picture as RGB or RGBA."""
    if image.mode.startswith("I"):
        image = image.convert("I").point(lambda value: value / 257).convert("L")
    mode = "RGBA" if image.has_transparency_data else "RGB"
    if (profile := other_profile(image)) and image.mode in ("RGB", "RGBA", "CMYK"):
        from PIL import ImageCms

        try:
            source, target = io.BytesIO(profile), ImageCms.createProfile("sRGB")
            image = ImageCms.profileToProfile(image, source, target, outputMode=mode) or image
        except (ImageCms.PyCMSError, OSError):
            return image.convert(mode)
    return image if image.mode == mode else image.convert(mode)
