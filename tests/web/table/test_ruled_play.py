"""Games with rules, through the server."""

import json
import signal
import subprocess
import sys
from random import Random

import pytest
from browsing import Client, Seat

from cardwright.api import Table, referee, table
from cardwright.core.files import SHIPPED_GAMES, shipped_games
from cardwright.game.source import read_game

SHORT = {"pig": {"target": "20"}, "chickens-and-wolves": {"target": "10"}, "hearts": {"target": "1"}}
BOTS = {"market-town": "money"}


def verdict_on(log):
    return next(referee([log]))


@pytest.mark.parametrize("name", shipped_games())
def test_every_shipped_game_is_played_to_its_end_and_replayed(open_table, closing, name):
    names = ["Ann", "Bo", "Cy", "Di"][: read_game(name)[0].min_players]
    bots = dict.fromkeys(names[1:], BOTS.get(name, "random"))
    opened, random = open_table(name, ",".join(names), bots=bots, settings=SHORT.get(name)), Random(1)
    ann = closing(Seat(opened.address, 0))
    while options := ann.options():
        # The page finds the card that an option is about by its zone and its face.
        scene = ann.state["scene"]
        lying = {(zone["id"], card["card"]) for zone in scene["zones"] for card in zone["cards"]}
        lying |= {("board", card["card"]) for card in (scene["board"] or {"cards": []})["cards"]}
        assert all((o["zone"], o["card"]) in lying for o in scene["offer"]["options"] if o.get("card"))
        # Later on Ann does as little as she may, so that the game is short.
        ann.choose(random.choice(options) if len(ann.lines) < 80 else options[0])
    verdict, scores = verdict_on(opened.log), [player["score"] for player in ann.state["scene"]["players"]]
    assert (
        not verdict.faults and verdict.standing.finished and list(verdict.standing.scores.values()) == scores
    )
    replay = ann.json("/table/replay", {"log": None})
    last = ann.json(f"/table/replay/{replay['number']}/{replay['steps'] - 1}")
    assert ([player["score"] for player in last["scene"]["players"]], replay["faults"]) == (scores, [])


def test_a_restart_has_the_same_hands_and_links_and_the_log_is_always_legal(here):
    with table("crazy-eights", Table(["Ann", "Bo"]), port=0, share="127.0.0.1") as opened:
        with Seat(opened.links["Ann"]) as ann:
            ann.choose("draw")
        assert not verdict_on(opened.log).faults
    with table("crazy-eights", port=0, share="127.0.0.1") as opened, Seat(opened.links["Ann"]) as again:
        assert (again.base, again.names("hand 0"), again.lines) == (ann.base, ann.names("hand 0"), ann.lines)
    (here / "crazy-eights.log").write_text(edited := opened.log.read_text() + "note: Fun\n")
    with table("crazy-eights", port=0) as opened, Seat(opened.address, 0) as again:
        assert (again.names("hand 0"), opened.log.name) == (ann.names("hand 0"), "crazy-eights-2.log")
    assert (here / "crazy-eights.log").read_text() == edited


def test_stale_repeated_malformed_and_oversized_requests_change_nothing(open_table, closing, here):
    opened = open_table("crazy-eights")
    ann, bo = (closing(Seat(opened.address, seat)) for seat in (0, 1))
    first = ann.until()["stamp"]
    ann.choose("draw")
    bo.choose("draw")
    assert "draw" in ann.options()
    saved = {path: path.read_bytes() for path in here.iterdir()}
    assert ann.post("act", action={"choose": 0}, stamp=first) == 409
    assert bo.post("act", action={"choose": 0}) == 422
    assert [ann.post("act", action={"choose": bad}) for bad in (-1, 99, True, "0", None)] == [422] * 5
    assert [ann.post("act", action={"choose": 0}, seat=bad) for bad in ("0", None, 7)] == [400, 400, 422]
    assert [ann.ask("/table/act", body)[0] for body in (b"{", b"[" * 9999, [], {"seat": 0})] == [400] * 4
    assert ann.post("act", action={"choose": 0, "more": "x" * 40_000}) == 413
    seats = [{"name": "A\nwinner: A", "bot": None}, {"name": 'B"', "bot": "no\nbot"}]
    assert ann.post("start", rules=True, seats=seats, settings={}, variants=[]) == 422
    assert {path: path.read_bytes() for path in here.iterdir()} == saved


def test_undo_needs_consent_only_once_something_has_been_seen(open_table, closing, write):
    opened = open_table(write("kit.csv", "name,count\nAxe,9\n"), "Ann,Bo,Cy", share=True)
    ann, bo, cy = (closing(Seat(link)) for link in opened.links.values())
    ann.act(do="count", of=0, name=None, by=5)
    ann.post("undo")
    ann.until(lambda state: not ann.lines)
    ann.act(do="move", zone="deck cards", count=1, to="hand 0")
    for agrees in (False, True):
        ann.post("undo")
        number = ann.until(lambda state: state["undo"]["asked"])["undo"]["asked"]["number"]
        assert ann.post("consent", asking=number, agrees=True, seat=1) == 403
        assert bo.post("consent", asking=number, agrees=True, seat=1) == 200
        assert ann.until(lambda state: state["undo"]["asked"]["waiting"] == [2]) and ann.names("hand 0")
        cy.post("consent", asking=number, agrees=agrees, seat=2)
        ann.until(lambda state: not state["undo"]["asked"])
        assert ann.names("hand 0") == ([] if agrees else ["Axe"])


def test_a_bot_is_followed_step_by_step_undone_and_asked_for_a_hint(open_table, closing):
    opened = open_table("crazy-eights", bots={"Bo": "random"})
    ann = closing(Seat(opened.address, 0))
    held, options = ann.names("hand 0"), ann.options()
    assert ann.post("hint") == 200
    assert options[json.loads(ann.reply)["option"]] in ann.reply.decode()
    ann.post("pace", pace="step")
    drawn = ann.choose("draw") and ann.names("hand 0")
    assert ann.until(lambda state: state["paused"])["scene"]["waiting"] == [1]
    ann.post("step")
    ann.until(lambda state: ann.lines[-1].get("who") == "Bo:")
    ann.post("undo")
    ann.until(lambda state: ann.lines[-1].get("who") != "Bo:")
    assert ann.names("hand 0") == held
    assert ann.choose("draw") and ann.names("hand 0") == drawn


def test_a_named_log_is_replayed_with_its_faults_and_never_written_over(write):
    log = write(
        "old.log", text := "game: pig\nplayers: Ann, Bo\nAnn: roll 4, stop\nBo: roll 7\nBo: roll 3, stop\n"
    )
    with table("pig", log=log, port=0) as opened:
        host = Client(opened.address)
        replay = host.json("/table/replay", {"log": None})
        assert [line["who"] for line in replay["lines"] if line["kind"] == "fault"] == ["Line 4:"]
        assert [line["kind"] for line in replay["lines"]].index("fault") == 4
        frame = host.json(f"/table/replay/replay-1/{replay['faults'][0]}")
        assert [player["score"] for player in frame["scene"]["players"]] == [4, 0]
        assert "crazy" in host.json("/table/replay", {"log": "game: crazy-eights"})["problems"][0]["message"]
        host.json("/table/start", host.json("/table/setup")["setup"])
        assert opened.log.name == "old-2.log"
    assert log.read_text() == text


def test_a_game_that_was_dealt_at_the_terminal_goes_on_at_the_table(run, here):
    told = run(
        "play", "crazy-eights", "--players", "Ann,Bo", "--bot", "Bo", "--seed", 1, input="draw\nquit\n"
    )
    held = told.stdout.rpartition("your cards: ")[2].splitlines()[0]
    with table("crazy-eights", log="crazy-eights.log", port=0) as opened, Seat(opened.address, 0) as ann:
        assert [card["card"].split("/")[1] for card in ann.zone("hand 0")["cards"]] == held.split(", ")
        assert opened.log.name == "crazy-eights-2.log"


def test_a_strangers_rules_run_only_when_allowed(copy_game, here, refused):
    folder = copy_game("pig")
    (folder / "rules.py").write_text(
        (SHIPPED_GAMES / "pig/rules.py").read_text() + "open('ran', 'w').close()"
    )
    assert "--run-rules" in refused("table", "copy", "--bot", "Bo", "--no-open", "--port", 0)
    with table(folder, Table(["Ann"]), port=0) as opened, Seat(opened.address, 0) as ann:
        assert ann.until()["scene"]["free"] and "--run-rules" in opened.notes[0]
        assert ann.post("replay", log="game: pig\nplayers: A, B\n") == 422
    assert not (here / "ran").exists()


def test_rules_that_fail_leave_the_game_as_it_was(open_table, own_game, closing):
    game = own_game("    def turn(self):\n        1 / (yield self.choose('pick', [0, 1]))\n")
    ann = closing(Seat(open_table(game, run_rules=True).address, 0))
    ann.options()
    assert ann.post("act", action={"choose": 0}) == 422 and b"rules.py" in ann.reply
    assert ann.choose("pick 1")["waiting"] == [1]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--bot", "Bo=genius"], "genius"),
        (["--set", "targte=5"], "target"),
        (["--log", "notes.txt"], "not a log of Pig"),
        (["--share-on", "nowhere"], "no address"),
    ],
)
def test_a_wrong_call_starts_and_writes_nothing(refused, write, here, words, message):
    write("notes.txt", "Buy milk\n")
    assert message in refused("table", "pig", "--no-open", "--port", 0, *words)
    assert [path.name for path in here.iterdir()] == ["notes.txt"]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl-C to one process")
def test_the_command_prints_its_links_and_carries_on_after_being_killed(write, here):
    write("kit.csv", "name,count\nAxe,5\nBow,5\n")
    command = [sys.executable, "-m", "cardwright", "table", "kit.csv", "--no-open", "--port", "0"]
    hands = []
    for words, stop, status in ((["--players", "Ann,Bo"], signal.SIGKILL, -9), ([], signal.SIGINT, 130)):
        with subprocess.Popen(
            [*command, "--share-on", "127.0.0.1", *words],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            # A shell's background jobs inherit a deaf ear for Ctrl-C.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        ) as process:
            try:
                assert process.stdout.readline().endswith("/table/\n")
                with Seat(process.stdout.readline().strip().removeprefix("Ann: ")) as ann:
                    if words:
                        ann.act(do="deal", zone="deck cards", count=3)
                    hands.append((ann.base, ann.names("hand 0")))
                    process.send_signal(stop)
                    assert process.wait(20) == status
                assert "Traceback" not in process.stderr.read()
            finally:
                process.kill()
    assert hands[0] == hands[1] and len(hands[0][1]) == 3


def test_each_player_brings_the_deck_that_the_command_names(run, write, monkeypatch):
    decks = [(SHIPPED_GAMES / "duel" / name).read_text(encoding="utf-8") for name in ("wild.txt", "keep.txt")]
    hands = []

    def look(address, no_open):
        for number in (0, 1):
            with Seat(address, number) as seat:
                scene = seat.until()["scene"]
            (hand,) = (z for z in scene["zones"] if (z["layout"], z["owner"]) == ("hand", number))
            hands.append({scene["faces"][copy["card"]]["name"] for copy in hand["cards"]})

    monkeypatch.setattr("cardwright.cli.commands.table.stay_open", look)
    command = ("table", "duel", "--port", "0", "--players", "Ann,Bo", "--decks")
    write("ann.txt", decks[0])
    write("bo.txt", decks[1])
    assert "names 1 for 2 players" in run(*command, "ann.txt").stderr
    assert run(*command, "ann.txt, bo.txt").exit_code == 0
    for hand, deck in zip(hands, decks, strict=True):
        assert hand and all(f"2 {name}\n" in deck for name in hand)
    assert verdict_on("duel.log").verdict == "legal"


@pytest.mark.parametrize(("name", "is_race"), [("pig", True), ("crazy-eights", False)])
def test_the_perfect_bot_is_offered_only_for_a_race(open_table, name, is_race):
    bots = Client(open_table(name).address).json("/table/setup")["bots"]
    assert (bots[0], "random" in bots, "perfect" in bots) == ("search", True, is_race)
