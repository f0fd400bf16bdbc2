"""The peer for bench/lab.py: OpenSpiel plays Pig to 100, both players stopping at 20 or to win.

Usage: python bench/openspiel_pig.py GAMES

To be fair to the peer, the loop knows the game, and asks OpenSpiel as little as it can.
"""

import sys
import time
from random import Random

import pyspiel

games, luck = int(sys.argv[1]), Random(1).random
pig = pyspiel.load_game("pig(winscore=100)")
started = time.perf_counter()
for _ in range(games):
    state = pig.new_initial_state()
    act, needed, waiting = state.apply_action, 100, 100
    while waiting > 0:
        count, enough, pips = 0, min(needed, 20), 0
        while count < enough and pips != 1:
            act(0)  # roll
            pips = 1 + int(6 * luck())
            act(pips - 1)
            count += pips
        if pips != 1:
            act(1)  # stop
            needed -= count
        needed, waiting = waiting, needed
    assert state.is_terminal()
print(f"games per second: {games / (time.perf_counter() - started):.0f}")
