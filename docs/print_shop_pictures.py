"""Draw the pictures of guides/print-shop.md from the files that it shows. `make pictures` runs this."""

import re
import tempfile
from pathlib import Path

from gallery_pictures import DOCS, strip
from guide_pictures import save
from PIL import ImageOps
from printing_pictures import page

from cardwright import api
from cardwright.core.problems import Problems
from cardwright.core.units import SAFE_MARGIN
from cardwright.game.source import open_game
from cardwright.press.compose import compose
from cardwright.press.pdf.raster import picture


def main(folder: Path) -> None:
    guide = (DOCS / "guides/print-shop.md").read_text(encoding="utf-8")
    with_guides = []
    for name, content in re.findall(r"```\w+ camp/(\S+)\n(.*?)```", guide, re.DOTALL):
        (folder / name).write_text(content, encoding="utf-8")
        if name == "front.yaml":
            game = open_game(folder, Problems())
            (piece,) = compose(game, game.cards[:1], Problems(), api.Look(guides=True))
            with_guides.append(picture(piece.front, 100, SAFE_MARGIN))
    save("safe-zone", strip(with_guides))

    out = folder / "out"
    api.build(folder, sheets=api.Sheets(["a5"]), out=out)
    api.build(folder, sheets=api.Sheets(["a4"]), extras=api.Extras(tuck_box=True), out=out)
    pages = [page(out / "rulebook-a5.pdf", number, 56) for number in (0, 1)]
    box = page(out / "box-a4.pdf", 0, 56)
    box = ImageOps.fit(box, (box.width, pages[0].height))
    framed = [ImageOps.expand(image, 1, "#b8bec6") for image in (*pages, box)]
    whole = strip(framed[:2])
    whole = whole.crop((0, 0, whole.width + 10 + framed[2].width, whole.height))
    whole.paste(framed[2], (whole.width - framed[2].width, 0))
    save("box", whole)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
