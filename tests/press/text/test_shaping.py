"""Letters to glyphs."""

import pytest
from bidi import get_display
from faces import BLUE, draw, pdf_of, text_of
from hypothesis import given, settings
from hypothesis import strategies as st
from typefaces import machine, squares, typed  # noqa: F401

from cardwright.core.units import MM
from cardwright.press.pdf.raster import picture
from cardwright.press.text import font, font_packages, fonts, lettering, machine_fonts
from cardwright.press.text.directions import levels
from cardwright.press.text.labels import label_font, label_runs
from cardwright.press.text.shaper import placed_glyphs, shaper_of

pytestmark = pytest.mark.usefixtures("machine")


def glyphs(drawn):
    return [glyph for run in drawn.runs for glyph, _ in placed_glyphs(run, shaper_of(run))]


def ink_width(drawn):
    left, _, right, _ = picture(drawn.face, 254).convert("L").point(lambda grey: grey < 128).getbbox()
    return (right - left) / 10 * MM


def test_pairs_are_kerned_on_the_page_as_they_were_measured():
    kerned, plain = (typed("AVATAR", f"size: 36, features: '{features}'") for features in ("kern", "-kern"))
    saved = plain.runs[0].width - kerned.runs[0].width
    assert saved > 0.03 * plain.runs[0].width
    assert ink_width(plain) - ink_width(kerned) == pytest.approx(saved, abs=0.5)


@pytest.mark.parametrize(("keys", "count"), [("", 3), ("features: -liga", 4), ("spacing: 0.1", 4)])
def test_a_ligature_is_one_glyph_and_is_read_as_its_letters(keys, count):
    drawn = typed("fire", keys)
    assert (len(glyphs(drawn)), text_of(drawn.face)) == (count, "fire")


def test_small_capitals_are_the_fonts_own_or_else_smaller_capitals():
    own, made = typed("Ab", "small-caps: true"), typed("Ab", "small-caps: true, font: title")
    assert glyphs(own)[1].number not in [glyph.number for glyph in glyphs(typed("bB"))]
    assert glyphs(made)[1].number == glyphs(typed("B", "font: title"))[0].number
    assert made.runs[1].size < 0.9 * made.runs[0].size
    assert text_of(own.face) == text_of(made.face) == "Ab"


@pytest.mark.parametrize("keys", ["features: oldstyle", "language: German", "arc: sideways", "run-on: yes"])
def test_a_wrong_value_is_an_error_at_its_key(keys):
    assert keys.partition(":")[0] in typed("a", keys).problem("layout").message


def test_a_word_that_kerning_widens_still_fits_where_its_letters_do():
    plain = typed("(fff)", "size: 20, features: -kern -liga").runs[0].width
    assert typed("(fff)", "size: 20").runs[0].width > plain + 0.2
    for box in (f"width: {plain}pt", f"width: {plain}pt, height: 24pt"):
        for item in ("text: (fff)", "stack: [{text: (fff)}]"):
            drawn = draw(f"- {{{item}, size: 20, min-size: 20, {box}}}")
            assert (drawn.problems, drawn.runs[0].size) == ([], 20)


def test_a_title_that_fits_only_in_its_own_font_keeps_that():
    width = draw("- {text: Wwww, font: title, size: 20}").runs[0].width
    item = f"- {{text: '{{name}}', font: title, size: 20, min-size: 20, width: {width}pt}}"
    drawn = draw(item, [{"name": "Wwww"}, {"name": "Ż"}])
    assert drawn.problems == []


def test_arabic_is_joined_and_runs_from_the_right():
    drawn = typed("سلام 12 عليكم")
    words = [run for run in drawn.runs if run.text.strip()]
    assert [run.text.strip() for run in words] == ["عليكم", "12", "سلام"]
    assert words[-1].x + words[-1].width == pytest.approx(55 * MM)
    assert glyphs(typed("ع"))[0].number not in [glyph.number for glyph in glyphs(drawn)]
    assert picture(drawn.face, 100).convert("L").getextrema()[0] < 100


@settings(max_examples=300, deadline=None, derandomize=True, database=None)
@given(st.text("abאבسل12٣ .,+%:!()", min_size=1, max_size=14).filter(lambda text: text == text.strip()))
def test_directions_agree_with_another_implementation(text):
    order = list(zip(text, levels(text)[0], strict=True))
    for level in (2, 1):
        for start in range(len(order)):
            if order[start][1] >= level and (start == 0 or order[start - 1][1] < level):
                end = next((end for end in range(start, len(order)) if order[end][1] < level), len(order))
                order[start:end] = order[start:end][::-1]
    unmirrored = str.maketrans(")", "(")
    assert "".join(letter for letter, _ in order).translate(unmirrored) == get_display(text).translate(
        unmirrored
    )


@pytest.fixture
def without_harfbuzz(monkeypatch):
    """As on Windows for ARM."""
    for module in (font, font_packages, fonts, lettering, machine_fonts):
        monkeypatch.setattr(module, "HAS_HARFBUZZ", False)
    label_font.cache_clear()
    label_runs.cache_clear()
    font_packages.spare_files.cache_clear()
    yield
    label_font.cache_clear()
    label_runs.cache_clear()
    font_packages.spare_files.cache_clear()


@pytest.mark.usefixtures("without_harfbuzz")
def test_without_harfbuzz_truetype_text_still_prints():
    drawn = typed("Żółw finds AVA", "size: 30, outline: blue, outline-width: 1mm")
    assert {type(shaper_of(run).font).__name__ for run in drawn.runs} == {"UnshapedFont"}
    assert drawn.problems == []
    assert "Żółw" in text_of(drawn.face)
    assert BLUE in {color for _, color in picture(drawn.face, 60).getcolors(99999)}
    assert ink_width(plain := typed("HAVAH", "size: 30")) == pytest.approx(plain.runs[0].width, abs=7)
    assert b"/CIDFontType2" in pdf_of(drawn.face)


@pytest.mark.usefixtures("without_harfbuzz")
@pytest.mark.parametrize("text", ["שלום", "火"])
def test_without_harfbuzz_other_scripts_say_what_to_install(text):
    assert "x64 Python" in typed(text, game={"fonts": {"more": "Rubik"}}).problem("missing-letter").message
