"""What pictures, papers and decks cost a `build`. Times are processor time, the least of three runs.

Usage: python bench/pictures.py [photos] [webp] [papers] [decks] [icons] [--older CARDWRIGHT]

`icons` compares with the older `cardwright` program, if one is given. `photos` needs 3 GB of disk.
"""

import argparse
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from timing import CARDWRIGHT, Cost, measure

A4 = ("--paper", "a4")


def build(game: Path, *options: str, program: Sequence[str] = CARDWRIGHT) -> tuple[Cost, float]:
    """The cost, and the megabytes that were written."""
    out = game.parent / "out"
    cost = measure(*program, "build", game, "--out", out, *options)
    megabytes = sum(file.stat().st_size for file in out.glob("*.pdf")) / 1e6
    shutil.rmtree(out)
    return cost, megabytes


def compare(label: str, *turns: tuple[Cost, Cost]) -> None:
    first, second = (min(cost.processor for cost in costs) for costs in zip(*turns, strict=True))
    print(f"{label}: {first:.2f} s against {second:.2f} s, {first / second:.2f} times")


def photos(folder: Path, older: str | None) -> None:
    cost, megabytes = build(folder / "cards.csv", *A4)
    print(
        f"1,000 photos: {cost.mebibytes:.0f} MiB and {cost.processor:.1f} s, for a PDF of {megabytes:.0f} MB"
    )


def webp(folder: Path, older: str | None) -> None:
    ours, jpeg = (build(folder / f"{suffix}.csv", *A4)[1] for suffix in ("webp", "jpg"))
    print(f"WebP against JPEG: {ours:.2f} MB against {jpeg:.2f} MB, {ours / jpeg:.2f} times")


def papers(folder: Path, older: str | None) -> None:
    cards = folder / "cards.csv"
    compare("Both papers against one", *((build(cards)[0], build(cards, *A4)[0]) for _ in range(3)))


def decks(folder: Path, older: str | None) -> None:
    turns = ((build(folder / "fifty", *A4)[0], build(folder / "one", *A4)[0]) for _ in range(3))
    compare("50 decks against one", *turns)


def icons(folder: Path, older: str | None) -> None:
    cards = folder / "cards.csv"
    if older:
        turns = ((build(cards, *A4)[0], build(cards, *A4, program=[older])[0]) for _ in range(3))
        compare("540 cards of 20 icons, against the older program", *turns)
    else:
        print(f"540 cards of 20 icons: {min(build(cards, *A4)[0].processor for _ in range(3)):.2f} s")


if __name__ == "__main__":
    works = {work.__name__: work for work in (photos, webp, papers, decks, icons)}
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("works", nargs="*")
    parser.add_argument("--older")
    arguments = parser.parse_args()
    for name in arguments.works or works:
        with tempfile.TemporaryDirectory() as scratch:
            # In a process of its own: a child's peak memory would include ours.
            subprocess.run(
                [sys.executable, Path(__file__).with_name("heavy_decks.py"), scratch, name], check=True
            )
            works[name](Path(scratch), arguments.older)
