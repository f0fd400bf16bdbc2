"""Pixels as a PDF's image object."""

from __future__ import annotations

from cardwright.press.graphics.pixels import Pixels
from cardwright.press.pdf.file import PdfFile, Reference, Value


def add_image(file: PdfFile, pixels: Pixels) -> Reference:
    entries: dict[str, Value] = {
        "Type": "/XObject",
        "Subtype": "/Image",
        "Width": pixels.width,
        "Height": pixels.height,
        "BitsPerComponent": 8,
        "ColorSpace": "/DeviceGray" if pixels.grey else "/DeviceRGB",
    }
    if pixels.encoding == "jpeg":
        entries["Filter"] = "/DCTDecode"
    elif pixels.encoding == "png":
        entries["Filter"] = "/FlateDecode"
        entries["DecodeParms"] = {
            "Predictor": 15,
            "Colors": 1 if pixels.grey else 3,
            "Columns": pixels.width,
        }
    if pixels.alpha:
        entries["SMask"] = add_image(file, pixels.alpha)
    return file.add_stream(entries, pixels.data)
