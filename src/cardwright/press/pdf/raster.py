"""Faces as pixels. They are drawn as a PDF and then rasterised, so they cannot differ from the print."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np
import pypdfium2 as pdfium
from numpy.typing import NDArray
from PIL import Image
from pypdfium2 import raw

from cardwright.core.units import INCH, Size
from cardwright.press.graphics.colors import BLACK
from cardwright.press.graphics.outlines import card_outline
from cardwright.press.marks import Face, Shape, art_of
from cardwright.press.pdf.pdfium import LOCK
from cardwright.press.pdf.writer import Pdf

Raster = NDArray[np.uint8]
"""Rows of RGB or RGBA pixels."""


@dataclass(frozen=True)
class Frame:
    """How a face is fitted into a picture."""

    dpi: float = 300
    bleed: float = 0.0
    """On each side, in points."""
    pixels: tuple[int, int] | None = None
    """The picture's exact size, bleed included. The card is stretched to it, if by a hair."""
    radius: float | None = None
    """Cut the card out on transparency, with corners of this radius. None leaves the picture opaque."""

    def size(self, card: Size) -> tuple[int, int]:
        width, height = (_pixels(side + 2 * self.bleed, self.dpi) for side in (card.width, card.height))
        return self.pixels or (width, height)


def picture(face: Face, dpi: float = 300, bleed: float = 0.0) -> Image.Image:
    """One face as an RGB picture."""
    return next(pictures([face], Frame(dpi, bleed)))


def pictures(faces: Sequence[Face], frame: Frame) -> Iterator[Image.Image]:
    """Each face in turn. This is quicker than one at a time, since they share their fonts and art."""
    return map(Image.fromarray, rasters(faces, frame))


def rasters(faces: Sequence[Face], frame: Frame) -> Iterator[Raster]:
    """As `pictures`, without the cost of converting each for Pillow."""
    masks: dict[tuple[Size, str], Raster] = {}
    for face, raster in zip(faces, _opaque(faces, frame), strict=True):
        if frame.radius is None:
            yield raster
            continue
        if (face.size, face.shape) not in masks:
            cut = card_outline(face.shape, (0, 0, face.size.width, face.size.height), frame.radius)
            (mask,) = _opaque([Face(face.size, face.shape, (Shape(cut, BLACK),))], frame)
            masks[face.size, face.shape] = ~mask[:, :, 0]
        yield np.dstack((raster, masks[face.size, face.shape]))


def first_page(pdf: Iterable[bytes], dpi: float) -> Raster:
    with LOCK, pdfium.PdfDocument(b"".join(pdf)) as document:
        raster: Raster = document[0].render(dpi / INCH, rev_byteorder=True).to_numpy().copy()
    return raster


def _opaque(faces: Sequence[Face], frame: Frame) -> Iterator[Raster]:
    # PDFium decodes a picture once for each page. So faces with the same art lie on one page, on top of each
    # other, and are shown one at a time.
    stacks = [list(stack) for _, stack in groupby(faces, lambda face: (face.size, art_of([face])))]
    pdf = Pdf("", dpi=frame.dpi, fleeting=True)
    for stack in stacks:
        # A point of this page is a pixel, so the card fills a whole number of them.
        card, edge = stack[0].size, frame.bleed * frame.dpi / INCH
        width, height = frame.size(card)
        across, down = (width - 2 * edge) / card.width, (height - 2 * edge) / card.height
        pdf.write(f"{across:.8f} 0 0 {down:.8f} {edge:.6f} {edge:.6f} cm")
        for face in stack:
            pdf.place(face)
        pdf.end_page(Size(width, height))
    content = pdf.finish()
    with LOCK:
        document = pdfium.PdfDocument(content)
    try:
        for number, stack in enumerate(stacks):
            with LOCK:
                page = document[number]
            for shown in range(len(stack)):
                yield _render(page, shown, *frame.size(stack[0].size))
            with LOCK:
                page.close()
    finally:
        with LOCK:
            document.close()


def _render(page: pdfium.PdfPage, shown: int, width: int, height: int) -> Raster:
    raster = np.full((height, width, 3), 255, np.uint8)
    with LOCK:
        for index in range(raw.FPDFPage_CountObjects(page)):
            raw.FPDFPageObj_SetIsActive(raw.FPDFPage_GetObject(page, index), index == shown)
        bitmap = raw.FPDFBitmap_CreateEx(width, height, raw.FPDFBitmap_BGR, raster.ctypes.data, 3 * width)
        raw.FPDF_RenderPageBitmap(bitmap, page, 0, 0, width, height, 0, raw.FPDF_REVERSE_BYTE_ORDER)
        raw.FPDFBitmap_Destroy(bitmap)
    return raster


def _pixels(length: float, dpi: float) -> int:
    # Half a pixel rounds up, whatever the floating point made of it.
    return int(length * dpi / INCH + 0.5001)
