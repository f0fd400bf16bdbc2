"""Each requirement of PDF/X-1a:2003 and of the shop, on cards that use every kind of transparency."""

import contextlib
import re
import struct
from itertools import product
from pathlib import Path

import numpy as np
import pytest
from faces import draw
from measuring import MM, render, texts
from PIL import Image, ImageCms
from pypdf import PdfReader
from pypdf.generic import ContentStream

from cardwright import api
from cardwright.press.exports.flattening import flattened
from cardwright.press.marks import Run, walk
from cardwright.press.pdf.raster import Frame

ITEMS = """
- {fill: [black, "#ff000080"], height: 30%}
- {picture: clear.png, y: 10%, height: 20%, shadow: 1mm 1mm 2mm black}
- {text: Title, y: 5mm, font: title, size: 20pt, color: white, outline: navy, shadow: 1mm 1mm 1mm black}
- {text: "Black words 🐔", y: 35mm, x: 5mm, color: ink}
- {text: Faint words, y: 42mm, x: 5mm, color: red, opacity: 50%}
- {text: Turned, y: 50mm, x: 5mm, width: 20mm, rotate: 20, color: "#102060"}
- {text: Covered, y: 60mm, x: 5mm, size: 16pt}
- {x: 5mm, y: 58mm, width: 9mm, height: 9mm, fill: gold}
- {text: Tinted, y: 72mm, x: 5mm, color: black}
- {y: 70mm, height: 10mm, fill: "#ffeedd", blend: multiply}
"""


def inky_profile():
    """A crude CMYK profile that lays on all four inks, the more so the darker the colour."""

    def table(inputs, outputs, grid):
        ramp = bytes(range(256))
        head = (
            b"mft1"
            + bytes([0, 0, 0, 0, inputs, outputs, 2, 0])
            + struct.pack(">9i", *(np.eye(3, dtype=int) << 16).flat)
        )
        return head + ramp * inputs + bytes(grid) + ramp * outputs

    tags = {
        b"B2A0": table(3, 4, [255 - light for light, _, _ in product((0, 255), repeat=3) for _ in range(4)]),
        b"A2B0": table(
            4, 3, [n for inks in product((0, 255), repeat=4) for n in (255 - max(inks), 128, 128)]
        ),
    }
    directory, start = struct.pack(">I", len(tags)), 132 + 12 * len(tags)
    for name, body in tags.items():
        directory += name + struct.pack(">II", start, len(body))
        start += len(body)
    header = struct.pack(">I4xI", start, 0x02100000) + b"prtrCMYKLab " + bytes(12) + b"acsp"
    return header.ljust(128, b"\0") + directory + b"".join(tags.values())


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    with contextlib.chdir(folder := tmp_path_factory.mktemp("pdfx")):
        Image.new("RGBA", (900, 300), (0, 90, 0, 120)).save("clear.png")
        Path("press.icc").write_bytes(inky_profile())
        draw(ITEMS, [{"name": "Ant", "count": 2}], deck={"size": "poker"})
        return folder / "o/cards-poker.pdf", api.export(".", "drivethru", profile="press.icc", out="o")


@pytest.fixture(scope="module")
def reader(exported):
    return PdfReader(exported[0], strict=True)


@pytest.fixture(scope="module")
def dictionaries(reader):
    """Every dictionary and stream in the file, however deep it lies."""
    found, waiting = [], [reader.get_object(number) for number in reader.xref[0]]
    while waiting:
        if isinstance(value := waiting.pop(), dict):
            found.append(value)
        waiting += value.values() if isinstance(value, dict) else value if isinstance(value, list) else []
    return found


@pytest.fixture(scope="module")
def operations(reader, dictionaries):
    forms = [entry for entry in dictionaries if entry.get("/Subtype") == "/Form"]
    streams = [
        *(page.get_contents() for page in reader.pages),
        *(ContentStream(form, reader) for form in forms),
    ]
    return [(operator.decode(), operands) for stream in streams for operands, operator in stream.operations]


def test_it_is_marked_as_pdfx_and_has_the_facts_that_the_standard_asks_for(reader):
    info = reader.metadata
    assert (reader.pdf_header, info["/GTS_PDFXVersion"], info["/Trapped"]) == (
        "%PDF-1.4",
        "PDF/X-1a:2003",
        "/False",
    )
    assert info.title and info.creation_date and info.modification_date and len(reader.trailer["/ID"]) == 2


def test_it_names_the_press(reader):
    (intent,) = reader.root_object["/OutputIntents"]
    assert intent["/S"] == "/GTS_PDFX" and intent["/OutputConditionIdentifier"] and intent["/Info"]
    assert (
        intent["/DestOutputProfile"].get_data() == inky_profile() and intent["/DestOutputProfile"]["/N"] == 4
    )


def test_every_page_has_its_cut_and_its_bleed(reader):
    assert len(reader.pages) == 4
    for page in reader.pages:
        assert page["/MediaBox"] == page["/BleedBox"] == [0, 0, 198, 270]
        assert page["/TrimBox"] == [9, 9, 189, 261] and "/ArtBox" not in page


def test_all_colour_is_cmyk(dictionaries, operations):
    assert {entry["/ColorSpace"] for entry in dictionaries if "/ColorSpace" in entry} == {"/DeviceCMYK"}
    assert {name for name, _ in operations} & {"k", "rg", "RG", "cs", "CS", "sc", "scn", "sh", "BI"} == {"k"}


def test_no_spot_has_too_much_ink_and_pictures_have_300_dpi(dictionaries, operations):
    images = [entry for entry in dictionaries if entry.get("/Subtype") == "/Image"]
    assert [(image["/Width"], image["/Height"]) for image in images] == [(825, 1125)] * 2
    ink = np.concatenate(
        [np.frombuffer(image.get_data(), np.uint8).reshape(-1, 4).sum(1) for image in images]
    )
    assert ink.min() / 2.55 < 5 and 235 < ink.max() * 100 / 255 <= 240
    assert 2.3 < max(sum(inks) for name, inks in operations if name in ("k", "K")) <= 2.4


def test_nothing_is_transparent(dictionaries, operations):
    assert {key for entry in dictionaries for key in entry} & {
        "/SMask",
        "/Group",
        "/ca",
        "/CA",
        "/BM",
    } == set()
    assert "gs" not in {name for name, _ in operations}


def test_it_has_nothing_that_the_standard_forbids(reader, dictionaries):
    forbidden = {
        "/Annots",
        "/AA",
        "/OpenAction",
        "/JS",
        "/AcroForm",
        "/OPI",
        "/TR",
        "/OCProperties",
        "/EmbeddedFiles",
    }
    assert not reader.is_encrypted and {key for entry in dictionaries for key in entry} & forbidden == set()
    assert {entry["/Filter"] for entry in dictionaries if "/Filter" in entry} == {"/FlateDecode"}


def test_text_is_vector_in_embedded_fonts(exported, dictionaries):
    assert texts(exported[0])[1].replace("🐔", "").split() == [
        "Title",
        "Black",
        "words",
        "Faint",
        "words",
        "Turned",
        "Tinted",
    ]
    descriptors = [entry for entry in dictionaries if entry.get("/Type") == "/FontDescriptor"]
    assert descriptors and all({"/FontFile2", "/FontFile3"} & set(entry) for entry in descriptors)


def test_black_text_takes_black_ink_alone(reader):
    (form,) = (
        x.get_object()
        for x in reader.pages[1]["/Resources"]["/XObject"].values()
        if "/BBox" in x.get_object()
    )
    inks, shown = None, []
    for operands, operator in ContentStream(form, reader).operations:
        inks = operands if operator == b"k" else inks
        shown += [inks] * (operator == b"TJ")
    assert shown[:2] == [[0, 0, 0, 0], [0, 0, 0, 1]] and shown[-1] == [0, 0, 0, 1]


def test_covered_words_stay_covered_and_get_a_warning(exported):
    pixels = render(exported[0], 1, 10)[32:, 32:]
    assert np.ptp(pixels[590:660, 60:130], axis=(0, 1)).max() < 5 and np.ptp(pixels[590:660, 150:250]) > 100
    assert [
        problem.message[:19] for problem in exported[1].warnings if problem.code == "text-in-picture"
    ] == ['the words "Covered"']


def test_see_through_words_are_given_the_colour_that_they_show(here):
    face = draw("- {text: Faint, size: 20pt, color: red, opacity: 50%}").face
    (run,) = (
        mark for mark, _ in walk(flattened(face, Frame(300, 3 * MM)).text.marks) if isinstance(mark, Run)
    )
    assert run.color == pytest.approx((1, 0.5, 0.5, 1), abs=0.05)


def test_a_profile_that_is_newer_than_the_standard_gets_a_warning(run, write):
    write("press.icc", inky_profile().replace(b"\x02\x10", b"\x04\x20", 1))
    result = run("export", "pig", "--only", "one", "--to", "drivethru", "--profile", "press.icc")
    assert "version 2 profile" in result.stderr


@pytest.mark.parametrize(
    "content",
    [b"words", ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()],
    ids=["text", "rgb"],
)
def test_a_profile_must_be_cmyk(run, write, content):
    write("press.icc", content)
    result = run("export", "pig", "--to", "drivethru", "--profile", "press.icc")
    assert result.exit_code == 2
    assert "Give --profile the shop's CMYK .icc file." in result.stderr


def test_the_guides_command_with_a_profile(run, write, pytestconfig):
    """The guide's own test cannot run it, since a reader gets the profile from a shop."""
    guide = (pytestconfig.rootpath / "docs/guides/print-shop.md").read_text(encoding="utf-8")
    for file, content in re.findall(r"```\w+ (camp/\S+)\n(.*?)```", guide, re.DOTALL):
        write(file, content)
    write("shop.icc", inky_profile())
    result = run(*re.search(r"```shell\ncardwright (.*)", guide)[1].split())
    assert "warning" not in result.output
    assert "/GTS_PDFXVersion" in PdfReader("build/camp/drivethru/cards-poker.pdf").metadata
