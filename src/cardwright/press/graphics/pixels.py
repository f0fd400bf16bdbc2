"""Pictures as pixels for a PDF: upright, in sRGB, and no larger than they print."""

from __future__ import annotations

import io
import struct
from dataclasses import dataclass
from typing import Literal

from PIL import Image, ImageOps

from cardwright.core.units import INCH
from cardwright.press.graphics import photos
from cardwright.press.graphics.colors import to_hex
from cardwright.press.marks import Picture

PRINT_DPI = 600
_LONGEST_DRAWN_SIDE = 8000
_SLOW_FILTER_DPI = 300
_WORTH_SHRINKING = 1.25


@dataclass(frozen=True)
class Pixels:
    """An image stream."""

    width: int
    height: int
    grey: bool
    encoding: Literal["jpeg", "png", "raw"]
    data: bytes
    alpha: Pixels | None = None
    converted: bool = True
    """False where `data` is the file's own, and so cost nothing to make."""


def pixel_size(picture: Picture, dpi: float) -> tuple[int, int]:
    """The most pixels that are worth keeping. Nearly equal sizes give one answer, and so are stored once."""
    _, _, width, height = picture.box
    if picture.svg:
        dpi = min(dpi, _SLOW_FILTER_DPI) if picture.svg.slow else dpi
        # Small drawings are icons, whose edges show every pixel.
        dpi *= 2 if max(width, height) < INCH else 1
    across = max(1, round(width * dpi / INCH))
    step = 2 ** max(0, across.bit_length() - 3)
    across = -(-across // step) * step
    if not picture.svg:
        return across, max(1, round(across * height / width))
    # A drawing keeps its proportions, however it is stretched afterwards.
    wide, tall = picture.svg.size
    scale = across / wide * max(1.0, round(height / tall * wide / width, 2))
    scale = min(scale, _LONGEST_DRAWN_SIDE / max(wide, tall))
    return max(1, round(wide * scale)), max(1, round(tall * scale))


def pixels_of(picture: Picture, size: tuple[int, int], compress: bool = True) -> Pixels:
    """Raises ValueError with a message for the user."""
    if picture.svg:
        from cardwright.press.graphics.svg.rendering import render

        return stream_of(_tinted(render(picture.svg, *size, picture.color).image, picture), compress)
    data = photos.read_picture(picture.file)
    try:
        image = photos.open_pixels(data)
        if not picture.tint and image.width <= _WORTH_SHRINKING * size[0] and (own := _as_it_is(image, data)):
            return own
        lossy, is_webp, whole = _is_lossy(image, data), image.format == "WEBP", image.width * image.height
        image = _tinted(_fitted(image, size), picture)
    except (OSError, SyntaxError, EOFError) as error:
        raise ValueError(f"it is damaged ({error})") from None
    if not compress or not lossy or picture.tint:
        return stream_of(image, compress)
    like = len(data) if is_webp and image.width * image.height == whole else 0
    return Pixels(*image.size, False, "jpeg", _jpeg(image.convert("RGB"), like), _alpha(image, compress))


def stream_of(image: Image.Image, compress: bool) -> Pixels:
    """A grey, RGB or RGBA picture, without loss."""
    alpha = _alpha(image, compress)
    image = image.convert("RGB") if image.mode == "RGBA" else image
    if not compress:
        return Pixels(*image.size, image.mode == "L", "raw", image.tobytes(), alpha)
    image.save(file := io.BytesIO(), "PNG", compress_level=3)
    return Pixels(*image.size, image.mode == "L", "png", _png_rows(file.getvalue()), alpha)


def _alpha(image: Image.Image, compress: bool) -> Pixels | None:
    alpha = image.getchannel("A") if image.mode == "RGBA" else None
    return None if alpha is None or alpha.getextrema() == (255, 255) else stream_of(alpha, compress)


def _as_it_is(image: Image.Image, data: bytes) -> Pixels | None:
    """A PDF can hold most JPEGs, and the rows of a plain PNG, without decoding them."""
    if image.mode not in ("RGB", "L") or image.has_transparency_data or photos.other_profile(image):
        return None
    if image.format in ("JPEG", "MPO") and photos.orientation(image) == 1:
        return Pixels(*image.size, image.mode == "L", "jpeg", data, converted=False)
    depth, interlaced = data[24:25], data[28:29]
    if image.format == "PNG" and (depth, interlaced) == (b"\10", b"\0") and b"eXIf" not in data:
        return Pixels(*image.size, image.mode == "L", "png", _png_rows(data), converted=False)
    return None


def _is_lossy(image: Image.Image, data: bytes) -> bool:
    if image.format != "WEBP":
        return image.format in ("JPEG", "MPO")
    position = 12
    while position + 8 <= len(data) and not data.startswith(b"VP8 ", position):
        (length,) = struct.unpack_from("<I", data, position + 4)
        position += 8 + length + length % 2
    return position + 8 <= len(data)


def _fitted(image: Image.Image, size: tuple[int, int]) -> Image.Image:
    width, height = size
    image.draft(None, (height, width) if photos.lies_on_its_side(image) else size)
    ImageOps.exif_transpose(image, in_place=True)
    image = photos.in_srgb(image)
    if image.width > _WORTH_SHRINKING * width:
        return image.resize((width, min(height, image.height)), Image.Resampling.LANCZOS, reducing_gap=3)
    return image


def _tinted(image: Image.Image, picture: Picture) -> Image.Image:
    if not picture.tint or not picture.color:
        return image
    alpha = image.getchannel("A") if image.mode == "RGBA" else None
    if alpha is None or alpha.getextrema() == (255, 255):
        # Without transparency, what is dark is the icon.
        alpha = ImageOps.invert(image.convert("L"))
    tinted = Image.new("RGB", image.size, to_hex(picture.color)[:7])
    tinted.putalpha(alpha)
    return tinted


def _jpeg(image: Image.Image, like: int) -> bytes:
    """`like` is the size of the WebP file that the pixels came from, or 0."""
    if not like:
        image.save(file := io.BytesIO(), "JPEG", quality=92, subsampling=0)
        return file.getvalue()
    # A PDF cannot hold WebP. A much larger JPEG would only preserve the WebP's own blemishes.
    for quality in (90, 82, 75):
        image.save(file := io.BytesIO(), "JPEG", quality=quality, subsampling=2, optimize=True)
        if file.tell() <= 1.2 * like:
            break
    return file.getvalue()


def _png_rows(png: bytes) -> bytes:
    position, rows = 8, []
    while position + 8 <= len(png):
        length, kind = struct.unpack_from(">I4s", png, position)
        if kind == b"IDAT":
            rows.append(png[position + 8 : position + 8 + length])
        position += length + 12
    return b"".join(rows)
