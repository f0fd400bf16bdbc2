"""Input that reads without fault, but would not mean what its writer thinks."""

import io
import zipfile

import pytest
from cardlists import ods_row, raw_ods, raw_xlsx, read, spots, workbook
from openpyxl.chart import BarChart
from openpyxl.drawing.image import Image as Placed
from PIL import Image

from cardwright.api.counting import list_cards

WRENCH = "designer: Lex\n  effects:\n    - atk: 2"


@pytest.mark.parametrize(
    ("old", "more", "words"),
    [
        (WRENCH, "extra-draws: 1", "works only on a Location, a character who stays or an Item"),
        (WRENCH, "extra-draws: 1\n    - item", None),
        (WRENCH, "chooses-location\n    - hp: 3\n    - break: 1", None),
        (WRENCH, "start", '"start" does nothing on Wrench'),
        (WRENCH, "discard-self", '"atk" does nothing on Wrench'),
        (
            WRENCH,
            "{def: 1, who: wrench}",
            "names Wrench, but must name a fighter. Use one of: chicken, peter",
        ),
        (WRENCH, "discard-card: crane", "must name a sidekick or an Action"),
        ("- break: 5", "recruit: 1\n    - extra-draws: 1", None),
        ("- attacks-first", "recruit: 1", '"recruit" does nothing on Chicken'),
    ],
)
def test_an_effect_stands_only_where_the_rules_use_it(copy_game, old, more, words):
    _, problems = read(copy_game("chicken-fight", ("cards.yaml", old, f"{old}\n    - {more}")))
    assert [words in problem.message for problem in problems] == [True] * bool(words)


@pytest.mark.parametrize(
    ("declared", "words"),
    [
        ("{only-on: count > 1}", "only on a card where count > 1"),
        ("{only-on: {many: cuont > 1}}", 'Did you mean "count"?'),
        ("{names: count > 0}", "Add `type: card`"),
    ],
)
def test_a_condition_on_an_effect(write, declared, words):
    write("cards.csv", "name,effects\nA,x\n")
    (problem,) = read(write("game.yaml", f"format: 1\neffects:\n  x: {declared}"))[1]
    assert words in problem.message


@pytest.mark.parametrize(
    ("file", "cards", "spot"),
    [
        ("cards.yaml", "- name: A\n  atk: 5\n  effects: [atk: 2]", (2, 8)),
        ("cards.csv", "name,atk,effects\nA,5,atk 2\nB,5,\nC,,atk 1; atk 2", (2, 2)),
    ],
)
def test_an_effect_given_both_ways(write, file, cards, spot):
    write(file, cards)
    _, problems = read(write("game.yaml", "format: 1\neffects: {atk: {type: integer}}"))
    assert spots(problems) == [("error", "repeated-key", *spot)]


def test_a_whole_number_with_a_doubtful_mark(write):
    write("cards.csv", "name;count;weight\nA;1.000;\nB;12,000;\nC;2.0;1.000\n")
    cards, problems = read(write("game.yaml", "format: 1\nschema: {properties: {weight: {type: number}}}"))
    assert [problem.message.rpartition(": ")[2] for problem in problems] == ["1000 or 1.", "12000 or 12."]
    assert cards[2] == {"name": "C", "count": 2, "weight": 1}


@pytest.mark.parametrize(
    ("other", "clashes"),
    [("Bat,b,", 1), ("B,bat,", 1), ("B,b,the big-CLUB", 1), ("Big Club,b,", 1), ("B,b,B", 0), ("-1,b,", 0)],
)
def test_a_word_that_a_log_could_use_for_two_cards(write, other, clashes):
    write("cards.csv", f"name,id,aliases\nBig Club,1,Bat\n{other}\n")
    game = write("game.yaml", "format: 1")
    assert read(game)[1] == []
    write("rules.py", "")
    assert [(p.severity, p.code) for p in read(game)[1]] == [("warning", "ambiguous")] * clashes


def test_pictures_in_a_workbook(write):
    Image.new("RGB", (4, 4)).save(png := io.BytesIO(), "PNG")
    book = workbook(Cards=[["Name", "Art"], ["A"]], Charted=[["Name"], ["A"]])
    book["Cards"].add_image(Placed(png), "B2")
    book["Charted"].add_chart(BarChart(), "C3")
    book.save("over.xlsx")
    assert "xl/drawings/drawing2.xml" in zipfile.ZipFile("over.xlsx").namelist()
    assert read("over.xlsx", tab="Charted")[1] == []
    name, art, a = (f'<c t="str"><v>{text}</v></c>' for text in ("Name", "Art", "A"))
    write("in.xlsx", raw_xlsx(f'<row>{name}{art}</row><row>{a}<c t="e" vm="1"><v>#VALUE!</v></c></row>'))
    frame = '<table:table-cell><draw:frame><draw:image xlink:href="{}"/></draw:frame></table:table-cell>'
    frames = map(frame.format, ("Pictures/1.png", "./ObjectReplacements/Object 1"))
    write("in.ods", raw_ods(ods_row("Name", "Art") + ods_row("A", *frames)))
    for file in ("over.xlsx", "in.xlsx", "in.ods"):
        cards, (problem,) = read(file, tab="Cards")
        assert (cards, problem.severity) == ([{"name": "A"}], "warning")
        assert '"Cards" holds 1 picture,' in problem.message


def test_a_deck_that_names_no_list(write):
    game = write("game.yaml", "format: 1\ndecks: {a: {where: 'true'}, b: {where: 'false'}}")
    write("cards.pdf", "")
    assert ["no cards.yaml" in problem.message for problem in read(game)[1]] == [True]
    write("Cards.csv", "name\nA")
    assert read(game)[0] == [{"name": "A"}]
    write("cards.json", '["B"]')
    assert "both Cards.csv and cards.json" in read(game)[1][0].message
    write("cards.yaml", "- C")
    assert read(game)[0] == [{"name": "C"}]


@pytest.mark.parametrize(
    ("key", "meant"), [("font-size", "size"), ("image", "picture"), ("strok-width", "stroke-width")]
)
def test_a_layout_key_by_another_name(run, write, key, meant):
    write("cards.csv", "name\nA")
    write("front.yaml", f"items:\n  - stack:\n      - {{text: a, {key}: 9}}")
    write("game.yaml", "format: 1\ndecks: {cards: {front: front.yaml}}")
    assert f'this item cannot have "{key}". Did you mean "{meant}"?' in run("validate", ".").stderr


def test_a_schema_lists_other_names(write):
    write("cards.yaml", "- {name: A, Strength: 1}")
    schema = "{required: [power], properties: {power: {x-also: [strength]}}}"
    (problem,) = read(write("game.yaml", f"format: 1\nschema: {schema}"))[1]
    assert 'Did you mean "power"?' in problem.message


def test_notes_leave_out_what_the_game_says(write):
    rows = [["Draft"], ["Title", "Qty", "Notes", "Stage", "Power"], ["A", 1, "x", "y", 2]]
    workbook(Herbs=rows, Other=[["Name"]]).save("a.xlsx")
    deck = "format: 1\ndecks:\n  a: {cards: a.xlsx, tab: Herbs, columns: {name: Title%s}, hide: [D%s]}"
    assert list_cards(write("game.yaml", deck % (", count: B", ", notes"))).game.notes == ()
    assert list_cards(write("game.yaml", deck % ("", ""))).game.notes == (
        'a.xlsx, tab "Herbs": reading "Qty" as count (see --column).',
        'a.xlsx, tab "Herbs": not printed: "Notes" (to print one, give --column HEADER=HEADER).',
    )
