"""Text, links, parts and limits in an SVG."""

import base64
import random
import shutil

import pytest
from faces import BLUE, RED, WHITE, draw, near, png_file, saved, svg
from PIL import Image, ImageChops

from cardwright.core import limits
from cardwright.press.graphics.svg import links
from cardwright.press.pdf.raster import picture
from cardwright.press.text.font_packages import packaged_font

pytestmark = pytest.mark.usefixtures("here")


@pytest.fixture
def shown(write):
    def shown(body, name="a.svg", keys="", **options):
        write("a.svg", body if "<svg" in body[:9] or "<!" in body[:2] else svg(body))
        items = f"- {{picture: '{{art}}', x: 10, y: 10, width: 40, height: 40, {keys}}}"
        return draw(items, [{"name": "Ant", "art": name}], **options)

    return shown


def inked(drawn):
    """The box of all that is not white, in millimetres."""
    image = picture(drawn.face, 127)
    box = ImageChops.invert(image).convert("L").point(lambda value: value > 60).getbbox()
    return tuple(round(edge / 5) for edge in box)


def image_of(link):
    return f'<image href="{link}" x="4.5" y="4.5" width="1" height="1"/>'


@pytest.mark.parametrize("link", ["../secret.png", "%2E%2E/secret.png", "file:///secret.png"])
def test_an_svg_reaches_nothing_outside_the_game(shown, write, link):
    assert shown(image_of(link)).problem("outside-game").severity == "error"
    write("inner.svg", svg(image_of(link)))
    assert shown(image_of("inner.svg")).problem("outside-game").severity == "error"


@pytest.mark.parametrize("kind", ["png", "jpeg", "webp", "bmp", "tiff"])
def test_linked_and_embedded_pictures_print(shown, write, kind):
    write(f"my art.{kind}", data := saved(Image.new("RGB", (9, 9), RED), kind))
    write("in/inner.svg", svg(image_of(f"../my art.{kind}")))
    embedded = f"data:image/{kind};base64,{base64.b64encode(data).decode()}"
    for link in (f"my%20art.{kind}", "in/inner.svg", embedded):
        assert near(shown(image_of(link)).at(30, 30), RED), link


def test_a_changed_link_changes_the_face(shown):
    png_file("b.png", (9, 9), "red")
    before = shown(image_of("b.png")).face.key
    png_file("b.png", (10, 10), "blue")
    assert shown(image_of("b.png")).face.key != before


@pytest.mark.parametrize(
    ("body", "code", "words"),
    [
        (image_of("junk.png"), "bad-art", '"junk.png" cannot be used: it is damaged'),
        (image_of("data:image/png;base64,AAAA"), "bad-art", "a picture inside it"),
        (image_of("junc.png"), "missing-art", 'Did you mean "junk.png"'),
        (image_of("a.svg"), "bad-art", "link to itself"),
        ('<use href="other.svg#wolf"/>', "bad-art", "in another file"),
        ("<foreignObject>Words</foreignObject>", "bad-art", "written as HTML"),
        ("<text>\U0001b170\U00018b00\U00010fe0</text>", "missing-letter", "no font has"),
        ("<g>" * 2000 + "</g>" * 2000, "bad-art", "limit of 200 levels"),
        (
            '<!DOCTYPE svg [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]>' + svg("<text>&b;</text>"),
            "bad-art",
            "entities",
        ),
    ],
    ids=range(9),
)
def test_what_cannot_print_is_told_at_the_card(shown, write, body, code, words):
    write("junk.png", "junk")
    problem = shown(body).problem(code)
    assert words in problem.message
    assert (problem.severity, problem.at.file.name) == ("error", "cards.yaml")


def test_the_pictures_in_an_svg_count_together_but_each_only_once(shown, monkeypatch):
    monkeypatch.setattr(links, "_MOST_PIXELS", 150)
    for name in "bc":
        png_file(f"{name}.png", (10, 10))
    assert shown(image_of("b.png") * 9).problems == []
    assert "together past" in shown(image_of("b.png") + image_of("c.png")).problem("bad-art").message


def test_a_hidden_layer_needs_neither_its_pictures_nor_its_fonts(shown):
    hidden = f'<g style="display:none">{image_of("../sketch.png")}<text font-family="Nope">a</text></g>'
    drawn = shown(f'{hidden}<rect width="10" height="10" fill="red"/>')
    assert (drawn.problems, drawn.at(30, 30)) == ([], RED)


@pytest.mark.parametrize(
    "styled",
    [
        'font-family="title"',
        "style=\"font-family: Nope, 'Lilita One'\"",
        'class="named"',
        'class="short"',
    ],
)
def test_text_is_set_in_the_font_that_it_names(shown, styled):
    sheet = "<style>.named{font-family:title}.short{font: 3px title}</style>" * ("class" in styled)
    plain, wanted = (
        shown(f'<text y="5" font-size="3" {a}>Illinois</text>') for a in ("", 'font-family="Lilita One"')
    )
    drawn = shown(f'{sheet}<text y="5" font-size="3" {styled}>Illinois</text>')
    assert drawn.problems == []
    assert picture(drawn.face, 100) == picture(wanted.face, 100) != picture(plain.face, 100)


def test_a_games_font_file_is_found_by_its_family(shown):
    shutil.copy(packaged_font("Amiri")[0], "mine.ttf")
    drawn = shown(
        '<text y="5" font-size="3" font-family="Amiri">Hi</text>', game={"fonts": {"old": "mine.ttf"}}
    )
    assert drawn.problems == []
    assert "mine.ttf" in [file.name for file in drawn.pictures[0].svg.fonts]


def test_a_missing_font_is_a_warning_and_the_words_print(shown):
    drawn = shown('<text y="5" font-size="3" font-family="Nope Sans">Hello</text>')
    assert drawn.problem("bad-font").severity == "warning"
    assert '"Nope Sans"' in drawn.problems[0].message
    assert inked(drawn)[2] > 30


def test_inkscapes_flowed_text_wraps_in_its_frame(shown):
    region = '<flowRegion><rect x="2" y="1" width="6" height="8"/></flowRegion>'
    words = "<flowPara>One two <flowSpan>three</flowSpan> four five six</flowPara>"
    drawn = shown(f'<flowRoot style="font-size:1.2px">{region}{words}</flowRoot>')
    left, top, right, bottom = inked(drawn)
    assert drawn.problems == []
    assert 18 <= left <= 19 and 14 <= top <= 16 and right <= 42 and 28 < bottom < 36


def test_newer_css_colours(shown):
    assert near(shown('<rect width="10" height="10" fill="oklch(62.8% 0.2577 29.2)"/>').at(30, 30), RED)


LAYERS = (
    '<linearGradient id="g"><stop stop-color="blue"/></linearGradient>'
    '<rect id="top" width="100%" height="2" fill="red"/>'
    '<g style="display:none"><rect id="corner" x="6" y="7" width="2" height="2" fill="url(#g)"/></g>'
)


def test_a_part_is_cropped_to_its_ink_even_on_a_hidden_layer(shown):
    assert inked(shown(LAYERS, "a.svg#top", "fit: fit")) == (10, 26, 50, 34)
    drawn = shown(LAYERS, "a.svg#corner")
    assert (drawn.at(11, 11), drawn.at(49, 49), drawn.at(9, 9)) == (BLUE, BLUE, WHITE)


HUGE_TILE = (
    '<pattern id="p" width="10000" height="10000" patternUnits="userSpaceOnUse"><rect width="5" height="5"/>'
    '</pattern><rect width="10" height="10" fill="url(#p)"/>'
)


def test_a_drawing_that_crashes_resvg_is_refused_by_name_and_a_draft_prints(write, run):
    write("tile.svg", svg(HUGE_TILE))
    write("list.csv", "name,art\nAnt,tile.svg\n")
    for command in ("validate", "build"):
        result = run(command, "list.csv")
        assert result.exit_code == 1
        assert "list.csv:2" in result.stderr and '"tile.svg" cannot be used' in result.stderr
    assert run("build", "list.csv", "--draft").exit_code == 0


def test_an_endless_filter_is_stopped(shown, monkeypatch):
    monkeypatch.setattr(limits, "WORK_SECONDS", 0.5)
    endless = '<filter id="f"><feMorphology operator="dilate" radius="50"/></filter>'
    drawn = shown(f'{endless}<rect width="10" height="10" filter="url(#f)"/>')
    assert "limit of 0.5 seconds" in drawn.problem("bad-art").message


def test_a_damaged_file_is_drawn_or_refused_and_never_both(shown):
    png_file("b.png", (9, 9))
    whole = svg(
        f'{LAYERS}{image_of("b.png")}<text x="1" y="5" style="font: bold 2px title">Hi</text>'
        '<clipPath id="c"><use href="#top"/></clipPath>'
        '<path clip-path="url(#c)" transform="rotate(9 1 1)" d="M1 1a2 3 4 0 1 5 6z" stroke-dasharray="1 2"/>'
    )
    rng = random.Random(1)
    for _ in range(30):
        values = whole.split('"')
        for index in rng.sample(range(3, len(values), 2), 3):
            values[index] = rng.choice(("", "0", "-1", "1e99", "nan", "#c", "url(#c)", "5%", *values[1::2]))
        drawn = shown('"'.join(values), rng.choice(("a.svg", "a.svg", "a.svg#corner")))
        assert all(problem.at.file for problem in drawn.problems)
        assert picture(drawn.face, 20).size == (47, 71)
