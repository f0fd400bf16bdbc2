"""Draw the gallery's and the README's pictures, and write gallery.md. `make pictures` runs this."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from PIL import Image

from cardwright.core.problems import Problems
from cardwright.core.units import MM, parse_size
from cardwright.game.source import open_game
from cardwright.press.compose import compose
from cardwright.press.documents import typeset
from cardwright.press.marks import Face
from cardwright.press.pdf.raster import Frame, pictures

DOCS = Path(__file__).parent
ISLES = DOCS / "gallery" / "isles"
GAP = 10
FINISHED = ("trading", "party-night")
"""The decks that are shown larger."""


def strip(images: Sequence[Image.Image], across: int = 99) -> Image.Image:
    width, height = images[0].width + GAP, images[0].height + GAP
    rows = -(-len(images) // across)
    whole = Image.new("RGBA", (min(across, len(images)) * width - GAP, rows * height - GAP))
    for index, image in enumerate(images):
        whole.paste(image, (index % across * width, index // across * height))
    return whole


def cut_out(faces: Sequence[Face], dpi: float) -> list[Image.Image]:
    return list(pictures(faces, Frame(dpi, radius=3 * MM)))


def gallery() -> Iterator[tuple[str, Image.Image]]:
    problems = Problems()
    game = open_game(DOCS / "gallery", problems)
    for name, deck in game.decks.items():
        faces = [piece.front for piece in compose(game, deck.cards, problems)]
        yield name, strip(cut_out(faces, 140 if name in FINISHED else 110))
    isles = open_game(ISLES, problems)
    yield "board", cut_out([compose(isles, isles.cards[-1:], problems)[0].front], 60)[0]
    rulebook = typeset(isles, isles.documents["rulebook"], parse_size("148x210mm"), problems)
    yield "rulebook", spread(rulebook.pages)
    problems.check()


def spread(pages: Sequence[Face]) -> Image.Image:
    """A booklet's cover, and the two pages that face each other inside."""
    cover, left, right = pictures(pages, Frame(90))
    whole = Image.new("RGB", (3 * cover.width + 3 * GAP + 1, cover.height + 2 * GAP), "#dde1e6")
    for image, x in ((cover, GAP), (left, cover.width + 2 * GAP), (right, 2 * cover.width + 2 * GAP + 1)):
        whole.paste(image, (x, GAP))
    return whole


def page() -> str:
    sections = [
        "# Layout gallery\n\nEach example is a deck of the game in [gallery/](gallery/), which "
        "`cardwright build docs/gallery` prints.\n[layouts.md](layouts.md) has every key. "
        "`make pictures` writes this page and its pictures, and the tests compare against them."
    ]
    for name in open_game(DOCS / "gallery", Problems()).decks:
        file, picture = DOCS / "gallery" / f"{name}.yaml", f"![{name}](pictures/gallery-{name}.png)"
        if file.exists():
            heading, source = file.read_text(encoding="utf-8").split("\n", 1)
            sections.append(f"#{heading}\n\n{picture}\n\n```yaml\n{source}```")
        else:
            title = "`token`, on a deck with `shape: hexagon`" if name == "hexagon" else f"`{name}`"
            sections.append(f"## Built in: {title}\n\n{picture}")
    board, rulebook = ((ISLES / name).read_text(encoding="utf-8") for name in ("board.yaml", "rulebook.md"))
    sections += [
        "## A board\n\nThis and the rulebook below are from the game in [gallery/isles/](gallery/isles/).\n"
        "The board is 480 × 340 mm, so `build` prints it [as tiles](printing.md#boards-and-mats).",
        f"![The board](pictures/gallery-board.png)\n\n```yaml\n{board}```",
        "## An illustrated rulebook\n\nThese are the pages of its `--booklet`. "
        "[rulebooks.md](rulebooks.md) explains each line.",
        f"![A cover and two pages](pictures/gallery-rulebook.png)\n\n```markdown\n{rulebook}```",
    ]
    return "\n\n".join(sections) + "\n"


def showcase() -> Image.Image:
    """Both main decks, beside a page of a rulebook."""
    problems, faces = Problems(), []
    for name, ids in {
        "chickens-and-wolves": ("pirate", "skateboard", "astronaut", "wolf"),
        "chicken-fight": ("drunken-clam", "stewie", "burger", "baseball-bat"),
    }.items():
        game = open_game(name, problems)
        pieces = {piece.card.id: piece for piece in compose(game, game.cards, problems)}
        faces += [pieces[key].front for key in ids]
    rulebook = typeset(game, game.documents["rulebook"], parse_size("8.5x11in"), problems).pages[0]
    cards = strip(cut_out(faces, 110), across=4)
    (leaf,) = cut_out([rulebook], cards.height / 11)
    whole = Image.new("RGBA", (cards.width + GAP + leaf.width, cards.height))
    whole.paste(cards)
    whole.paste(leaf, (cards.width + GAP, 0))
    return whole


if __name__ == "__main__":
    for name, image in gallery():
        image.save(DOCS / "pictures" / f"gallery-{name}.png", optimize=True)
    showcase().save(DOCS / "pictures" / "showcase.webp", quality=88)
    (DOCS / "gallery.md").write_text(page(), encoding="utf-8")
