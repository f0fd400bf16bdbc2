import os
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest
from measuring import files_in, manifest, marked_game, png, render, which
from PIL import Image


def read(path):
    with Image.open(path) as image:
        image.load()
    return image


def test_one_picture_for_each_different_face_and_back(run):
    marked_game(({}, [3, 1]), same_back=True)
    assert run("images", "game").exit_code == 0
    assert manifest("build/game/images") == [
        {"file": "C0.png", "name": "C0", "deck": "d0", "side": "front", "count": 3, "back": "back.png"},
        {"file": "C1.png", "name": "C1", "deck": "d0", "side": "front", "count": 1, "back": "back.png"},
        {"file": "back.png", "name": "Back", "deck": "d0", "side": "back", "count": 4},
    ]


def test_each_front_names_its_own_back(run):
    marked_game(({}, [1, 2]), ({"size": "mini"}, [1]))
    run("images", "game", "--dpi", 30, "--out", ".")
    fronts = [entry for entry in manifest(".") if entry["side"] == "front"]
    shown = [[which(read(entry[key]).getpixel((2, 2))) for key in ("file", "back")] for entry in fronts]
    assert shown == [[(number, "front"), (number, "back")] for number in range(3)]


def test_chicken_fights_decks_have_three_backs(run):
    run("images", "chicken-fight", "--dpi", 20, "--out", ".")
    backs = {entry["deck"]: entry["count"] for entry in manifest(".") if entry["side"] == "back"}
    assert backs == {"locations": 13, "characters": 12, "actions": 29}


@pytest.mark.parametrize(
    ("size", "options", "pixels", "dpi"),
    [
        ("poker", [], (750, 1050), 300),
        ("standard", [], (744, 1039), 300),
        ("poker", ["--bleed"], (825, 1125), 300),
        ("poker", ["--bleed", "3mm"], (821, 1121), 300),
        ("tarot landscape", ["--dpi", 100, "--format", "jpeg"], (475, 275), 100),
    ],
)
def test_pictures_have_the_exact_size_and_carry_their_dpi(run, size, options, pixels, dpi):
    marked_game(({"size": size}, [1]))
    run("images", "game", "--out", ".", *options)
    image = read(manifest(".")[0]["file"])
    assert (image.size, image.mode) == (pixels, "RGB")
    assert image.info["dpi"] == pytest.approx((dpi, dpi), abs=0.01)
    assert {which(np.asarray(image)[y, x]) for x in (0, -1) for y in (0, -1)} == {(0, "front")}


def test_a_picture_is_the_printed_card(run):
    options = ("chickens-and-wolves", "--only", "wolf", "--out", ".")
    run("build", *options, "--paper", "2.5x3.5in", "--margin", "0", "--no-marks")
    run("images", *options, "--dpi", 254)
    pair = read(manifest(".")[0]["file"]), Image.fromarray(render("cards-63.5x88.9mm.pdf", 0, 10))
    picture, card = (np.asarray(image.resize((100, 140), Image.Resampling.BOX), int) for image in pair)
    assert np.abs(picture - card).mean() < 3 < picture.std()


@pytest.mark.parametrize(
    ("deck", "options", "clear", "solid"),
    [({}, ["--rounded", "--format", "webp"], 5, 20), ({"shape": "round", "size": "2in"}, [], 80, 95)],
)
def test_corners_are_transparent(run, deck, options, clear, solid):
    marked_game((deck, [1]))
    run("images", "game", "--out", ".", *options)
    alpha = np.asarray(read(manifest(".")[0]["file"]))[:, :, 3]
    assert [alpha[n, n] for n in (clear, -clear, solid, -solid)] == [0, 0, 255, 255]


def test_a_contact_sheet_shows_every_face(run):
    marked_game(({}, [1] * 35))
    run("images", "game", "--dpi", 10, "--contact-sheet", "--out", ".")
    seen = set()
    for sheet in ("_contact-1.png", "_contact-2.png"):
        seen |= {which(colour) for area, colour in read(sheet).getcolors(2**20) if 50_000 < area < 130_000}
    assert seen - {None} == {(number, side) for number in range(35) for side in ("front", "back")}


AWKWARD = ["A/B", "A:B", "a b", "CON", "????????", "../x", "Wolf", "wolf", "back", "Żółw", "long " * 18]


def test_awkward_names_get_safe_files_that_stay_the_same(run, write):
    def files(names, *options):
        write("cards.csv", "name\n" + "\n".join(names))
        assert run("images", "cards.csv", "--dpi", 20, "--out", "out", *options).exit_code == 0
        listed, found = {e["file"] for e in manifest("out")}, {p.name for p in Path("out").glob("*.png")}
        assert listed < found if options else listed == found
        return {entry["name"]: entry["file"] for entry in manifest("out") if entry["side"] == "front"}

    first = files(AWKWARD)
    assert len({file.casefold() for file in first.values()}) == len(manifest("out")) - 1 == len(AWKWARD)
    assert all(re.fullmatch(r"\w[\w-]{0,90}\.png", file) and file != "CON.png" for file in first.values())
    assert files(["New", *AWKWARD[::-1]]).items() > first.items()
    assert files(AWKWARD, "--only", "A:B")["A:B"] == first["A:B"]


def test_a_second_run_draws_only_what_changed(run, write, here):
    write("art.png", png((600, 600), "red"))
    write("cards.csv", "name,text,art\nA,one,\nB,two,\nC,three,art.png\nD,four,\nE,five,")
    command = ("images", "cards.csv", "--dpi", 40, "--out", "out")
    run(*command)
    untouched = (here / "out/A.png").stat()
    write("cards.csv", "name,text,art\nA,one,\nB,2,\nC,three,art.png\nD,four,\nE,five,")
    assert "(1 drawn, 5 unchanged)" in run(*command).stdout
    write("art.png", png((600, 601), "blue"))
    write("out/D.png", "damaged")
    (here / "out/E.png").unlink()
    assert "(3 drawn, 3 unchanged)" in run(*command).stdout
    assert (here / "out/A.png").stat().st_mtime_ns == untouched.st_mtime_ns
    (here / "out/D.kept.png").unlink()
    run(*command[:-1], "fresh")
    assert files_in("out") == files_in("fresh")


def test_pictures_never_replace_the_games_own_art(run, write):
    art = write("art/Fox.png", png((600, 600), "red"))
    write("cards.csv", "name,art\nFox,art/Fox.png")
    result = run("images", "cards.csv", "--out", "art")
    assert (result.exit_code, list(files_in("art").values())) == (2, [png((600, 600), "red")])
    assert art.name in result.stderr


@pytest.mark.parametrize(
    "options", [["--dpi", 0], ["--dpi", 4800], ["--rounded", "--bleed"], ["--rounded", "--format", "jpg"]]
)
def test_impossible_pictures_are_refused(run, here, options):
    marked_game(({}, [1]))
    result = run("images", "game", *options)
    assert (result.exit_code, result.stderr.count("error:")) == (2, 1)
    assert not (here / "build").exists()


def start(*options, **popen):
    command = [sys.executable, "-m", "cardwright", "images", "game", *options]
    return subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True, **popen)


def test_any_number_of_processes_gives_the_same_bytes(run):
    marked_game(({}, [1] * 8))
    run("images", "game", "--jobs", 1, "--out", "one")
    start("--jobs", "2", "--out", "two").communicate()
    assert files_in("one") == files_in("two")


@pytest.mark.skipif(os.name != "posix", reason="needs process groups and resource limits")
@pytest.mark.parametrize("trouble", ["Ctrl-C", "full disk"])
def test_trouble_leaves_the_earlier_pictures_whole(run, here, trouble):
    import resource

    marked_game(({}, [1] * 100))
    run("images", "game", "--only", "C1", "--dpi", 20, "--out", "out")
    before = files_in("out")
    if trouble == "Ctrl-C":
        process = start("--jobs", "2", "--out", "out", start_new_session=True)
        while process.poll() is None and not list(here.glob("out/.*/*.png")):
            time.sleep(0.005)
        os.killpg(process.pid, signal.SIGINT)
    else:
        process = start(
            "--out", "out", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (999, 999))
        )
    said = process.communicate()[1].strip()
    assert process.returncode == (130 if trouble == "Ctrl-C" else 2)
    assert re.fullmatch(r"Stopped\.|out: error: this cannot be written: .*", said)
    assert files_in("out") == before
