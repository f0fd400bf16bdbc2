"""Time `build` and `images` beside protograf, taking turns, with nothing left from an earlier run.

Usage: python bench/printing.py PEER_PYTHON [DECK]

PEER_PYTHON has protograf installed. DECK is a folder with a cards.csv to use for the generated 540 cards.
"""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from timing import CARDWRIGHT, Cost, measure

HERE = Path(__file__).parent
TO_PDF = ("--paper", "a4", "--backs", "none")


def show(label: str, cost: Cost, note: str = "") -> None:
    print(f"{label:<32}{cost.seconds:7.2f} s {cost.mebibytes:5.0f} MiB  {note}", flush=True)


def fresh(out: Path, *words: object) -> Cost:
    shutil.rmtree(out, ignore_errors=True)
    return measure(*words)


def kilobytes(folder: Path, pattern: str) -> float:
    sizes = [file.stat().st_size for file in folder.glob(pattern)]
    return sum(sizes) / len(sizes) / 1000


def main(scratch: Path, peer: str, given: str | None = None) -> None:
    for count in (540, 5400):
        # In a process of its own: a child's peak memory would include ours.
        subprocess.run(
            [sys.executable, HERE / "illustrated.py", scratch / str(count), str(count)], check=True
        )
    if given:
        shutil.copytree(given, scratch / "540", dirs_exist_ok=True)
    deck, large, ours, theirs = (
        scratch / name for name in ("540/cards.csv", "5400/cards.csv", "ours", "theirs")
    )
    measure(*CARDWRIGHT, "build", deck, *TO_PDF, "--out", ours)
    show("--help", min(measure(*CARDWRIGHT, "--help") for _ in range(5)))
    for kind, rounds, command, options in (("pdf", 3, "build", TO_PDF), ("png", 2, "images", ())):
        peer_words = (peer, HERE / "peer_protograf.py", deck.parent, theirs, *[kind] * (kind == "png"))
        our_words = (*CARDWRIGHT, command, deck, *options, "--out", ours)
        turns = [(fresh(ours, *our_words), fresh(theirs, *peer_words)) for _ in range(rounds)]
        best, peer_best = (min(costs) for costs in zip(*turns, strict=True))
        show(f"540 to {kind}, protograf", peer_best, f"{kilobytes(theirs, f'*.{kind}'):.0f} kB a file")
        ratio = f"{peer_best.seconds / best.seconds:.1f} times as fast"
        show(f"540 to {kind}", best, f"{kilobytes(ours, f'*.{kind}'):.0f} kB a file, {ratio}")
        if kind == "png":
            deck.write_text(deck.read_text("utf-8") + "Edited,1,,New.\n", "utf-8")
            show("  again, with one new card", measure(*our_words))
        cost = fresh(ours, *CARDWRIGHT, command, large, *options, "--out", ours)
        show(f"5,400 to {kind}", cost, f"{cost.seconds / best.seconds:.1f} times the time of 540")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder), *sys.argv[1:])
