"""Pieces that are not rectangles: how they pack, and that bleed, backs and cuts follow their outlines."""

import re
from itertools import pairwise
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from measuring import colour, marked_game, render
from PIL import Image, ImageDraw, ImageFilter

from cardwright.press.graphics.outlines import rings
from cardwright.press.graphics.paths import svg_path

DOTS = 5
FLAG = "0 0, 100% 0, 100% 40%, 30% 40%, 30% 100%, 0 100%"


def build(run, *options):
    result = run("build", "game", "--paper", "a5", "--out", ".", "--cut-lines", "--no-marks", *options)
    assert result.exit_code == 0, result.output
    cuts = [rings(svg_path(path.get("d")))[0] for path in ElementTree.parse("cuts-a5.svg").getroot()]
    return render("cards-a5.pdf", 0, DOTS), cuts


def inside(cut, like, grown=0.0):
    mask = Image.new("L", like.shape[1::-1])
    points = [(point.real * DOTS - 0.5, point.imag * DOTS - 0.5) for point in cut]
    ImageDraw.Draw(mask).polygon(points, 255)
    if grown > 0:
        ImageDraw.Draw(mask).line([*points, *points[:2]], 255, round(2 * grown * DOTS), "curve")
    return np.asarray(mask if grown else mask.filter(ImageFilter.MinFilter(5))) > 0


def only(pixels, number, side):
    """Whether all are that face's colour, or part of the way from it to its white patch."""
    own = np.array(colour(number, side), float)
    paler = (pixels[:, 2:] - own[2]) / (255 - own[2])
    return bool((np.abs(own + paler * (255 - own) - pixels) < 6).all())


@pytest.mark.parametrize(
    ("deck", "options", "count"),
    [
        ({"size": "30mm", "shape": "round"}, [], 30),
        ({"size": "30x20mm", "shape": "round"}, ["--gap", "1mm"], 39),
        ({"size": "34.6x40mm", "shape": "hexagon"}, [], 20),
        ({"size": "40x34.6mm", "shape": "hexagon"}, ["--backs", "short-edge"], 20),
        ({"size": "30mm", "shape": "hexagon"}, ["--bleed", "1mm"], 28),
        ({"size": "60x45mm", "shape": FLAG}, [], 9),
    ],
)
def test_each_cut_holds_only_its_own_front_and_behind_it_its_own_back(run, deck, options, count):
    marked_game((deck, [1] * count))
    fronts, cuts = build(run, *options)
    backs = render("cards-a5.pdf", 1, DOTS)
    backs = backs[::-1] if "short-edge" in options else backs[:, ::-1]
    assert len(cuts) == count
    for number, cut in list(enumerate(cuts))[::3]:
        area = inside(cut, fronts)
        assert only(fronts[area], number, "front") and only(backs[area], number, "back")
        assert (fronts[area].min(1) < 250).mean() > 0.85 and (backs[area].min(1) < 250).mean() > 0.85


@pytest.mark.parametrize("shape", [FLAG, "round", "tab-left", "M0 50Q50 -40 100 50L50 100Z", "die.svg"])
def test_bleed_follows_the_outline(run, write, shape):
    write(
        "game/die.svg",
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><path d="M1 1H8L5 4V8z"/></svg>',
    )
    marked_game(({"size": "80x60mm", "shape": shape}, [1]))
    pixels, (cut, *_) = build(run, "--bleed", "3mm")
    painted = pixels[:, :, 2] == 60
    rim = inside(cut, pixels, 2.5) & ~inside(cut, pixels, 0.2)
    assert (painted | (pixels.min(2) > 60))[rim].all() and painted[rim].mean() > 0.9
    assert painted[~inside(cut, pixels, 3.6)][: -50 * pixels.shape[1]].sum() < 20


def test_the_printed_cut_line_lies_on_an_outline_that_is_not_symmetrical(run):
    marked_game(({"size": "60x45mm", "shape": FLAG}, [1]))
    _, (cut, *_) = build(run, "--marks")
    pixels = render("cards-a5.pdf", 0, 20)
    for start, end in pairwise(cut):
        x, y = round((start + end).real * 10), round((start + end).imag * 10)
        assert pixels[y - 2 : y + 2, x - 2 : x + 2].max(2).min() < 25


@pytest.mark.parametrize(
    ("shape", "hint"),
    [
        ("hexagone", 'Did you mean "hexagon"?'),
        ("0 0, 100%", "write each corner as x and y"),
        ("0 0, 200mm 0, 0 100%", "reaches outside"),
        ("0 0, 50% 50%, 100% 100%", "nothing inside"),
        ("M0 0", "nothing inside"),
        ("gone.svg", "no picture"),
    ],
)
def test_a_bad_outline_is_one_error_in_the_game_file(run, shape, hint):
    marked_game(({"shape": shape}, [1, 1]))
    result = run("validate", "game")
    assert result.exit_code == 1 and hint in result.output
    assert re.findall(r"(\w+\.\w+):\d+:\d+: error", result.output) == ["game.yaml"]


@pytest.mark.parametrize("shape", ["0 10%, 30% 0, 100% 100%", "tab-left", "tab-center", "tab-right", "arch"])
def test_the_built_in_layouts_keep_their_words_inside_any_outline(run, write, shape):
    write("cards.csv", "name\nAxe")
    write("game.yaml", f'format: 1\ndecks: {{cards: {{size: 91x68mm, shape: "{shape}"}}}}')
    assert run("validate", ".", "--strict").exit_code == 0
    assert run("export", ".", "--to", "tts", "--out", "tts").exit_code == 0
    assert list(Path("tts").glob("*.json"))


def test_words_outside_the_outline_get_a_warning(run, write):
    write("cards.csv", "name,text\nAxe,Chop")
    write("game.yaml", "format: 1\ndecks: {cards: {shape: triangle, front: classic}}")
    assert 'words on "Axe" lie outside its deck\'s outline' in run("validate", ".").output
