"""Faces as pixels. They are drawn as a PDF and then rasterised, so they cannot differ from the print."""

from __future__ import annotations

import threading
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import pypdfium2 as pdfium
from PIL import Image, ImageChops

from cardwright.deck.sizes import INCH, Size
from cardwright.press.colors import BLACK
from cardwright.press.layout.paint import card_outline
from cardwright.press.marks import Face, Shape
from cardwright.press.pdf import Pdf

# PDFium must never be entered by two threads at once.
_PDFIUM = threading.Lock()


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

    @property
    def margin(self) -> int:
        return _pixels(self.bleed, self.dpi)

    def size(self, card: Size) -> tuple[int, int]:
        width, height = (_pixels(side, self.dpi) + 2 * self.margin for side in (card.width, card.height))
        return self.pixels or (width, height)


def picture(face: Face, dpi: float = 300, bleed: float = 0.0) -> Image.Image:
    """One face as an RGB picture."""
    return next(pictures([face], Frame(dpi, bleed)))


def pictures(faces: Sequence[Face], frame: Frame) -> Iterator[Image.Image]:
    """Each face in turn. This is quicker than one at a time, since they share their fonts and art."""
    masks: dict[tuple[Size, str], Image.Image] = {}
    for face, image in zip(faces, _pages(faces, frame), strict=True):
        if frame.radius is not None:
            if (face.size, face.shape) not in masks:
                whole = (0, 0, face.size.width, face.size.height)
                black = Shape(card_outline(face.shape, whole, frame.radius), BLACK)
                (mask,) = _pages([Face(face.size, face.shape, (black,))], frame)
                masks[face.size, face.shape] = ImageChops.invert(mask.getchannel(0))
            image.putalpha(masks[face.size, face.shape])
        yield image


def _pages(faces: Sequence[Face], frame: Frame) -> Iterator[Image.Image]:
    pdf = Pdf("", dpi=frame.dpi)
    for face in faces:
        # A point of this page is a pixel, so the cut falls exactly between two of them.
        width, height = frame.size(face.size)
        edge = frame.margin
        pdf.canvas.setPageSize((width, height))
        pdf.canvas.translate(edge, edge)
        pdf.canvas.scale((width - 2 * edge) / face.size.width, (height - 2 * edge) / face.size.height)
        pdf.place(face)
        pdf.canvas.showPage()
    content = pdf.finish()
    with _PDFIUM:
        document = pdfium.PdfDocument(content)
    try:
        for number in range(len(faces)):
            with _PDFIUM:
                page = document[number]
                bitmap = page.render(rev_byteorder=True, may_draw_forms=False)
                image = bitmap.to_pil()
                bitmap.close()
                page.close()
            yield image
    finally:
        with _PDFIUM:
            document.close()


def _pixels(length: float, dpi: float) -> int:
    # Half a pixel rounds up, whatever the floating point made of it.
    return int(length * dpi / INCH + 0.5001)
