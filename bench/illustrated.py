"""Write a deck of illustrated cards: cards.csv, and twenty JPEGs as grainy as paintings.

Usage: python bench/illustrated.py FOLDER COUNT
"""

import csv
import random
import sys
from pathlib import Path

from PIL import Image

SIZE = (660, 480)
WORDS = (
    "draw discard deal damage gain gold restore health enemy ally card turn each when then your opponent may "
    "return shuffle tower until next round shield power token spell battle reveal the a of to and from"
)


def painting(rng: random.Random, size: tuple[int, int] = SIZE) -> Image.Image:
    """Coloured noise at several scales. Flat art would flatter every PNG encoder."""

    def noise(grain: int) -> Image.Image:
        small = (size[0] // grain, size[1] // grain)
        mode = "RGB" if grain > 10 else "L"
        pixels = Image.frombytes(mode, small, rng.randbytes(small[0] * small[1] * len(mode)))
        return pixels.resize(size, Image.Resampling.BICUBIC).convert("RGB")

    picture = noise(120)
    for grain, share in ((30, 0.3), (7, 0.14), (3, 0.12), (1, 0.1)):
        picture = Image.blend(picture, noise(grain), share)
    return picture


def write_deck(folder: Path, count: int) -> None:
    rng, words = random.Random(1), WORDS.split()
    (folder / "art").mkdir(parents=True, exist_ok=True)
    for number in range(20):
        painting(rng).save(folder / "art" / f"{number}.jpg", quality=80)
    with (folder / "cards.csv").open("w", encoding="utf-8", newline="") as file:
        rows = csv.writer(file)
        rows.writerow(["name", "cost", "art", "text"])
        for number in range(count):
            name = f"{' '.join(rng.sample(words[:30], 2)).title()} {number}"
            text = " ".join(rng.choices(words, k=rng.randint(15, 30))).capitalize()
            rows.writerow([name, rng.randint(0, 9), f"art/{number % 20}.jpg", f"{text}."])


if __name__ == "__main__":
    write_deck(Path(sys.argv[1]), int(sys.argv[2]))
