"""Time `solve` and `simulate`, beside OpenSpiel on Pig, and measure the search bot.

Usage: python bench/lab.py [--peer PYTHON] [--driver SCRIPT] [--bots]

PYTHON belongs to an environment of its own, with `pip install open_spiel`. Each of our figures is a whole
process, with its workers; the peer's covers play only. Needs Linux or macOS.
"""

import argparse
import json
import re
import subprocess
from pathlib import Path

from timing import CARDWRIGHT, measure

GAMES = 100_000
PIG = ("simulate", "pig", "--bots", "stop-at-20,stop-at-20")


def cardwright(*words):
    """The command's JSON (None if it refuses), its seconds, and the MiB of its largest process."""
    cost = measure(*CARDWRIGHT, *words, "--json", may_fail=True)
    return json.loads(cost.printed) if cost.printed else None, cost.seconds, cost.mebibytes


def solving():
    wolves = "chickens-and-wolves"
    for words in (["pig"], [wolves], [wolves, "--set", "Wolf.count=12"], [wolves, "--variant", "wing-it"]):
        solved, seconds, peak = cardwright("solve", *words)
        value = f"{solved['first_player_wins']:.6f}" if solved else "refused"
        print(f"solve {' '.join(words)}: {value}, {seconds:.1f} s, {peak:.0f} MiB")


def racing(peer, driver):
    for games in (GAMES // 5, GAMES):
        ours, theirs = [], []
        for _ in range(3):
            ours.append(games / cardwright(*PIG, "--games", games)[1])
            if peer:
                printed = subprocess.check_output([peer, driver, str(games)], text=True)
                theirs.append(float(re.search(r"games per second: (\d+)", printed)[1]))
        beside = f"; OpenSpiel {max(theirs):,.0f}; ratio {max(ours) / max(theirs):.2f}" if peer else ""
        print(f"Pig, {games:,} games: {max(ours):,.0f} a second{beside}")


def growing():
    for words, games in ((PIG, GAMES), (("simulate", "chicken-fight"), 2000)):
        for count in (games, 10 * games):
            _, seconds, peak = cardwright(*words, "--games", count)
            print(f"{words[1]}, {count:,} games: {count / seconds:,.0f} a second, {peak:.1f} MiB")


def strength():
    for game, rival, games in (
        ("chicken-fight", "random", 1000),
        ("crazy-eights", "random", 100),
        ("pig", "perfect", 1000),
        ("chickens-and-wolves", "perfect", 200),
    ):
        for seat, bots in enumerate((f"search,{rival}", f"{rival},search")):
            found, seconds, _ = cardwright("simulate", game, "--bots", bots, "--games", games)
            wins = "{value:.1%} ({low:.1%} to {high:.1%})".format(**found["win_rates"][seat])
            print(f"{game}, {bots}: search wins {wins} of {games}, {games / seconds:.0f} a second")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--peer", metavar="PYTHON", help="a Python that has open_spiel")
    parser.add_argument(
        "--driver", default=Path(__file__).with_name("openspiel_pig.py"), help="the peer's script"
    )
    parser.add_argument("--bots", action="store_true", help="measure the search bot instead")
    given = parser.parse_args()
    if given.bots:
        strength()
    else:
        solving()
        racing(given.peer, given.driver)
        growing()
