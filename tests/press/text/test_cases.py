"""The small games in shared/ that once failed."""

import shutil

import pytest
from faces import Drawn, text_of
from typefaces import machine, squares  # noqa: F401

pytestmark = pytest.mark.usefixtures("machine")


@pytest.mark.parametrize(
    ("case", "words", "codes"),
    [
        ("kerning", "AVATAR Tower WAY", []),
        ("justify", "Every keeper lights one lamp", []),
        ("emoji-stops-draft/cards.csv", "Pay 1🌾 for 2⚔️.", ["plain-emoji"]),
        ("cjk-bare-list/cards.csv", "一枚引く。", []),
        ("system-font", "Axe", ["bad-font"]),
        ("text-covered", "4/4", ["covered-text"]),
    ],
)
def test_a_case_prints(case, words, codes, shared, here):
    shutil.copytree(shared / "cases/press" / case.partition("/")[0], here / case.partition("/")[0])
    drawn = Drawn(here / case)
    assert words in text_of(drawn.face)
    assert [problem.code for problem in drawn.problems] == codes
