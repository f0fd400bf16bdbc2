"""Time the referee on many logs and on long ones, and the engine at random play.

Usage: python bench/referee.py [LOGS]
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random

from cardwright.api.refereeing import referee
from cardwright.engine.ruleset import Ruleset
from cardwright.referee.log_files import Log, open_rules
from cardwright.referee.writing import write_log

GAMES = ("pig", "chickens-and-wolves", "chicken-fight", "crazy-eights")


def random_log(ruleset: Ruleset, seed: int, **settings: int) -> str:
    match = ruleset.start(ruleset.terms(ruleset.roles or ("Ann", "Bo"), settings), checkpoints=False)
    match.play_out(Random(seed))
    return write_log(ruleset, match)


def many_logs(rulesets: list[Ruleset], count: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        texts = [random_log(rulesets[seed % len(rulesets)], seed) for seed in range(count)]
        for seed, text in enumerate(texts):
            Path(folder, f"{seed}.log").write_text(text, encoding="utf-8")
        command = [
            sys.executable,
            "-m",
            "cardwright",
            "referee",
            "--json",
            *(f"{n}.log" for n in range(count)),
        ]
        start, before = time.perf_counter(), os.times()
        subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)
        lines = sum(text.count("\n") for text in texts)
        seconds, cpu = time.perf_counter() - start, sum(os.times()[2:4]) - sum(before[2:4])
        print(f"{count:,} logs of {lines:,} lines, in one run: {seconds:.1f} s ({cpu:.1f} s of CPU)")


def long_logs(ruleset: Ruleset) -> None:
    for target in (2_000, 20_000):
        log = Log(random_log(ruleset, 1, target=target))
        start = time.process_time()
        (verdict,) = referee([log], tell=False)
        seconds = time.process_time() - start
        print(f"one {verdict.verdict} log of {len(log.content.splitlines()):,} lines: {seconds:.2f} s of CPU")


def random_play(ruleset: Ruleset, games: int = 1000) -> None:
    terms, random = ruleset.terms(ruleset.roles or ("Ann", "Bo")), Random(1)
    start = time.process_time()
    for _ in range(games):
        ruleset.start(terms, checkpoints=False).play_out(random)
    print(f"{ruleset.game.name}: {games / (time.process_time() - start):,.0f} random games a second of CPU")


if __name__ == "__main__":
    opened = [open_rules(name) for name in GAMES]
    many_logs(opened, int(sys.argv[1]) if sys.argv[1:] else 2000)
    long_logs(opened[1])
    for each in opened:
        random_play(each)
