"""Boards that are larger than the paper, put together again from their printed tiles."""

import json
import re

import numpy as np
import pytest
from measuring import marked_game, render, texts, which
from PIL import Image

DOTS = 2


def gradient_game(write, width, height):
    """A board on which the red of each spot tells its x, and the green its y."""
    xs, ys = np.meshgrid(np.linspace(0, 250, 1000), np.linspace(0, 250, 1000))
    Image.fromarray(np.dstack([xs, ys, np.full_like(xs, 128)]).astype(np.uint8)).save("map.png")
    write("board.yaml", "format: 1\nitems: [{picture: map.png, fit: stretch}]")
    write("cards.csv", "name\nRealm")
    deck = {"size": f"{width}x{height}mm", "front": "board.yaml"}
    write("game.yaml", json.dumps({"format": 1, "decks": {"cards": deck}}))


@pytest.mark.parametrize(
    ("size", "paper", "overlap", "tiles"),
    [((457, 457), "a4", 10, 6), ((500, 180), "letter", 20, 3), ((520, 170), "a4", 0, 2)],
)
def test_the_tiles_cover_the_board_at_its_true_size_and_overlap(run, write, size, paper, overlap, tiles):
    gradient_game(write, *size)
    result = run("build", ".", "--paper", paper, "--overlap", f"{overlap}mm", "--no-marks", "--out", "o")
    assert "one-sided; join the tiles" in result.stdout
    key, *pages = texts(pdf := f"o/cards-{paper}.pdf")
    assert len(pages) == tiles
    shown = {}
    for number, text in enumerate(pages, 1):
        name = re.search(r"tile (\w+)", text)[1]
        assert name in key.split()
        pixels = render(pdf, number, DOTS)
        rows, columns = (np.flatnonzero((abs(pixels[:, :, 2] - 128.0) < 2).mean(n) > 0.3) for n in (1, 0))
        assert min(rows[0], columns[0]) / DOTS > 6.35
        bleed = round(1.5 * DOTS)
        cut = pixels[rows[0] + bleed : rows[-1] - bleed + 1, columns[0] + bleed : columns[-1] - bleed + 1]
        low, high = (extreme(cut[:, :, :2], axis=(0, 1)) / 250 * size for extreme in (np.min, np.max))
        assert sorted(high - low) == pytest.approx(sorted(np.divide(cut.shape[:2], DOTS)), abs=4)
        shown[name] = low, high
    assert shown["A1"][0] == pytest.approx((0, 0), abs=2.5)
    assert shown[max(shown)][1] == pytest.approx(size, abs=2.5)
    assert shown["A1"][1][0] - shown["B1"][0][0] == pytest.approx(overlap, abs=3)


def test_each_strip_names_the_tile_that_is_glued_on_it(run, write):
    gradient_game(write, 300, 400)
    run("build", ".", "--paper", "a4", "--out", "o")
    named = [re.findall(r"glue (\w+)", text) for text in texts("o/cards-a4.pdf")[1:]]
    assert named == [["B1", "A2"], ["B2"], ["B2"], []]


def test_cards_keep_their_backs_beside_a_board_whose_own_back_is_a_second_board(run):
    marked_game(({"size": "300x200mm"}, [1]), ({}, [9]))
    result = run("build", "game", "--paper", "a4", "--out", ".", "--cut-lines", "--tuck-box")
    assert result.exit_code == 0, result.output
    middles = [which(render("cards-a4.pdf", page, 1)[150, 120]) for page in range(14)]
    assert middles[:2] == [(1, "front"), (1, "back")]
    assert middles[4:8:2] == [(0, "front")] * 2 and middles[10::2] == [(0, "back")] * 2
    assert middles[3::2] == [None] * 6
