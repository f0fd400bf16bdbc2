import re
import tracemalloc

import pytest
from faces import BLUE, GREEN, RED, WHITE, Drawn, draw, near, pdf_of, png_file, saved, text_of
from PIL import Image

from cardwright.press.graphics import pixel_cache
from cardwright.press.pdf import file as pdf_file

pytestmark = pytest.mark.usefixtures("here")


def halves(size=(1200, 600)):
    """Red on the left, blue on the right."""
    image = Image.new("RGB", size, RED)
    image.paste(BLUE, (size[0] // 2, 0, *size))
    return image


def shown(name, keys="", **look):
    items = f"- {{picture: '{{art}}', x: 10, y: 10, width: 40, height: 40, {keys}}}"
    return draw(items, [{"name": "Ant", "art": name}], **look)


@pytest.mark.parametrize("kind", ["png", "jpeg", "webp"])
def test_each_format_fills_its_box(write, kind):
    write(f"a.{kind}", saved(halves(), kind))
    drawn = shown(f"a.{kind}")
    assert drawn.problems == []
    assert near(drawn.at(11, 11), RED) and near(drawn.at(49, 49), BLUE) and drawn.at(9, 30) == WHITE


def test_fit_focus_and_clipping(write):
    write("a.png", saved(halves(), "png"))
    assert [shown("a.png", "fit: fit").at(20, y) for y in (15, 25)] == [WHITE, RED]
    assert shown("a.png", "focus: 90% 50%").at(12, 30) == BLUE
    assert [shown("a.png", "shape: ellipse").at(12, y) for y in (12, 30)] == [WHITE, RED]


def test_a_path_made_from_the_name():
    png_file("art/fire-ant.png", (900, 900))
    assert draw("- {picture: 'art/{slug(name)}'}", [{"name": "Fire Ant!"}]).at(5, 5) == RED


def test_a_phone_photo_stands_upright(write):
    exif = Image.Exif()
    exif[0x0112] = 6
    write("a.jpg", saved(halves(), "jpeg", exif=exif))
    drawn = shown("a.jpg", "fit: fit")
    assert near(drawn.at(30, 12), RED) and near(drawn.at(30, 48), BLUE) and drawn.at(12, 30) == WHITE


def test_a_cmyk_jpeg_keeps_its_colours(write):
    write("a.jpg", saved(Image.new("CMYK", (600, 600), (0, 255, 255, 0)), "jpeg"))
    assert near(shown("a.jpg").at(30, 30), RED)


def test_a_transparent_png_shows_what_is_behind(write):
    write("a.png", saved(Image.new("RGBA", (600, 600), (255, 0, 0, 128)), "png"))
    assert near(shown("a.png", "fill: blue").at(30, 30), (128, 0, 127))


def test_a_sixty_megapixel_scan_is_scaled_down(write):
    write("a.jpg", saved(halves((10000, 6000)), "jpeg", quality=20))
    drawn = shown("a.jpg")
    assert drawn.problems == []
    (width,) = re.findall(rb"/Width (\d+)", pdf_of(drawn.face))
    assert 1575 <= int(width) <= 3000  # the picture is 67 mm wide: 600 dpi, or a little more


def test_a_picture_past_the_limit_is_refused(write):
    write("a.png", saved(Image.new("1", (13000, 10000)), "png"))
    assert "120 megapixels" in shown("a.png").problem("bad-art").message


def test_coarse_art_is_a_warning_with_its_resolution():
    png_file("a.png", (113, 113))
    problem = shown("a.png").problem("low-resolution")
    assert problem.severity == "warning"
    assert "72 dpi" in problem.message


def test_one_run_names_every_bad_picture_at_its_row(write, run, here):
    png_file("Owl.png", (900, 900))
    write("cut.jpg", saved(Image.effect_noise((900, 900), 60), "jpeg")[:20000])
    write("list.csv", "name,art\nA,a.png\nB,b.png\nC,c.png\nD,owl.png\nE,cut.jpg\n")
    result = run("build", "list.csv")
    errors = [line for line in result.stderr.splitlines() if ": error" in line]
    assert result.exit_code == 1
    assert [line.split(":")[1] for line in errors] == ["2", "3", "4", "6"]
    assert "cut off" in errors[3]
    assert not (here / "build/list/cards-a4.pdf").exists()


def test_a_damaged_picture_is_not_called_missing(write):
    write("owl.png", "no picture")
    assert text_of(shown("owl.png", draft=True).face) == "Cannot be used: owl.png"


def test_a_draft_has_a_labelled_placeholder():
    drawn = shown("owl.png", draft=True)
    assert drawn.problem("missing-art").severity == "warning"
    assert text_of(drawn.face) == "Missing: owl.png"


def test_finished_art_with_bleed_is_not_shrunk(write):
    image = Image.new("RGB", (825, 1125), GREEN)
    image.paste(RED, (38, 38, 787, 1087))
    write("a.png", saved(image, "png"))
    drawn = draw(None, [{"name": "Ant", "front": "a.png"}], deck={"size": "poker"})
    assert [drawn.at(x, 40, bleed=3) for x in (-1, 0.5, 63, 64.5)] == [GREEN, RED, RED, GREEN]


def test_finished_art_without_bleed_is_extended(write):
    write("a.png", saved(halves((750, 1050)), "png"))
    drawn = draw(None, [{"name": "Ant", "front": "a.png"}], deck={"size": "poker"})
    points = [(-2, -2), (0, 40), (31, 40), (32.5, 40), (63.5, 40), (65.5, 91)]
    assert [drawn.at(*point, bleed=3) for point in points] == [RED] * 3 + [BLUE] * 3


def test_a_face_looks_the_same_from_any_folder(copy_game):
    assert Drawn(copy_game("pig")).face.key == Drawn("pig").face.key


def grainy():
    bands = [Image.effect_noise((150, 150), 70).resize((900, 900), Image.Resampling.BICUBIC) for _ in "RGB"]
    return Image.merge("RGB", bands)


def test_a_webp_photo_costs_no_more_than_its_jpeg_and_a_lossless_one_loses_nothing(write):
    photo = grainy()
    write("a.jpg", saved(photo, "jpeg", quality=80))
    write("a.webp", saved(photo, "webp", quality=80))
    write("exact.webp", saved(halves((600, 600)), "webp", lossless=True))
    assert len(pdf_of(shown("a.webp").face)) < 1.3 * len(pdf_of(shown("a.jpg").face))
    assert b"/DCTDecode" not in pdf_of(shown("exact.webp").face)


def test_a_scan_is_scaled_down_once_for_both_papers(write, run, monkeypatch):
    write("a.png", saved(halves((4001, 2003)), "png"))
    write("list.csv", "name,art\nAnt,a.png\n")
    made, convert = [], pixel_cache.pixels_of
    monkeypatch.setattr(pixel_cache, "pixels_of", lambda *asked: made.append(asked) or convert(*asked))
    assert run("build", "list.csv", "--out", "out").stdout.count("cards-") == 2
    assert len(made) == 1


def test_a_deck_of_photos_is_never_whole_in_memory(write, run, here, monkeypatch):
    monkeypatch.setattr(pdf_file, "_IN_MEMORY", 2**20)
    photo = saved(halves((600, 600)), "jpeg")
    for number in range(40):
        write(f"{number}.jpg", photo + bytes([number]) * 10**6)
    write("list.csv", "name,art\n" + "".join(f"A{number},{number}.jpg\n" for number in range(40)))
    run("validate", "list.csv")
    tracemalloc.start()
    try:
        run("build", "list.csv", "--paper", "a4", "--backs", "none", "--out", "out")
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < (here / "out/cards-a4.pdf").stat().st_size / 2


@pytest.mark.parametrize("group", ["", 'opacity=".5"'])
def test_a_drawing_is_the_same_in_a_second_pdf(write, group):
    shapes = '<rect width="6" height="6" fill="red" fill-opacity=".5"/><circle cx="6" cy="6" r="3"/>'
    write("a.svg", f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><g {group}>{shapes}</g></svg>')
    face = shown("a.svg").face
    assert pdf_of(face) == pdf_of(face)
