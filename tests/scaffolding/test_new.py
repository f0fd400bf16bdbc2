import json
import re
from pathlib import Path

import jsonschema
import pytest
import yaml
from cardlists import save, workbook
from PIL import Image

ROWS = [
    ["Title", "Qty", "Type", "Power", "Code", "Image", "Description", "Notes", "effects"],
    ["No", "2", "item", "1", "007", "pics/a", "Pay 1: draw # now\nThen stop.", "weak", "atk +2; bust"],
    ["Żółw", "1", "beast", "2", "1.10", "", "", "", "atk 1"],
    ["C", "1", "item", "3", "", "", "", "", ""],
    ["Later", "0", "beast", "4", "", "", "", "", ""],
]


@pytest.fixture
def sheet(here):
    (here / "pics").mkdir()
    Image.new("RGB", (700, 700), "red").save("pics/a.png")
    return save(here / "my.xlsx", ROWS)


def editor_errors(folder):
    """What an editor would underline, in each file that names its schema."""
    errors = {}
    for path in Path(folder).rglob("*.yaml"):
        if link := re.match(r"# yaml-language-server: \$schema=(.*)", text := path.read_text("utf-8")):
            schema = json.loads((path.parent / link[1]).read_text("utf-8"))
            jsonschema.Draft202012Validator.check_schema(schema)
            document = json.loads(json.dumps(yaml.safe_load(text)))
            errors[path.name] = [
                e.message for e in jsonschema.Draft202012Validator(schema).iter_errors(document)
            ]
    return errors


@pytest.mark.parametrize("origin", [(), ("--from", "pig"), ("--from", "chicken-fight")])
def test_a_new_game_is_valid_for_us_and_for_an_editor(run, origin):
    assert run("new", "mine", *origin).exit_code == 0
    assert run("validate", "mine", "--strict").exit_code == 0
    errors = editor_errors("mine")
    assert {"game.yaml", "cards.yaml"} <= errors.keys()
    assert not any(errors.values())


@pytest.mark.parametrize("keep", [(), ("--keep",)])
def test_a_list_becomes_a_game_with_the_same_cards(run, sheet, keep):
    assert run("new", "mine", "--from", sheet, *keep).exit_code == 0
    assert run("validate", "mine", "--strict").exit_code == 0
    assert Path("mine/my.xlsx").exists() is bool(keep) is not Path("mine/cards.yaml").exists()
    first = json.loads(run("list", "mine", "--json").stdout)["cards"][0]
    assert first == {
        **{"name": "No", "deck": "cards", "count": 2, "type": "item", "Power": 1, "Code": "007"},
        **{"art": "pics/a", "text": ROWS[1][6], "Notes": "weak", "effects": [{"atk": 2}, "bust"]},
    }
    assert not any(editor_errors("mine").values())


def test_the_inferred_schema_catches_a_slip(run, sheet):
    run("new", "mine", "--from", sheet)
    cards = Path("mine/cards.yaml")
    assert "Later" in cards.read_text("utf-8")
    cards.write_text(
        cards.read_text("utf-8").replace("beast", "baest").replace("Power: 1", "Power: x"), "utf-8"
    )
    assert all(words in run("validate", "mine").stderr for words in ('mean "beast"', "whole number"))
    assert editor_errors("mine")["cards.yaml"]


def test_reading_options_are_kept(run, write):
    write("a.csv", "voilà;2\n".encode("cp850"))
    run(
        "new",
        "mine",
        "--from",
        "a.csv",
        "--keep",
        "--no-header",
        "--encoding",
        "cp850",
        "--column",
        "count=B",
    )
    assert json.loads(run("list", "mine", "--json").stdout)["cards"] == [
        {"name": "voilà", "deck": "cards", "count": 2}
    ]


def test_a_game_can_be_made_around_its_list(run, sheet):
    before = sheet.read_bytes()
    assert run("new", ".", "--from", sheet, "--keep").exit_code == 0
    assert (sheet.read_bytes(), run("validate", ".").exit_code) == (before, 0)


@pytest.mark.parametrize("words", [("mine",), ("mine/game.yaml",), ("mine", "--from", "mine/cards.yaml")])
def test_nothing_is_overwritten(run, write, words):
    files = {
        write("mine/game.yaml", "precious"): "precious",
        write("mine/cards.yaml", "- name: A"): "- name: A",
    }
    assert run("new", *words).exit_code == 2
    assert {path.resolve(): path.read_text() for path in Path("mine").iterdir()} == files


def test_a_faulty_list_makes_no_folder(run, write):
    assert run("new", "mine", "--from", write("a.csv", "name,count\nA,x\n")).exit_code == 1
    assert not Path("mine").exists()


def test_the_schemas_follow_the_game(run, write):
    run("new", "mine", "--from", write("a.csv", "name,power\nA,1\n"))
    game = Path("mine/game.yaml")
    game.write_text(game.read_text().replace("    power:", "    speed: {type: integer}\n    power:"))
    assert run("validate", "mine", "--write-schemas").exit_code == 0
    assert "speed" in Path("mine/schemas/cards.schema.json").read_text()
    write("mine/schemas/cards.schema.json", "{}")
    assert run("validate", "mine", "--write-schemas").exit_code == 2


@pytest.mark.parametrize("keep", [(), ("--keep",)])
def test_each_tab_of_cards_becomes_a_deck(run, sheet, keep):
    book = workbook(
        About=[["Title", "Potions"], ["By", "Lex"]],
        Herbs=[["Card Name", "Value", "Image"], ["Mint", 1, "pics/a.png"], ["Rue", 2, "pics/b.png"]],
        Old=[["Name"], ["Stale"]],
        Tokens=[["Name", "Qty", "Value", "Wants"], ["Coin", 12, "X", "Leaf"]],
    )
    book["Old"].sheet_state = "hidden"
    book.save("potion-market.xlsx")
    said = run("new", "mine", "--from", "potion-market.xlsx", *keep).stderr
    assert 'tab "Herbs", cell C3: there is no picture "pics/b.png"' in said
    assert 'no deck is made of "About", "Old"' in said
    listed = run("list", "mine", "--json")
    cards = [(c["deck"], c["name"], c["count"], c["Value"]) for c in json.loads(listed.stdout)["cards"]]
    assert cards == [("herbs", "Mint", 1, "1"), ("herbs", "Rue", 1, "2"), ("tokens", "Coin", 12, "X")]
    assert (listed.stderr, Path("mine/pics/a.png").exists()) == ("", True)
    assert "title: Potion Market" in Path("mine/game.yaml").read_text("utf-8")
    assert "1 card" in run("new", "one", "--from", "potion-market.xlsx", "--tab", "Tokens", *keep).stdout


def test_a_list_with_a_plain_name_leaves_the_title_to_the_folder(run, write):
    run("new", "night-market", "--from", write("cards.csv", "name\nA"))
    assert "title: Night Market" in Path("night-market/game.yaml").read_text("utf-8")


@pytest.mark.parametrize("keep", [(), ("--keep",)])
@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "Name,Axe,Bow\nCost,1,2\nQty,2,3\n"),
        ("a.csv", "Tipo,Texto\nA,Un gato con botas\nB,La luna llena\n"),
        ("a.csv", "name,qty,cost,text\nNear:,,,\nAxe,2,1,Chop, then rest\n,6,,\n"),
        ("a.csv", "Name,Duplication,Power\nAxe,2,5\n\nCopies,Title,Range\n3,Bow,9\n"),
        ("a.csv", "Axe,2,Deal two damage to a foe.\nBow,1,Shoot at any one foe.\n"),
        ("a.yaml", "near: [{title: Axe}]\nfar: [{front: {name: Bow}, back: {name: Arrow}}]\n"),
        ("cards/axe.json", '{"title": "Axe", "text": "Chop."}'),
    ],
)
def test_any_list_that_is_read_becomes_a_game(run, write, name, content, keep):
    def cards(game):
        listed = json.loads(run("list", game, "--json").stdout)["cards"]
        return [{key: str(value) for key, value in card.items()} for card in listed]

    write(name, content)
    assert run("new", "mine", "--from", origin := name.partition("/")[0], *keep).exit_code == 0
    assert run("validate", "mine").exit_code == 0
    assert cards("mine") == cards(origin)


def test_a_draft_game_is_made_in_spite_of_errors(run, write):
    made = run("new", "mine", "--from", write("a.csv", "name,count\nA,x\nB,2\n"), "--draft")
    assert (made.exit_code, "a.csv:2:2: warning" in made.stderr, "3 copies" in made.stdout) == (0, True, True)
