import json
from pathlib import Path

import pytest
import yaml
from PIL import Image

WRENCH = "- name: Wrench\n  id: wrench\n  type: action\n  designer: Lex\n  effects:\n    - atk: 2\n"


def problems(result):
    return json.loads(result.stdout)["problems"]


@pytest.mark.parametrize(
    ("game", "copies"), [("chickens-and-wolves", 48), ("chicken-fight", 54), ("pig", 7), ("crazy-eights", 52)]
)
def test_shipped_games_are_valid(run, game, copies):
    result = run("validate", game, "--strict", "--json")
    assert (result.exit_code, problems(result), json.loads(result.stdout)["copies"]) == (0, [], copies)


@pytest.mark.parametrize(
    ("old", "new", "shown", "words"),
    [
        ("atk: 2", "atck: 2", "atck: 2", 'Did you mean "atk"?'),
        ("atk: 2", "atk: banana", "banana", "whole number"),
        ("type: action", "type: actoin", "actoin", 'Did you mean "action"?'),
        ("effects:", "efects:", "efects:", 'Did you mean "effects"?'),
        ("designer: Lex", "designer: Lex\n  designer: Sean", "designer: Sean", "already given"),
    ],
)
def test_a_slip_is_one_error_at_its_line(run, copy_game, old, new, shown, words):
    folder = copy_game("chicken-fight", ("cards.yaml", WRENCH, WRENCH.replace(old, new)))
    result = run("validate", folder, "--json")
    (error,) = (problem for problem in problems(result) if problem["severity"] == "error")
    assert (result.exit_code, words in error["message"]) == (1, True)
    assert shown in Path(error["file"]).read_text(encoding="utf-8").splitlines()[error["line"] - 1]
    assert (run("build", folder).exit_code, Path("build").exists()) == (1, False)


@pytest.mark.parametrize(("new", "found", "code"), [(WRENCH * 2, 30, "duplicate"), ("", 28, "decklist")])
def test_a_doubled_or_deleted_card(run, copy_game, new, found, code):
    folder = copy_game("chicken-fight", ("cards.yaml", WRENCH, new))
    result = run("validate", folder, "--json")
    assert result.exit_code == 1
    assert code in {problem["code"] for problem in problems(result)}
    assert f'29 cards of type "action", but holds {found}' in str([p["message"] for p in problems(result)])
    assert (run("build", folder).exit_code, Path("build").exists()) == (1, False)


def test_one_run_reports_everything(run, write):
    Image.new("RGB", (40, 40)).save("small.png")
    write("cut.jpg", b"\xff\xd8\xff\xe0")
    rows = [
        "A,x,,",
        "B,1,smal.png,",
        "C,1,cut.jpg,",
        "D,1,small.png,",
        f"E,1,,{'word ' * 900}",
        "F,1,,{hart}",
    ]
    write("a.csv", "name,count,art,text\n" + "\n".join(rows))
    found = problems(run("validate", "a.csv", "--json"))
    assert {problem["line"] for problem in found if problem["file"] == "a.csv"} == {2, 3, 4, 5, 6, 7}
    assert all(hint in str(found) for hint in ("small.png", "heart"))


def test_the_offending_line_is_shown(run, write):
    result = run("validate", write("a.yaml", "- name: A\n  count: many\n"))
    assert result.stderr.splitlines() == [
        'a.yaml:2:10: error: "count" of A is "many", but must be a whole number.',
        "     2 |   count: many",
        "       |          ^",
    ]
    assert result.stdout == "Not valid: 1 error in 1 card, 1 copy.\n"


def test_strict_fails_on_a_warning(run, write):
    write("a.csv", "name\nA\nA\n")
    assert (run("validate", "a.csv").exit_code, run("validate", "a.csv", "--strict").exit_code) == (0, 1)


@pytest.mark.parametrize("name", ["gone.csv", "gone", "broken.yaml", "a.pdf", "fake.xlsx"])
def test_what_cannot_be_read_exits_2_and_is_still_json(run, write, name):
    for file in ("broken.yaml", "a.pdf", "fake.xlsx"):
        write(file, "- name: [")
    result = run("validate", name, "--json")
    assert (result.exit_code, json.loads(result.stdout)["valid"], len(problems(result))) == (2, False, 1)


def test_a_players_deck(run, write):
    result = run(
        "validate", "chicken-fight", "--decklist", write("deck.txt", "4 Wrench\n2 Wrnch\n"), "--json"
    )
    assert [(problem["file"], problem["line"]) for problem in problems(result)] == [("deck.txt", 2)]


def test_the_summary_counts_the_players_deck_and_not_the_box(run, write):
    cards, deck = write("cards.csv", "name,count\nAxe,9\nBow,9\n"), write("deck.txt", "4x Axe\n2 Bow\n")
    assert "Valid: no problems in the deck of 6 cards" in run("validate", cards, "--decklist", deck).output


def test_github_annotations(run, write):
    result = run("validate", write("a,b.csv", "name,count\nA,50%\n"), "--format", "github")
    assert result.stdout.startswith(
        '::error file=a%2Cb.csv,line=2,col=2,title=bad-value::"count" of A is "50%25"'
    )


def test_the_pre_commit_hook_checks_the_repository(run, copy_game, monkeypatch):
    (hook,) = yaml.safe_load((Path(__file__).parents[2] / ".pre-commit-hooks.yaml").read_text())
    monkeypatch.chdir(copy_game("pig", ("cards.yaml", "pips: 1", "pips: 9")))
    assert run(*hook["entry"].split()[1:], *hook["args"]).exit_code == 1


def test_a_rulebook_that_names_a_card_which_is_gone(run, write):
    write("g/game.yaml", "format: 1\n")
    write("g/cards.yaml", "- name: Wrench\n")
    write("g/rulebook.md", "# Rules\n\nTake the {find('Wrnch').name}.\n")
    (problem,) = problems(run("validate", "g", "--json"))
    assert (Path(problem["file"]).name, problem["line"], "Wrench" in problem["message"]) == (
        "rulebook.md",
        3,
        True,
    )
