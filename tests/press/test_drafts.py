from pathlib import Path

import pytest
from faces import Drawn, draw, svg, text_of

from cardwright import api
from cardwright.core.problems import Problems
from cardwright.game.source import Source, open_game
from cardwright.press.compose import Look, compose
from cardwright.press.marks import Run, walk
from cardwright.press.text.fonts import packaged_font


def fronts(source):
    """The words on each front of a draft, and its problems."""
    problems = Problems()
    game = open_game(source, problems, draft=True)
    return [text_of(piece.front) for piece in compose(game, game.cards, problems, Look(draft=True))], problems


@pytest.mark.parametrize(
    ("file", "content", "printed"),
    [
        ("c.csv", "name,text\nAxe,Chop.\nBow,{T}: gain {G}.\nCup,Sip.\n", "{T}: gain {G}."),
        ("c.csv", "name,text\nAxe,Chop.\nBow,{ color: green } {name}\nCup,Sip.\n", "{ color: green } Bow"),
        ("c.csv", "name,text\nAxe,Chop.\nBow,\"{tint('Red', 'rde')} hot\"\nCup,Sip.\n", "Red hot"),
        ("c.csv", "name,text\nAxe,Chop.\nBow,Shoot \U0010fffd far\nCup,Sip.\n", "Shoot"),
        ("c.csv", "name,count,text\nAxe,1,Chop.\nBow,-2,Shoot.\nCup,1,Sip.\n", "Shoot."),
        ("c.yaml", "- name: Axe\n- name: Bow\n  text: Shoot.\n  text: Again.\n- name: Cup\n", "Shoot."),
    ],
    ids=["icon", "expression", "colour", "letter", "count", "repeated key"],
)
def test_an_error_is_a_warning_and_is_marked_on_its_card_alone(write, file, content, printed):
    texts, problems = fronts(write(file, content))
    assert {problem.severity for problem in problems} == {"warning"}
    assert ["! Check" in text for text in texts] == [False, True, False]
    assert printed in texts[1]


@pytest.mark.parametrize(
    "command", [["build", "--paper", "a4"], ["images", "--dpi", "20"], ["export", "--to", "tts"]]
)
def test_every_command_that_prints_takes_a_draft(run, write, command):
    write("c.csv", "name,count,text\nAxe,-1,{T}\n")
    assert run(command[0], "c.csv", *command[1:]).exit_code == 1
    result = run(command[0], "c.csv", *command[1:], "--draft")
    assert (result.exit_code, ": error:" in result.stderr, ": warning:" in result.stderr) == (0, False, True)


def test_a_list_with_errors_leaves_a_draft_until_it_is_mended(run, write, here):
    def build(text):
        write("c.csv", f"name,text\nAxe,{text}\n")
        result = run("build", "c.csv", "--paper", "a4", "--out", "out")
        return result, sorted(file.name for file in (here / "out").glob("*.pdf"))

    result, files = build("{T}")
    assert (result.exit_code, files) == (1, ["cards-draft-a4.pdf"])
    assert ": error:" in result.stderr and "only a draft" in result.stdout
    assert build("Chop.")[1] == ["cards-a4.pdf"]
    good = (here / "out/cards-a4.pdf").read_bytes()
    assert build("{G}")[1] == ["cards-a4.pdf", "cards-draft-a4.pdf"]
    assert (here / "out/cards-a4.pdf").read_bytes() == good


def test_a_script_is_told_of_the_draft(write):
    with pytest.raises(api.DraftWritten) as caught:
        api.build(write("c.csv", "name,art\nAxe,axe.png\n"))
    assert [problem.severity for problem in caught.value.problems] == ["error"]
    assert all(printout.file.is_file() for printout in caught.value.draft.printouts)


def test_a_draft_of_a_game_goes_on_without_a_lost_list_or_layout(write):
    write("a.csv", "name\nAxe\n")
    game = write("game.yaml", "format: 1\ndecks: {a: {cards: a.csv, front: no.yaml}, b: {cards: no.csv}}\n")
    texts, problems = fronts(game)
    assert "Axe" in texts[0]
    assert [problem.severity for problem in problems] == ["warning", "warning"]


def test_a_draft_needs_one_card(run, write):
    write("c.csv", "name,count\nAxe,0\n")
    assert run("build", "c.csv", "--draft").exit_code == 1


def test_markup_none_prints_cells_as_typed(write):
    typed = r"<b>a</b> *b* {T} :heart: %n \n &amp;"
    texts, problems = fronts(Source(write("c.csv", f"name,text\n<i>Axe</i>,{typed}\n"), markup="none"))
    assert (texts, len(problems)) == ([f"<i>Axe</i> {typed}"], 0)


def test_a_font_may_be_a_file_anywhere(write):
    font = write("fonts/Mine.ttf", packaged_font("Lilita One")[0].read_bytes())
    game = open_game(
        Source(write("list/c.csv", "name,text\nAxe,Chop.\n"), fonts=["fonts/Mine.ttf"]), Problems()
    )
    face = compose(game, game.cards, Problems())[0].front
    assert {mark.font for mark, _ in walk(face.marks) if isinstance(mark, Run)} == {font}


def test_a_condition_sees_a_cell_as_it_was_typed(here):
    tests = "'💡' in text, 'lightbulb' in text, 'gain 1 💡' == lower(text), endswith(text, '💡'), len(text)"
    items = f'- stack: [{{text: "{{[{tests}]}}"}}, {{text: "{{text}}"}}]'
    drawn = draw(items, [{"name": "Lamp", "text": "Gain 1 💡"}], game={"replace": {"💡": "{lightbulb}"}})
    assert text_of(drawn.face) == "yes, no, yes, yes, 8 Gain 1"
    assert [picture.part for picture in drawn.pictures] == ["lightbulb"]


def test_a_new_game_keeps_its_lists_font_and_the_pictures_that_tokens_name(run, write):
    write("Mine.ttf", packaged_font("Lilita One")[0].read_bytes())
    write("img/gem.svg", svg('<circle cx="5" cy="5" r="4"/>'))
    write("c.csv", "name,text\nAxe,Pay :gem:\n")
    assert run("new", "g", "--from", "c.csv", "--font", "Mine.ttf").exit_code == 0
    drawn = Drawn(Path("g"))
    assert {run.font for run in drawn.runs} == {Path("g/fonts/Mine.ttf")}
    assert [picture.file for picture in drawn.pictures] == [Path("g/img/gem.svg")]


def test_a_font_file_that_is_not_there_is_a_wrong_option(refused, write):
    assert "--font" in refused("build", write("c.csv", "name\nAxe\n"), "--font", "none.ttf")


def test_a_card_whose_finished_front_is_missing_prints_its_words(write):
    texts, problems = fronts(write("c.csv", "name,text,front\nAxe,Chop.,axe.png\n"))
    assert texts == ["Axe Chop. ! Check the front's picture"]
    assert [(problem.severity, problem.code) for problem in problems] == [("warning", "missing-art")]
