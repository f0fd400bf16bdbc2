"""Pictures as PNG, JPEG or WebP files."""

from __future__ import annotations

import io
import struct
import zlib
from typing import Any, Literal

import numpy as np
from PIL import Image

from cardwright.press.pdf.raster import Raster

Format = Literal["png", "jpeg", "webp"]
SUFFIXES = {"png": ".png", "jpeg": ".jpg", "webp": ".webp"}
LONGEST_SIDE = 16_383
"""WebP holds no more."""
_STRIP_ROWS = 128


def encode(raster: Raster, kind: Format, dpi: float) -> bytes:
    if kind == "png":
        return _png(raster, dpi)
    image, file = Image.fromarray(raster), io.BytesIO()
    if kind == "jpeg":
        # Full colour resolution keeps small coloured text sharp.
        image.save(file, "JPEG", quality=92, subsampling=0, dpi=(dpi, dpi))
    else:
        exif = Image.Exif()
        exif.update({282: dpi, 283: dpi, 296: 2})
        image.save(file, "WEBP", quality=92, method=2, exif=exif)
    return file.getvalue()


def _png(raster: Raster, dpi: float) -> bytes:
    """Pillow's writer tries every filter on every row, and deflates slowly. This is far quicker."""
    height, width, channels = raster.shape
    rows = raster.reshape(height, width * channels)
    # Filter 2 stores each row as its difference from the one above.
    strip = np.full((_STRIP_ROWS, 1 + width * channels), 2, np.uint8)
    deflate = _compressor()
    data = [deflate.compress(b"\2" + rows[0].tobytes())]
    for top in range(1, height, _STRIP_ROWS):
        count = min(_STRIP_ROWS, height - top)
        np.subtract(rows[top : top + count], rows[top - 1 : top + count - 1], out=strip[:count, 1:])
        data.append(deflate.compress(strip[:count]))
    data.append(deflate.flush())
    per_metre = round(dpi / 0.0254)
    chunks = {
        b"IHDR": struct.pack(">IIBBBBB", width, height, 8, {3: 2, 4: 6}[channels], 0, 0, 0),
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
