"""The pictures of one PDF. Each is stored once, as a form or an image that fills the unit square."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from cardwright.core.problems import Place
from cardwright.press.graphics.art import unusable
from cardwright.press.graphics.colors import BLACK
from cardwright.press.graphics.pixel_cache import made_once, print_pixels
from cardwright.press.graphics.pixels import pixel_size, pixels_of
from cardwright.press.marks import Blur, Picture, Svg
from cardwright.press.pdf.content import Content
from cardwright.press.pdf.file import Reference, Value
from cardwright.press.pdf.images import add_image

if TYPE_CHECKING:
    from cardwright.press.pdf.writer import Pdf

_MOST_COLORS = 8
_Code = tuple[list[str], dict[str, dict[str, Value]]]
_written = WeakKeyDictionary[Svg, dict[object, _Code]]()
"""Each drawing's operators and resources in each colour, since a run makes several PDFs of the same art."""


class Pictures:
    def __init__(self, pdf: Pdf) -> None:
        self.pdf = pdf
        self._stored: dict[object, Reference] = {}

    def store(self, picture: Picture | Blur) -> Reference:
        if isinstance(picture, Blur):
            if picture not in self._stored:
                self._stored[picture] = self._blurred(picture)
            return self._stored[picture]
        size = None if picture.is_vector else pixel_size(picture, self.pdf.dpi)
        if (picture.look, size) not in self._stored:
            self._stored[picture.look, size] = self._pixels(picture, size) if size else self._shapes(picture)
        return self._stored[picture.look, size]

    def _blurred(self, blur: Blur) -> Reference:
        from cardwright.press.pdf.blurs import blur_pixels

        make = partial(blur_pixels, blur, self.pdf.sketch, compress=not self.pdf.fleeting)
        return add_image(self.pdf.file, make() if self.pdf.fleeting else made_once(blur, make))

    def _shapes(self, picture: Picture) -> Reference:
        from cardwright.press.graphics.svg.shapes import colored

        assert picture.svg
        form, known = Content(self.pdf), _written.setdefault(picture.svg, {})
        if same := known.get(picture.look):
            form.code, form.resources = same
            return form.as_form((0, 0, 1, 1))
        x, y, width, height = picture.svg.view
        form.code = [f"{1 / width:.10f} 0 0 {-1 / height:.10f} {-x / width:.8f} {1 + y / height:.8f} cm"]
        form.draw(colored(picture.svg.shapes or (), picture.color or BLACK, picture.tint))
        if form.stands_alone and len(known) < _MOST_COLORS:
            known[picture.look] = ["\n".join(form.code)], form.resources
        return form.as_form((0, 0, 1, 1))

    def _pixels(self, picture: Picture, size: tuple[int, int]) -> Reference:
        try:
            pixels = (
                pixels_of(picture, size, compress=False) if self.pdf.fleeting else print_pixels(picture, size)
            )
        except ValueError as error:
            raise unusable(picture.file, str(error), Place(picture.file)) from None
        # A small picture is the same pixels, however large it prints.
        same = picture.look, pixels.width, pixels.height
        if same not in self._stored:
            self._stored[same] = add_image(self.pdf.file, pixels)
        return self._stored[same]
