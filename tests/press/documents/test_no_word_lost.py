"""A document loses no word, on any paper or on its web page, and none can hang or crash."""

import html
import random
import re
from pathlib import Path

import pypdfium2 as pdfium
import pytest
from faces import draw, png_file

from cardwright.core.problems import Problems
from cardwright.core.units import parse_size
from cardwright.press.documents import CardFaces, check_documents, typeset
from cardwright.press.documents.web.page import web_page
from cardwright.press.imposition.booklets import plain_pages

pytestmark = pytest.mark.usefixtures("here")
PAGES = ["210x297mm", "8.5x11in", "148x210mm", "100x140mm"]


class RandomMarkdown:
    """Each word that must be printed is new, and none is part of another."""

    def __init__(self, seed):
        self.random, self.words = random.Random(seed), []

    def word(self):
        long = self.random.choice([0] * 200 + [8, 20, 90])
        self.words.append(f"q{len(self.words)}{'m' * long}z")
        return self.words[-1]

    def text(self, most=12):
        forms = ["{}"] * 20 + [
            "**{}**",
            "*{}*",
            "`{}`",
            "[{}](https://example.com/a)",
            "<{}>",
            "{}:",
            "{} {{heart}}",
        ]
        forms += ["{} ![](t.png)", "{{'{}'}}", "`<!-- {} -->`", "{}<br>", "~~{}~~", "[^{}]", "{} &amp;"]
        count = self.random.randint(1, most)
        return " ".join(self.random.choice(forms).format(self.word()) for _ in range(count))

    def size(self):
        return self.random.choice([3, 12, 12, 40, 40, 700])

    def picture(self):
        title = self.random.choice(["", "", ' "left"', ' "right 30mm"', ' "100%"', ' "wide"', ' "900mm"'])
        caption = " ".join(self.word() for _ in range(self.random.choice([0, 1, 3, 3, 150])))
        return f"![{caption}]({self.random.choice(['t.png', 'tall.png', 'card:ant'])}{title})"

    def table(self):
        columns = self.random.choice([1, 2, 3, 3, 7, 26])
        rows = [[self.text(2) for _ in range(columns)], ["-"] * columns]
        for _ in range(self.random.randint(0, 40 // columns + 1)):
            cells = columns + self.random.choice([0, 0, 0, 0, 2])
            rows.append([self.text(self.size() if self.random.random() < 0.1 else 3) for _ in range(cells)])
        return "\n".join(f"| {' | '.join(row)} |" for row in rows)

    def listing(self, depth):
        marker = self.random.choice(["-", "1.", "99998)"])
        items = [self.blocks(depth + 1, 2) for _ in range(self.random.randint(1, 3))]
        return "\n".join(f"{marker} " + item.replace("\n", "\n" + " " * (len(marker) + 1)) for item in items)

    def quotation(self, depth):
        opening = self.random.choice([str, lambda: "[!TIP]\n", lambda: f"[!NOTE] {self.text(3)}\n\n"])()
        return "> " + (opening + self.text() + "\n\n" + self.blocks(depth + 1, 2)).replace("\n", "\n> ")

    def blocks(self, depth, most):
        kinds = [
            lambda: self.text(self.size()),
            lambda: self.text(self.size()),
            lambda: f"{'#' * self.random.randint(1, 6)} {self.text(self.random.choice([3, 3, 3, 3, 200]))}",
            lambda: " ".join(self.picture() for _ in range(self.random.choice([1, 1, 2, 7]))),
            lambda: f"{self.picture()}\n{self.text(self.size())}",
            lambda: (
                "```\n" + "\n".join(f"\t<!-- {self.word()} -->" for _ in range(self.size() // 5)) + "\n```"
            ),
            lambda: self.random.choice(["<!-- new page -->", "<!-- contents -->", "***"]),
            lambda: f"[{self.word()}]: {self.word()}",
            lambda: "\n".join(
                f"{'  ' * level}- {self.word()}" for level in range(self.random.choice([3, 14, 50]))
            ),
            self.table,
        ]
        kinds += [lambda: self.listing(depth), lambda: self.quotation(depth)] * (2 - depth // 2)
        # The word between two blocks keeps one from being read as part of the other.
        chosen = self.random.choices(kinds, k=self.random.randint(1, most))
        return "\n\n".join(f"{kind()}\n\n{self.word()}" for kind in chosen)

    def document(self):
        options = ["", "", "---\ncolumns: 1\n---\n", "---\ncolumns: 4\n---\n", "---\ncover: true\n---\n"]
        return self.random.choice(options) + self.blocks(0, 8)


def game_with(markdown):
    png_file("t.png", (300, 300))
    png_file("tall.png", (40, 1500))
    Path("rulebook.md").write_text(markdown, encoding="utf-8")
    return draw(None, [{"name": "Ant", "id": "ant"}]).game


def letters_in(pdf):
    """The text, which must all lie on its pages, without the spaces and line ends that may fall in a word."""
    texts = []
    with pdfium.PdfDocument(pdf) as document:
        for page in document:
            text = page.get_textpage()
            for number in range(text.count_rects()):
                left, bottom, right, top = text.get_rect(number)
                assert min(left, bottom, page.get_width() - right, page.get_height() - top) > 5
            texts.append(text.get_text_range())
    return re.sub(r"[\s\u200b]", "", "".join(texts))


def lost(words, printed):
    """Of a word that is longer than a line, only the start is looked for: it may run on to the next page."""
    found = set(re.findall(r"q\d+[mz]", printed))
    return [word for word in words if re.match(r"q\d+.", word)[0] not in found]


def errors(problems):
    return [str(problem) for problem in problems if problem.severity == "error"]


@pytest.mark.parametrize("seed", range(12))
def test_every_word_of_random_markdown_is_in_its_pdf_and_its_web_page(seed):
    markdown = RandomMarkdown(seed)
    game, problems = game_with(markdown.document()), Problems()
    check_documents(game, problems, ())
    document = typeset(game, game.documents["rulebook"], parse_size(PAGES[seed % 4]), problems)
    assert errors(problems) == []
    printed = letters_in(plain_pages(document, None))
    assert lost(markdown.words, printed) == []
    assert printed.count("m") >= "".join(markdown.words).count("m")
    page = html.unescape(re.sub("<[^>]*>", "", web_page(game.documents["rulebook"], CardFaces(game))))
    assert [word for word in markdown.words if word not in page] == []


@pytest.mark.parametrize(
    "markdown",
    [
        "*" * 600 + "a" + "*" * 600,
        "[" * 600 + "a" + "](b)" * 600,
        "<!--" * 3000,
        "W" * 7000,
        "{heart}" * 800,
        "|a" * 120 + "|\n" + "|-" * 120 + "|",
        "\ufdd0c\ufdee9\ufdef {1 +1} \ufdd1 [a](#%EF%B7%AE7%EF%B7%AF)",
        "#\n\n>\n\n-\n\n1.\n\n```\n```\n\n![]()\n\n[]()\n\n| |\n|-|\n\n> [!TIP]",
        "",
    ],
    ids=range(9),
)
def test_odd_documents_are_printed(run, markdown):
    game_with(f"{markdown}\n\nLASTWORD")
    result = run("build", ".", "--paper", "a4", "--out", "o")
    assert result.exit_code == 0, result.output
    assert "LASTWORD" in letters_in(Path("o/rulebook-a4.pdf").read_bytes())


@pytest.mark.parametrize(
    ("markdown", "limit"),
    [
        ("a\n\n" + ">" * 500 + " deep", "rulebook.md:3:1: error: the file is past the limit of 64 levels"),
        ("- " * 70 + "deep", "64 levels"),
        ("word " * 250_000, "1,000,000 characters"),
        ("- a\n" * 30_000, "20,000 lines"),
        ("a\n\n<!-- new page -->\n\n" * 600, "500 pages"),
        ("## Heading\n" * 5001, "5,000 headings"),
        ("|a" * 300 + "\n" + "|-" * 300 + ("\n" + "|x" * 300) * 200, "30,000 cells"),
        ("> " + "|a" * 3000 + "\n> " + "|-" * 3000 + "\n> x" * 3000, "30,000 cells"),
        ("```layout\n{repeat: 1500, height: 200mm, fill: red}\n```", "500 pages"),
    ],
    ids=range(9),
)
def test_a_document_past_a_limit_is_refused(run, markdown, limit):
    game_with(markdown)
    result = run("validate", ".")
    assert result.exit_code == 2 and limit in result.output


@pytest.mark.parametrize("start", ["", "---\ncolums: 1\n---\n"])
def test_a_draft_is_printed_in_spite_of_a_documents_errors(run, start):
    game_with(
        start
        + "{1 +} x ![](gone.png)\n\n![](card:aunt)\n\n```table\nrows: [1]\ncard: b\ncolumns: {a: b}\n```"
    )
    result = run("build", ".", "--paper", "a4", "--draft", "--out", "o")
    assert result.exit_code == 0 and "warning" in result.stderr, result.output
    assert Path("o/cards-a4.pdf").exists() and Path("o/rulebook.html").exists() == (not start)


def test_what_fits_the_usual_page_is_made_smaller_for_any_other(run):
    row = "{row: [{width: 85mm, text: Left}, {width: 85mm, text: Right}], height: 235mm}"
    game_with(f"---\ncover: true\n---\n```layout wide\n{row}\n```")
    assert run("validate", ".").exit_code == 0
    result = run("build", ".", "--paper", "a6", "--paper", "a5", "--booklet", "--out", "o")
    assert result.exit_code == 0, result.output
    assert "LeftRight" in letters_in(Path("o/rulebook-a6.pdf").read_bytes())
