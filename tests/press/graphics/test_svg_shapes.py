"""Whatever is kept as vectors must look as resvg draws it."""

import io
import random

import numpy as np
import pytest
import resvg_py
from faces import draw, pdf_of, svg
from PIL import Image

from cardwright.core.files import SHIPPED_GAMES
from cardwright.press.pdf.raster import picture

pytestmark = pytest.mark.usefixtures("here")
SIDE = 400
SHIFTED = 'x="15"'


def placed(write, source):
    write("a.svg", source)
    drawn = draw(
        "- {picture: a.svg, x: 0, width: 200pt, height: 200pt, fit: stretch}", deck={"size": "200pt"}
    )
    assert drawn.problems == []
    return drawn


def wrong_patches(drawn, source):
    """How many patches of 4 × 4 pixels differ by more than smoothing an edge explains."""
    png = resvg_py.svg_to_bytes(svg_string=source, width=2 * SIDE, dpi=96, skip_system_fonts=True)
    theirs = Image.open(io.BytesIO(png)).convert("RGBA")
    theirs = Image.alpha_composite(Image.new("RGBA", theirs.size, "white"), theirs).convert("RGB")
    ours = picture(drawn.face, 72 * 2 * SIDE / 200)
    a, b = (np.asarray(image.resize((100, 100), Image.Resampling.BOX), int) for image in (ours, theirs))
    difference = abs(a - b).max(axis=2)
    # An edge is a thin line, so a small difference counts only where it is three patches thick.
    windows = np.lib.stride_tricks.sliding_window_view(difference, (3, 3))
    return int((difference > 80).sum() + (windows.min(axis=(2, 3)) > 12).sum())


class RandomSvg:
    """Mostly plain shapes, with now and then something that only looks plain."""

    def __init__(self, seed):
        self.random = random.Random(seed)

    def number(self, low=10, high=190):
        return f"{self.random.uniform(low, high):.{self.random.choice((0, 2))}f}"

    def numbers(self, count, low=10, high=190):
        return self.random.choice((" ", ",", ", ")).join(self.number(low, high) for _ in range(count))

    def path(self):
        data = f"M{self.numbers(2)}"
        for letter in self.random.choices("LHVCSQTAZMlhvcsqtaz", k=self.random.randint(1, 4)):
            span = (10, 190) if letter.isupper() else (-60, 60)
            if letter in "Aa":
                flags = self.random.choice(("0 0 ", "0,1 ", "10", "11"))
                data += f"{letter}{self.numbers(3, 20, 90)} {flags}{self.numbers(2, *span)}"
            else:
                count = {"h": 1, "v": 1, "c": 6, "s": 4, "q": 4, "z": 0}.get(letter.lower(), 2)
                data += letter + self.numbers(count, *span)
        return data

    def shape(self):
        n, corners = self.number, self.random.choice(("", ' rx="12"', ' ry="70"', ' rx="9" ry="25"'))
        return self.random.choice(
            [
                f'rect x="{n(0, 99)}" y="{n(0, 99)}" width="{n()}" height="{n()}"{corners}',
                f'circle cx="{n()}" cy="{n()}" r="{n(10, 70)}"',
                f'ellipse cx="{n()}" cy="{n()}" rx="{n(20, 70)}" ry="{n(20, 70)}"',
                f'line x1="{n()}" y1="{n()}" x2="{n()}" y2="{n()}"',
                f'polygon points="{self.numbers(10)}"',
                f'polyline points="{self.numbers(8)}"',
                *(f'path d="{self.path()}"' for _ in range(3)),
            ]
        )

    def paint(self):
        pick, n = self.random.choice, self.number
        colors = ("none", "red", "#08f", "#20402080", "rgb(0,120,40)", "rgba(200,0,200,0.5)", "currentColor")
        known = {
            **{key: pick(colors) for key in ("fill", "stroke")},
            **{key: pick(("0.3", "1", "60%")) for key in ("opacity", "fill-opacity", "stroke-opacity")},
            "color": pick(("teal", "orange")),
            "fill-rule": pick(("evenodd", "nonzero")),
            "stroke-width": pick((n(2, 14), "2mm", "0")),
            "stroke-linecap": pick(("butt", "round", "square")),
            "stroke-linejoin": pick(("miter", "round", "bevel")),
            "stroke-miterlimit": pick(("1", "2", "10")),
            "stroke-dasharray": pick(("none", "none", "20 10", "5mm, 3mm", "25 8 12")),
            "clip-path": "url(#clip)",
        }
        chosen = [
            pair for pair in known.items() if self.random.random() < (0.6 if pair[0] == "stroke" else 0.25)
        ]
        if self.random.random() < 0.03:
            odd = {
                "paint-order": "stroke",
                "stroke-dashoffset": "7",
                "visibility": "hidden",
                "display": "none",
            }
            chosen.append(pick(list(odd.items())))
        moves = ("", "", f"rotate({n()} 100 100)", "translate(20 -9) scale(.8 1.2)", "skewX(20)", "scale(.5)")
        moved = f' transform="{move}"' if (move := pick(moves)) else ""
        if self.random.random() < 0.3:
            return f'style="{";".join(f"{key}: {value}" for key, value in chosen)}"{moved}'
        return " ".join(f'{key}="{value}"' for key, value in chosen) + moved

    def element(self, depth=0):
        chance = self.random.random()
        if chance < 0.25 and depth < 2:
            return f"<g {self.paint()}>{self.element(depth + 1)}{self.element(depth + 1)}</g>"
        if chance < 0.4:
            return f'<use href="#shared" {self.random.choice(("", SHIFTED))} {self.paint()}/>'
        return f"<{self.shape()} {self.paint()}/>"

    def source(self):
        shared = f'<{self.shape()} id="shared"/><clipPath id="clip"><{self.shape()}/></clipPath>'
        return svg(f"<defs>{shared}</defs>{self.element()}{self.element()}", "0 0 200 200")


def test_random_drawings_look_as_resvg_draws_them(write):
    vectors = 0
    for seed in range(60):
        drawn = placed(write, source := RandomSvg(seed).source())
        if drawn.pictures[0].is_vector:
            vectors += 1
            assert wrong_patches(drawn, source) <= 2, source
    assert vectors > 35


HAIRLINES = "".join(f'<circle cx="100" cy="100" r="{radius}"/>' for radius in range(4, 99, 2))
ONCE_WRONG = {
    "rgba": '<circle cx="100" cy="100" r="90" fill="rgba(200,0,0,1)"/>',
    "hairlines": f'<g fill="none" stroke="#000" stroke-width=".05">{HAIRLINES}</g>',
    "see-through stroke": '<path d="M40 40H160V160H40Z" fill="red" stroke="#0008" stroke-width="40"/>',
    "symbol": '<symbol id="s" viewBox="0 0 20 20"><rect x="-10" width="40" height="16"/></symbol>'
    '<use href="#s" x="50" y="50" width="100" height="100"/>',
    "tiny scale": '<circle transform="scale(0.00014)" cx="700000" cy="700000" r="600000"/>',
    "mitre": '<path d="M20 100L120 80L20 60" fill="none" stroke="#000" stroke-width="12" '
    'stroke-miterlimit="9"/>',
    "cut mitre": '<path d="M20 99L99 80L20 60" fill="none" stroke="#000" stroke-width="30"/>',
    "dashes": '<circle cx="99" cy="99" r="80" fill="none" stroke="red" stroke-width="8" '
    'stroke-dasharray="5mm"/>',
    "error in a path": '<path d="M20 20H180V90 oops L20 180Z"/>',
    "dot": '<path d="M100 100z" stroke="#000" stroke-width="40" stroke-linecap="square"/>',
    "late colour": '<g fill="currentColor"><rect color="green" width="99" height="99"/></g>',
}


@pytest.mark.parametrize("name", ONCE_WRONG)
def test_what_pdf_and_svg_disagree_on(write, name):
    source = svg(ONCE_WRONG[name], "0 0 200 200")
    assert wrong_patches(placed(write, source), source) == 0


@pytest.mark.parametrize(
    "attributes",
    [
        'style="background-color:#123"',
        'width="400" height="200"',
        'width="100" height="200" preserveAspectRatio="xMaxYMin slice"',
    ],
)
def test_what_the_root_says(write, attributes):
    source = svg('<circle cx="5" cy="5" r="6" fill="red"/>').replace("<svg", f"<svg {attributes}")
    assert wrong_patches(placed(write, source), source) == 0


def test_an_editors_notes_and_defaults_leave_a_drawing_as_vectors(write):
    notes = '<i:namedview xmlns:i="http://www.inkscape.org/namespaces/inkscape" i:zoom="2"/>'
    style = "font-family:Sans;marker:none;stroke-dashoffset:0;fill:#f00;enable-background:accumulate"
    assert placed(write, svg(f'{notes}<path style="{style}" d="M1 1H9V9Z"/>')).pictures[0].is_vector


@pytest.mark.parametrize("game", sorted(path.name for path in SHIPPED_GAMES.iterdir()))
def test_the_shipped_art_stays_vectors(write, game):
    for file in sorted((SHIPPED_GAMES / game / "art").glob("*.svg"))[::8]:
        drawn = placed(write, source := file.read_text(encoding="utf-8"))
        assert b"/Subtype /Image" not in pdf_of(drawn.face), file.name
        assert wrong_patches(drawn, source) <= 4, file.name
