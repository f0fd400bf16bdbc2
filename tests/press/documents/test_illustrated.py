"""Figures, boxes, covers, contents, links and tables, measured on the typeset pages."""

from pathlib import Path

import pytest
from faces import draw, png_file, text_of
from pypdf import PdfReader

from cardwright.core.problems import Problems
from cardwright.core.units import MM, parse_size
from cardwright.press.compose import Composer
from cardwright.press.documents import typeset
from cardwright.press.marks import Picture, Run, Shape, walk

pytestmark = pytest.mark.usefixtures("here")
FILLER = "Turn a card and count aloud. "


class Printed:
    """A rulebook on A4, whose first column runs from 15 mm to 101.5 mm."""

    def __init__(self, markdown, name="rulebook.md", **game):
        png_file("t.png", (150, 150))
        png_file("wide.png", (3000, 1000))
        png_file("big.png", (2000, 2000))
        Path(name).write_text(markdown, encoding="utf-8")
        self.game = draw(None, [{"name": "Ant", "id": "ant"}], game={"title": "Bugs", **game}).game
        problems = Problems()
        self.document = typeset(
            self.game, self.game.documents[Path(name).stem], parse_size("210x297mm"), problems
        )
        self.problems, self.pages = list(problems), self.document.pages

    def marks(self, kind, page=0):
        return [mark for mark, _ in walk(self.pages[page].marks) if isinstance(mark, kind)]

    @property
    def pictures(self):
        return [
            [side / MM for side in mark.box] for mark in self.marks(Picture) if mark.file.suffix == ".png"
        ]

    def run(self, words, page=0):
        return next(run for run in self.marks(Run, page) if words in run.text)


@pytest.mark.parametrize(
    ("picture", "width"),
    [
        ("t.png", 22),
        ("big.png", 55),
        ("wide.png", 86.5),
        ('t.png "12mm"', 12),
        ('big.png "50%"', 43.25),
        ('wide.png "wide"', 180),
    ],
)
def test_a_figure_has_a_sensible_size_or_the_one_that_is_asked_for(picture, width):
    printed = Printed(f"![A caption]({picture})")
    ((x, y, wide, tall),) = printed.pictures
    assert printed.problems == [] and wide == pytest.approx(width, abs=0.1)
    caption = printed.run("A caption")
    assert (caption.x + caption.width / 2) / MM == pytest.approx(x + wide / 2, abs=0.2)
    assert 1 < caption.y / MM - (y + tall) < 5


def test_pictures_in_one_paragraph_stand_side_by_side():
    first, second = Printed("![a](big.png) ![b](big.png)").pictures
    assert first[1] == second[1] and first[2] == second[2] > 40
    assert first[0] >= 14.99 and first[0] + first[2] < second[0] and second[0] + second[2] <= 101.51


@pytest.mark.parametrize("side", ["left", "right"])
def test_words_run_round_a_figure_and_keep_their_style(side):
    printed = Printed(
        f'![](big.png "30mm {side}")\n**{FILLER * 16}**'.replace(". **", ".**") + "\n\n" + "a\n\n" * 40
    )
    ((x, y, width, height),) = printed.pictures
    runs = [run for run in printed.marks(Run) if "a card" in run.text]
    beside = [run for run in runs if run.y / MM - 2.4 < y + height]
    assert len(beside) >= 7 and all(run.x / MM > x + width or (run.x + run.width) / MM < x for run in beside)
    assert runs[len(beside) + 1].width / MM > 70
    assert len({run.font for run in runs}) == 1 and runs[0].font != printed.run("Made with").font


def test_pictures_are_found_from_the_documents_folder():
    png_file("rules/a.png", (150, 150))
    png_file("img/b.png", (150, 150))
    markdown = (
        "![](a.png)\n\n* ![](a.png) 3 tokens\n* ![](../img/b.png) 2 tiles\n\nPay ![](../img/b.png) now."
    )
    printed = Printed(markdown, "rules/guide.md", documents=["rules/guide.md"])
    assert printed.problems == []
    assert [round(box[3]) for box in printed.pictures] == [22, 11, 11, 3]


def test_the_games_replacements_are_made_in_documents_but_not_in_code():
    markdown = "Spend one 💡, {W} or [R]. `[R]`\n\n```table\nrows: cards()\ncolumns: {A: '[R]'}\n```"
    printed = Printed(markdown, replace={"💡": "{lightbulb}", "{W}": "wood", "[R]": "**red**"})
    assert printed.problems == [] and [mark.part for mark in printed.marks(Picture)] == ["lightbulb"]
    assert "wood or red. [R] A red" in text_of(*printed.pages)


def test_a_call_out_holds_its_blocks_in_one_box():
    printed = Printed("> [!TIP] Count *them*\n> First.\n>\n> 1. Second\n\n" + "After.\n\n" * 20)
    (box,) = [shape for shape in printed.marks(Shape) if shape.stroke]
    ys = [float(word) for word in box.path.split() if not word.isalpha()][1::2]
    inside = [printed.run(words).y for words in ("Count", "First.", "1.", "Second")]
    assert min(ys) + 3 * MM < min(inside) and max(inside) + 3 * MM < max(ys) < printed.run("After.").y
    assert "[!" not in text_of(*printed.pages)


def test_a_column_is_as_wide_as_its_longest_word_and_many_columns_span_the_page():
    many = "|".join(f"Column{n}" for n in range(9))
    printed = Printed(f"|Card|Text|\n|-|-|\n|Wrench|{FILLER * 40}|\n\n{many}\n{'-|' * 9}\n{many}")
    assert printed.problems == [] and printed.run("Wrench").size == printed.run("Turn a").size == 8.2
    assert printed.run("Column8").x > 150 * MM and printed.run("Column8").y == printed.run("Column0").y


def test_a_cover_contents_links_and_the_games_title_in_the_footer(run):
    markdown = "---\ncover: true\n---\n# Rules\n<!-- contents -->\n## Set-up\nSee [this](#final-score) or <https://example.com/a>.\n"
    printed = Printed(markdown + "<!-- new page -->\n## Final score!\n[gone](#nowhere)")
    cover, first, second = map(text_of, printed.pages)
    assert "Rules" in cover and "Ant" in cover and " / 3" not in cover
    assert first.startswith("Bugs 2 / 3 Set-up 2 Final score! 3") and second.startswith("Bugs 3 / 3")
    assert [(problem.code, problem.at.line) for problem in printed.problems] == [("broken-link", 10)]
    run("build", ".", "--paper", "a4", "--out", "o")
    reader = PdfReader("o/rulebook-a4.pdf")
    links = [link.get_object() for link in reader.pages[1]["/Annots"]]
    assert [reader.get_page_number(link["/Dest"][0].get_object()) for link in links[:3]] == [1, 2, 2]
    assert links[3]["/A"]["/URI"] == "https://example.com/a"
    words = printed.run("this", 1)
    left, bottom, right, top = links[2]["/Rect"]
    assert (left, right) == pytest.approx((words.x, words.x + words.width), abs=0.01)
    assert bottom < 297 * MM - words.y < top


def test_an_empty_section_called_contents_gets_the_contents():
    printed = Printed("# Contents\n\n# Setup\n\nDeal.\n\n<!-- new page -->\n\n# Scoring")
    assert "Contents Setup 1 Scoring 2 Setup Deal." in text_of(printed.pages[0])


def test_a_chapters_heading_does_not_end_a_page():
    printed = Printed("```layout wide\n{height: 245mm, fill: red}\n```\n# Chapter\n" + FILLER * 9)
    assert [text_of(page).count("Chapter Turn") for page in printed.pages] == [0, 1]


def test_a_layout_of_ones_own_need_not_have_every_part(write):
    write("own.yaml", "format: 1\nparts: {paragraph: {text: '{upper(words)}'}}")
    printed = Printed("---\nlayout: own.yaml\n---\nWords\n\n> [!NOTE]\n> boxed\n\n![a](t.png) ![b](t.png)")
    assert printed.problems == [] and "WORDS Note BOXED a b" in text_of(*printed.pages)


@pytest.mark.parametrize("command", [["validate"], ["build"], ["build", "--guides"]])
def test_no_card_is_composed_again_for_the_credits(run, monkeypatch, command):
    Path("rulebook.md").write_text("Words")
    draw(None, [{"name": "Ant", "text": "{heart}"}, {"name": "Bee"}])
    composed, pieces = [], Composer.pieces
    monkeypatch.setattr(
        Composer, "pieces", lambda self, card: composed.append(card.name) or pieces(self, card)
    )
    assert run(*command, ".").exit_code == 0
    assert composed == ["Ant", "Bee"]
