import multiprocessing
import subprocess
import sys
from random import Random

import pytest
from toy_games import ALIKE, DEALT_RULES, OWN_DECK_RULES, SHOP_CARDS, SHOP_RULES, toy

from cardwright.api.refereeing import referee
from cardwright.api.simulating import simulate
from cardwright.core.files import STARTER
from cardwright.lab.intervals import share

FIGHT, WOLVES = "chicken-fight", "chickens-and-wolves"


def test_the_result_adds_up(answer):
    found = answer("simulate", FIGHT, "--games", 200)
    assert (found["players"], found["bots"]) == (["Peter", "Chicken"], ["random", "random"])
    assert sum(found["wins"]) + found["draws"] == found["games"] == 200
    assert sum(ending["games"] for ending in found["endings"]) == sum(found["lengths"].values()) == 200
    for estimate in (*found["win_rates"], found["draw_rate"], found["length"], *found["endings"]):
        assert estimate["low"] < estimate["value"] < estimate["high"]
    meg = next(card for card in found["cards"] if card["name"] == "Meg")
    assert [end["value"] for end in found["endings"] if "Meg" in end["how"]] == [meg["appears"]["value"]]
    assert found != answer("simulate", FIGHT, "--games", 200, "--seed", 2) | {"seed": 1}


def test_intervals_hold_95_times_in_100():
    random = Random(0)
    misses = sum(
        share(sum(random.random() < 0.3 for _ in range(100)), 100).excludes(0.3) for _ in range(2000)
    )
    assert 70 < misses < 140


@pytest.mark.parametrize(("game", "bots"), [(FIGHT, "search-2,random"), ("pig", "stop-at-20,perfect")])
def test_a_seed_gives_the_same_for_any_jobs(answer, game, bots):
    one, three = (answer("simulate", game, "--bots", bots, "--games", 40, "--jobs", n) for n in (1, 3))
    assert one == three
    assert not multiprocessing.active_children()


def test_workers_may_be_spawned(write):
    script = write(
        "script.py",
        "import multiprocessing\nfrom cardwright.api.simulating import simulate\n"
        "if __name__ == '__main__':\n    multiprocessing.set_start_method('spawn')\n"
        f"    print(simulate('{FIGHT}', games=60, jobs=2, settings={{'Wrench.atk': 9}}).to_json())\n",
    )
    printed = subprocess.run([sys.executable, "-X", "utf8", script], capture_output=True, check=True).stdout
    assert printed.decode().strip() == str(
        simulate(FIGHT, games=60, jobs=1, settings={"Wrench.atk": 9}).to_json()
    )


@pytest.mark.parametrize(
    ("game", "bots", "options"),
    [
        (FIGHT, "random,search-2", {"settings": {"dice": "each-round"}, "sweep": {"hp": [3, 30]}}),
        (
            WOLVES,
            "stop-at-6,random,random",
            {"variants": ["before-they-hatch", "wolf-blitz", "a-dozen-eggs"]},
        ),
        (WOLVES, "random", {"variants": ["wing-it"], "settings": {"points": "Chef 3", "target": 20}}),
        ("crazy-eights", "random,random,random", {}),
        ("pig", "perfect,random", {"settings": {"target": 30}}),
        (STARTER, "stop-at-5,perfect", {}),
    ],
)
def test_every_log_passes_the_referee_and_agrees_with_the_result(here, game, bots, options):
    found = simulate(game, games=8, bots=bots.split(","), logs="logs", jobs=1, **options)
    verdicts = list(referee(sorted(here.glob("logs/*.log")), game if game is STARTER else None, tell=False))
    assert len(verdicts) == 8 * (1 + len(found.sweep))
    assert all(v.verdict == "legal" and v.standing.finished and not v.problems for v in verdicts)
    for seat, name in enumerate(found.result.terms.players):
        wins = sum(result.wins[seat] for result in (found.result, *found.sweep))
        assert wins == sum(name in verdict.standing.winners for verdict in verdicts)


@pytest.mark.parametrize("bots", ["stop-at-20,stop-at-25", "random,perfect"])
def test_keeping_logs_changes_no_result(here, bots):
    options = {"games": 150, "bots": bots.split(","), "jobs": 1, "settings": {"target": 60}}
    assert simulate("pig", **options).to_json() == simulate("pig", logs="logs", **options).to_json()


def test_against_plays_the_same_seeds(copy_game, answer):
    same = answer("simulate", FIGHT, "--games", 100, "--against", copy_game(FIGHT, to="same"))
    assert same["against"]["change"]["win_rates"] == [{"value": 0, "low": 0, "high": 0}] * 2
    new = copy_game(FIGHT, ("cards.yaml", "    - draws-first", "    - draws-first\n    - hp: 6"))
    found = answer("simulate", new, "--games", 200, "--against", FIGHT)
    change = found["against"]["change"]["win_rates"][0]
    assert change["value"] == pytest.approx((found["wins"][0] - found["against"]["wins"][0]) / 200)
    assert change["low"] > 0
    assert "Since chicken-fight, the wins of" in found["findings"][1]


def test_against_a_revision(copy_game, answer):
    game = copy_game("pig")
    for words in (["init"], ["add", "."], ["-c", "user.name=A", "-c", "user.email=a@b", "commit", "-m", "A"]):
        subprocess.run(["git", *words], check=True, capture_output=True)
    (game / "game.yaml").write_text((game / "game.yaml").read_text().replace("default: 100", "default: 20"))
    found = answer("simulate", "copy", "--games", 30, "--against", "HEAD:copy")
    assert found["against"]["change"]["length"]["high"] < 0


def test_a_swept_number_plays_as_the_same_edit_to_the_file(copy_game, answer):
    game = copy_game(FIGHT, ("cards.yaml", "id: wrench", "id: wrench\n  count: 9"))
    swept = answer("simulate", FIGHT, "--games", 60, "--sweep", "wrench.count=1,9", "--sweep", "hp=12,5")
    first, _, third, _ = swept["sweep"]
    assert (third["label"], first["wins"]) == ("wrench.count=9, hp=12", swept["wins"])
    edited = answer("simulate", game, "--games", 60)
    assert all(third[key] == edited[key] for key in ("wins", "lengths", "edition"))


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["--bots", "serach"], '"search"'),
        (["--bots", "stop-at-6"], "needs a race"),
        (["--bots", "perfect"], "not a race"),
        (["--bots", "random,random,random"], "takes 2"),
        (["--games", "0"], "--games"),
        (["--jobs", "0"], "--jobs"),
        (["--set", "hq=3"], "no setting"),
        (["--sweep", "hp="], "--sweep"),
        (["--sweep", "hp=3,many"], "whole number"),
        (["--sweep", "Wrenhc.atk=1"], '"Wrench"'),
        (["--sweep", "Wrench.akt=1"], "has no"),
        (["--sweep", "Wrench.atk=big"], "Wrench"),
        (["--set", "Wrench.count=-1"], "count of Wrench"),
        (["--set", "Wrench.atk=3", "--logs", "logs"], "referee would refuse"),
        (["--set", "Meg.discard-card=nobody"], "no card has that id"),
        (["--against", "nowhere"], "no folder"),
    ],
)
def test_a_wrong_call_is_refused(refused, words, said):
    assert said in refused("simulate", FIGHT, *words)


def test_a_mistake_in_a_worker_is_shown_at_its_line_and_leaves_no_logs(own_game, refused, here):
    game = own_game("    def turn(self):\n        1 / (yield self.roll(range(40)))\n        self.win(0)\n")
    message = refused("simulate", game, "--games", 200, "--jobs", 2, "--logs", "logs")
    assert "rules.py:5:1: error: the rules raised ZeroDivisionError" in message
    assert not (here / "logs").exists()


def test_a_game_that_never_ends_is_refused(refused):
    faces = [f"--set={face}.count=0" for face in ("Two", "Three", "Four", "Five", "Six")]
    assert "never ends" in refused("simulate", "pig", *faces)


def test_a_card_edit_is_not_made_to_the_old_edition(answer):
    found = answer("simulate", "pig", "--games", 100, "--against", "pig", "--set", "Six.points=60")
    assert found["against"]["change"]["length"]["high"] < -10


def test_a_sweep_names_no_winner_from_noise(answer):
    found = answer("simulate", FIGHT, "--games", 50, "--sweep", "restaurant.break=6,7")
    assert "None of the values tried clearly changes who wins." in found["findings"]


def test_what_the_rules_print_stays_out_of_the_json(copy_game, run):
    game = copy_game("pig", ("rules.py", "        self.die =", "        print('hello')\n        self.die ="))
    result = run("simulate", game, "--games", 2, "--jobs", 1, "--json")
    assert result.stdout.startswith("{")
    assert "hello" in result.stderr


def test_a_chosen_card_is_never_called_harmless(write, answer):
    found = answer("simulate", toy(write, SHOP_RULES, SHOP_CARDS), "--games", 40)
    assert not any(card["could_tell"] for card in found["cards"] if not card["flag"])
    assert sum("Run `cardwright balance`" in finding for finding in found["findings"]) == 1
    dealt = answer("simulate", toy(write, DEALT_RULES), "--games", 200)
    assert all(card["could_tell"] for card in dealt["cards"])
    assert not any("balance" in finding for finding in dealt["findings"])


def test_players_own_decks_are_played_and_copied_beside_the_logs(write, answer, refused, here):
    game = toy(write, OWN_DECK_RULES, ALIKE + "Big,4,points 30\n")
    write("ann/my deck.txt", "4 A\n")
    write("bo/my deck.txt", "4 Big\n")
    decks = "ann/my deck.txt,bo/my deck.txt"
    assert answer("simulate", game, "--games", 5, "--decks", decks, "--logs", "logs")["wins"] == [0, 5]
    verdicts = list(referee(sorted(here.glob("logs/*.log")), game, tell=False))
    assert [verdict.verdict for verdict in verdicts] == ["legal"] * 5
    assert answer("simulate", game, "--games", 5, "--decks", decks, "--set", "A.points=99")["wins"] == [5, 0]
    write("bad.txt", "4 Bgi\n")
    assert "bad.txt:1" in refused("simulate", game, "--decks", "bad.txt,bad.txt")
    assert "none.txt" in refused("simulate", game, "--decks", "none.txt,none.txt")
    assert "names 2 for 3" in refused("simulate", game, "--decks", decks, "--bots", "random,random,random")
