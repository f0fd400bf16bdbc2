"""JSON and YAML in the shapes that people give them, and with the slips that they make."""

import json

import pytest
from cardlists import read

AXE, BOW = {"name": "Axe", "text": "Chop."}, {"name": "Bow", "text": "Shoot."}
TYPED = [{**AXE, "type": "near"}, {**BOW, "type": "far"}]


@pytest.mark.parametrize(
    ("document", "cards"),
    [
        ({"near": [AXE], "far": [BOW]}, TYPED),
        ({"cards": {"near": [AXE], "far": [BOW]}, "version": 2}, TYPED),
        ({"near": {"Axe": {"text": "Chop."}}, "far": {"Bow": {"text": "Shoot."}}}, TYPED),
        ([{"near": [{"Axe": {"text": "Chop."}}]}, {"far": [{"Bow": {"text": "Shoot."}}]}], TYPED),
        ([{"name": "near", "cards": [AXE]}, {"name": "far", "cards": [BOW]}], TYPED),
        ({"name": "My game", "meta": {"title": "Mine"}, "data": {"cards": [AXE, BOW]}}, [AXE, BOW]),
        ({"types": ["near", "far"], "keywords": [{"name": "Fast"}], "weapons": [AXE, BOW]}, [AXE, BOW]),
        ({"defaults": {"text": "None."}, "Axe": {"text": "Chop."}, "Bow": {"text": "Shoot."}}, [AXE, BOW]),
        ({"1": AXE, "2": BOW}, [{"id": "1", **AXE}, {"id": "2", **BOW}]),
        ({"Axe": "Chop.", "Bow": "Shoot."}, [AXE, BOW]),
        ([{"Axe": "Chop."}, {"Bow": "Shoot."}], [AXE, BOW]),
        ([{"card": AXE}, {"card": BOW}], [AXE, BOW]),
        ([{"id": "1", "data": AXE}], [{"id": "1", **AXE}]),
        ([["name", "text"], ["Axe", "Chop."], ["Bow", "Shoot."]], [AXE, BOW]),
        ([{":title": "Axe", ":text": ["Chop."]}], [AXE]),
        ([{"name": {"fr": "Hache", "en": "Axe"}, "text": {"fr": "Coupe.", "en": "Chop."}}], [AXE]),
        (AXE, [AXE]),
        (
            {"near": ["Axe"], "far": ["Bow"]},
            [{"name": "Axe", "type": "near"}, {"name": "Bow", "type": "far"}],
        ),
        (
            {"blackCards": [{"text": "Why?"}], "whiteCards": ["Bees"]},
            [{"text": "Why?", "type": "blackCards"}, {"name": "Bees", "type": "whiteCards"}],
        ),
        ([{"front": AXE, "back": BOW}], [{**AXE, "back": "**Bow**\nShoot."}]),
        ([{"name": "Hero", "attacks": [AXE, BOW, AXE]}], [{"name": "Hero", "attacks": [AXE, BOW, AXE]}]),
    ],
)
def test_shapes(write, document, cards):
    assert read(write("a.json", json.dumps(document))) == (cards, [])


def test_a_list_that_is_left_out_is_named(write):
    path = write("a.json", json.dumps({"cards": [AXE], "heroes": [{"title": "Ann", "hp": 3}]}))
    cards, (warning,) = read(path)
    assert (cards, '--tab "heroes"' in warning.message) == ([AXE], True)
    assert read(path, tab="heroes") == ([{"name": "Ann", "hp": "3"}], [])


def test_names_with_numbers(write):
    cards, (warning,) = read(write("a.yaml", "Axe: 2\nBow: 2\nClub: 1\n"))
    assert ([card["count"] for card in cards], warning.code) == ([2, 2, 1], "guess")


def test_a_document_for_each_card(write):
    assert read(write("a.yaml", "---\nname: Axe\ntext: Chop.\n---\nname: Bow\ntext: Shoot.\n")) == (
        [AXE, BOW],
        [],
    )


def test_a_colon_in_a_list_of_texts(write):
    cards, _ = read(write("a.yaml", "- Axe\n- Bow\n- Next: a club\n"))
    assert [card["name"] for card in cards] == ["Axe", "Bow", "Next: a club"]


def test_templates_are_no_cards(write):
    cards, problems = read(
        write("a.yaml", "- base: &b {text: Chop.}\n- {<<: *b, name: Axe}\n- {name: Bow, text: Shoot.}")
    )
    assert (cards, [problem.code for problem in problems]) == ([AXE, BOW], ["skipped-row"])


def test_a_folder_of_card_files(write, run):
    write("cards/near/axe.json", json.dumps(AXE))
    write("cards/far.yaml", "- {name: Bow, text: Shoot.}")
    write("cards/config.yaml", "dpi: 300")
    write("cards/package.json", '{"name": "tools"}')
    assert read("cards") == (TYPED[::-1], [])
    assert run("build", "cards").exit_code == 0


def test_a_folder_of_settings_is_no_list(write):
    write("mine/config.yml", "dpi: 300")
    write("mine/sizes.yml", "width: 63")
    write("mine/deck.csv", "name\nAxe\n")
    cards, (problem,) = read("mine")
    assert (cards, problem.code, "deck.csv" in problem.message) == (None, "no-game", True)


def test_a_bad_file_in_a_folder_loses_no_other(write):
    write("cards/axe.json", json.dumps(AXE))
    write("cards/bow.json", "nonsense")
    cards, (problem,) = read("cards")
    assert (cards, problem.at.file.name, problem.severity) == ([AXE], "bow.json", "error")


@pytest.mark.parametrize(
    ("line", "text"),
    [
        ("  text: Pay 1: draw", "Pay 1: draw"),
        ('  text: "Run!" he said', '"Run!" he said'),
        ('  text: "Open', "Open"),
        ("  text: *Flying*", "*Flying*"),
        ("  text: *Flying", "*Flying"),
        ("  text: [Action] Draw", "[Action] Draw"),
        ("  text: {coin} to draw", "{coin} to draw"),
        ("  text: !Boom now", "!Boom now"),
        ('  text: "a\\map"', "a\\map"),
        ("\ttext: Hi", "Hi"),
        ("   text: Hi", "Hi"),
        (" text: Hi", "Hi"),
        ("  text:\xa0Hi", "Hi"),
        ("  name: Again", None),
        ("// a comment", None),
    ],
)
def test_a_slip_in_yaml_loses_no_card(write, line, text):
    cards, problems = read(write("a.yaml", "".join(f"- name: {n}\n{line}\n  cost: 1\n" for n in "ABC")))
    assert [(card["name"], card.get("text"), card["cost"]) for card in cards] == [
        (n, text, "1") for n in "ABC"
    ]
    assert [(p.severity, p.at.line) for p in problems] == [("error", 2), ("error", 5), ("error", 8)]


@pytest.mark.parametrize(
    ("line", "text"),
    [
        ('{"name": "B", "text": "Say "hi" now"},', 'Say "hi" now'),
        ("{name: 'B', text: 'Hi, you'},", "Hi, you"),
        ('{"name": "B" "text": "Hi"},', "Hi"),
        ('{"name": "B", "text": "a\\map"},', "a\\map"),
        ('{"name": "B", "text": Hi},', "Hi"),
        ('{"name": "B", "name": "Z"},', None),
    ],
)
def test_a_slip_in_json_loses_no_card(write, line, text):
    cards, problems = read(write("a.json", f'[{{"name": "A"}},\n{line}\n{{"name": "C"}}]'))
    assert [(card["name"], card.get("text")) for card in cards] == [("A", None), ("B", text), ("C", None)]
    assert [(problem.severity, problem.at.line) for problem in problems] == [("error", 2)]


@pytest.mark.parametrize("cards", [1, 4000])
def test_keys_without_end_are_refused(write, cards):
    records = [{"name": "A", **{f"k{n}-{k}": 1 for k in range(17_000 // cards)}} for n in range(cards)]
    assert [problem.code for problem in read(write("a.json", json.dumps(records)))[1]] == ["limit"]


def test_a_file_that_is_cut_short(write):
    cards, problems = read(write("a.json", '[{"name": "A"},\n{"name": "B", "te'))
    assert ([card["name"] for card in cards], problems[0].at.line) == (["A", "B"], 2)
