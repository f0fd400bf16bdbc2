"""Lists in which a count, a comment or a stray entry is easy to take for something else."""

import json

import pytest
from cardlists import read

from cardwright.api.counting import list_cards

NAMES = ["Axe", "Bow", "Club", "Dart", "Flail", "Lance", "Mace", "Pike", "Sling", "Whip"]
COPIES = [2, 1, 2, 3, 1, 1, 4, 1, 2, 1]
ONES = [1] * len(NAMES)
COSTS = [2, 3, 2, 5, 1, 3, 4, 3, 2, 3]


def table(write, header, *columns):
    lines = [",".join(map(str, cells)) for cells in zip(*columns, strict=True)]
    return write("a.csv", "\n".join([*filter(None, [header]), *lines]) + "\n")


def counts(path):
    """Each card's copies, and what the warnings say of the column of copies."""
    cards, problems = read(path)
    told = [p.message.partition(" read as")[0] for p in problems if "number of copies" in p.message]
    return [card.get("count", 1) for card in cards], told


def hidden(path):
    return set(list_cards(path).game.decks["cards"].hidden)


@pytest.mark.parametrize("header", ["Iterations", "item-count", "Qty needed", "18", "17"])
def test_a_likely_count_is_taken_with_a_warning(write, header):
    assert counts(table(write, f"name,{header}", NAMES, COPIES)) == (COPIES, [f'"{header}" is'])


@pytest.mark.parametrize("header", ["Qty (18)", "Count: 18"])
def test_a_header_may_carry_its_total(write, header):
    assert counts(table(write, f"name,{header}", NAMES, COPIES)) == (COPIES, [])


def test_copies_under_an_unknown_word_are_not_missed_in_silence(write):
    assert counts(table(write, "name,Idadi", NAMES, COPIES)) == (ONES, ['"Idadi" is not'])


@pytest.mark.parametrize(
    ("header", "columns"),
    [
        ("Zork", [sorted(COPIES)]),
        ("Zork", [[0, *COPIES[1:]]]),
        ("Zork,Zap", [COPIES, COPIES[::-1]]),
        ("Rating", [COPIES]),
        ("1990", [COPIES]),
    ],
)
def test_stats_get_no_warning(write, header, columns):
    assert counts(table(write, f"name,{header}", NAMES, *columns)) == (ONES, [])


@pytest.mark.parametrize(
    ("columns", "copies", "told"),
    [
        ([COSTS, NAMES], COSTS, '"A" is'),
        ([NAMES, COPIES], COPIES, '"B" is'),
        ([NAMES, [f"{n}x" for n in COSTS]], COSTS, '"B" is'),
        ([NAMES, COSTS, COPIES], COPIES, '"C" is'),
        ([NAMES, COSTS], ONES, '"B" is not'),
        ([NAMES, COPIES, COPIES[::-1]], ONES, '"B" is not'),
        ([sorted(COSTS), NAMES], ONES, '"A" is not'),
    ],
)
def test_copies_in_a_list_with_no_header(write, columns, copies, told):
    assert counts(table(write, "", *columns)) == (copies, [told])


def test_comments_and_struck_out_cards(write):
    content = "name,cost,text\n#Rules: see page 2\n#\n\n#Near\nAxe,1,Chop.\n#Club,1,Hit.\n#1 Fan,2,Wave.\n"
    cards, problems = read(write("a.csv", content + "\n//Far\nBow,2,Shoot.\nDart,1,Throw.\n"))
    found = [(card["name"], card["type"]) for card in cards]
    assert found == [("Axe", "Near"), ("#1 Fan", "Near"), ("Bow", "Far"), ("Dart", "Far")]
    assert {problem.code for problem in problems} == {"skipped-row"}


def test_hashtags_are_names(write):
    cards, _ = read(write("a.csv", "name,text\n#yolo,Jump.\n#tbt,Go back.\n#fail,Fall.\n#blank,\n"))
    assert [card["name"] for card in cards] == ["#yolo", "#tbt", "#fail", "#blank"]


def test_subtotals(write):
    rows = "".join(f"{name},2,Hit.\n" for name in NAMES)
    cards, problems = read(write("a.csv", f"name,qty,text\n{rows}Red total,20,\nTotal War,1,\n"))
    assert [card["name"] for card in cards] == [*NAMES, "Total War"]
    assert [problem.at.line for problem in problems] == [12]


def test_a_sentence_on_each_line_keeps_its_commas(write):
    lines = [
        "Who sang in the bath?",
        "Well, well, who is late?",
        "Who has the oldest shoes?",
        "Who snores most?",
    ]
    assert read(write("a.csv", "\n".join(lines)))[0] == [{"text": line} for line in lines]


def test_the_only_column_of_words_is_the_name(write):
    faces = ["Stop", "Stop", "Stop", "Go", "Go", "Go", "25", "25"]
    cards, _ = read(table(write, "type,value", ["road"] * 8, faces))
    assert [card["name"] for card in cards] == faces


def test_an_empty_entry_is_no_card(write):
    assert read(write("a.json", '[{}, {"name": "Axe"}, {"name": "Bow"}]'))[0] == [
        {"name": "Axe"},
        {"name": "Bow"},
    ]


def test_an_entry_with_none_of_the_fields_is_no_card(write):
    document = {"reverse": {"near": "a.png", "far": "b.png"}} | {name: {"power": 1} for name in NAMES}
    cards, problems = read(write("a.json", json.dumps(document)))
    assert [card["name"] for card in cards] == NAMES
    assert [problem.code for problem in problems] == ["skipped-row"]


def test_a_table_inside_a_project_file(write):
    project = {"name": "Arms", "dpi": 300, "csv": "Name,Qty\nAxe,2\nBow,3\n"}
    cards, _ = read(write("a.json", json.dumps(project)))
    assert cards == [{"name": "Axe", "count": 2}, {"name": "Bow", "count": 3}]


def test_settings_are_not_one_card_in_silence(write):
    settings = {"name": "Arms"} | {f"margin{n}": n for n in range(15)}
    assert [problem.code for problem in read(write("a.json", json.dumps(settings)))[1]] == ["guess"]


def test_a_key_that_repeats_the_type_is_not_printed_again(write):
    document = {"near": [{"name": "Axe", "type": "Near"}], "far": [{"name": "Bow", "type": "Far"}]}
    assert read(write("a.json", json.dumps(document)))[0] == [*document["near"], *document["far"]]


def test_a_column_of_other_cards_is_printed(write):
    path = table(write, "name,beats,key", NAMES, NAMES[::-1], [name.lower() for name in NAMES])
    assert hidden(path) == {"key"}


@pytest.mark.parametrize(
    ("header", "value"),
    [
        ("Code", "ARM-00{}"),
        ("---", "row{}"),
        ("Thing", "type-5050ac23-a068-4084-af22-00000000000{}"),
        ("Tint", '"(B={},G=0,R=9,A=0)"'),
        ("Does", '"[[""hit"", {}]]"'),
    ],
)
def test_what_is_written_for_a_program_is_not_printed(write, header, value):
    assert hidden(table(write, f"name,{header}", NAMES, map(value.format, range(10)))) == {header}


@pytest.mark.parametrize(
    ("card", "unprinted"),
    [
        ({"text": "Draw two.", "does": [{"op": "DrawCards", "n": 2}]}, {"does"}),
        ({"does": [{"op": "DrawCards", "n": 2}]}, set()),
        ({"text": "Draw two.", "does": [{"attack": "Bite", "damage": 2}]}, set()),
    ],
)
def test_steps_for_a_program_give_way_to_the_text(write, card, unprinted):
    assert hidden(write("a.json", json.dumps([{"name": name, **card} for name in NAMES]))) == unprinted


def test_favor_is_no_slip(write):
    assert not list(read(write("a.csv", "name,Favor\nAxe,1\n"))[1])


@pytest.mark.parametrize(
    "header", ["Q.tà", "Quanity", "Stk.", "Total cards", "Times in deck", "Combien", "数目"]
)
def test_short_and_misspelt_headers_count_copies(write, header):
    assert counts(table(write, f"name,{header}", NAMES, COPIES))[0] == COPIES


@pytest.mark.parametrize("form", ["{1}x {0}", "{0} x{1}", "{0} (×{1})", "{1} {0}"])
def test_copies_beside_the_names(write, form):
    typed = list(map(form.format, NAMES, COPIES))
    path = table(write, "name", typed)
    cards, problems = read(path)
    assert [(card["name"], card["count"]) for card in cards] == list(zip(NAMES, COPIES, strict=True))
    assert [problem.code for problem in problems] == ["guess"]
    assert read(path, columns={"count": ""}) == ([{"name": name} for name in typed], [])


@pytest.mark.parametrize(
    "names",
    [["Gold x2", "Gold x3", "Ore x2"], ["2 of Cups", "2 of Wands", "3 of Coins"], ["2x Score", "Axe", "Bow"]],
)
def test_numbers_that_are_part_of_the_names(write, names):
    assert read(table(write, "name", names)) == ([{"name": name} for name in names], [])


def test_a_count_inside_variants_gets_a_warning(write):
    cards = [{"name": name, "variants": [{"color": "red", "count": 2}]} for name in NAMES]
    assert counts(write("a.json", json.dumps(cards))) == (ONES, ['"count" inside "variants" is not'])


def test_a_card_beside_its_count_keeps_its_fields(write):
    document = [{"count": 3, "card": {"name": "Axe", "text": "Chop."}}]
    assert read(write("a.json", json.dumps(document)))[0] == [{"count": 3, "name": "Axe", "text": "Chop."}]


@pytest.mark.parametrize(
    ("header", "cells"), [("ignore", ["true", "", "false"]), ("Print", ["no", "yes", "yes"])]
)
def test_a_switch_names_the_condition_that_follows_it(write, run, header, cells):
    path = table(write, f"name,{header}", NAMES[:3], cells)
    (warning,) = read(path)[1]
    listed = json.loads(run("list", path, "--json", "--where", warning.message.split("'")[1]).stdout)
    assert [card["name"] for card in listed["cards"]] == NAMES[1:3]


def test_a_category_with_no_header_is_the_type(write):
    kinds = ["near", "far"] * 5
    assert [card["type"] for card in read(table(write, "", kinds, NAMES))[0]] == kinds


def test_a_slip_among_few_copies_does_not_lose_them_in_silence(write):
    path = table(write, "name,Frequency", NAMES[:4], ["about 2", 1, 2, 3])
    assert counts(path) == ([1] * 4, ['"Frequency" is not'])


def test_a_count_that_the_text_repeats_may_be_uses(write):
    said = {1: "Strike once.", 2: "Strike twice.", 3: "Has 3 uses.", 4: "Strike four times."}
    path = table(write, "name,count,text", NAMES, COPIES, [said[n] for n in COPIES])
    assert counts(path) == (COPIES, ['"count" is'])
    path = table(write, "name,count,text", NAMES, COPIES, [f"Deal {n} damage." for n in COSTS[::-1]])
    assert counts(path) == (COPIES, [])


def test_a_count_beside_another_column_of_copies_is_doubted(write):
    assert counts(table(write, "name,count,copies", NAMES, COSTS, COPIES)) == (COSTS, ['"count" is'])
    assert counts(table(write, "name,count,copies", NAMES, COPIES, COPIES)) == (COPIES, [])


def test_a_row_of_cells_that_an_exporter_left_empty_is_blank(write):
    cards, problems = read(write("a.csv", 'name,code\nAxe,="007"\n="",=""\nBow,="008"\n'))
    assert ([card["code"] for card in cards], list(problems)) == (["007", "008"], [])
