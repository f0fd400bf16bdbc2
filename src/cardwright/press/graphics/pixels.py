"""Pictures as pixels for a PDF: upright, in sRGB, and no larger than they print."""

from __future__ import annotations

import copy
import io
import struct
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree

from PIL import ExifTags, Image, ImageOps

from cardwright.press.graphics.art import open_pixels
from cardwright.press.graphics.colors import BLACK, to_hex
from cardwright.press.graphics.drawings import is_drawing, read_drawing
from cardwright.press.marks import Box, Color, Picture

_LONGEST_SIDE = 8000


@dataclass(frozen=True)
class Pixels:
    """An image stream, already compressed."""

    width: int
    height: int
    grey: bool
    jpeg: bool
    data: bytes
    alpha: Pixels | None = None


def pixels_of(picture: Picture, width: int, height: int) -> Pixels:
    """`width` and `height` are the most pixels that are worth keeping."""
    if is_drawing(picture.file):
        root = read_drawing(picture.file, picture.stamp, picture.part)
        image, photo = _render(root, width, height, picture.color, picture.file.parent), False
    else:
        data = picture.file.read_bytes()
        image = open_pixels(data)
        photo = image.format in ("JPEG", "MPO")
        orientation = image.getexif().get(ExifTags.Base.Orientation, 1)
        as_it_is = photo and image.mode in ("RGB", "L") and orientation == 1 and not picture.tint
        if as_it_is and image.width <= 1.25 * width and not _profile(image):
            return Pixels(*image.size, image.mode == "L", True, data)
        image.draft(None, (height, width) if orientation in (5, 6, 7, 8) else (width, height))
        ImageOps.exif_transpose(image, in_place=True)
        image = _in_srgb(image)
        if image.width > 1.25 * width:
            image = image.resize((width, min(height, image.height)), Image.Resampling.LANCZOS, reducing_gap=3)
    alpha = image.getchannel("A") if image.mode == "RGBA" else None
    alpha = None if alpha is None or alpha.getextrema() == (255, 255) else alpha
    if picture.tint and picture.color:
        # Without transparency, what is dark is the icon.
        alpha = alpha or ImageOps.invert(image.convert("L"))
        image = Image.new("RGB", image.size, to_hex(picture.color)[:7])
    return _compress(image.convert("RGB"), photo and not picture.tint, alpha)


def _profile(image: Image.Image) -> bytes | None:
    """The colour profile, unless it is sRGB already."""
    profile: bytes | None = image.info.get("icc_profile")
    return profile if profile and b"sRGB" not in profile.replace(b"\0", b"") else None


def _in_srgb(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):
        image = image.convert("I").point(lambda value: value / 257).convert("L")
    mode = "RGBA" if image.has_transparency_data else "RGB"
    if (profile := _profile(image)) and image.mode in ("RGB", "RGBA", "CMYK"):
        from PIL import ImageCms

        try:
            source, target = io.BytesIO(profile), ImageCms.createProfile("sRGB")
            image = ImageCms.profileToProfile(image, source, target, outputMode=mode) or image
        except (ImageCms.PyCMSError, OSError):
            return image.convert(mode)
    return image if image.mode == mode else image.convert(mode)


def _compress(image: Image.Image, photo: bool, alpha: Image.Image | None = None) -> Pixels:
    file = io.BytesIO()
    if photo:
        image.save(file, "JPEG", quality=92, subsampling=0)
    else:
        image.save(file, "PNG", compress_level=3)
    data = file.getvalue() if photo else _png_stream(file.getvalue())
    return Pixels(*image.size, image.mode == "L", photo, data, _compress(alpha, False) if alpha else None)


def _png_stream(png: bytes) -> bytes:
    """A PNG's compressed rows, which a PDF can hold as they are."""
    position, rows = 8, []
    while position < len(png):
        length, kind = struct.unpack_from(">I4s", png, position)
        if kind == b"IDAT":
            rows.append(png[position + 8 : position + 8 + length])
        position += length + 12
    return b"".join(rows)


def _render(
    root: ElementTree.Element, width: int, height: int, color: Color | None, folder: Path | None
) -> Image.Image:
    import resvg_py

    from cardwright.press.text.fonts import packaged_font

    root = copy.copy(root)
    shrink = min(1.0, _LONGEST_SIDE / max(width, height))
    size = {"width": str(max(1, round(width * shrink))), "height": str(max(1, round(height * shrink)))}
    root.attrib = {"color": to_hex(color or BLACK), **root.attrib, **size, "preserveAspectRatio": "none"}
    if not root.tag.startswith("{"):
        root.set("xmlns", "http://www.w3.org/2000/svg")
    fonts = [str(font[0]) for weight in (400, 700) if (font := packaged_font("Fira Sans", weight))]
    png = resvg_py.svg_to_bytes(
        svg_string=ElementTree.tostring(root, encoding="unicode"),
        resources_dir=str(folder) if folder else None,
        dpi=96,
        skip_system_fonts=True,
        font_files=fonts,
        font_family="Fira Sans",
        serif_family="Fira Sans",
        sans_serif_family="Fira Sans",
        monospace_family="Fira Sans",
    )
    return open_pixels(png).convert("RGBA")


def inked_box(root: ElementTree.Element, box: Box) -> Box:
    """The part of `box` on which the drawing leaves a mark."""
    root = copy.deepcopy(root)
    root.set("viewBox", " ".join(map(str, box)))
    # Links are not checked yet, so none may be followed.
    for element in root.iter():
        element.attrib = {k: v for k, v in element.items() if not k.endswith("href") or v.startswith("#")}
    side = 1500
    left, top, right, bottom = _render(root, side, side, None, None).getbbox() or (0, 0, side, side)
    across, down = box[2] / side, box[3] / side
    return box[0] + left * across, box[1] + top * down, (right - left) * across, (bottom - top) * down
