"""The booklet and the tuck box."""

import re

import numpy as np
import pypdfium2 as pdfium
import pytest
from measuring import MM, marked_game, render, texts
from pypdf import PdfReader


def test_a_booklet_reads_in_order_once_folded(run, write):
    marked_game(({}, [1]))
    words = " ".join(f"w{number:04}" for number in range(60))
    chapters = (f"## Part {part}\n\n" + f"{words}\n\n" * 3 for part in range(100, 118))
    write("game/rulebook.md", "# Rules\n\n" + "".join(chapters))
    result = run("build", "game", "--paper", "a4", "--booklet", "--out", ".")
    halves = []
    with pdfium.PdfDocument("rulebook-booklet-a4.pdf") as document:
        for page in document:
            width, height = page.get_size()
            assert (width / MM, height / MM) == pytest.approx((297, 210))
            text = page.get_textpage().get_text_bounded
            halves.append((text(0, 0, width / 2, height), text(width / 2, 0, width, height)))
    assert len(halves) >= 4
    assert (
        f"on {len(halves) // 2} sheets\n  Print at actual size (100%), two-sided, flip on the short"
        in result.stdout
    )
    # Leaf through from the outside to the middle, and out again.
    inwards = [spread[1 - side % 2] for side, spread in enumerate(halves)]
    outwards = [spread[side % 2] for side, spread in enumerate(halves)][::-1]
    assert re.findall(r"part (\d+)", " ".join(inwards + outwards).lower()) == [
        str(n) for n in range(100, 118)
    ]


def test_a_rulebook_has_bookmarks_even_where_headings_skip_a_level(run, write):
    marked_game(({}, [1]))
    write("game/rulebook.md", "# Rules\n\n#### Deep\n\nWords.\n\n## Set-up (2 <b>)\n\nMore words.")
    run("build", "game", "--paper", "letter", "--out", ".")
    assert "Set-up (2 <b>)" in str(PdfReader("rulebook-letter.pdf").outline)
    assert "More words." in texts("rulebook-letter.pdf")[0]


@pytest.mark.parametrize(
    ("options", "width", "depth"),
    [
        ([], 65, 54 * 0.32 + 1.5),
        (["--sleeved"], 68.5, 54 * 0.54 + 1.5),
        (["--card-thickness", "0.1mm"], 65, 6.9),
    ],
)
def test_a_tuck_box_is_sized_to_the_deck(run, options, width, depth):
    marked_game(({}, [54]))
    run("build", "game", "--paper", "a4", "--tuck-box", "--low-ink", "--out", ".", *options)
    ink = render("box-a4.pdf", 0, 20).max(2) < 128
    # The back's cut edge and the four folds are the only long upright lines.
    columns = np.flatnonzero(ink.sum(0) > 940)
    lines = [group.mean() / 20 for group in np.split(columns, np.flatnonzero(np.diff(columns) > 2) + 1)]
    assert np.diff(lines[:5]) == pytest.approx([width, depth, width, depth], abs=0.2)
    assert "Marked" in texts("box-a4.pdf")[0]


def test_each_size_gets_a_box_and_one_too_large_is_refused(run, here):
    marked_game(({"size": "tarot"}, [78]), ({"size": "mini"}, [3]))
    assert run("build", "game", "--paper", "a4", "--tuck-box", "--out", ".").exit_code == 0
    assert sorted(path.name for path in here.glob("box-*")) == ["box-mini-a4.pdf", "box-tarot-a4.pdf"]
    result = run("build", "game", "--paper", "a5", "--tuck-box")
    assert result.exit_code == 2
    assert "a box for 78 cards is" in result.stderr


def test_the_box_gives_the_range_of_players(run, write):
    write("game.yaml", "format: 1\nplayers: {min: 2, max: 4}")
    write("cards.csv", "name\nAnt")
    run("build", ".", "--paper", "a4", "--tuck-box", "--out", "o")
    assert "2–4" in texts("o/box-a4.pdf")[0]
