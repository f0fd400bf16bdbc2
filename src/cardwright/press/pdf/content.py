"""Marks to PDF operators."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING

from cardwright.press.graphics.paths import matrix_numbers, numbers, rectangle
from cardwright.press.marks import (
    EVERYWHERE,
    Blur,
    Box,
    Color,
    Gradient,
    Group,
    Lattice,
    Mark,
    Picture,
    Run,
    Shape,
)
from cardwright.press.pdf.file import Reference, Value

if TYPE_CHECKING:
    from cardwright.press.pdf.writer import Pdf


class Content:
    """What one page or form draws. Without resources of its own, its opacity and gradients vanish."""

    def __init__(self, pdf: Pdf, *start: str) -> None:
        self.pdf, self.code = pdf, list(start)
        self.resources: dict[str, dict[str, Value]] = {"XObject": {}, "ExtGState": {}, "Shading": {}}
        self.blends = False
        """Whether it has a mark that mixes with what is under it."""

    def as_form(self, box: Box, group: str = "") -> Reference:
        """Store this as a form. `group` is the colour space of a form that is a transparency group."""
        x, y, width, height = box
        entries: dict[str, Value] = {
            "Type": "/XObject",
            "Subtype": "/Form",
            "BBox": f"[{numbers(x, y, x + width, y + height)}]",
            "Resources": self._used(),
        }
        if group:
            entries["Group"] = f"<< /S /Transparency /I true /CS /{group} >>"
        return self._store(entries)

    @property
    def stands_alone(self) -> bool:
        """Whether marks with no text have named no object of this PDF, so that another can use the code."""
        states = self.resources["ExtGState"].values()
        return not self.resources["XObject"] and all(isinstance(state, str) for state in states)

    def as_page(self) -> dict[str, Value]:
        """Store this, and return the entries of a page that shows it."""
        return {"Contents": self._store({}), "Resources": self._used()}

    def _store(self, entries: dict[str, Value]) -> Reference:
        code = "\n".join(self.code).encode("ascii")
        return self.pdf.file.add_stream(entries, code, compress=not self.pdf.fleeting)

    def _used(self) -> dict[str, Value]:
        return {"Font": self.pdf.text.fonts, **{kind: used for kind, used in self.resources.items() if used}}

    def use(self, kind: str, value: Value) -> str:
        name = f"r{len(self.resources[kind])}"
        self.resources[kind][name] = value
        return f"/{name}"

    def do(self, reference: Reference) -> str:
        """The operator that draws a form or an image."""
        name = f"x{reference.partition(' ')[0]}"
        self.resources["XObject"][name] = reference
        return f"/{name} Do"

    def opacity(self, fill: float, stroke: float) -> str:
        if fill >= 1 and stroke >= 1:
            return ""
        name = f"a{round(fill * 1000)}-{round(stroke * 1000)}"
        self.resources["ExtGState"][name] = f"<< /ca {numbers(fill)} /CA {numbers(stroke)} >>"
        return f"/{name} gs "

    def draw(self, marks: Iterable[Mark]) -> None:
        for mark in marks:
            self.code.append("q")
            if isinstance(mark, Run):
                self._run(mark)
            elif isinstance(mark, Shape):
                self._shape(mark)
            elif isinstance(mark, Group):
                self._group(mark)
            elif min(mark.box[2:]) > 0:
                self._picture(mark)
            self.code.append("Q")

    def _group(self, group: Group) -> None:
        if group.matrix:
            self.code.append(f"{matrix_numbers(group.matrix)} cm")
        if group.clip:
            self.code.append(f"{group.clip} W n")
        if group.hole:
            self.code.append(f"{rectangle(EVERYWHERE)} {group.hole} W* n")
        if group.lattice:
            self.code.append(self.do(self._tiled(group.marks, group.lattice)))
            self.blends |= any(isinstance(mark, Group) and bool(mark.blend) for mark in group.marks)
            return
        if group.opacity >= 1 and not group.blend and not group.mask:
            self.draw(group.marks)
            return
        if group.mask:
            self.code.append(self._masked(self._form(group.mask).as_form(EVERYWHERE, "DeviceRGB")))
        if group.blend:
            mode = group.blend.title().replace("-", "")
            self.code.append(f"{self.use('ExtGState', {'BM': f'/{mode}'})} gs")
            self.blends = True
        # As one transparency group, its parts do not show through each other.
        inner = self._form(group.marks).as_form(EVERYWHERE, "DeviceRGB")
        self.code.append(self.opacity(group.opacity, group.opacity) + self.do(inner))

    def _form(self, marks: Iterable[Mark]) -> Content:
        form = Content(self.pdf)
        form.draw(marks)
        return form

    def _masked(self, mask: Reference) -> str:
        """The operator after which marks show only where the form `mask` is light."""
        return f"{self.use('ExtGState', {'SMask': {'S': '/Luminosity', 'G': mask}})} gs"

    def _tiled(self, marks: tuple[Mark, ...], lattice: Lattice) -> Reference:
        """A form of a row of forms. Viewers round a PDF's own patterns to whole pixels, and show seams."""
        if (marks, lattice) not in self.pdf.lattices:
            drawn = self._form(marks).as_form(EVERYWHERE)
            for count, x, y in ((lattice.columns, lattice.across, 0), (lattice.rows, 0, lattice.down)):
                line = Content(self.pdf)
                line.code = [f"{line.do(drawn)} {matrix_numbers((1, 0, 0, 1, x, y))} cm"] * count
                drawn = line.as_form(EVERYWHERE)
            self.pdf.lattices[marks, lattice] = drawn
        return self.pdf.lattices[marks, lattice]

    def _shape(self, shape: Shape) -> None:
        fill, stroke = shape.fill, shape.stroke
        star = "*" * shape.even_odd
        if isinstance(fill, Gradient):
            self.code.append(f"q {shape.path} W{star} n {self._gradient(fill)} Q")
            fill = None
        if fill or stroke:
            pen = _pen(stroke, shape.line, shape.cap, shape.join, shape.miter, shape.dash) if stroke else ""
            opacity = self.opacity(fill[3] if fill else 1, stroke[3] if stroke else 1)
            paint = f"B{star}" if fill and stroke else f"f{star}" if fill else "S"
            self.code.append(f"{_brush(fill) if fill else ''}{pen}{opacity}{shape.path} {paint}")

    def _gradient(self, gradient: Gradient) -> str:
        paint = f"{self.use('Shading', _shading(gradient, 'DeviceRGB', slice(0, 3)))} sh"
        if all(color[3] >= 1 for color in gradient.colors):
            return paint
        mask = Content(self.pdf)
        mask.code.append(f"{mask.use('Shading', _shading(gradient, 'DeviceGray', slice(3, 4)))} sh")
        return f"{self._masked(mask.as_form(EVERYWHERE, 'DeviceGray'))} {paint}"

    def _run(self, run: Run) -> None:
        self.code.append(self.opacity(run.color[3] or 1, run.outline[3] if run.outline else 1))
        self.code.append(self.pdf.text.draw(run))

    def _picture(self, picture: Picture | Blur) -> None:
        x, y, width, height = picture.box
        drawn = self.do(self.pdf.pictures.store(picture))
        self.code.append(f"{numbers(width, 0, 0, -height, x, y + height)} cm {drawn}")


@lru_cache(maxsize=256)
def _brush(color: Color) -> str:
    return f"{numbers(*color[:3])} rg\n"


@lru_cache(maxsize=256)
def _pen(color: Color, width: float, cap: int, join: int, miter: float, dash: tuple[float, ...]) -> str:
    dashes = f"[{numbers(*dash)}] 0 d\n" if dash else ""
    return f"{numbers(*color[:3])} RG {numbers(width)} w {cap} J {join} j\n{numbers(miter)} M\n{dashes}"


def _shading(gradient: Gradient, space: str, channels: slice) -> str:
    colors = [numbers(*list(color)[channels]) for color in gradient.colors]
    points = zip([colors[0], *colors, colors[-1]], [0.0, *gradient.stops, 1.0], strict=True)
    spans = [(first, last, end) for (first, start), (last, end) in pairwise(points) if end - start > 1e-4]
    steps = [
        f"<< /FunctionType 2 /Domain [0 1] /N 1 /C0 [{first}] /C1 [{last}] >>" for first, last, _ in spans
    ]
    bounds = numbers(*(end for _, _, end in spans[:-1]))
    (x, y), end = gradient.start, gradient.end
    coords = (x, y, 0, x, y, abs(complex(*end) - complex(x, y))) if gradient.radial else (x, y, *end)
    return (
        f"<< /ShadingType {3 if gradient.radial else 2} /ColorSpace /{space} /Coords [{numbers(*coords)}] "
        f"/Extend [true true] /Function << /FunctionType 3 /Domain [0 1] /Functions [{' '.join(steps)}] "
        f"/Bounds [{bounds}] /Encode [{'0 1 ' * len(steps)}] >> >>"
    )
