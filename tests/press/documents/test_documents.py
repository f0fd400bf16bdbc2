import json
from pathlib import Path

import pytest
from faces import Drawn, draw, text_of

from cardwright.core.files import shipped_games
from cardwright.core.problems import Problems
from cardwright.core.units import parse_size
from cardwright.press.documents import typeset

pytestmark = pytest.mark.usefixtures("here")
A4 = parse_size("210x297mm")


def printed(game, name="rulebook", page=A4):
    problems = Problems()
    return typeset(game, game.documents[name], page, problems), list(problems)


def rulebook(markdown, cards=({"name": "Ant", "id": "ant", "count": 3, "text": "Bite."},), **options):
    Path("rulebook.md").write_text(markdown, encoding="utf-8")
    return printed(draw(None, cards, **options).game)


@pytest.mark.parametrize("page", ["210x297mm", "8.5x11in", "148x210mm"])
@pytest.mark.parametrize("name", shipped_games())
def test_shipped_documents_print_cleanly_inside_their_margins(name, page):
    game = Drawn(name).game
    for document in game.documents:
        result, problems = printed(game, document, parse_size(page))
        assert problems == []
        assert f"{len(result.pages)} / {len(result.pages)}" in text_of(result.pages[-1])


def test_the_main_rulebooks_take_their_numbers_from_the_cards():
    fight = text_of(*printed(Drawn("chicken-fight").game)[0].pages)
    assert all(words in fight for words in ("13 Locations", "12 Characters", "29 Actions", "Wrench ATK +2"))
    assert "unofficial fan material" in fight
    wolves = text_of(*printed(Drawn("chickens-and-wolves").game)[0].pages)
    assert all(words in wolves for words in ("48 cards: 42 chickens and 6 wolves", "2–3 50", "6 or more 20"))
    assert "Fowl Play" in wolves


def test_values_tables_figures_and_bookmarks():
    markdown = """# Rules
## Parts
{game.copies} cards, {find("ant").count * 2 * 1} legs, <b>no</b> markup, **{{braces}}**.
### Table
```table
rows: cards()
columns: {Card: "{name}", Copies: "x{count}"}
```
```layout
{card: ant, width: 30mm}
```
"""
    document, problems = rulebook(markdown)
    text = text_of(*document.pages)
    assert problems == []
    assert all(words in text for words in ("3 cards, 6 legs, <b>no</b> markup, {braces}.", "Ant x3", "Bite."))
    assert [(mark.title, mark.level) for mark in document.bookmarks] == [
        ("Rules", 0),
        ("Parts", 0),
        ("Table", 1),
    ]


@pytest.mark.parametrize(
    ("markdown", "line", "hint"),
    [
        ("Text\nand {find('aunt').name}", 2, 'Did you mean "ant"?'),
        ("a\n\n```layout\n- {text: a}\n- {card: aunt}\n```", 5, 'Did you mean "ant"?'),
        ("a\n\n```layout\npart: cards\nlet: {of: [aunt]}\n```", 4, 'Did you mean "ant"?'),
        ("a\n\n```table\nrows: cards(\ncolumns: {a: b}\n```", 4, "not an expression"),
        ("a\n\n![x](gone.png)", 3, "no picture"),
        ('a\n\n![x](long gone.png "2cm")', 3, 'no picture "long gone.png"'),
        ("a\n\n![x](card:an ant)", 3, 'Did you mean "ant"?'),
        ("a\n\n![x](../outside.png)", 3, "--allow"),
        ("a\n\nPay {haert}", 3, '"heart"'),
        ("---\ncolums: 1\n---\n", 2, '"columns"'),
    ],
)
def test_a_mistake_is_an_error_at_its_line(markdown, line, hint):
    (problem,) = rulebook(markdown)[1]
    assert (problem.severity, problem.at.file.name, problem.at.line) == ("error", "rulebook.md", line)
    assert hint in problem.message


def test_a_long_table_repeats_its_head_and_a_long_paragraph_loses_no_word():
    rows = "\n".join(f"| r{n} |" for n in range(200))
    words = [f"w{n}" for n in range(3000)]
    document, problems = rulebook(f"| Head |\n|---|\n{rows}\n\n{' '.join(words)}")
    found = text_of(*document.pages).split()
    assert problems == []
    assert [word for word in found if word[0] == "w" and word != "with"] == words
    assert found.count("Head") >= 4 and "r199" in found


def test_a_figure_of_many_cards_runs_over_pages():
    document, problems = rulebook("```layout wide\npart: cards\n```", [{"name": f"C{n}"} for n in range(30)])
    assert (problems, len(document.pages)) == ([], 3)
    assert all(f"1 × C{n}" in text_of(*document.pages) for n in range(30))


def test_icon_packs_are_credited_only_if_they_are_used(write):
    info = {"name": "Tiny Icons", "author": {"name": "The Tiny Project"}, "license": {"title": "CC BY 3.0"}}
    write(
        "icons/t.json",
        json.dumps({"prefix": "t", "info": info, "icons": {"dot": {"body": "<circle r='9'/>"}}}),
    )
    line = "Tiny Icons by The Tiny Project (CC BY 3.0)"
    assert line in text_of(*rulebook("Hi", [{"name": "Ant", "text": "{t:dot}"}])[0].pages)
    assert "Icons" not in text_of(*rulebook("Hi")[0].pages)


def test_the_spanish_edition_is_whole_and_says_that_a_machine_translated_it():
    drawn = Drawn("chickens-and-wolves", lang="es")
    document, problems = printed(drawn.game)
    assert drawn.problems + problems + printed(drawn.game, "score-sheet")[1] == []
    assert "Lobo" in text_of(drawn.pieces[-1].front) and "pierdes tu cuenta" in text_of(
        drawn.pieces[-1].front
    )
    assert "42 gallinas" in text_of(*document.pages) and "machine-translated" in text_of(*document.pages)
    assert drawn.game.edition == Drawn("chickens-and-wolves").game.edition


def test_what_is_untranslated_is_listed(write):
    write("lang/de.yaml", "cards:\n  ant: {name: Ameise}\n")
    write("rulebook.md", "Hi")
    cards = [{"name": "Ant", "id": "ant", "text": "Bite."}, {"name": "Bee"}]
    drawn = draw("""- text: "{name} {t('Cost')}\"""", cards, lang="de")
    assert drawn.lines == ["Ameise Cost"]
    assert {(problem.severity, problem.code) for problem in drawn.problems} == {("warning", "untranslated")}
    listed = " ".join(problem.message for problem in drawn.problems)
    assert all(part in listed for part in ('text of "Ant"', 'name of "Bee"', '"Cost"', '"rulebook"'))


def test_a_translation_of_a_card_that_is_gone_is_an_error(write, run):
    write("lang/de.yaml", "cards:\n  aunt: {name: Ameise}\n")
    draw(None, [{"name": "Ant", "id": "ant"}])
    assert (
        'de.yaml:2:3: error: the game\'s cards have no "aunt". Did you mean "ant"?'
        in run("build", ".", "--lang", "de").stderr
    )
    assert run("build", ".", "--lang", "fr").exit_code == 2
