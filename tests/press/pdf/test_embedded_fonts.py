"""Fonts in the PDF, as other people's readers see them."""

import io
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from faces import BLACK, pdf_of
from fontTools.ttLib import TTFont
from pypdf import PdfReader
from typefaces import machine, red_emoji, squares, typed  # noqa: F401

pytestmark = pytest.mark.usefixtures("machine")


def fonts_in(pdf):
    return [font.get_object() for font in PdfReader(io.BytesIO(pdf)).pages[0]["/Resources"]["/Font"].values()]


def by_pypdf(pdf):
    return " ".join(PdfReader(io.BytesIO(pdf)).pages[0].extract_text().split())


def by_poppler(pdf):
    if not shutil.which("pdftotext"):
        pytest.skip("Poppler is not installed")
    return " ".join(
        subprocess.run(["pdftotext", "-", "-"], input=pdf, capture_output=True).stdout.decode().split()
    )


@pytest.mark.parametrize("read", [by_pypdf, by_poppler])
@pytest.mark.parametrize(
    ("text", "keys"),
    [
        ("AVATAR, P. T. Ty: office fjord", ""),
        ("AVATAR, P. T. LT. Ty: office", "font: title"),
        ("To the Tower", "spacing: 0.05, font: Rubik"),
        ("Small Capitals", "small-caps: true"),
        ("火の竜", ""),
        ("Pay 1🌾 for 2 now.", ""),
    ],
)
def test_text_is_read_back_as_it_was_typed(read, text, keys, here):
    red_emoji("layers", here / "machine/emoji.ttf")
    assert read(pdf_of(typed(text, keys).face)) == text


def test_right_to_left_text_is_read_in_its_own_order():
    assert by_poppler(pdf_of(typed("سلام عليكم").face)).strip("\u202b\u202c") == "سلام عليكم"


@pytest.mark.parametrize(("cff", "read"), [(False, by_pypdf), (False, by_poppler), (True, by_poppler)])
def test_letters_that_share_a_glyph_are_told_apart(cff, read):
    squares("aA", cff=cff).save("caps.otf")
    assert read(pdf_of(typed("AaA", "font: caps.otf").face)) == "AaA"


@pytest.mark.parametrize(("name", "text"), [("body", "Hop"), ("Rubik 600", "Hop"), ("body", "火の竜")])
def test_a_font_is_a_real_subset(name, text):
    pdf = pdf_of(typed(text, f"font: {name}").face)
    (font,) = fonts_in(pdf)
    assert (font["/Subtype"], font["/BaseFont"][7]) == ("/Type0", "+")
    descriptor = font["/DescendantFonts"][0].get_object()["/FontDescriptor"]
    assert len(pdf) < (12_000 if text == "Hop" else 80_000)
    if text == "Hop":
        program = TTFont(io.BytesIO(descriptor["/FontFile2"].get_data()))
        assert (program["maxp"].numGlyphs, "fvar" in program) == (4, False)
    else:
        assert descriptor["/FontFile3"]["/Subtype"] == "/CIDFontType0C"


@pytest.mark.parametrize(("options", "kind"), [({"cff": True}, "/Type0"), ({"licence": 0x100}, "/Type3")])
def test_only_a_font_that_may_not_be_subsetted_is_drawn(options, kind):
    squares("a", **options).save("mine.otf")
    drawn = typed("a", "font: mine.otf, size: 10mm")
    assert [font["/Subtype"] for font in fonts_in(pdf_of(drawn.face))] == [kind]
    assert drawn.at(10, 10) == BLACK


def test_the_same_text_gives_the_same_bytes_in_every_process(write):
    write("cards.csv", "name,text\nRaid,Pay 1🌾 to draw one more 火 card.\n")
    files = []
    for seed in "12":
        command = [sys.executable, "-m", "cardwright", "build", "cards.csv", "--paper", "a4", "--out", seed]
        subprocess.run(command, env={**os.environ, "PYTHONHASHSEED": seed}, check=True, capture_output=True)
        files.append(Path(seed))
    assert (files[0] / "cards-a4.pdf").read_bytes() == (files[1] / "cards-a4.pdf").read_bytes()
