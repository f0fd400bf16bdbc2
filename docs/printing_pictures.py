"""Make docs/pictures/printing-*.png from real output. Run: python docs/printing_pictures.py"""

import tempfile
from pathlib import Path

import pypdfium2 as pdfium
from PIL import Image, ImageChops, ImageDraw, ImageFont, ImageOps

from cardwright.api.building import build
from cardwright.api.calibrating import calibrate
from cardwright.api.imaging import images
from cardwright.game.selection import Selection
from cardwright.press.imposition.options import Sheets
from cardwright.press.print_files import Extras
from cardwright.press.text.font_packages import packaged_font

PICTURES = Path(__file__).parent / "pictures"
GAME = "chickens-and-wolves"
ISLES = Path(__file__).parent / "gallery" / "isles"
SPACE = 16
LETTERS = """\
format: 1
background: "{'#f3dfa2' if side == 'front' else '#27496d'}"
items:
  - inset: 4mm
    text: "{name}"
    font: title
    size: 150pt
    align: center
    valign: middle
    radius: 3mm
    fill: white
"""


def page(pdf: Path, number: int, dpi: float) -> Image.Image:
    with pdfium.PdfDocument(pdf) as document:
        # Drawn large and reduced, so that hairlines stay thin.
        return document[number].render(scale=dpi / 24).to_pil().reduce(3)


def save(name: str, *captioned: tuple[str, Image.Image]) -> None:
    width = sum(image.width + SPACE for _, image in captioned) + SPACE
    height = max(image.height for _, image in captioned) + 3 * SPACE + 4
    whole, x = Image.new("RGB", (width, height), "#dde1e6"), SPACE
    font = ImageFont.truetype(packaged_font("Fira Sans")[0], 14)
    for caption, image in captioned:
        whole.paste(image, (x, 2 * SPACE + 4))
        ImageDraw.Draw(whole).text((x, SPACE - 4), caption, "black", font)
        x += image.width + SPACE
    reduced = whole.quantize(256, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)
    reduced.save(PICTURES / f"printing-{name}.png", optimize=True)


def main(out: Path) -> None:
    build(GAME, sheets=Sheets(["a4"]), extras=Extras(booklet=True, tuck_box=True), out=out)
    cards = out / "cards-a4.pdf"
    save("sheet", ("Page 1", page(cards, 0, 52)), ("Page 2", page(cards, 1, 52)))
    booklet, box = page(out / "rulebook-booklet-a4.pdf", 2, 48), page(out / "box-a4.pdf", 0, 48)
    save("extras", ("--booklet", booklet), ("--tuck-box", box.crop((0, 82, box.width, 82 + booklet.height))))

    (out / "letters.yaml").write_text(LETTERS)
    (out / "cards.csv").write_text("name\nA\nB\nC\nD\n")
    decks = "decks: {cards: {cards: cards.csv, front: letters.yaml, back: letters.yaml}}"
    (out / "game.yaml").write_text(f"format: 1\ntitle: Letters\n{decks}\n")
    modes = []
    for caption, backs, number in [
        ("Fronts", "none", 0),
        ("long-edge, manual", "long-edge", 1),
        ("short-edge", "short-edge", 1),
        ("fold", "fold", 0),
    ]:
        build(out, sheets=Sheets(["a4"], backs), out=out / backs)
        modes.append((caption, page(out / backs / "cards-a4.pdf", number, 24)))
    save("backs", *modes)

    # A printer that puts side two 1.5 mm to the left and 0.5 mm down, at 4 pixels to the millimetre.
    (sheet,) = calibrate(Sheets(["a4"]), out)
    first, second = (page(sheet.file, number, 101.6) for number in (0, 1))
    through = ImageOps.colorize(ImageOps.mirror(first).convert("L"), "#e03030", "white")
    lit = ImageChops.multiply(through, ImageChops.offset(second, -6, 2))
    save("calibrate", ("Side two; side one's lines are in red here", lit.crop((190, 350, 650, 910))))

    shapes = []
    for caption, deck, paper, backs in [
        ("shape: round", "lanterns", "115x105mm", "none"),
        ("shape: arch, with --backs fold", "boats", "130x105mm", "fold"),
        ("shape: tab-left", "dividers", "90x105mm", "none"),
    ]:
        build(ISLES, Selection(decks=[deck]), Sheets([paper], backs), out=out / deck)
        shapes.append((caption, page(out / deck / f"cards-{paper}.pdf", 0, 56)))
    save("shapes", *shapes)
    build(ISLES, Selection(decks=["board"]), Sheets(["a4"]), out=out / "board")
    tiles = (page(out / "board/cards-a4.pdf", number, 40) for number in range(3))
    save("tiles", *zip(("The key", "Tile A1", "Tile B1"), tiles, strict=True))

    (contact,) = images(GAME, dpi=10, contact_sheet=True, out=out / "images").contact_sheets
    with Image.open(contact) as image:
        save("contact", ("_contact-1.png", image.reduce(2)))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
