"""The lock round PDFium, and the one use of it that writing a PDF makes."""

from __future__ import annotations

import threading

from PIL import Image

LOCK = threading.Lock()
"""PDFium must never be entered by two threads at once."""


def coverage(pdf: bytes) -> Image.Image:
    """How opaque each pixel of the first page is, with a pixel to a point."""
    import pypdfium2

    with LOCK, pypdfium2.PdfDocument(pdf) as document:
        bitmap = document[0].render(1, fill_color=(0, 0, 0, 0))
        try:
            alpha: Image.Image = bitmap.to_pil().getchannel("A")
        finally:
            bitmap.close()
    return alpha
