"""Sizes, bleed, marks and the footer, measured in the rendered sheets."""

import io
import re
import shutil
import subprocess
from xml.etree import ElementTree

import numpy as np
import pytest
from measuring import marked_game, png, printed, render, texts, which
from PIL import Image
from pypdf import PdfReader

POKER = (63.5, 88.9)


def build(run, *options, game="game", paper="a4"):
    result = run("build", game, "--paper", paper, "--out", ".", *options)
    assert result.exit_code == 0, result.output
    return f"cards-{paper}.pdf"


@pytest.mark.parametrize(
    ("paper", "options", "first_sheet"),
    [
        ("a4", [], 9),
        ("letter", [], 9),
        ("a3", [], 18),
        ("a5", [], 4),
        ("letter", ["--bleed", "1/8in"], 6),
        ("a4", ["--bleed", "3mm"], 8),
        ("letter", ["--backs", "fold"], 4),
    ],
)
def test_how_many_poker_cards_fit(run, paper, options, first_sheet):
    marked_game(({}, [19]))
    _, faces = printed(build(run, *options, paper=paper), lambda _: POKER)
    assert sum(face.page == 0 and face.side == "front" for face in faces) == first_sheet


@pytest.mark.parametrize(("size", "expected"), [("standard", (63, 88)), ("poker", POKER)])
def test_a_card_measures_true(run, size, expected):
    marked_game(({"size": size}, [1]))
    pixels = render(build(run, "--bleed", "0", "--no-marks", paper="80x105mm"), 0, 40)
    inked = pixels[:, :, 2] == 60
    assert (inked.any(0).sum() / 40, inked.any(1).sum() / 40) == pytest.approx(expected, abs=0.051)


def test_a_card_larger_than_the_paper_is_an_error_and_nothing_is_written(run, here):
    marked_game(({"size": "120x120mm"}, [1]))
    result = run("build", "game", "--paper", "a3", "--paper", "a6")
    assert result.exit_code == 2
    assert '"C0" is 120 × 120 mm, and does not fit on paper of 105 × 148 mm' in result.stderr
    assert not (here / "build").exists()


@pytest.mark.parametrize("options", [[], ["--gap", "1mm"], ["--bleed", "3mm"]])
def test_bleed_surrounds_the_cards_and_never_covers_a_neighbour(run, options):
    marked_game(({}, [1] * 5))
    pdf = build(run, "--no-marks", *options)
    pixels, (_, faces) = render(pdf, 0, 10), printed(pdf, lambda _: POKER)
    for face in faces[:5]:
        left, top, right, bottom = (round(edge * 10) for edge in face.box)
        assert pixels[top - 10 : bottom + 10, [left - 10, right + 10], 2].max() < 200
        assert pixels[[top - 10, bottom + 10], left - 10 : right + 10, 2].max() < 200
        corners = [pixels[y, x] for x in (left + 2, right - 3) for y in (top + 2, bottom - 3)]
        assert {which(corner) for corner in corners} == {(face.number, "front")}


def test_art_with_bleed_is_not_shrunk_and_art_without_is_extended(run, write):
    red, blue = (200, 0, 0), (0, 0, 200)
    write("bled.png", png((825, 1125), red, blue, border=37))
    write("cut.png", png((750, 1050), red))
    write("cards.csv", "name,front\nBled,bled.png\nCut,cut.png")
    pixels = render(build(run, "--bleed", "3mm", "--no-marks", game="cards.csv", paper="160x110mm"), 0, 10)
    row = pixels[550]
    # The two cuts are at 13.5 to 77 mm, and 83 to 146.5 mm.
    assert [tuple(row[x]) for x in (125, 138, 767, 780)] == [blue, red, red, blue]
    assert [tuple(row[x]) for x in (820, 1475)] == [red, red]


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_marks_remain_when_the_margins_are_cut_off(run, paper):
    marked_game(({}, [9]))
    pdf = build(run, paper=paper)
    (_, faces), fronts, backs = printed(pdf, lambda _: POKER), render(pdf, 0, 20), render(pdf, 1, 20)
    xs, ys = (sorted({round(face.box[n] * 20) for face in faces for n in pair}) for pair in ((0, 2), (1, 3)))
    for x in xs[1:-1]:
        for y in (ys[0] + 20, ys[-1] - 20):
            assert fronts[y, x - 1 : x + 2].max(1).min() < 25
            assert backs[y, x - 1 : x + 2].max(1).min() > 150
    for y in ys[1:-1]:
        # Inside the block, and in the part of the margin that a printer reaches.
        for x in (xs[0] + 20, xs[-1] - 20, xs[0] - 60, xs[-1] + 60):
            assert fronts[y - 1 : y + 2, x].max(1).min() < 25


def test_round_tokens_get_their_outline(run):
    marked_game(({"size": "40mm", "shape": "round"}, [1]))
    pixels = render(build(run, paper="60x60mm"), 0, 20)
    on_circle = round((30 + 20 / 2**0.5) * 20)
    assert pixels[on_circle, on_circle - 2 : on_circle + 2].max(1).min() < 25


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_the_footer_names_the_sheet_and_has_a_true_scale(run, paper):
    marked_game(({}, [18]))
    pdf = build(run, "--no-marks", paper=paper)
    footer = r"Print at actual size \(100%\) · sheet 2 of 2, backs · edition \w{8} · Marked"
    assert re.search(footer, texts(pdf)[3])
    assert "50 mm" in texts(pdf)[0]
    ink = render(pdf, 0, 10).max(2) < 50
    rows, columns = np.flatnonzero(ink.any(1)), np.flatnonzero(ink.any(0))
    assert min(rows[0], columns[0], len(ink) - rows[-1], len(ink[0]) - columns[-1]) >= 62
    ink = render(pdf, 0, 20)[:, :, 2] < 50
    line = max([*ink[-135:-120], *ink.T[-135:-120]], key=np.sum)
    edges = np.flatnonzero(np.diff(line.astype(int)))
    assert any(abs(length / 20 - 50) < 0.2 for length in edges[1::2] - edges[::2])


@pytest.mark.parametrize(
    ("mode", "duplex"),
    [("long-edge", "/DuplexFlipLongEdge"), ("short-edge", "/DuplexFlipShortEdge"), ("manual", "/Simplex")],
)
def test_viewers_are_told_how_to_print(run, mode, duplex):
    marked_game(({}, [1]))
    reader = PdfReader(build(run, "--backs", mode))
    assert reader.pdf_header == "%PDF-1.7"
    assert reader.root_object["/ViewerPreferences"] == {"/PrintScaling": "/None", "/Duplex": duplex}


@pytest.mark.parametrize("corner", ["0", "3mm"])
def test_cut_lines_lie_on_the_cards(run, corner):
    marked_game(({}, [8]))
    _, faces = printed(build(run, "--bleed", "3mm", "--cut-lines", "--corner", corner), lambda _: POKER)
    svg = ElementTree.parse("cuts-a4.svg").getroot()
    assert (svg.get("width"), svg.get("viewBox")) == ("210mm", "0 0 210 297")
    for path, face in zip(svg, faces[:8], strict=True):
        points = np.array(re.findall(r"([\d.]+),([\d.]+)", path.get("d")), float)
        assert (*points.min(0), *points.max(0)) == pytest.approx(face.box, abs=0.01)


@pytest.mark.parametrize(
    ("slots", "message"),
    [
        ("- {x: 150mm, y: 0}", "stock.yaml:4:3: error: a card of 63.5 × 88.9 mm here runs off the paper"),
        ("- {x: 0, y: 0}\n- {x: 6cm, y: 0}", "stock.yaml:5:3: error: this slot overlaps the one on line 4"),
        ("- {x: 12, y: 0}", 'stock.yaml:4:7: error: "12" is not a length'),
        ("- {x: 0, y: 0, trun: 90}", 'Did you mean "turn"?'),
    ],
)
def test_a_templates_mistakes_come_at_their_lines(run, write, slots, message):
    write("stock.yaml", f"paper: a4\ncard: poker\nslots:\n{slots}")
    result = run("build", "pig", "--template", "stock.yaml")
    assert result.exit_code == 1
    assert message in result.stderr


@pytest.mark.skipif(not (shutil.which("qpdf") and shutil.which("pdftoppm")), reason="needs qpdf and Poppler")
def test_every_kind_of_pdf_is_sound_and_drawn_alike(run, here):
    build(run, "--tuck-box", "--booklet", "--only", "wolf", game="chickens-and-wolves")
    run("calibrate", "--paper", "a4", "--out", ".")
    run("export", "chickens-and-wolves", "--only", "wolf", "--to", "drivethru", "--out", ".")
    pdfs = sorted(here.glob("*.pdf"))
    assert len(pdfs) >= 6
    for pdf in pdfs:
        subprocess.run(["qpdf", "--check", pdf], check=True, capture_output=True)
        fonts = subprocess.run(["pdffonts", pdf], check=True, capture_output=True, text=True).stdout
        assert {line.split()[-5] for line in fonts.splitlines()[2:]} == {"yes"}
        drawn = subprocess.run(["pdftoppm", "-r", "127", "-singlefile", pdf], capture_output=True)
        assert not drawn.stderr
        pair = Image.open(io.BytesIO(drawn.stdout)), Image.fromarray(render(pdf, 0, 5))
        poppler, pdfium = (np.asarray(image.resize((60, 60), Image.Resampling.BOX), int) for image in pair)
        assert np.abs(poppler - pdfium).mean() < 3, pdf.name
        assert np.abs(poppler - pdfium).max() < 70, pdf.name
