"""Write the decks that pictures.py measures.

Usage: python bench/heavy_decks.py FOLDER KIND
"""

import csv
import io
import random
import sys
from pathlib import Path

from illustrated import WORDS, painting

ICONS = (
    "anchor bell bolt bomb book bug burger carrot cat cloud coins crown cube dice dog dove dragon droplet "
    "egg eye feather fire fish flag flask frog gem ghost gift hammer heart horse key leaf lemon lock map "
    "moon mountain paw ring rocket scroll shield ship skull snowflake spider star sun tree trophy wind"
)


def write_list(file: Path, count: int, art: str = "", words: str = WORDS, first: int = 0) -> None:
    """`art` is a file's name, with {} for the card's number."""
    with file.open("w", encoding="utf-8", newline="") as opened:
        rows = csv.writer(opened)
        rows.writerow(["name", "cost", "art", "text"])
        for number in range(first, first + count):
            text = " ".join(random.Random(number).choices(words.split(), k=20))
            rows.writerow([f"Card {number}", number % 10, art.format(number), text])


def photos(folder: Path) -> None:
    """Ten paintings, each saved a hundred times with another comment, so that no two files are alike."""
    rng = random.Random(1)
    for first in range(10):
        painting(rng, (1320, 1080)).save(file := io.BytesIO(), "JPEG", quality=94, comment="#####")
        for number in range(first, 1000, 10):
            (folder / f"{number}.jpg").write_bytes(file.getvalue().replace(b"#####", b"%05d" % number, 1))
    write_list(folder / "cards.csv", 1000, "{}.jpg")


def webp(folder: Path) -> None:
    rng = random.Random(1)
    for number in range(18):
        picture = painting(rng, (1080, 840))
        for suffix in ("jpg", "webp"):
            picture.save(folder / f"{number}.{suffix}", quality=85)
    for suffix in ("jpg", "webp"):
        write_list(folder / f"{suffix}.csv", 18, f"{{}}.{suffix}")


def papers(folder: Path) -> None:
    """Scans that are far larger than they print, and must each be scaled down."""
    rng = random.Random(1)
    for number in range(18):
        scan = painting(rng, (1200, 960)).resize((3000, 2400))
        scan.save(folder / f"{number}.{'png' if number % 2 else 'jpg'}", compress_level=1)
    write_list(folder / "cards.csv", 18, "{}")


def decks(folder: Path) -> None:
    for name, count in {"one": 1, "fifty": 50}.items():
        (folder / name).mkdir()
        for number in range(count):
            write_list(folder / name / f"{number}.csv", 500 // count, first=10 * number)
        entries = "".join(f"  deck{number}: {{cards: {number}.csv}}\n" for number in range(count))
        (folder / name / "game.yaml").write_text(f"format: 1\ndecks:\n{entries}", encoding="utf-8")


def icons(folder: Path) -> None:
    write_list(folder / "cards.csv", 540, words=" ".join(f"{{{name}}}" for name in ICONS.split()))


if __name__ == "__main__":
    {kind.__name__: kind for kind in (photos, webp, papers, decks, icons)}[sys.argv[2]](Path(sys.argv[1]))
