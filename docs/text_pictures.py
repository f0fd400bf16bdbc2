"""Draw the picture in text.md. `make pictures` runs this."""

from pathlib import Path

from PIL import Image

from cardwright.core.problems import Problems
from cardwright.core.units import MM
from cardwright.game.source import open_game
from cardwright.press.compose import compose
from cardwright.press.pdf.raster import Frame, pictures

DOCS = Path(__file__).parent
GAP = 12


def examples() -> Image.Image:
    problems = Problems()
    game = open_game(DOCS / "text", problems)
    faces = [piece.front for piece in compose(game, game.cards, problems)]
    assert not problems, list(problems)
    images = list(pictures(faces, Frame(130, radius=3 * MM)))
    whole = Image.new("RGBA", (sum(image.width + GAP for image in images) - GAP, images[0].height))
    left = 0
    for image in images:
        whole.paste(image, (left, 0))
        left += image.width + GAP
    return whole


if __name__ == "__main__":
    examples().save(DOCS / "pictures" / "text.png", optimize=True)
