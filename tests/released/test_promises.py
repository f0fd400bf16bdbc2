"""Programs keep working, and stored files keep opening. What `e2854f2/` holds is never edited."""

import json
import re
import shutil
from pathlib import Path

import promises
import pytest

from cardwright import api
from cardwright.core.files import SHIPPED_GAMES

SAVED = Path(__file__).parent / "e2854f2"
PROMISED = json.loads((SAVED / "promises.json").read_text("utf-8"))
EXPECTED = [json.loads(line) for line in (SAVED / "logs/expected.jsonl").read_text("utf-8").splitlines()]
EDITIONS = json.loads((SAVED / "editions.json").read_text("utf-8"))
SHIPPED = [name for name in EDITIONS if name != "starter"]


@pytest.fixture
def saved(here):
    """A game's folder as it was saved. Its art is today's, which spares the repository a second copy."""

    def saved(name):
        folder = shutil.copytree(SAVED / "games" / name, here / name)
        if name in SHIPPED:
            shutil.copytree(SHIPPED_GAMES / name / "art", folder / "art")
        return folder

    return saved


@pytest.mark.parametrize("command", PROMISED["commands"])
def test_a_command_keeps_its_flags(command):
    now = promises.commands()[command]
    assert {flag: now.get(flag) for flag in PROMISED["commands"][command]} == PROMISED["commands"][command]


@pytest.mark.parametrize("name", PROMISED["python"])
def test_a_python_name_keeps_its_members_and_takes_the_same_calls(name):
    then, now = PROMISED["python"][name], promises.python_names()[name]
    assert set(then["members"]) <= set(now["members"])
    in_order = [[key for key, by_position, _ in side["parameters"] if by_position] for side in (then, now)]
    assert in_order[1][: len(in_order[0])] == in_order[0]
    assert {key for key, *_ in then["parameters"]} <= {key for key, *_ in now["parameters"]}
    needed = [{key for key, _, optional in side["parameters"] if not optional} for side in (then, now)]
    assert needed[1] <= needed[0]


@pytest.mark.parametrize("command", PROMISED["json"])
def test_json_keeps_its_keys_and_exit_status(command):
    then, now = PROMISED["json"][command], promises.json_keys(command)
    assert now["status"] == then["status"]
    # Which lengths of game came up depends on the luck, which is no promise.
    kept, given = (
        {re.sub(r"lengths\.\d+", "lengths.N", key) for key in side["keys"]} for side in (then, now)
    )
    assert kept - given == set()


@pytest.mark.parametrize("name", SHIPPED)
def test_a_shipped_game_keeps_its_edition(name):
    assert api.list_cards(name).game.edition == EDITIONS[name]


@pytest.mark.parametrize("name", EDITIONS)
def test_a_saved_game_prints_and_plays(name, saved):
    folder = saved(name)
    assert api.list_cards(folder).game.edition == EDITIONS[name]
    built = api.build(folder, sheets=api.Sheets(["a4"]))
    assert [problem for problem in built.warnings if problem.code == "overflow"] == []
    assert {"cards-a4.pdf", "rulebook-a4.pdf"} <= {printout.file.name for printout in built.printouts}
    api.simulate(folder, games=5, jobs=1, logs="played")
    logs = [*Path("played").glob("*.log"), *folder.glob("*.log")]
    assert len(logs) >= 5
    assert {verdict.verdict for verdict in api.referee(logs, folder)} == {"legal"}


@pytest.mark.parametrize("layout", ["classic", "party", "token"])
def test_a_saved_layout_prints(layout, write):
    write("g/front.yaml", (SAVED / f"layouts/{layout}.yaml").read_bytes())
    write("g/cards.csv", "name,type,cost,text\nAxe,tool,2,Chop a tree.\n")
    write("g/game.yaml", "format: 1\ndecks:\n  cards: {cards: cards.csv, front: front.yaml}\n")
    assert [(card.name, count) for card, count in api.build("g").printed] == [("Axe", 1)]


def _mismatches(entries, game=None):
    verdicts = api.referee((SAVED / "logs" / entry["log"] for entry in entries), game)
    for wanted, verdict in zip(entries, verdicts, strict=True):
        lines = [fault.line for fault in verdict.faults]
        found = {**verdict.to_json(), "fault_lines": lines, "first_fault": min(lines, default=0)}
        if any(found[key] != wanted[key] for key in wanted if key != "log"):
            yield wanted, found
        assert all(fault.rule for fault in verdict.faults)


def test_saved_logs_keep_their_verdicts():
    assert len(EXPECTED) == 120
    assert list(_mismatches(EXPECTED)) == []


@pytest.mark.parametrize(("word", "name"), [("fight", "chicken-fight"), ("wolves", "chickens-and-wolves")])
def test_saved_rules_give_the_same_verdicts(word, name, saved):
    entries = [entry for entry in EXPECTED if f"-{word}-" in entry["log"]]
    assert len(entries) > 30
    assert list(_mismatches(entries, saved(name))) == []


def test_the_preview_keeps_its_routes(serve):
    client = serve("pig")
    state = client.until()
    assert {"title", "cards", "decks", "sheets", "documents", "problems", "paper", "backs"} <= set(state)
    assert b"<html" in client.ask("/")[1]
    key = state["cards"][0]["pieces"][0]["front"]
    for path in (f"/proof/{key}/100.png", f"/proof/{key}/100-bleed.png"):
        assert client.ask(path)[1].startswith(b"\x89PNG")
    assert client.ask("/pdf/0?paper=a4")[1].startswith(b"%PDF")
    assert client.ask("/where?condition=count%3E0")[0] == 200
    assert client.ask("/watch", {"cards": []})[0] == 200
    assert client.ask("/sheets", {"paper": "letter", "backs": "none"})[0] == 200
    assert client.until(lambda now: now["paper"] == "letter")["backs"] == "none"
    verdict = client.json("/referee", {"log": "game: pig\nplayers: Ann, Bo\nAnn: roll 6, stop"})
    assert (verdict["verdict"], verdict["scores"]) == ("legal", {"Ann": 6, "Bo": 0})
