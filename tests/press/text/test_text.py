import json
import os

import pytest
from faces import BLACK, BLUE, RED, WHITE, draw, pdf_of, svg, text_of
from typefaces import machine, squares, typed  # noqa: F401

from cardwright.press.pdf.raster import picture
from cardwright.press.text.font_packages import packaged_font

pytestmark = pytest.mark.usefixtures("machine")


@pytest.mark.parametrize(
    "text",
    [
        *("Épée Żółw Ωμέγα Привет", "2*3 or 6*", "* a star", "+2 007 1.10 1/2 No", '"Quoted"', "a_b_c ____"),
        *(
            "<para>x</para> R&D; <img src=x/>",
            "(a) \\ )(",
            "[x] [/b]",
            "a { b",
            "%s %d",
            "5 * 3 * 2",
            "Pay {2}{1}: deal {1-3} or {1/2}",
        ),
    ],
)
def test_text_is_printed_as_typed(text):
    assert text_of(typed(text).face) == text


def test_line_breaks_typed_or_real():
    assert typed("a\\nb\nc%nd", game={"replace": {"%n": "\n"}}).lines == ["a", "b", "c", "d"]


def test_bold_italic_colour_fields_and_braces():
    runs = typed("**Gain {cost}** *now* {tint('or', 'red')} {{x}}", cost=5).runs
    found = [(run.text.strip(), run.font.stem, run.color[0]) for run in runs if run.text.strip()]
    assert found == [
        ("Gain 5", "FiraSans-Bold", 0),
        ("now", "FiraSans-Italic", 0),
        ("or", "FiraSans-Regular", 1),
        ("{x}", "FiraSans-Regular", 0),
    ]


def test_icons_sit_on_the_baseline_and_shrink_and_wrap_with_the_words():
    drawn = typed("Pay your dues {coin}{coin}: draw", "size: 40pt, width: 24, height: 10")
    (first, second), after = drawn.pictures, drawn.runs[-1]
    assert drawn.runs[0].size < 15
    assert drawn.lines == ["Pay your", "dues ", ": draw"]
    assert first.box[1] == second.box[1]
    assert first.box[3] == pytest.approx(0.88 * after.size)
    assert abs(first.box[1] + first.box[3] - after.y) < 0.12 * after.size


def test_an_unknown_icon_is_an_error_at_its_cell_that_suggests_a_name():
    problem = typed("Pay {haert}").problem("unknown-icon")
    assert (problem.at.file.name, problem.at.line) == ("cards.yaml", 2)
    assert 'Did you mean "heart"?' in problem.message


def test_the_game_maps_typed_text_to_its_own_icons():
    drawn = typed("2 ❤", game={"replace": {"❤": "{life}"}, "icons": {"life": "droplet red"}})
    assert [(icon.part, icon.color) for icon in drawn.pictures] == [("droplet", (1, 0, 0, 1))]


def test_common_symbols_need_nothing_installed():
    drawn = typed("♠ ♥ ♦ ♣ ★ ✓ ● → ❤️")
    assert drawn.problems == []
    parts = [icon.part for icon in drawn.pictures]
    assert parts == ["spades", "hearts", "diamonds", "clubs", "star", "check", "circle", "heart"]
    assert "→" in text_of(drawn.face)


@pytest.mark.parametrize("extra", ["", '<filter id="f"/><text>.</text>'], ids=["vector", "resvg"])
@pytest.mark.parametrize(("fill", "keys"), [("currentColor", "color: red"), ("black", "tint: red")])
def test_an_svg_icon_takes_the_texts_colour_or_a_tint(write, fill, keys, extra):
    write("icons/gem.svg", svg(f'<rect width="5" height="10" fill="{fill}"/>{extra}'))
    drawn = draw(f"- {{icon: gem, x: 10, y: 10, width: 20, {keys}}}")
    assert (drawn.at(19.8, 20), drawn.at(20.2, 20)) == (RED, WHITE)
    assert (b"/Subtype /Image" in pdf_of(drawn.face)) == bool(extra)


@pytest.mark.parametrize(
    "body",
    [
        '<symbol id="wood" viewBox="0 0 2 2"><rect width="2" height="2" fill="blue"/></symbol>',
        '<g transform="translate(5 0)"><rect id="wood" y="1" width="3" height="3" fill="blue"/></g>',
    ],
)
def test_one_icon_of_many_in_a_file(write, body):
    write("icons.svg", svg(f'<rect id="ore" width="10" height="10" fill="red"/>{body}'))
    drawn = draw("- {icon: 'icons.svg#wood', x: 10, y: 10, width: 20}")
    assert (drawn.at(11, 11), drawn.at(29, 29)) == (BLUE, BLUE)
    assert 'Did you mean "wood"?' in typed("{icons.svg#wod}").problem("bad-art").message


def test_an_iconify_pack_with_aliases(write):
    body = '<path fill="currentColor" d="M0 0h4v8H0z"/>'
    pack = {"prefix": "gi", "width": 8, "height": 8, "icons": {"left-half": {"body": body}}}
    write("icons/gi.json", json.dumps({**pack, "aliases": {"right": {"parent": "left-half", "hFlip": True}}}))
    drawn = draw("- {icon: 'gi:left-half', width: 20}\n- {icon: right, y: 40, width: 20}")
    assert [drawn.at(x, y) for y in (10, 50) for x in (5, 15)] == [BLACK, WHITE, WHITE, BLACK]
    assert typed("{gi:left-half} {left-half}").problems == []


def test_cjk_in_a_supplied_font_wraps_between_letters_but_not_before_a_full_stop():
    squares("火。", cff=True).save("cjk.otf")
    drawn = typed("火火火火火。火", "size: 10mm, min-size: 10mm", game={"fonts": {"cjk": "cjk.otf"}})
    assert drawn.lines == ["火火火火", "火。火"]
    assert drawn.at(10, 10) == BLACK
    assert text_of(drawn.face).replace(" ", "") == "火火火火火。火"
    assert pdf_of(drawn.face) == pdf_of(drawn.face)


def test_a_font_without_a_bold_face_or_a_letter_falls_back(write):
    write("mine.ttf", packaged_font("Lilita One")[0].read_bytes())
    runs = typed("a **b**", "font: mine.ttf").runs + typed("Żółw", "font: title").runs
    assert [run.font.stem for run in runs] == ["mine", "FiraSans-Bold", "FiraSans-Bold"]


def test_a_face_changes_with_its_fonts_file(write):
    font = packaged_font("Lilita One")[0].read_bytes()
    keys = set()
    for content in (font, font + bytes(4)):
        os.utime(write("mine.ttf", content), ns=(0, len(content) * 10**9))
        keys.add(typed("a", "font: mine.ttf").face.key)
    assert len(keys) == 2


def test_a_variable_font_is_drawn_at_its_weight():
    def darkness(text):
        return picture(typed(text, "font: Rubik, size: 60pt").face, 100).convert("L").histogram()[0]

    assert darkness("**H**") > 1.4 * darkness("H") > 0
