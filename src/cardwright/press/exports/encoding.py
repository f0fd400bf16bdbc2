"""Pictures as PNG, JPEG or WebP files."""

from __future__ import annotations

import io
import struct
import zlib
from typing import Any, Literal

from PIL import Image, ImageChops

Format = Literal["png", "jpeg", "webp"]
SUFFIXES = {"png": ".png", "jpeg": ".jpg", "webp": ".webp"}
LONGEST_SIDE = 16_383
"""WebP holds no more."""
_STRIP_ROWS = 128


def encode(image: Image.Image, kind: Format, dpi: float) -> bytes:
    if kind == "png":
        return _png(image, dpi)
    file = io.BytesIO()
    if kind == "jpeg":
        # Full colour resolution keeps small coloured text sharp.
        image.save(file, "JPEG", quality=92, subsampling=0, dpi=(dpi, dpi))
    else:
        exif = Image.Exif()
        exif.update({282: dpi, 283: dpi, 296: 2})
        image.save(file, "WEBP", quality=92, method=2, exif=exif)
    return file.getvalue()


def _png(image: Image.Image, dpi: float) -> bytes:
    """Pillow's writer tries every filter on every row, and deflates slowly. This is far quicker."""
    width, height = image.size
    row = width * len(image.mode)
    deflate = _compressor()
    data = []
    for top in range(0, height, _STRIP_ROWS):
        bottom = min(top + _STRIP_ROWS, height)
        strip, above = image.crop((0, top, width, bottom)), image.crop((0, top - 1, width, bottom - 1))
        change = memoryview(ImageChops.subtract_modulo(strip, above).tobytes())
        # Filter 2 stores each row as its difference from the one above.
        data.append(
            deflate.compress(b"\2".join([b"", *(change[n : n + row] for n in range(0, len(change), row))]))
        )
    data.append(deflate.flush())
    per_metre = round(dpi / 0.0254)
    chunks = {
        b"IHDR": struct.pack(">IIBBBBB", width, height, 8, {"RGB": 2, "RGBA": 6}[image.mode], 0, 0, 0),
        b"pHYs": struct.pack(">IIB", per_metre, per_metre, 1),
        b"IDAT": b"".join(data),
        b"IEND": b"",
    }
    parts = [b"\x89PNG\r\n\x1a\n"]
    for name, body in chunks.items():
        parts += [
            struct.pack(">I", len(body)),
            name,
            body,
            struct.pack(">I", zlib.crc32(body, zlib.crc32(name))),
        ]
    return b"".join(parts)


def _compressor() -> Any:
    try:
        from isal import isal_zlib
    except ImportError:
        # isal has no wheel for Windows on ARM.
        return zlib.compressobj(1)
    return isal_zlib.compressobj(1)
