"""Small games to draw, and ways to read their faces back."""

import io
from pathlib import Path

import pypdfium2 as pdfium
import yaml
from PIL import Image

from cardwright.core.problems import Problems
from cardwright.core.units import MM
from cardwright.game.source import Source, open_game
from cardwright.press.compose import Look, compose
from cardwright.press.marks import Picture, Run, Shape, walk
from cardwright.press.pdf.raster import picture
from cardwright.press.pdf.writer import Pdf

RED, GREEN, BLUE, WHITE, BLACK = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255), (0, 0, 0)


class Drawn:
    def __init__(self, game, lang=None, allow=(), **look):
        problems = Problems()
        self.game = open_game(Source(game, lang=lang, allow=allow), problems)
        self.pieces = compose(self.game, self.game.cards, problems, Look(**look))
        self.problems = list(problems)
        self.face = self.pieces[0].front

    def marks(self, kind):
        return [mark for mark, _ in walk(self.face.marks) if isinstance(mark, kind)]

    runs = property(lambda self: [run for run in self.marks(Run) if run.color[3]])
    pictures = property(lambda self: self.marks(Picture))
    lines = property(lambda self: [run.text for run in self.runs])

    @property
    def boxes(self):
        """The plain rectangles, in millimetres."""
        paths = [shape.path.split() for shape in self.marks(Shape) if shape.path.endswith("re")]
        return [tuple(round(float(number) / MM, 1) for number in path[:4]) for path in paths]

    def at(self, x, y, bleed=0):
        """The colour at a point, in millimetres from the corner of the cut."""
        image = picture(self.face, 254, bleed * MM)
        return image.getpixel((int((x + bleed) * 10), int((y + bleed) * 10)))

    def problem(self, code):
        (found,) = self.problems
        assert found.code == code
        return found


def draw(items=None, cards=({"name": "Ant"},), layout=None, game=None, deck=None, **look):
    """Write a game in the current folder, and compose it. `items` is YAML; None takes the default layout."""
    spec = {"cards": "cards.yaml", "size": "60x90mm", **(deck or {})}
    if items is not None or layout:
        Path("front.yaml").write_text(
            f"{layout or ''}\nitems:\n{items}" if items else layout, encoding="utf-8"
        )
        spec["front"] = "front.yaml"
    Path("cards.yaml").write_text(yaml.safe_dump(list(cards), sort_keys=False, width=10**6), encoding="utf-8")
    Path("game.yaml").write_text(yaml.safe_dump({"format": 1, "decks": {"main": spec}, **(game or {})}))
    return Drawn(Path(), **look)


def pdf_of(*faces):
    pdf = Pdf("Test")
    for face in faces:
        pdf.place(face)
        pdf.end_page(face.size)
    return pdf.finish()


def text_of(*faces):
    with pdfium.PdfDocument(pdf_of(*faces)) as document:
        return " ".join(word for page in document for word in page.get_textpage().get_text_range().split())


def saved(image, kind, **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def near(found, wanted, within=12):
    return all(abs(a - b) <= within for a, b in zip(found, wanted, strict=True))


def svg(body, box="0 0 10 10"):
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{box}">{body}</svg>'


def png_file(name, size, color="red"):
    Path(name).parent.mkdir(exist_ok=True)
    Image.new("RGB", size, color).save(name)
