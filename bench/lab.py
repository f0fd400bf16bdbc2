"""Time `solve`, `simulate` and `balance`, and measure the bots.

Usage: python bench/lab.py [--bots [SHARE]] [--plants]

Each figure is a whole process, with its workers. Needs Linux or macOS.
"""

import argparse
import json
import time

from timing import CARDWRIGHT, measure

GAMES = 100_000
PIG = ("simulate", "pig", "--bots", "stop-at-20,stop-at-20")
MATCHES = (
    # The game, the rival, how many of it play, and the games for `search`, which is slow.
    ("market-town", "forge", 1, 0),
    ("hearts --set target=1", "random", 3, 200),
    ("goofspiel", "random", 1, 200),
    ("courtiers", "random", 1, 100),
    ("picnic", "random", 1, 40),
    ("duel", "random", 1, 100),
    ("chicken-fight", "random", 1, 400),
    ("crazy-eights", "random", 1, 100),
    ("pig", "perfect", 1, 1000),
    ("chickens-and-wolves", "perfect", 1, 200),
)
_IN_TOWN = "Hamlet.cards=3 Pedlar.coins=5 Forge.cards=6 Fair.coins=4 School.cost=2 Parade.cards=3"
_IN_TOWN += " Raiders.coins=5 Wall.points=5 Shrine.coins=4 Echo.cards=5"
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
    """A bot against so many of a rival, in the first seat and the last. A draw counts as a share of a win."""
    for game, rival, rivals, searches in MATCHES:
        for bot, games in (("learn", 1000), ("search", searches)):
            if games := round(games * share / 2):
                won, start = 0, time.perf_counter()
                for seat in (0, rivals):
                    bots = [rival] * seat + [bot] + [rival] * (rivals - seat)
                    found = cardwright("simulate", *game.split(), "--bots", ",".join(bots), "--games", games)[
                        0
                    ]
                    won += found["wins"][seat] + found["draws"] / len(bots)
                seconds = time.perf_counter() - start
                print(f"{game}, {bot} against {rival}: {won / games / 2:.0%} of {2 * games}, {seconds:.0f} s")
    for bot, games in (("random", 1000), ("steady", 1000), ("learn", 1000), ("search", 40)):
        found = cardwright(
            "simulate", "night-watch", "--bots", f"{bot},{bot}", "--games", round(games * share)
        )[0]
        print(f"night-watch, two of {bot}: {found['wins'][0] / found['games']:.0%} of {found['games']}")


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
