"""Lines, hyphens, quotation marks, keywords, symbols and arcs."""

import math
import runpy
import sys

import pytest
from faces import RED, draw, text_of
from PIL import Image, ImageChops, ImageFilter
from typefaces import machine, typed  # noqa: F401

from cardwright.core.installing import install_command
from cardwright.core.units import MM
from cardwright.press.extents import text_boxes
from cardwright.press.pdf.raster import picture

pytestmark = pytest.mark.usefixtures("machine")

OATH = "Every keeper lights one lamp and passes the rest of the oil to the left."


def narrow(text, width, keys="", **game):
    item = f"- {{text: '{{text}}', width: {width}, size: 10, min-size: 10, {keys}}}"
    return draw(item, [{"name": "Ant", "text": text}], game=game)


@pytest.mark.parametrize("text", [OATH, "あなたのターンの開始時に、カードを一枚引く。その後、手札を捨てる"])
def test_justified_lines_fill_the_box_but_for_the_last(text):
    drawn = typed(text, "align: justify, size: 14")
    *full, last = drawn.runs
    assert full
    assert [run.x + run.width for run in full] == pytest.approx([55 * MM] * len(full))
    assert last.x == pytest.approx(5 * MM)
    assert last.x + last.width < 54 * MM
    first_line = picture(drawn.face, 254).convert("L").crop((0, 50, 600, 100)).point(lambda grey: grey < 128)
    assert 515 < first_line.getbbox()[2] <= 551
    assert text_of(drawn.face).replace(" ", "") == text.replace(" ", "")


def test_a_justified_line_narrows_its_spaces_to_take_one_more_word():
    text = "a b c d e f g"
    width = narrow(text, 50).runs[0].width / MM - 0.5
    assert narrow(text, width).lines == ["a b c d e f", "g"]
    drawn = narrow(text, width, "align: justify")
    assert (drawn.lines, drawn.problems) == ([text], [])
    assert drawn.runs[0].width == pytest.approx(width * MM)


def test_words_are_hyphenated_only_when_asked_and_by_their_language():
    text = "Die Handelsgesellschaft"
    assert narrow(text, 35).lines == ["Die", "Handelsgesellschaft"]
    assert narrow(text, 35, "hyphenate: true, language: de").lines == ["Die Handelsgesell-", "schaft"]
    german = {"language": "de-AT", "hyphenate": True}
    assert narrow(text, 35, typography=german).lines == ["Die Handelsgesell-", "schaft"]
    assert narrow(text, 35, "hyphenate: false", typography=german).lines == ["Die", "Handelsgesellschaft"]
    assert narrow("Draw additional", 20, "hyphenate: true").lines == ["Draw addi-", "tional"]


def test_a_games_hyphens_leave_titles_whole():
    game = {"typography": {"hyphenate": True}}
    drawn = draw("- {text: '{name}', width: 20, size: 10}", [{"name": "Draw additional"}], game=game)
    assert drawn.lines == ["Draw", "additional"]


def test_a_language_without_rules_for_hyphens_is_a_warning():
    assert narrow(OATH, 30, "hyphenate: true, language: tlh").problem("no-hyphenation").severity == "warning"
    assert (
        narrow(OATH, 30, typography={"language": "Klingon!"}).problem("bad-value").at.file.name == "game.yaml"
    )


def test_hyphens_without_their_extra_say_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "pyphen", None)
    drawn = narrow(OATH, 30, "hyphenate: true, language: en-NZ")
    assert drawn.problem("no-hyphenation").message.endswith("-m pip install pyphen")
    assert " ".join(drawn.lines) == OATH


@pytest.mark.parametrize(
    ("receipt", "command"),
    [
        ("pipx_metadata.json", "pipx inject cardwright pyphen"),
        ("uv-receipt.toml", "uv pip install --python "),
    ],
)
def test_the_command_to_install_suits_the_tool_that_installed_cardwright(receipt, command, here, monkeypatch):
    (here / receipt).touch()
    monkeypatch.setattr(sys, "prefix", str(here))
    assert install_command("pyphen").startswith(command)


def test_an_address_takes_no_hyphen():
    assert "-" not in "".join(narrow("See a https://responsibility.example/", 40, "hyphenate: true").lines)
    assert "-" in "".join(narrow("See a responsibility responsibilities", 30, "hyphenate: true").lines)


def test_a_soft_hyphen_prints_only_at_the_end_of_a_line():
    assert narrow("**Light\xadhouse\xadkeeper**", 50).lines == ["Lighthousekeeper"]
    assert narrow("**Light\xadhouse\xadkeeper**", 14).lines == ["Light-", "house-", "keeper"]


@pytest.mark.parametrize("space", ["\xa0", "\u202f"])
def test_a_no_break_space_holds_and_is_searched_as_a_space(space):
    assert narrow("Now gain 3 gold", 22).lines == ["Now gain 3", "gold"]
    drawn = narrow(f"Now gain 3{space}gold", 22)
    assert (drawn.lines[0], text_of(drawn.face)) == ("Now gain", "Now gain 3 gold")


@pytest.mark.parametrize(
    ("language", "text", "printed"),
    [
        ("en", """"It's 'fine'," she said.""", "“It’s ‘fine’,” she said."),
        ("en", """The '90s players' 5" board""", 'The ’90s players’ 5" board'),
        ("en", '"**Run**" or ("Roll 6")', "“Run” or (“Roll 6”)"),
        ("de", '"Geht\'s?"', "„Geht’s?“"),
        ("fr", '"L\'eau"', "«\u202fL’eau\u202f»"),
        ("pt-BR", '"Sim"', "“Sim”"),
    ],
)
def test_quotation_marks_are_the_languages_own_when_asked(language, text, printed):
    assert "".join(typed(text, game={"typography": {"language": language, "quotes": True}}).lines) == printed
    assert "".join(typed(text).lines) == text.replace("**", "")


def test_keywords_are_styled_once_for_the_game_but_not_in_titles():
    keywords = {"Fly, Flies": "bold red", "First Strike": {"italic": True, "icon": "bolt"}, "飛行": "red"}
    cards = [{"name": "Fly", "text": "Flies, First Strike. Flyer, fly. 竜は飛行を"}]
    drawn = draw("- {text: '{name}'}\n- {text: '{text}', y: 20}", cards, game={"keywords": keywords})
    styled = [
        (run.text.strip(), run.font.stem) for run in drawn.runs if run.color[0] or "Italic" in run.font.stem
    ]
    assert styled == [("Flies", "FiraSans-Bold"), ("First Strike", "FiraSans-Italic"), ("飛行", styled[2][1])]
    assert [icon.part for icon in drawn.pictures] == ["bolt"]
    assert typed("Fly 2", game={"keywords": keywords}, name="Fly").lines == ["Fly", " 2"]
    assert len(typed("Fly away", "keywords: false", game={"keywords": keywords}).runs) == 1


@pytest.mark.parametrize(("style", "code"), [("blod", "bad-value"), ({"icon": "wingz9"}, "unknown-icon")])
def test_a_wrong_keyword_style_is_an_error_in_game_yaml(style, code):
    assert typed("Fly", game={"keywords": {"Fly": style}}).problem(code).at.file.name == "game.yaml"


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("You may pay 2 {coin}", ["You may pay", "2 "]),
        ("Attack with a {bolt}.", ["Attack with", "a ", "."]),
        ("Then gain {heart} 200", ["Then gain", " 200"]),
        ("Draw one. {bolt} Attack", ["Draw one.", " Attack"]),
        ("You may pay 2 🌾", ["You may pay", "2 ", "🌾"]),
    ],
)
def test_a_symbol_stays_with_its_word_or_number(text, lines):
    assert narrow(text, 24).lines == lines


def test_a_symbol_leaves_its_word_rather_than_overflow():
    assert narrow("mmmmmm 2 {coin} mmmmm", 22, "lines: 2").problems == []


def test_a_symbol_carries_a_number():
    drawn = typed(
        "Pay {dot:3} or {icon('dot:' + str(cost))}", "size: 20", {"icons": {"dot": "circle red"}}, cost=12
    )
    numbers = [run for run in drawn.runs if run.text.isdigit()]
    assert [run.text for run in numbers] == ["3", "12"]
    for run, icon in zip(numbers, drawn.pictures, strict=True):
        x, y, width, height = icon.box
        assert run.x + run.width / 2 == pytest.approx(x + width / 2)
        assert run.width < 0.8 * width
        assert y < run.y - 0.7 * run.size < run.y < y + height
        assert run.color == (1, 1, 1, 1)
        assert drawn.at((x + width / 2) / MM, (y + 1) / MM) == RED
    assert [icon.part for icon in typed("{coin:2} {coin} {fa:1}").pictures] == ["circle", "coins", "1"]


@pytest.mark.parametrize(("arc", "side"), [("top", -1), ("bottom", 1)])
def test_text_follows_the_rim_of_its_box_and_can_be_searched(arc, side):
    drawn = draw(f"- {{text: 'HHHHH HHHHH', arc: {arc}, x: 10, y: 10, width: 40, height: 40, size: 22}}")
    image = picture(drawn.face, 25.4).convert("L")
    ink = [(x + 0.5 - 30, y + 0.5 - 30) for x in range(60) for y in range(90) if image.getpixel((x, y)) < 128]
    assert all(12 < math.hypot(*point) < 20 and point[1] * side > 0 for point in ink)
    assert min(x for x, _ in ink) == pytest.approx(-max(x for x, _ in ink), abs=1)
    assert max(x for x, _ in ink) > 14
    assert (drawn.problems, text_of(drawn.face)) == ([], "HHHHH HHHHH")


def test_text_on_an_arc_shrinks_to_fit_it_and_takes_its_height():
    item = "- {text: '{text}', arc: 60, width: 40, size: 20, fill: red}"
    drawn = draw(item, [{"name": "A", "text": "The Grand Tournament"}])
    assert 6 < drawn.runs[0].size < 13
    assert drawn.at(20, 7.5) == RED
    assert all(x >= 0 and x + width <= 40 * MM for x, _, width, _ in text_boxes(drawn.face))
    draw(item, [{"name": "A", "text": OATH}]).problem("overflow")


def test_the_manual_shows_what_its_example_draws(pytestconfig):
    docs = pytestconfig.rootpath / "docs"
    drawn = runpy.run_path(str(docs / "text_pictures.py"))["examples"]()
    with Image.open(docs / "pictures/text.png") as kept:
        blurred = [image.convert("RGB").filter(ImageFilter.BoxBlur(2)) for image in (kept, drawn)]
    assert ImageChops.difference(*blurred).convert("L").getextrema()[1] < 32, "run `make pictures`"
