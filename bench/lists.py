"""Time `list` on 5,000 cards in each format, and `validate` on 2,000 and 20,000.

Usage: python bench/lists.py

Each figure is a whole process; for `list`, the best of three. Needs the dev extra, and Linux or macOS.
"""

import random
import subprocess
import sys
import tempfile
from pathlib import Path

from timing import CARDWRIGHT, measure

WORDS = "draw discard deal damage gain gold restore health enemy ally card turn each when then your"


def cards(count):
    rng, words = random.Random(1), WORDS.split()
    return [
        {
            "name": f"{rng.choice(words).title()} {rng.choice(words).title()} {number}",
            "count": str(rng.randint(1, 4)),
            "type": rng.choice(["unit", "spell", "relic"]),
            "cost": str(rng.randint(0, 9)),
            "power": str(rng.randint(1, 8)),
            "text": " ".join(rng.choices(words, k=20)).capitalize() + ".",
        }
        for number in range(count)
    ]


def save(path, count):
    sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))
    import cardlists

    records = cards(count)
    cardlists.save(path, [list(records[0]), *(list(record.values()) for record in records)])


def report(label, *words, runs=3):
    clock, processor, megabytes, _ = min(measure(*CARDWRIGHT, *words) for _ in range(runs))
    print(f"{label:<28} {clock:6.2f} s  ({processor:.2f} s of CPU)  {megabytes:4.0f} MB", flush=True)
    return processor


def main():
    with tempfile.TemporaryDirectory() as scratch:

        def made(suffix, count):
            # In a process of its own: a child's peak memory would include ours.
            path = Path(scratch) / f"cards-{count}.{suffix}"
            subprocess.run([sys.executable, __file__, str(path), str(count)], check=True)
            return path

        for suffix in ("csv", "xlsx", "ods", "json", "yaml"):
            report(f"list, 5,000 cards, {suffix}", "list", made(suffix, 5000), "--json")
        small, large = (
            report(f"validate, {count:,} cards", "validate", made("csv", count), runs=1)
            for count in (2000, 20000)
        )
        print(f"Ten times the cards take {large / small:.1f} times as long.")


if __name__ == "__main__":
    save(Path(sys.argv[1]), int(sys.argv[2])) if sys.argv[1:] else main()
