import json
import os
import re
import subprocess
import sys

import pytest

from cardwright.core.problems import Problems
from cardwright.game.documents import check_examples
from cardwright.game.load import load_game

WON = "game: pig\nplayers: Ann, Bo\ntarget: 9\nAnn: 4, stop\nBo: 1\nAnn: 6, stop\n"
FIGHT = "game: chicken-fight\nPeter: Vest\nChicken: Team Up, Joe, 6-1\nPeter: 3-3, Crane E\n"


def verdicts(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_each_log_gets_a_line_of_json_and_the_worst_sets_the_status(run, write):
    logs = [write("a.log", WON), write("b.log", WON + "Bo: 2"), "gone.log", write("c.log", bytes(range(256)))]
    assert [run("referee", *logs[:count], "--json").exit_code for count in (1, 2, 3)] == [0, 1, 2]
    found = verdicts(run("referee", *logs, "-", "--json", input=WON))
    assert [entry["verdict"] for entry in found] == ["legal", "illegal", "unreadable", "unreadable", "legal"]
    assert (found[0]["winners"], found[0]["scores"]) == (["Ann"], {"Ann": 10, "Bo": 0})
    assert (found[1]["faults"][0]["line"], found[1]["faults"][0]["rule"]) == (7, "Winning")


def test_the_game_is_told_with_its_faults_and_position(run, write):
    told = run("referee", write("f.log", FIGHT + "score: Peter 3\n")).stdout
    for words in (
        "Peter's DEF 3 (rolled 1, +2 Bullet Proof Vest): Peter takes 3.",
        "f.log:5:1: error: Peter has 10 HP, not 3",
        "5 | score: Peter 3",
        "Items: Bullet Proof Vest",
        "sidekicks: Joe",
        "The Street  [Crane]",
        "Next: Peter must draw a card.",
    ):
        assert words in told


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "which game"),
        ("game: pigg", 'Did you mean "pig"'),
        ("game: pig" + "\n" * 200_002, "limit of 200,000 lines"),
        ("x" * 30_000, "limit"),
    ],
    ids=["empty", "misspelt", "long", "wide"],
)
def test_unreadable_logs(run, write, text, words):
    result = run("referee", write("a.log", text))
    assert result.exit_code == 2
    assert words in result.stderr


def test_another_edition_is_a_warning(run, write):
    result = run("referee", write("a.log", "edition: 0badf00d\n" + WON))
    assert result.exit_code == 0
    assert "a.log:1:1: warning" in result.stderr


def test_a_log_never_picks_a_folder(run, write, copy_game, here):
    for name in ("mine", "pig"):
        copy_game("pig", ("rules.py", "class Pig", "open('ran', 'w').close()\nclass Pig"), to=name)
    for named in ("mine", "./mine", str(here / "mine")):
        assert run("referee", write("mine/a.log", WON.replace("pig", named))).exit_code == 2
    assert run("referee", write("mine/notes.md", f"```log\n{WON}```"), write("pig/a.log", WON)).exit_code == 0
    assert run("validate", "mine").exit_code == 0
    assert not (here / "ran").exists()
    assert run("referee", "pig/a.log", "--game", "mine").exit_code == 0
    assert (here / "ran").exists()


def test_an_edit_outdates_the_rulebooks_example(run, copy_game):
    game = copy_game("pig", ("cards.yaml", "points: 6", "points: 7"))
    lines = (game / "rulebook.md").read_text("utf-8").splitlines()
    (found,) = verdicts(run("referee", game / "rulebook.md", "--json"))
    assert lines[found["faults"][0]["line"] - 1].startswith("score:")
    check_examples(load_game(game, problems := Problems()), problems)
    assert [lines[problem.at.line - 1][:8] for problem in problems] == ["edition:"]


def test_a_heading_that_the_rulebook_lacks_is_not_cited(run, write, copy_game):
    game = copy_game("pig")
    (game / "rulebook.md").write_text("# Pig\n\n```\n# Winning\n```\n")
    (found,) = verdicts(run("referee", write("a.log", WON + "Bo: 2"), "--game", game, "--json"))
    assert found["faults"][0]["rule"] is None


def test_the_report_is_one_page_with_chart_map_and_faults(run, write, here):
    log = write("f.log", "note: <script>alert(1)</script>\n" + FIGHT + "Peter: <b>x</b>\n")
    assert run("referee", log, "--report", "r.html").exit_code == 1
    page = (here / "r.html").read_text("utf-8")
    assert page.count("<polyline") == 2
    assert all(words in page for words in ("#c8281e", "The map", "Crane", "Line 6", "&lt;b&gt;x"))
    assert not re.search(r"<script|<link|src=|https?:", page)


def test_a_report_on_many_logs_has_standings(run, write, here):
    logs = write("a.log", WON), write("b.log", WON.replace("Ann", "ANN")), write("f.log", FIGHT), "gone.log"
    run("referee", *logs, "--report", "r.html")
    text = " ".join(re.sub("<[^>]*>", " ", (here / "r.html").read_text("utf-8")).split())
    assert "Ann 2 2 0 0 Bo 2 0 0 2" in text
    assert "2 finished games, of 3 to 3 turns" in text


def test_the_report_does_not_replace_a_log(run, write):
    log = write("a.log", WON)
    assert run("referee", log, "--report", log).exit_code == 2
    assert log.read_text() == WON


def test_a_closed_pipe_costs_neither_the_report_nor_the_status(write, here):
    write("a.log", "game: pig\nplayers: Ann, Bo\nAnn: roll 9\n")
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "cardwright", "referee", "a.log", "--report", "a.html"]
    result = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE, text=True)
    os.close(writer)
    assert (result.returncode, result.stderr, (here / "a.html").is_file()) == (1, "Wrote a.html\n", True)
