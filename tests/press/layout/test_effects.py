"""Colours, fills, shadows, masks and blends, as the pixels that they print."""

import shutil
import subprocess

import numpy as np
import pytest
from faces import BLACK, BLUE, GREEN, RED, WHITE, draw, near, pdf_of, png_file, saved, svg, text_of
from PIL import Image

from cardwright.press.graphics.colors import parse_color
from cardwright.press.pdf.raster import picture

pytestmark = pytest.mark.usefixtures("here")
BOX = "x: 10, y: 10, width: 40, height: 40"


def box(keys, **options):
    drawn = draw(f"- {{{BOX}, {keys}}}", **options)
    assert drawn.problems == []
    return drawn


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("rgba(255,0,0,1)", (1, 0, 0, 1)),
        ("rgba(0, 0, 0, 0.5)", (0, 0, 0, 0.5)),
        ("rgba(0,0,0,128)", (0, 0, 0, 0.5)),
        ("rgb(255 0 0 / 25%)", (1, 0, 0, 0.25)),
        ("RGB(100%, 50%, 0%)", (1, 0.5, 0, 1)),
        ("hsla(120, 100%, 50%, .5)", (0, 1, 0, 0.5)),
        ("hsl(0.5turn 100% 50%)", (0, 1, 1, 1)),
        ("hwb(240 0% 0%)", (0, 0, 1, 1)),
        ("lab(54.29 80.8 69.89)", (1, 0, 0, 1)),
        ("color(display-p3 0.4584 0.9853 0.2983 / 50%)", (0, 1, 0, 0.5)),
        ("oklch(62.8% 0.2577 29.23)", (1, 0, 0, 1)),
        ("RebeccaPurple", (0.4, 0.2, 0.6, 1)),
    ],
)
def test_css_colours(text, wanted):
    assert parse_color(text) == pytest.approx(wanted, abs=0.005)


def test_a_colour_with_spaces_works_in_every_key_that_takes_one():
    red = "rgb(255, 0, 0)"
    assert box(f"fill: '{red}'").at(30, 30) == RED
    assert box(f"fill: [{red} 50%, blue 50%]").at(30, 20) == RED
    assert box(f"fill: white, shadow: '2 2 {red}'").at(51, 51) == RED
    assert draw("- {icon: dot, width: 40}", game={"icons": {"dot": f"circle {red}"}}).at(20, 20) == RED


def test_a_gradient_has_its_colours_at_their_stops():
    drawn = box("fill: [red 25%, lime 50%, blue 75% 90%, black], gradient: right")
    found = [drawn.at(x, 30) for x in (11, 19.9, 25, 30, 41, 45, 48)]
    wanted = [RED, RED, (128, 128, 0), GREEN, BLUE, BLUE, (0, 0, 128)]
    assert all(map(near, found, wanted))


def test_a_radial_gradient_starts_at_its_centre():
    drawn = box("fill: [red, blue], gradient: radial 25% 25%")
    assert near(drawn.at(20, 20), RED) and near(drawn.at(49.7, 49.7), BLUE)


def test_a_fade_to_nothing_does_not_whiten():
    assert near(box("fill: [black, none]", layout="background: black").at(30, 30), BLACK)


def test_a_picture_fills_a_shape_behind_its_text_and_reaches_the_bleed():
    png_file("red.png", (900, 900))
    drawn = box("fill: red.png, shape: ellipse, text: Words")
    assert (drawn.at(30, 30), drawn.at(48, 48), text_of(drawn.face)) == (RED, WHITE, "Words")
    assert draw(layout="background: red.png").at(-2, -2, bleed=3) == RED


def test_a_missing_fill_loses_no_words():
    drawn = draw(f"- {{{BOX}, fill: gone.png, stack: [{{text: Words}}]}}", draft=True)
    assert drawn.problem("missing-art").at.file.name == "front.yaml"
    assert drawn.lines == ["Words"]


@pytest.mark.parametrize(
    ("keys", "inked", "bare"),
    [
        ("pattern: stripes", [(30, 12), (40, 48)], [(35, 30), (9, 30)]),
        ("pattern: stripes, pattern-rotate: 90", [(12, 30), (48, 40)], [(30, 35)]),
        ("pattern: dots", [(30, 30), (20, 40)], [(35, 30), (30, 35)]),
        ("pattern: grid", [(30, 33), (33, 40)], [(35, 35)]),
        ("pattern: checks", [(28, 28), (32, 32)], [(28, 32)]),
        ("pattern: fa:circle, pattern-gap: 5", [(30, 30), (45, 15)], [(37.5, 30)]),
        ("pattern: red.png, pattern-rotate: 30", [(10.5, 10.5), (49.5, 49.5), (49.5, 10.5)], [(51, 30)]),
    ],
)
def test_a_pattern_repeats_from_the_middle_of_its_box(keys, inked, bare):
    png_file("red.png", (90, 90))
    drawn = box(f"{keys}, pattern-size: 10, color: red")
    assert all(near(drawn.at(*point), RED) for point in inked)
    assert all(near(drawn.at(*point), WHITE) for point in bare)


def test_a_tiled_item_covers_the_card_and_its_bleed():
    drawn = draw("- {x: 24, y: 43, width: 4, height: 4, fill: red, tile: 7 15}")
    assert [drawn.at(x, y, bleed=3) for x, y in ((26, 45), (-2, 0), (61, 90), (5, 75))] == [RED] * 4
    assert (drawn.at(29.5, 45), drawn.at(26, 52)) == (WHITE, WHITE)


def test_a_soft_shadow_is_half_dark_at_its_edge_and_fades_within_its_blur():
    drawn = box("fill: red, shadow: 5 5 3 black")
    assert near(drawn.at(55, 30), (128,) * 3) and near(drawn.at(58.5, 30), WHITE)
    assert (drawn.at(49, 30), drawn.at(9, 30)) == (RED, WHITE)


def test_a_glow_does_not_show_through_its_box():
    drawn = box("fill: '#fff1', glow: 2 red")
    assert near(drawn.at(11, 30), WHITE)
    assert all(drawn.at(*point)[1] < 90 for point in ((9.8, 30), (50.2, 30), (30, 9.8), (30, 50.2)))


def test_an_inset_shadow_lies_on_a_picture_and_stays_inside():
    png_file("red.png", (900, 900))
    drawn = box("picture: red.png, shadow: inset 0 4 1 black")
    assert all(map(near, (drawn.at(30, 11), drawn.at(30, 30), drawn.at(30, 9)), (BLACK, RED, WHITE)))


def test_a_cut_out_casts_its_own_shadow(write):
    image = Image.new("RGBA", (400, 400))
    image.paste("red", (0, 0, 200, 200))
    write("cut.png", saved(image, "png"))
    drawn = box("picture: cut.png, shadow: 5 5 1 black")
    assert near(drawn.at(32, 32), BLACK) and near(drawn.at(52, 52), WHITE)


def test_text_over_its_shadow_is_found_once_and_stays_text():
    drawn = box("text: III, size: 90, color: white, shadow: 0 0 1 black, glow: 1 red")
    assert text_of(drawn.face) == "III"
    assert np.asarray(picture(drawn.face, 100)).min() < 150


def test_masks_show_what_is_solid_or_else_what_is_light(write):
    halves = Image.new("L", (100, 100))
    halves.paste(255, (0, 0, 100, 50))
    write("light.png", saved(halves, "png"))
    write("solid.png", saved(Image.merge("LA", (Image.new("L", (100, 100)), halves)), "png"))
    write("solid.svg", svg('<rect width="10" height="5"/>'))
    write("light.svg", svg('<rect width="10" height="10"/><rect width="10" height="5" fill="white"/>'))
    gradients = ("[black 40%, none 60%]", "[white 40%, black 60%]")
    for mask in ("light.png", "solid.png", "solid.svg", "light.svg", *gradients):
        drawn = box(f"fill: red, mask: {mask}")
        assert near(drawn.at(30, 20), RED, 3) and near(drawn.at(30, 40), WHITE, 3), mask


@pytest.mark.parametrize(
    ("mode", "wanted"), [("multiply", GREEN), ("screen", WHITE), ("difference", (255, 0, 255))]
)
def test_blends(mode, wanted):
    assert box(f"fill: cyan, blend: {mode}", layout="background: yellow").at(30, 30) == wanted


EVERYTHING = """
- {x: 5, y: 5, width: 20, height: 20, fill: [red, blue 40%, none], shadow: 1 1 2 black, pattern: dots}
- {x: 30, y: 5, width: 20, height: 20, fill: red.png, mask: [black, none], glow: 2 teal}
- {x: 15, y: 15, width: 30, height: 30, fill: orange, blend: difference}
- {y: 60, text: Words, size: 40, shadow: 1 1 1 red}
"""


def test_another_reader_shows_the_pdf_as_the_images_are(write):
    if not shutil.which("pdftoppm"):
        pytest.skip("Poppler is not installed")
    png_file("red.png", (900, 900))
    face = draw(EVERYTHING).face
    write("a.pdf", pdf_of(face))
    subprocess.run(["pdftoppm", "-r", "254", "-singlefile", "a.pdf", "a"], check=True)
    with Image.open("a.ppm") as theirs:
        a, b = (
            np.asarray(i.resize((30, 45), Image.Resampling.BOX), int) for i in (theirs, picture(face, 254))
        )
    assert abs(a - b).max() < 40


def test_little_ink_leaves_effects_out():
    png_file("red.png", (900, 900))
    pixels = np.asarray(picture(draw(EVERYTHING, low_ink=True).face, 50), int)
    assert (pixels.max(axis=2) - pixels.min(axis=2)).max() == 0
    assert pixels.mean() > 235


def test_each_effect_makes_a_face_of_its_own():
    effects = ["shadow: 1 1 1 red", "shadow: 1 1 2 red", "glow: 1 red", "glow: 1 blue", "blend: screen"]
    effects += ["blend: darken", "mask: [red, none]", "mask: [none, red]", "pattern: dots", "opacity: 1"]
    assert len({box(f"fill: red, {effect}").face.key for effect in effects}) == len(effects)


def test_pixels_are_300_to_the_inch_unless_the_layout_says():
    item = "- {x: 300px, y: 150 px, width: 100% - 600px, height: 30px, fill: red}"
    assert draw(item, deck={"size": "750x1050px"}).boxes == [(25.4, 12.7, 12.7, 2.5)]
    assert draw(item, layout="dpi: 600").boxes == [(12.7, 6.3, 34.6, 1.3)]


def test_a_layer_in_place_lies_as_in_its_file(write):
    write("s.svg", svg('<rect id="top" width="10" height="2"/><circle id="dot" cx="8" cy="8" r="1"/>'))
    layers = "".join(f"- {{{BOX}, picture: 's.svg#{name}', in-place: true}}\n" for name in ("top", "dot"))
    ours, whole = (np.asarray(picture(d.face, 100), int) for d in (draw(layers), box("picture: s.svg")))
    assert abs(ours - whole).mean() < 0.3 < abs(ours - 255).mean()


@pytest.mark.parametrize(
    ("keys", "advice"),
    [
        ("shadow: 1 black", "how far right"),
        ("shadow: 1 1 -2 black", "softness"),
        ("glow: red", "how far it reaches"),
        ("mask: red", "name a picture"),
        ("blend: multipy", '"multiply"'),
        ("pattern: stirpes", '"stripes"'),
        ("gradient: sideways", "right, down"),
        ("fill: 'linear-gradient(red, blue)'", "as a list"),
    ],
)
def test_a_mistake_says_what_to_write(keys, advice):
    (problem,) = draw(f"- {{{BOX}, {keys}}}").problems
    assert advice in problem.message and problem.at.line == 3


def test_shadows_inside_shadows_do_not_multiply_the_work():
    item = "{x: 20, y: 20, width: 5, height: 5, fill: red}"
    for _ in range(25):
        item = f"{{shadow: 0.1 0.1 1 black, group: [{item}]}}"
    assert draw(f"- {item}").at(22, 22) == RED


@pytest.mark.parametrize("over", ["fill: wheat, blend: multiply", "fill: red, mask: [none 50%, black]"])
def test_a_blend_or_a_mask_that_leaves_words_readable_is_no_warning(over):
    assert draw(f"- {{text: Plain words, x: 5, y: 5}}\n- {{{over}}}").problems == []
