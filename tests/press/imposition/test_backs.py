"""Each back lies behind its own front, measured in the PDF as a person would turn or fold the sheet."""

import random
from collections import Counter
from itertools import combinations

import numpy as np
import pypdfium2 as pdfium
import pytest
from measuring import MM, marked_game, printed, render

MODES = ["long-edge", "short-edge", "manual", "fold", "none"]
POKER = (63.5, 88.9)


def mirrored(face, paper, axis):
    """Where a face is once its page is turned about a vertical (0) or horizontal (1) middle line."""
    box = list(face.box)
    box[axis], box[axis + 2] = paper[axis] - face.box[axis + 2], paper[axis] - face.box[axis]
    return box


def top_edge(face):
    """The direction, on the page, in which the top of a face points."""
    return {(0, 0): (0, -1), (1, 0): (1, 0), (1, 1): (0, 1), (0, 1): (-1, 0)}[face.patch]


def check_sheets(pdf, mode, counts, size_of, margin=6.35):
    paper, faces = printed(pdf, size_of)
    fronts, backs = ([face for face in faces if face.side == side] for side in ("front", "back"))
    assert Counter(face.number for face in fronts) == dict(enumerate(counts))
    for left, top, right, bottom in (face.box for face in faces):
        assert min(left, top, paper[0] - right, paper[1] - bottom) > margin - 0.01
    for a, b in combinations(faces, 2):
        apart = max(a.box[0] - b.box[2], b.box[0] - a.box[2], a.box[1] - b.box[3], b.box[1] - a.box[3])
        assert a.page != b.page or apart > -0.01
    assert len(backs) == (0 if mode == "none" else len(fronts))
    sheets = len({face.page for face in fronts})
    long_side = int(paper[0] > paper[1])
    for front in fronts if backs else ():
        page = front.page + {"fold": 0, "manual": sheets}.get(mode, 1)
        axes = {"fold": (0, 1), "short-edge": (1 - long_side,)}.get(mode, (long_side,))
        ((back, axis),) = [
            (back, axis)
            for back in backs
            for axis in axes
            if back.page == page and back.box == pytest.approx(mirrored(front, paper, axis), abs=0.1)
        ]
        assert back.number == front.number
        top = list(top_edge(front))
        top[axis] *= -1
        assert list(top_edge(back)) == top
    return faces


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize(("paper", "bleed"), [("a4", "0"), ("letter-landscape", "0"), ("a4", "3mm")])
def test_ten_different_backs(run, mode, paper, bleed):
    marked_game(({}, [1] * 10))
    run("build", "game", "--paper", paper, "--bleed", bleed, "--backs", mode, "--out", ".")
    check_sheets(f"cards-{paper}.pdf", mode, [1] * 10, lambda _: POKER)


@pytest.mark.parametrize("seed", range(40))
def test_any_card_on_any_paper(run, seed):
    rng = random.Random(seed)
    sizes = [(rng.randint(25, 90), rng.randint(25, 90)) for _ in range(rng.randint(1, 2))]
    decks = [[rng.randint(1, 4) for _ in range(rng.randint(1, 7))] for _ in sizes]
    marked_game(*(({"size": "{}x{}mm".format(*size)}, deck) for size, deck in zip(sizes, decks, strict=True)))
    paper = rng.choice(["a3", "a4-landscape", "letter", f"{rng.randint(230, 400)}x{rng.randint(150, 400)}mm"])
    mode, margin = MODES[seed % 5], rng.choice([0, 6.35, 10])
    spacing = rng.choice([[], ["--gap", "2mm"], ["--bleed", "3mm"], ["--bleed", "1mm", "--gap", "1mm"]])
    result = run("build", "game", "--paper", paper, "--backs", mode, "--margin", f"{margin}mm", *spacing)
    assert result.exit_code == 0, result.output
    size_of = [size for size, deck in zip(sizes, decks, strict=True) for _ in deck]
    counts = [count for deck in decks for count in deck]
    faces = check_sheets(f"build/game/cards-{paper}.pdf", mode, counts, size_of.__getitem__, margin)
    assert len({(face.page, size_of[face.number]) for face in faces}) == len({face.page for face in faces})


@pytest.mark.parametrize(
    ("mode", "corner", "patch"), [("long-edge", "top right", (0, 0)), ("short-edge", "bottom left", (1, 1))]
)
def test_a_lone_card(run, mode, corner, patch):
    marked_game(({}, [1]))
    run("build", "game", "--paper", "a4", "--backs", mode, "--out", ".")
    _, (front, back) = printed("cards-a4.pdf", lambda _: POKER)
    assert front.box[:2] == pytest.approx((9.75, 15.15), abs=0.01)
    assert f"{'top' if back.box[1] < 50 else 'bottom'} {'left' if back.box[0] < 50 else 'right'}" == corner
    assert back.patch == patch


def test_a_template_puts_cards_in_its_slots(run, write):
    marked_game(({}, [1, 1, 1]))
    write(
        "stock.yaml", "paper: a4\ncard: poker\nslots:\n- {x: 10mm, y: 20mm}\n- {x: 1in, y: 15cm, turn: 270}"
    )
    run("build", "game", "--template", "stock.yaml", "--out", ".")
    faces = check_sheets("cards-a4.pdf", "long-edge", [1, 1, 1], lambda _: POKER)
    assert faces[0].box == pytest.approx((10, 20, 73.5, 108.9), abs=0.01)
    assert faces[1].box == pytest.approx((25.4, 150, 114.3, 213.5), abs=0.01)
    assert faces[1].patch == (0, 1)


@pytest.mark.parametrize("name", ["cutter-a4", "cutter-letter", "perforated-letter"])
def test_shipped_templates_take_landscape_cards_too(run, name):
    marked_game(({"size": "poker landscape"}, [9]))
    run("build", "game", "--template", name, "--out", ".")
    check_sheets(f"cards-{name.split('-')[1]}.pdf", "long-edge", [9], lambda _: POKER[::-1])


def test_the_shift_moves_only_the_backs(run):
    marked_game(({}, [1]))
    run("build", "game", "--paper", "a4", "--shift-backs", "1.5mm,-0.5mm", "--out", ".")
    paper, (front, back) = printed("cards-a4.pdf", lambda _: POKER)
    assert front.box[:2] == pytest.approx((9.75, 15.15), abs=0.01)
    assert np.subtract(back.box, mirrored(front, paper, 0)) == pytest.approx([1.5, -0.5] * 2, abs=0.01)


@pytest.mark.parametrize(
    ("paper", "mode", "axis", "known"),
    [("a4", "long-edge", 1, "0,0"), ("a5", "short-edge", 0, "1mm,1mm"), ("a4-landscape", "manual", 0, "0,0")],
)
def test_the_test_sheet_shows_a_printers_shift(run, paper, mode, axis, known):
    """The printer puts side two 1.5 mm to the left and 0.5 mm down. Read the sheet against the light."""
    run("calibrate", "--paper", paper, "--backs", mode, "--shift-backs", known, "--out", ".")
    pdf, dots = f"calibrate-{paper}.pdf", 10
    through = np.flip(render(pdf, 0, dots)[:, :, 0] < 128, axis)
    near = np.roll(render(pdf, 1, dots)[:, :, 0] < 128, (5, -15), (0, 1))
    both = through & near
    read = {}
    with pdfium.PdfDocument(pdf) as document:
        words, height = document[1].get_textpage(), document[1].get_height()
        for name, lengthwise in (("X", both), ("Y", both.T)):
            # The longest unbroken overlap is the rung that lies on the line.
            runs = np.lib.stride_tricks.sliding_window_view(lengthwise[:, lengthwise.sum(0) > 30], 33, 0)
            row = int(np.argwhere(runs.all(2))[0][0]) + 17
            column = int(np.flatnonzero(lengthwise[row - 10 : row + 10].all(0))[0])
            x, y = (column, row) if name == "X" else (row, column)
            x, y = (x + 15) / dots * MM, height - (y - 5) / dots * MM
            box = (x, y - 4, x + 60, y + 4) if name == "X" else (x - 4, y, x + 4, y + 60)
            read[name] = words.get_text_bounded(*box).strip()
    assert read == {"X": "X = +1.5", "Y": "Y = -0.5"}
