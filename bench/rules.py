"""Time games written in rules.yaml, on one core, beside engines that were written for those games.

Usage: python bench/rules.py PEER_PYTHON [--turns N]

PEER_PYTHON belongs to an environment of its own, with `pip install open_spiel pyminion`. Our figures are
whole processes; the peers' cover play only. Both are processor time. Needs Linux or macOS.
"""

import argparse
from pathlib import Path

from timing import CARDWRIGHT, measure

PEER = Path(__file__).with_name("peer_rules.py")
WORKS = (
    # The game, its options and games; then the peer, and the games that take it about as long.
    ("market-town", ("--bots", "money,forge"), 5_000, "pyminion", 2_000),
    ("hearts", ("--set", "target=1"), 20_000, "OpenSpiel", 80_000),
)

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("peer", metavar="PEER_PYTHON")
    parser.add_argument("--turns", type=int, default=3, help="how often each side runs")
    given = parser.parse_args()
    for game, options, games, peer, peer_games in WORKS:
        ours = theirs = 0
        for _ in range(given.turns):
            cost = measure(*CARDWRIGHT, "simulate", game, *options, "--games", games, "--jobs", 1)
            ours = max(ours, games / cost.processor)
            theirs = max(theirs, peer_games / float(measure(given.peer, PEER, game, peer_games).printed))
        print(f"{game}: {ours:,.0f} games a second; {peer} {theirs:,.0f}; ratio {ours / theirs:.2f}")
