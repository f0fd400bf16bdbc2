"""Draw the pictures of guides/tonight.md and cells.md. `make pictures` runs this."""

import re
import tempfile
from pathlib import Path

from gallery_pictures import DOCS, cut_out, strip
from PIL import Image
from printing_pictures import page

from cardwright import api
from cardwright.core.problems import Problems
from cardwright.game.source import open_game
from cardwright.press.compose import compose
from cardwright.press.marks import Piece

FRONTS = (
    "text\nName something that you would never take camping.\n",
    "name\nLighthouse\n",
    "name,art,text\nThe Far Hills,hills.svg,Cross them in two turns.\n",
    "name,type,Attack,Guard,Speed,Health,Flying,Home\nGriffin,Beast,4,2,+1,12,yes,Cliffs\n",
    "name,When played,When discarded,flavor\n"
    "Old Map,Look at the top three cards of the deck.,Draw a card if you have none.,Most of it is sea.\n",
)


def pieces_of(rows: str, file: Path) -> list[Piece]:
    file.write_text(rows, encoding="utf-8")
    game = open_game(file, Problems(), draft=True)
    return compose(game, game.cards, Problems(), api.Look(draft=True))


def save(name: str, image: Image.Image) -> None:
    reduced = image.quantize(256, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)
    reduced.save(DOCS / "pictures" / f"guide-{name}.png", optimize=True)


def main(scratch: Path) -> None:
    (scratch / "hills.svg").write_bytes((DOCS / "gallery/art/hills.svg").read_bytes())
    file = scratch / "camp.csv"
    save("fronts", strip(cut_out([pieces_of(rows, file)[0].front for rows in FRONTS], 100)))

    guide = (DOCS / "guides/tonight.md").read_text(encoding="utf-8")
    first, mended = re.findall(r"```csv camp.csv\n(.*?)```", guide, re.DOTALL)
    save("draft", strip(cut_out([piece.front for piece in pieces_of(first, file)], 100)))
    pieces = pieces_of(mended, file)
    save(
        "mended",
        strip(cut_out([*(piece.front for piece in pieces), pieces[0].back, pieces[-1].back], 100), 4),
    )
    (sheets,) = api.build(file, sheets=api.Sheets(["a4"]), out=scratch / "out").printouts
    save("sheets", strip([page(sheets.file, number, 50) for number in (0, 1)]))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
