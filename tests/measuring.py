"""Decks whose every face can be told from its pixels, and ways to measure what was drawn."""

import io
import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pypdfium2 as pdfium
from PIL import Image

MM = 72 / 25.4


def colour(number, side):
    return (40 + 14 * (number % 13), 40 + 14 * (number // 13), 60 if side == "front" else 200)


def which(pixel):
    """The number and side of the face that has this colour."""
    red, green, blue = (int(part) for part in pixel[:3])
    found = round((red - 40) / 14) + 13 * round((green - 40) / 14), "front" if blue < 130 else "back"
    return found if np.abs(np.subtract(colour(*found), (red, green, blue))).max() < 5 else None


LAYOUT = """\
format: 1
background: "{front_colour if side == 'front' else back_colour}"
items:
  - {x: 15%, y: 15%, width: 20%, height: 20%, fill: "#ffffff"}
"""


def marked_game(*decks, folder="game", same_back=False):
    """Each deck is its settings and its cards' counts. A face is one colour, with a white top left patch."""
    folder = Path(folder)
    folder.mkdir(exist_ok=True)
    (folder / "marked.yaml").write_text(LAYOUT)
    spec, number = {}, 0
    for index, (settings, counts) in enumerate(decks):
        rows = ["name,count,front_colour,back_colour"]
        for count in counts:
            front, back = colour(number, "front"), colour(0 if same_back else number, "back")
            rows.append(f"C{number},{count},#{bytes(front).hex()},#{bytes(back).hex()}")
            number += 1
        (folder / f"d{index}.csv").write_text("\n".join(rows))
        spec[f"d{index}"] = {
            "cards": f"d{index}.csv",
            "front": "marked.yaml",
            "back": "marked.yaml",
            **settings,
        }
    (folder / "game.yaml").write_text(json.dumps({"format": 1, "title": "Marked", "decks": spec}))
    return folder


def render(pdf, page, dots_per_mm):
    with pdfium.PdfDocument(pdf) as document:
        return np.asarray(document[page].render(scale=dots_per_mm / MM).to_pil().convert("RGB"))


def patch_corner(image):
    """Which quarter of a card's picture holds the white patch, as (right, down)."""
    image = np.asarray(image)
    height, width = image.shape[:2]
    quarters = [(x, y) for x in (0, 1) for y in (0, 1)]
    (found,) = [
        (x, y) for x, y in quarters if image[(1 + 2 * y) * height // 4, (1 + 2 * x) * width // 4].min() > 245
    ]
    return found


@dataclass
class Printed:
    """A face on a page. Lengths are millimetres from the page's top left corner."""

    number: int
    side: str
    page: int
    box: tuple
    """Left, top, right, bottom."""
    patch: tuple


def printed(pdf, cards):
    """The page size and every face in a PDF. `cards` gives a card's width and height from its number."""
    faces = []
    with pdfium.PdfDocument(pdf) as document:
        for index, page in enumerate(document):
            width, height = page.get_size()
            pixels = np.asarray(page.render(scale=1).to_pil())
            for form in page.get_objects([pdfium.raw.FPDF_PAGEOBJ_FORM], max_depth=0):

                def point(x, y, matrix=form.get_matrix(), height=height):  # noqa: B008
                    across, up = matrix.on_point(x * MM, y * MM)
                    return across, height - up

                x, y = point(2.5, 2.5)
                number, side = which(pixels[int(y), int(x)])
                (x0, y0), (x1, y1) = point(0, 0), point(*cards(number))
                box = min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1)
                patch = patch_corner(pixels[int(box[1]) : int(box[3]), int(box[0]) : int(box[2])])
                faces.append(Printed(number, side, index, tuple(edge / MM for edge in box), patch))
    return (width / MM, height / MM), faces


def texts(pdf):
    with pdfium.PdfDocument(pdf) as document:
        return [" ".join(page.get_textpage().get_text_range().split()) for page in document]


def png(size, fill, frame=None, border=0):
    image = Image.new("RGB", size, frame or fill)
    image.paste(fill, (border, border, size[0] - border, size[1] - border))
    file = io.BytesIO()
    image.save(file, "PNG")
    return file.getvalue()


def manifest(folder):
    return json.loads(Path(folder, "manifest.json").read_text())


def files_in(folder):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir()}
