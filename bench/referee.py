"""Time the referee on many logs and on long ones, and the engine at random play.

Usage: python bench/referee.py [--logs N] [--older CARDWRIGHT]

With an older `cardwright` program, the two main games are also judged and simulated by both.
"""

import argparse
import gc
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random

from timing import CARDWRIGHT, measure

from cardwright.api.refereeing import referee
from cardwright.engine.ruleset import Ruleset
from cardwright.referee.log_files import Log, open_rules
from cardwright.referee.writing import write_log

GAMES = ("pig", "chickens-and-wolves", "chicken-fight", "crazy-eights")


def random_log(ruleset: Ruleset, seed: int, players: int = 2, **settings: int) -> str:
    names = ruleset.roles or ("Ann", "Bo", "Cy", "Di")[:players]
    match = ruleset.start(ruleset.terms(names, settings), checkpoints=False)
    match.play_out(Random(seed))
    return write_log(ruleset, match, secrets=False)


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


def judged(name: str, text: str) -> float:
    """The least processor time of three, with the loading of the game."""
    times = []
    for _ in range(3):
        start = time.process_time()
        (verdict,) = referee([Log(text)], tell=False)
        times.append(time.process_time() - start)
    print(f"{name}, one {verdict.verdict} log of {len(text.splitlines()):,} lines: {min(times):.2f} s of CPU")
    return min(times)


def long_logs(name: str, players: int, target: int) -> None:
    ruleset = open_rules(name)
    short, long = (random_log(ruleset, 1, players, target=goal) for goal in (target, 10 * target))
    first = judged(name, short)
    print(
        f"  {len(long) / len(short):.1f} times the text takes {judged(name, long) / first:.1f} times as long"
    )


def beside_older(older: str) -> None:
    """Whole commands, taking turns. The older program writes the logs, so that both can read them."""
    with tempfile.TemporaryDirectory() as scratch:
        works = {"--help": ["--help"]}
        for game in ("chickens-and-wolves", "chicken-fight"):
            folder = Path(scratch, game)
            measure(older, "simulate", game, "--games", 100, "--logs", folder)
            logs = sorted(folder.glob("*.log"))
            works[f"{game}, referee 1 log"] = ["referee", logs[0]]
            works[f"{game}, referee 100 logs"] = ["referee", *logs]
            works[f"{game}, simulate 1,000 games"] = ["simulate", game, "--games", 1000, "--jobs", 1]
        for name, words in works.items():
            turns = [(measure(*CARDWRIGHT, *words), measure(older, *words)) for _ in range(3)]
            ours, theirs = (min(cost.processor for cost in costs) for costs in zip(*turns, strict=True))
            print(f"{name}: {ours:.2f} s of CPU, {ours / theirs:.2f} times the older program's")


def random_play(ruleset: Ruleset, games: int = 1000) -> None:
    terms, random = ruleset.terms(ruleset.roles or ("Ann", "Bo")), Random(1)
    start = time.process_time()
    for _ in range(games):
        ruleset.start(terms, checkpoints=False).play_out(random)
    print(f"{ruleset.game.name}: {games / (time.process_time() - start):,.0f} random games a second of CPU")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--logs", type=int, default=2000, help="how many to judge in one run")
    parser.add_argument("--older", metavar="CARDWRIGHT")
    given = parser.parse_args()
    # As the command does. By default, Python would look through a long game's record again and again.
    gc.set_threshold(300_000, 20, 20)
    opened = [open_rules(name) for name in GAMES]
    many_logs(opened, given.logs)
    long_logs("chickens-and-wolves", 2, 2000)
    long_logs("hearts", 4, 100)
    judged("market-town", random_log(open_rules("market-town"), 1))
    for each in opened:
        random_play(each)
    if given.older:
        beside_older(given.older)
