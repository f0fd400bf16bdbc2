"""Time `solve`, `simulate` and `balance`, and measure the bots.

Usage: python bench/lab.py [--bots [SHARE]] [--plants]

A command's time and memory are those of the whole process, with its workers. Needs Linux or macOS.
"""

import argparse
import json
import time
from random import Random

from timing import CARDWRIGHT, measure

from cardwright.bots.registry import BotRegistry, looks_at_table
from cardwright.bots.survey import worth
from cardwright.engine.ruleset import load_rules
from cardwright.game.source import read_game
from cardwright.lab.setup import set_up

GAMES = 100_000
PIG = ("simulate", "pig", "--bots", "stop-at-20,stop-at-20")
MATCHES = (
    # The game, its settings, the players, the rival (none if they play together), and the games for `search`.
    ("market-town", {}, 2, "forge", 0),
    ("hearts", {"target": 1}, 4, "random", 200),
    ("goofspiel", {}, 2, "random", 200),
    ("courtiers", {}, 2, "random", 60),
    ("picnic", {}, 2, "random", 30),
    ("duel", {}, 2, "random", 30),
    ("night-watch", {}, 2, "", 30),
    ("chicken-fight", {}, 2, "random", 200),
    ("crazy-eights", {}, 2, "random", 60),
    ("pig", {}, 2, "perfect", 400),
    ("chickens-and-wolves", {}, 2, "perfect", 200),
)
_IN_TOWN = "Hamlet.cards=3 Pedlar.coins=4 Forge.cards=5 Fair.coins=3 School.cost=2 Parade.cost=2"
_IN_TOWN += " Raiders.raid=1 Wall.points=4 Shrine.coins=4 Echo.cards=5 Shilling.coins=4"
PLANTS = (
    *(("market-town", plant) for plant in _IN_TOWN.split()),
    ("picnic", "Stilton.points=9"),
    ("duel", "Wolf.attack=9"),
)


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


def growing():
    for words, games in ((PIG, GAMES), (("simulate", "chicken-fight"), 2000)):
        for count in (games, 10 * games):
            _, seconds, peak = cardwright(*words, "--games", count)
            print(f"{words[1]}, {count:,} games: {count / seconds:,.0f} a second, {peak:.1f} MiB")


def strength(share):
    for game, settings, players, rival, searches in MATCHES:
        registry = BotRegistry(*set_up(load_rules(read_game(game)[0]), players, settings, ()))
        yardsticks = [] if rival else [(name, 1000) for name in registry.ruleset.bots]
        for name, games in (*yardsticks, ("learn", 1000), ("search", searches)):
            if games := round(games * share):
                bots = registry.bot(name), registry.bot(rival) if rival else None
                start = time.process_time()
                won = sum(result(registry, *bots, number) for number in range(games))
                each = (time.process_time() - start) / games
                who = f"{name} against {rival or 'the game'}"
                print(f"{game}, {who}: {won / games:.0%} of {games}, {each:.2f} s each", flush=True)


def result(registry, bot, rival, number):
    """The bot's share of one game's win. It takes each seat in turn, or every seat if there is no rival."""
    match = registry.ruleset.start(registry.terms, checkpoints=looks_at_table(bot))
    players = len(registry.terms.players)
    own = number % players
    match.play_out(Random(number), [bot if seat == own or not rival else rival for seat in range(players)])
    return worth(match.table.ending, own, players) if rival else bool(match.table.ending.winners)


def balancing(plants):
    """The whole command's time and memory. Each plant is then run again with the first suggestion."""
    for game, plant in PLANTS if plants else [("market-town", "")]:
        words = ["balance", game, *(["--set", plant] if plant else [])]
        found, seconds, peak = cardwright(*words)
        first, edits = found["cards"][0], found["suggestions"][0]["set"] if found["suggestions"] else []
        print(f"{' '.join(words)}: {first['name']} first, {first['flag']}; {seconds:.0f} s, {peak:.0f} MiB")
        if plant and edits:
            again = cardwright(*words, *(f"--set={edit}" for edit in edits))[0]
            flag = next(card["flag"] for card in again["cards"] if card["name"] == first["name"])
            print(f"  with {' '.join(edits)}: flag {flag}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument(
        "--bots",
        nargs="?",
        const=1,
        type=float,
        metavar="SHARE",
        help="measure the bots, in this share of the games",
    )
    parser.add_argument(
        "--plants", action="store_true", help="see whether balance finds cards made too strong"
    )
    given = parser.parse_args()
    if given.bots:
        strength(given.bots)
    elif given.plants:
        balancing(plants=True)
    else:
        solving()
        growing()
        balancing(plants=False)
