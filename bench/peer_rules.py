"""The peers of bench/rules.py. Prints the seconds of processor time that play takes, without start-up.

Usage: python bench/peer_rules.py hearts|market-town GAMES
"""

import sys
import time
from functools import partial
from random import Random


def hearts(games):
    """OpenSpiel, in C++, plays one hand with a random legal action at each step."""
    import pyspiel

    deal, choose = pyspiel.load_game("hearts").new_initial_state, Random(1).choice

    def hand():
        state = deal()
        while not state.is_terminal():
            state.apply_action(choose(state.legal_actions()))

    return partial(_repeat, hand, games)


def _repeat(play, games):
    for _ in range(games):
        play()


def market_town(games):
    """pyminion, in Python, plays the one deck-builder that it was written for, with bots like ours."""
    from pyminion.bots.examples import BigMoney, BigMoneySmithy
    from pyminion.expansions.base import base_set, smithy
    from pyminion.game import Game
    from pyminion.simulator import Simulator

    game = Game([BigMoney(), BigMoneySmithy()], [base_set], kingdom_cards=[smithy], log_stdout=False)
    return Simulator(game, iterations=games).run


if __name__ == "__main__":
    run = {"hearts": hearts, "market-town": market_town}[sys.argv[1]](int(sys.argv[2]))
    started = time.process_time()
    run()
    print(time.process_time() - started)
