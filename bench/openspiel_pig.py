"""The peer for bench/lab.py: OpenSpiel plays Pig to 100, both players stopping at 20 or to win.

Usage: python bench/openspiel_pig.py GAMES

To be fair to the peer, the loop knows the game, and asks OpenSpiel as little as it can.
"""

import sys
import time
from random import Random

import pyspiel


def play(pig, luck):
    state = pig.new_initial_state()
    act, needed, waiting = state.apply_action, 100, 100
    while waiting > 0:
        left = start = min(needed, 20)
        while left > 0:
            act(0)  # roll
            act(face := int(6 * luck()))
            if not face:
                break
            left -= face + 1
        else:
            act(1)  # stop
            needed -= start - left
        needed, waiting = waiting, needed
    assert state.is_terminal()


if __name__ == "__main__":
    games, pig, luck = int(sys.argv[1]), pyspiel.load_game("pig(winscore=100)"), Random(1).random
    started = time.perf_counter()
    for _ in range(games):
        play(pig, luck)
    print(f"games per second: {games / (time.perf_counter() - started):.0f}")
