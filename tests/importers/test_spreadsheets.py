import datetime
import random

import pytest
from cardlists import FORMATS, ods_row, raw_ods, raw_xlsx, read, save, spots, workbook

from cardwright.api.counting import list_cards

TYPED = ["Épée", "Żółw", "2*3 or 6*", "+2", "007", "1.10", "1/2", "No", '"Quoted"', "a\nb", "a\\nb", "1:30"]
CLEAN = "name,count,text\nÉpée,2,Cut\nWall,3,Block\n"
CARDS = [{"name": "Épée", "count": 2, "text": "Cut"}, {"name": "Wall", "count": 3, "text": "Block"}]


@pytest.mark.parametrize("kind", FORMATS)
def test_values_stay_as_typed(here, kind):
    cards, problems = read(save(here / f"a.{kind}", [["name", "x"], *([text, text] for text in TYPED)]))
    assert (cards, problems) == ([{"name": text, "x": text} for text in TYPED], [])


@pytest.mark.parametrize("kind", FORMATS)
@pytest.mark.parametrize("seed", range(8))
def test_random_cards_come_back_the_same(here, kind, seed):
    rng = random.Random(seed)
    pieces = [*TYPED, *" ,;|\t\"'#:{}[]&*!<>%@-", "😀", "日本語", "null", "true", "0", "<b>", "&amp;", "  "]

    def text():
        return "".join(rng.choices(pieces, k=rng.randint(0, 6))).strip()

    header = ["name", *rng.sample(["count", "text", "cost", "Hit Points", "größe"], rng.randint(1, 5))]
    cards = [
        {key: str(rng.randint(1, 9)) if key == "count" else text() for key in header}
        | {"name": f"{text()}{n}."}
        for n in range(rng.randint(1, 30))
    ]
    found, problems = read(save(here / f"a.{kind}", [header, *(list(card.values()) for card in cards)]))
    assert found == [{k: int(v) if k == "count" else v for k, v in card.items() if v} for card in cards]
    assert not [problem for problem in problems if problem.severity == "error"]


@pytest.mark.parametrize(
    "content",
    [
        "\ufeff" + CLEAN,
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", "|"),
        CLEAN.replace(",", " , "),
        CLEAN.replace("\n", "\r"),
        "sep=;\n" + CLEAN.replace(",", ";"),
        "My game, second draft\n\n" + CLEAN.replace(",", ";"),
        "Title,My game,\n,,\n" + CLEAN,
        CLEAN.replace("\n", "\n,,\n\n"),
        CLEAN.replace("\n", "," * 1000 + "\n"),
        CLEAN + " ",
        CLEAN + ",0,\n",
        CLEAN.replace("name,count,text", "Card Name,QTY,Description"),
        CLEAN.replace("Épée", "E\u0301pe\u0301e"),
        f"```csv\n{CLEAN}```\n",
        CLEAN.encode("utf-16"),
        CLEAN.encode("utf-16-be"),
    ],
)
def test_untidy_files_give_the_same_cards(write, content):
    assert read(write("a.csv", content)) == (CARDS, [])


@pytest.mark.parametrize(
    ("content", "code", "line"),
    [
        (CLEAN.encode("cp1252"), "encoding", 2),
        (CLEAN + "Total,5,\n", "skipped-row", 4),
        (CLEAN + ",5,\n", "skipped-row", 4),
        (CLEAN + "TOTAL CARDS:,99,\n", "skipped-row", 4),
        (CLEAN + "# to do\n", "skipped-row", 4),
        (CLEAN.replace("Wall", "name,count,text\nWall"), "skipped-row", 3),
        ("Lost,1,Above\n" + CLEAN, "skipped-row", 1),
    ],
)
def test_what_was_assumed_is_said(write, content, code, line):
    cards, problems = read(write("a.csv", content))
    assert cards == CARDS
    assert [spot[:3] for spot in spots(problems)] == [("warning", code, line)]


@pytest.mark.parametrize("row", ["Total War,5,", "Total,5,Add it up", "Sum,1,", "Name,1,x", "#1 Fan,1,"])
def test_a_card_that_only_resembles_another_row_is_kept(write, row):
    cards, problems = read(write("a.csv", CLEAN + row))
    assert (cards[-1]["name"], len(cards), problems) == (row.split(",")[0], 3, [])


def test_a_footnote_is_doubted(write):
    assert spots(read(write("a.csv", CLEAN + "\nExported on Monday\n"))[1]) == [
        ("warning", "skipped-row", 5, 0)
    ]


def test_in_a_game_a_row_without_a_name_is_an_error_at_that_cell(write):
    write("cards.csv", "text,name\nHi,A\nHo,\n")
    assert spots(read(write("game.yaml", "format: 1"))[1]) == [("error", "missing-field", 3, 2)]


def test_counts(write):
    counts = ["", "0", "2.0", "2x", "x3", "２", "-1", "two and a half", "2.5"]
    path = write("a.csv", "name,count\n" + "".join(f"C{n},{count}\n" for n, count in enumerate(counts)))
    cards, problems = read(path)
    assert [(card["name"], card.get("count", 1)) for card in cards[:5]] == [
        *[("C0", 1), ("C2", 2), ("C3", 2), ("C4", 3), ("C5", 2)]
    ]
    assert spots(problems) == [("error", "bad-value", line, 2) for line in (8, 9, 10)]


def test_two_columns_with_one_header_are_both_kept(write):
    cards, problems = read(write("a.csv", "name,gold,gold\nA,1,2\n"))
    assert cards == [{"name": "A", "gold": "1", "gold 2": "2"}]
    assert spots(problems) == [("warning", "repeated-column", 1, 3)]


def test_comments_and_unheaded_columns_are_hidden(write):
    listing = list_cards(write("a.csv", "name,Designer Notes,Notoriety,,Comments\nA,x,1,y,z\n"))
    assert listing.game.decks["cards"].hidden == {"Designer Notes", "D", "Comments"}
    assert spots(listing.warnings) == [("warning", "no-header", 2, 4)]


def test_the_likelier_of_two_usual_names_wins(write):
    cards, _ = read(write("a.csv", "Title,Name,Description,Rules Text\nSir,Bob,Tall,Draw\n"))
    assert cards == [{"Title": "Sir", "name": "Bob", "Description": "Tall", "text": "Draw"}]


def test_columns_can_be_named_by_letter_or_switched_off(write):
    path = write("a.csv", "Thing,Art,Words\nA,a castle,Hi\n")
    cards, _ = read(path, columns={"name": "thing", "text": "C", "art": ""})
    assert cards == [{"name": "A", "Art (column)": "a castle", "text": "Hi"}]
    assert 'Did you mean "Thing"?' in read(path, columns={"name": "Thng"})[1][0].message


@pytest.mark.parametrize(
    ("content", "spot"),
    [
        ("name,text\nA,Deal 2, then draw\n", ("warning", "csv", 2, 2)),
        ("name,cost\nA,2,3\n", ("error", "csv", 2, 3)),
        ('name,text\nA,"Never closed\nB,Fine\n', ("error", "csv", 2, 2)),
        ('name,text\nA,"Open\nB,A nail of 6"\n', ("warning", "csv", 2, 2)),
        ("name,text\nA,#REF!\n", ("error", "cell-error", 2, 2)),
        ("name,text\nA,2-Jan\n", ("warning", "date", 2, 2)),
        ("name,text\nA,Ã©pÃ©e\n", ("warning", "encoding", 2, 0)),
        ("name,cuont\nA,3\n", ("warning", "unknown-field", 1, 2)),
        ("name,type\nA,item\nB,Item\nC,item\n", ("warning", "spelling", 3, 2)),
        ('name,count\n"A\nB",1\nC,x\n', ("error", "bad-value", 4, 2)),
    ],
)
def test_a_doubtful_cell_gets_a_message_there(write, content, spot):
    assert spots(read(write("a.csv", content))[1]) == [spot]


def test_typed_quotes_are_kept(write):
    assert read(write("a.csv", 'name,text\nA,"Run!" he said\n'))[0][0]["text"] == '"Run!" he said'
    assert read(write("a.tsv", 'name\ttext\nA\t"Quoted"\n'))[0][0]["text"] == '"Quoted"'


def test_a_stray_byte_does_not_garble_the_rest(write):
    cards, problems = read(write("a.csv", "name\nŻółw\n".encode() + b"caf\xe9\n"))
    assert [card["name"] for card in cards] == ["Żółw", "café"]
    assert [problem.code for problem in problems] == ["encoding"]


@pytest.mark.parametrize(
    ("value", "code", "shown"),
    [
        (3.0, "General", "3"),
        (3, "0.0", "3"),
        (0.1 + 0.2, "General", "0.3"),
        (1e15, "General", "1000000000000000"),
        (7, "000", "007"),
        (1.1, "0.00", "1.10"),
        (1.25, "0", "1.25"),
        (2, "+0;-0;0", "+2"),
        (-2, "+0;-0;0", "-2"),
        (-2, "0;[Red](0)", "-2"),
        (0.07, "0%", "7%"),
        (0.5, "# ?/?", "1/2"),
        (5, '"$"#,##0.00', "$5.00"),
        (5, '0" gold"', "5 gold"),
        (1200, "#,##0", "1200"),
        (True, "General", "TRUE"),
    ],
)
def test_a_workbooks_numbers_read_as_typed(here, value, code, shown):
    book = workbook(Cards=[["name", "x"], ["A", value]])
    book.active["B2"].number_format = code
    book.save("a.xlsx")
    assert read("a.xlsx") == ([{"name": "A", "x": shown}], [])


def test_formulas_errors_and_dates_in_xlsx(here):
    rows = [["name", "x", "notes"], ["A", "=1+1"], ["B", "#REF!"], ["C", datetime.date(2024, 1, 2), "#N/A"]]
    book = workbook(Deck=rows)
    book.active["B4"].number_format = "m/d"
    book.save("a.xlsx")
    cards, problems = read("a.xlsx")
    assert spots(problems) == [
        *[("error", "formula", 2, 2), ("error", "cell-error", 3, 2)],
        *[("warning", "date", 4, 2), ("warning", "cell-error", 4, 3)],
    ]
    assert cards[2]["x"] == "1/2"
    assert 'tab "Deck", cell B2' in str(problems[0])


def test_formulas_errors_and_dates_in_ods(write):
    def cell(attributes, text=""):
        return f"<table:table-cell {attributes}>{text and f'<text:p>{text}</text:p>'}</table:table-cell>"

    rows = [
        ("name", "x"),
        ("A", cell('table:formula="of:=1+1"')),
        ("B", cell('table:formula="of:=X" office:value-type="string" calcext:value-type="error"', "Err:502")),
        ("C", cell('office:value-type="date" office:date-value="2024-01-02"', "01/02/24")),
        ("D", cell('office:value-type="float" office:value="1.1"', "1,10")),
        ("E", cell('office:value-type="float" office:value="1200"', "1,200")),
        (
            "F",
            "<table:table-cell><office:annotation><text:p>Hm</text:p></office:annotation></table:table-cell>",
        ),
    ]
    blank = ods_row(
        '<table:table-cell table:number-columns-repeated="16384"/>',
        extra='table:number-rows-repeated="1048000"',
    )
    cards, problems = read(write("a.ods", raw_ods("".join(ods_row(*row) for row in rows) + blank)))
    assert spots(problems) == [
        ("error", "formula", 2, 2),
        ("error", "cell-error", 3, 2),
        ("warning", "date", 4, 2),
    ]
    assert [card.get("x") for card in cards[3:]] == ["1.10", "1200", None]


def test_rich_text_and_saved_formulas(write):
    strings = (
        "<si><t>name</t></si><si><r><t>Bold </t></r><r><t>move_x000D_\nnow</t></r><rPh><t>x</t></rPh></si>"
    )
    rows = '<row><c t="s"><v>0</v></c><c t="str"><v>count</v></c></row>'
    rows += '<row><c t="s"><v>1</v></c><c><f>1+1</f><v>2</v></c><c t="str"><f>""</f><v></v></c></row>'
    assert read(write("a.xlsx", raw_xlsx(rows, strings))) == ([{"name": "Bold move\nnow", "count": 2}], [])


def test_the_first_tab_with_names_is_read(here):
    book = workbook(
        About=[["Title", "My game"]],
        Old=[["Name", "x"], ["Stale", 1]],
        Deck=[["Draft 2"], [], [None, "Name", "Type"], [None, "A", "item"], [None, "B"]],
        Tokens=[["Name"], ["Coin"]],
    )
    book["Old"].sheet_state = "hidden"
    book["Deck"].merge_cells("C4:C5")
    book.save("a.xlsx")
    cards, (others,) = read("a.xlsx")
    assert cards == [{"name": "A", "type": "item"}, {"name": "B", "type": "item"}]
    assert all(words in others.message for words in ('"Tokens"', "--all-tabs"))
    assert 'tab "Deck": this tab is read' in list_cards("a.xlsx").game.notes[0]
    assert read("a.xlsx", tab="tokens")[0] == [{"name": "Coin"}]
    assert 'Did you mean "Tokens"?' in read("a.xlsx", tab="Tokns")[1][0].message


@pytest.mark.parametrize("kind", FORMATS)
def test_no_damage_to_a_file_crashes_its_reader(here, kind):
    rng = random.Random(1)
    path = save(here / f"a.{kind}", [["name", "count", "effects"], ["Épée", "2", "atk 2"], ['"B"', "", "x"]])
    whole, refused = path.read_bytes(), 0
    for _ in range(150):
        at = rng.randrange(len(whole))
        path.write_bytes(whole[:at] + rng.randbytes(rng.randint(0, 2)) + whole[at + rng.randint(0, 2) :])
        refused += read(path)[0] is None
    assert refused


def test_the_real_workbook(shared):
    listing = list_cards(shared / "lists/spider-monkey-deck.xlsx")
    assert (len(listing.cards), listing.copies, listing.warnings) == (52, 111, ())
    assert (listing.cards[0].name, listing.cards[0].count, listing.cards[0].fields["Wood"]) == (
        "A Log",
        8,
        "1",
    )


def test_the_real_file_in_a_dos_code_page(shared):
    path = shared / "lists/timeline-cartes.csv"
    cards, _ = read(path, header=False, encoding="cp850")
    assert len(cards) == 151
    assert "navires à arriver" in next(card["H"] for card in cards if card["name"] == "First Fleet")
    cards, problems = read(path)
    assert len(cards) == 151
    assert all(option in str(problems) for option in ("--no-header", "--encoding"))


def test_the_real_file_without_a_name_column(shared):
    path = shared / "lists/defensomania-activities.tsv"
    cards, problems = read(path, columns={"name": "Activity"})
    assert (len(cards), {spot[:2] for spot in spots(problems)}) == (125, {("warning", "duplicate")})
    assert len(read(path)[0]) == 125


@pytest.mark.parametrize("header", ["Name,Power", "Card,Qty"])
def test_a_title_that_looks_like_a_header(write, header):
    cards, _ = read(write("a.csv", f"Title,My game\n{header}\nA,2\n"))
    assert [card["name"] for card in cards] == ["A"]


def test_a_cards_number_or_type_is_not_taken_for_the_name_column(write):
    for text in ("Card #,Thing\n1,A\n", "Thing,Sort\nA,Token\nB,Card\nC,Token\n"):
        assert read(write("a.csv", text))[0][0]["name"] == "A"
