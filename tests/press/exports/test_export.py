import json
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from measuring import manifest, marked_game, patch_corner, png, render, which
from PIL import Image
from pypdf import PdfReader


def export(run, to, *options, game="game"):
    result = run("export", game, "--to", to, "--out", "out", "--jobs", 1, *options)
    assert result.exit_code == 0, result.output
    return result


def pixels(file):
    with Image.open(Path("out", file)) as image:
        assert image.mode == "RGB"
        return np.asarray(image)


def shown(image):
    """The one face that fills a picture to its very corners."""
    (face,) = {which(image[y, x]) for x in (0, -1) for y in (0, -1)}
    return face


def cell(sheet, columns, rows, slot):
    height, width = sheet.shape[0] // rows, sheet.shape[1] // columns
    assert (height * rows, width * columns) == sheet.shape[:2]
    row, column = divmod(slot, columns)
    return sheet[row * height : (row + 1) * height, column * width : (column + 1) * width]


@pytest.mark.parametrize(
    ("shop", "size", "expected"),
    [
        ("gamecrafter", "poker", (825, 1125)),
        ("gamecrafter", "standard", (825, 1125)),
        ("gamecrafter", "bridge", (750, 1125)),
        ("gamecrafter", "tarot", (900, 1500)),
        ("gamecrafter", "mini", (600, 825)),
        ("gamecrafter", "square", (1125, 1125)),
        ("mpc", "poker", (822, 1122)),
        ("mpc", "63x88mm", (816, 1110)),
    ],
)
def test_a_shops_pictures_have_its_size_and_bleed_to_the_edge(run, shop, size, expected):
    marked_game(({"size": size}, [1]))
    assert "To upload" in export(run, shop).stdout
    for entry in manifest("out"):
        image = pixels(entry["file"])
        assert (image.shape[1::-1], shown(image)) == (expected, (0, entry["side"]))


def test_gamecrafter_names_carry_the_count_and_pair_the_sides(run):
    marked_game(({}, [6, 1]), same_back=True)
    export(run, "gamecrafter")
    assert [(entry["file"], entry["count"], entry.get("back")) for entry in manifest("out")] == [
        ("C0[face,6].png", 6, "C0[back].png"),
        ("C1[face,1].png", 1, "C1[back].png"),
        ("C0[back].png", 6, None),
        ("C1[back].png", 1, None),
    ]


@pytest.mark.parametrize("same_back", [True, False])
def test_mpc_gets_a_file_for_each_copy(run, same_back):
    marked_game(({}, [2, 1]), same_back=same_back)
    export(run, "mpc")
    fronts = [entry for entry in manifest("out") if entry["side"] == "front"]
    assert [entry["file"] for entry in fronts] == ["001-C0.png", "002-C0.png", "003-C1.png"]
    assert [shown(pixels(entry["file"]))[0] for entry in fronts] == [0, 0, 1]
    assert [shown(pixels(entry["back"]))[0] for entry in fronts] == [0, 0, 0 if same_back else 1]
    assert len(manifest("out")) == (4 if same_back else 6)


def test_a_landscape_front_turns_clockwise_and_its_back_the_other_way(run):
    marked_game(({"size": "poker landscape"}, [1]))
    export(run, "gamecrafter")
    front, back = (pixels(entry["file"]) for entry in manifest("out"))
    assert (front.shape[:2], patch_corner(front), patch_corner(back)) == ((1125, 825), (1, 0), (0, 1))


@pytest.mark.parametrize("deck", [{"size": "50x50mm"}, {"shape": "round"}])
@pytest.mark.parametrize("shop", ["gamecrafter", "mpc", "drivethru"])
def test_a_size_that_the_shop_lacks_is_an_error(run, here, shop, deck):
    marked_game((deck, [1]))
    result = run("export", "game", "--to", shop)
    assert (result.exit_code, (here / "build").exists()) == (1, False)
    assert "only these rectangles: poker, standard" in result.stderr


def test_a_shop_warns_of_coarse_art_and_of_text_near_the_cut(run, write):
    write("game/art.png", png((500, 700), "red"))
    write("game/cards.csv", "name,inset\nNear,1\nSafe,4")
    items = '- {picture: art.png}\n- {text: "{name}", x: "{inset}mm", y: 10mm}'
    write("game/front.yaml", f"format: 1\nitems:\n{items}")
    write("game/game.yaml", "format: 1\ntitle: G\ndecks: {cards: {cards: cards.csv, front: front.yaml}}")
    warnings = [line for line in export(run, "mpc").stderr.splitlines() if "warning" in line]
    assert len(warnings) == 2
    assert '"art.png" is 200 dpi on "Near", and MakePlayingCards asks for 300' in "".join(warnings)
    assert 'text on the front of "Near" is 1.0 mm from the cut' in "".join(warnings)


def test_a_shop_refuses_a_draft_and_a_table_takes_it(run, write):
    write("cards.csv", "name,art\nFox,fox.png")
    assert run("export", "cards.csv", "--to", "gamecrafter", "--draft").exit_code == 1
    assert run("export", "cards.csv", "--to", "screentop", "--draft").exit_code == 0


def test_drivethru_gets_a_pdf_for_each_size_with_backs_first(run):
    marked_game(({}, [2, 1]), ({"size": "tarot"}, [1]))
    assert "these files are RGB" in export(run, "drivethru").stderr
    reader = PdfReader("out/cards-poker.pdf")
    assert [
        shown(render("out/cards-poker.pdf", page, 1 / 25.4 * 72)) for page in range(len(reader.pages))
    ] == [(number, side) for number in (0, 0, 1) for side in ("back", "front")]
    for page in reader.pages:
        assert page["/MediaBox"] == page["/BleedBox"] == [0, 0, 2.75 * 72, 3.75 * 72]
        assert page["/TrimBox"] == [9, 9, 189, 261]
    assert "/ViewerPreferences" not in reader.root_object
    assert len(PdfReader("out/cards-tarot.pdf").pages) == 2


def table_cards(pile):
    """Each card of a pile as Tabletop Simulator would cut it out: its name, front and back."""
    sheets = {}
    cards = pile.get("ContainedObjects", [pile])
    assert pile.get("DeckIDs", [pile.get("CardID")]) == [card["CardID"] for card in cards]
    for card in cards:
        key, slot = divmod(card["CardID"], 100)
        custom = pile["CustomDeck"][str(key)]
        columns, rows = custom["NumWidth"], custom["NumHeight"]
        front, back = (url.rsplit("/", 1)[1] for url in (custom["FaceURL"], custom["BackURL"]))
        sheets.update({file: pixels(file) for file in (front, back) if file not in sheets})
        assert custom["BackIsHidden"] and columns <= 10 and rows <= 7 and max(sheets[front].shape) <= 4096
        behind = cell(sheets[back], columns, rows, slot) if custom["UniqueBack"] else sheets[back]
        yield card["Nickname"], shown(cell(sheets[front], columns, rows, slot)), shown(behind)


@pytest.mark.parametrize(
    ("cards", "size"), [*((n, "20x28mm") for n in (1, 69, 70, 71, 140)), (16, "poker"), (2, "20x30cm")]
)
def test_tabletop_simulator_loses_and_doubles_no_card(run, here, cards, size):
    marked_game(({"size": size}, [1] * cards), same_back=cards != 71)
    export(run, "tts")
    (file,) = (here / "out").glob("*.json")
    (pile,) = json.loads(file.read_text())["ObjectStates"]
    assert pile["Name"] == ("Card" if cards == 1 else "DeckCustom")
    assert list(table_cards(pile)) == [
        (f"C{n}", (n, "front"), (n if cards == 71 else 0, "back")) for n in range(cards)
    ]


def test_tabletop_simulator_gets_a_pile_for_each_deck(run):
    marked_game(({"size": "20x28mm"}, [3, 2]), ({"size": "30x20mm"}, [2]))
    export(run, "tts", "--base-url", "https://example.com/my/")
    piles = json.loads(Path("out/game.json").read_text())["ObjectStates"]
    assert [Counter(name for name, *_ in table_cards(pile)) for pile in piles] == [
        {"C0": 3, "C1": 2},
        {"C2": 2},
    ]
    assert [pile["SidewaysCard"] for pile in piles] == [False, True]
    assert [list(pile["CustomDeck"]) for pile in piles] == [["1"], ["2"]]
    assert piles[0]["CustomDeck"]["1"]["FaceURL"] == "https://example.com/my/d0_fronts-1_2x2.png"


def test_tabletop_simulator_keeps_each_decks_size_and_lie(run):
    sizes = ("poker", "mini", "22.225mm", "7x5in", "poker")
    marked_game(*(({"size": size}, [2]) for size in sizes))
    export(run, "tts")
    piles = json.loads(Path("out/game.json").read_text())["ObjectStates"]
    placed = [pile["Transform"] for pile in piles]
    assert [(p["scaleX"], p["scaleY"], p["scaleZ"]) for p in placed] == [
        (scale, 1, scale) for scale in (1, 0.7143, 0.25, 2, 1)
    ]
    assert [p["rotY"] for p in placed] == [180, 180, 180, 90, 180]
    assert all(card["Transform"] == pile["Transform"] for pile in piles for card in pile["ContainedObjects"])
    # At a scale of 1, a poker card is 2.2 by 3.1 of the table's units.
    assert placed[4]["posX"] - placed[3]["posX"] > (2 * 3.1 + 2.2) / 2


def test_screentop_cards_lie_as_they_are_read(run):
    marked_game(({"size": "30x20mm"}, [1]))
    export(run, "screentop")
    for entry in manifest("out"):
        card = cell(pixels(entry["file"]), entry["columns"], entry["rows"], 0)
        assert (card.shape[:2], patch_corner(card)) == ((236, 354), (0, 0))
        assert (entry["width_mm"], entry["height_mm"]) == (30, 20)


def test_screentop_sheets_come_with_their_columns_and_rows(run):
    marked_game(({"size": "20x28mm"}, [2] * 75), same_back=True)
    export(run, "screentop")
    found = []
    for entry in (entry for entry in manifest("out") if entry["side"] == "front"):
        sheet = pixels(entry["file"])
        for card in entry["cards"]:
            found.append(
                (
                    card["name"],
                    card["count"],
                    shown(cell(sheet, entry["columns"], entry["rows"], card["slot"])),
                )
            )
    assert found == [(f"C{n}", 2, (n, "front")) for n in range(75)]


def test_a_new_shop_needs_no_code(run, write):
    marked_game(({"size": "2x3in"}, [2]))
    write(
        "corner.yaml", "title: Corner\nkind: pictures\ndpi: 100\nbleed: 0.1in\nfront: '{count} of {name}.png'"
    )
    export(run, "corner.yaml")
    assert pixels("2 of C0.png").shape == (320, 220, 3)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("front: ../{name}.png", "must be a name such as"),
        ("sizes: {poker: 100x140}", "is about 750x1050 pixels"),
    ],
)
def test_a_shop_files_mistakes_come_at_their_lines(run, write, line, message):
    write("corner.yaml", f"title: Corner\nkind: pictures\n{line}")
    result = run("export", "pig", "--to", "corner.yaml")
    assert (result.exit_code, result.stderr[:14]) == (1, "corner.yaml:3:")
    assert message in result.stderr
