"""The `build` command: what it writes, what it says, and what it leaves alone."""

import pytest
from measuring import files_in, marked_game, printed, texts

from cardwright.api.building import build


def fronts(pdf):
    return [face.number for face in printed(pdf, lambda _: (63.5, 88.9))[1] if face.side == "front"]


@pytest.mark.parametrize(("game", "copies"), [("chickens-and-wolves", 48), ("chicken-fight", 54)])
def test_a_shipped_game_prints_on_six_sheets_of_each_paper(run, game, copies):
    result = run("build", game)
    assert result.exit_code == 0
    for paper in ("a4", "letter"):
        assert len(texts(f"build/{game}/cards-{paper}.pdf")) == 12
        assert texts(f"build/{game}/rulebook-{paper}.pdf")
    assert f"{copies} cards on 6 sheets" in result.stdout
    assert "Print at actual size (100%), two-sided, flip on the long edge." in result.stdout


def test_the_same_input_gives_the_same_bytes(run):
    for out in ("one", "two"):
        run("build", "pig", "--paper", "a4", "--tuck-box", "--cut-lines", "--out", out)
    assert files_in("one") == files_in("two")


def test_a_game_with_errors_changes_nothing(run, write):
    write("game.yaml", "format: 1\n")
    write("cards.csv", "name,art\nFox,\n")
    run("build", ".", "--out", "out")
    before = files_in("out")
    write("cards.csv", "name,art\nFox,fox.png\n")
    assert run("build", ".", "--out", "out").exit_code == 1
    assert files_in("out") == before
    draft = run("build", ".", "--out", "out", "--draft")
    assert (draft.exit_code, "warning" in draft.stderr) == (0, True)


def test_three_of_sixty_cards_are_one_sheet(run):
    marked_game(({}, [1] * 60))
    run("build", "game", "--only", "C3", "--only", "C30", "--only", "C59", "--backs", "none", "--out", ".")
    assert (fronts("cards-a4.pdf"), len(texts("cards-a4.pdf"))) == ([3, 30, 59], 1)


def test_only_what_the_game_no_longer_has_is_removed(run, write):
    marked_game(({}, [1]))
    rulebook = write("game/rulebook.md", "# Rules\n\nPlay.")
    run("build", "game", "--tuck-box", "--out", "out")
    before = set(files_in("out"))
    rulebook.unlink()
    run("build", "game", "--paper", "a4", "--out", "out")
    assert before - set(files_in("out")) == {"rulebook-a4.pdf", "rulebook.html"}


def test_since_prints_what_changed_and_lists_what_to_take_out(run, here):
    marked_game(({}, [2, 2, 3, 1]), folder="old")
    marked_game(({}, [2, 3, 1, 0, 1]))
    run("build", "game", "--out", "out")
    whole = files_in("out")["cards-a4.pdf"]
    result = run("build", "game", "--since", "old", "--out", "out")
    assert fronts("out/cards-reprint-a4.pdf") == [1, 4]
    assert "Take out 3 cards:\n  2 × C2\n  1 × C3\nReprint 2 cards:" in result.stdout
    assert "Reprint 1 card:\n  1 × C4\n" in run("build", "game", "--since", "old", "--only", "C4").stdout
    result = run("build", "game", "--since", "game", "--out", "out")
    assert (result.exit_code, result.stdout) == (0, "Nothing to take out.\nNothing to reprint.\n")
    assert not list(here.glob("out/*reprint*"))
    assert files_in("out")["cards-a4.pdf"] == whole


def test_a_players_deck_gets_a_file_of_its_own(run, write, here):
    marked_game(({}, [1, 1, 1]))
    write("My Deck.txt", "3 C2\nC0\n")
    run("build", "game", "--decklist", "My Deck.txt", "--paper", "a4", "--out", "out")
    assert [path.name for path in here.glob("out/*.pdf")] == ["cards-deck-My-Deck-a4.pdf"]
    assert fronts("out/cards-deck-My-Deck-a4.pdf") == [0, 2, 2, 2]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--paper", "leter"], 'Did you mean "letter"?'),
        (["--bleed", "3"], '--bleed: "3" is not a length'),
        (["--bleed", "2cm"], "--bleed must be from 0mm to 10mm"),
        (["--gap", "-1mm"], "--gap must be from 0mm"),
        (["--shift-backs", "1mm"], "takes two lengths"),
        (["--template", "cuter-a4"], 'Did you mean "cutter-a4"?'),
        (["--template", "cutter-a4", "--paper", "a3"], "a template sets the paper"),
        (["--template", "cutter-a4"], "this template is for cards of 63.5 × 88.9 mm"),
        (["--booklet"], "this game has no rulebook.md"),
        (["--where", "count > 5"], "no card is left to print"),
        (["--since", "nowhere"], "nowhere"),
        (["--out", "game/game.yaml"], "this is a file"),
    ],
)
def test_a_wrong_call_gets_one_clear_message(run, here, options, message):
    marked_game(({"size": "mini"}, [1]))
    result = run("build", "game", *options)
    assert (result.exit_code, result.stderr.count("error:")) == (2, 1)
    assert message in result.stderr
    assert not (here / "build").exists()


def test_an_old_edition_with_errors_is_a_warning(run, write):
    write("old.csv", "name,art\nFox,gone.png\nHen,")
    write("new.csv", "name,art\nFox,\nHen,")
    result = run("build", "new.csv", "--since", "old.csv")
    assert result.exit_code == 0
    assert "warning: old.csv has errors, so some cards may be reprinted needlessly" in result.stderr
    assert "Reprint 1 card:\n  1 × Fox" in result.stdout


def test_progress_only_rises_and_ends_at_the_whole(here):
    steps = []
    build(marked_game(({}, [5] * 4)), progress=lambda done, total: steps.append(done / total))
    assert steps == sorted(steps) and steps[0] < 0.5 and steps[-1] == 1
