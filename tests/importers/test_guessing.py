"""A bare list is read as its author meant it, and each guess is told."""

import pytest
from cardlists import read, workbook
from PIL import Image

from cardwright.api.counting import list_cards
from cardwright.game.selection import Selection
from cardwright.game.source import Source
from cardwright.importers.columns import Reading

NAMES = ["Axe", "Bow", "Club", "Dart", "Flail", "Lance", "Mace", "Pike"]
COPIES = [2, 1, 2, 3, 1, 1, 4, 2]


def deck(path, **reading):
    """Each card's name or else text, with its copies; and the codes of the problems."""
    cards, problems = read(path, **reading)
    named = [(card.get("name", card.get("text")), card.get("count", 1)) for card in cards]
    return named, {problem.code for problem in problems}


def with_column(write, header, values):
    rows = "".join(f"{name},{value},Hit.\n" for name, value in zip(NAMES, values, strict=True))
    return write("a.csv", f"name,{header},text\n{rows}")


@pytest.mark.parametrize(
    "header",
    [
        *(
            "Duplication",
            "card-count",
            "num_cards",
            "CardQty",
            "# in deck",
            "# of cards",
            "How many?",
            "In deck",
            "No. of cards",
            "Anzahl im Spiel",
        ),
        *(
            "Ilość w talii",
            "Nb d'exemplaires",
            "Kartenanzahl",
            "Кол-во",
            "Počet",
            "デッキ枚数",
            "卡牌数量",
            "매수",
        ),
    ],
)
def test_copies_are_found_under_any_plain_header(write, header):
    assert deck(with_column(write, header, COPIES)) == (list(zip(NAMES, COPIES, strict=True)), set())


@pytest.mark.parametrize(
    "header", ["#", "Number", "Nb", "No.", "Frequency", "Amount", "Starter copies", "Nombre"]
)
def test_copies_under_a_vague_header_are_taken_with_a_warning(write, header):
    path = with_column(write, header, COPIES)
    assert deck(path) == (list(zip(NAMES, COPIES, strict=True)), {"guess"})
    assert deck(path, columns={"count": header})[1] == set()
    assert deck(path, columns={"count": ""}) == ([(name, 1) for name in NAMES], set())


@pytest.mark.parametrize(
    ("header", "values", "codes"),
    [
        ("Cost", COPIES, set()),
        ("Zork", COPIES, set()),
        ("Dice count", COPIES, set()),
        ("num_players", COPIES, set()),
        ("Gold amount", COPIES, set()),
        ("#", range(1, 9), set()),
        ("Number", [1, 2, 3, 4, 1, 2, 3, 4], set()),
        ("Card No", [12, 7, 31, 4, 55, 9, 2, 40], set()),
        ("Amount", [100, 50, 200, 100, 50, 75, 150, 25], {"guess"}),
        ("nbCartes", [0, 2, 0, 0, 1, 0, 3, 0], {"guess"}),
        ("+Cards", COPIES, set()),
        ("Cards", COPIES, {"guess"}),
        ("Deck", COPIES, {"guess"}),
        ("Total", COPIES, {"guess"}),
        ("3 players", COPIES, {"guess"}),
        ("Zork count", COPIES, {"guess"}),
        ("Quantity", ["some", "many", "few", "some", "lots", "few", "some", "few"], {"guess"}),
    ],
)
def test_other_numbers_are_not_copies(write, header, values, codes):
    assert deck(with_column(write, header, values)) == ([(name, 1) for name in NAMES], codes)


def test_the_number_on_a_card_with_no_words_is_not_its_copies(write):
    path = write("a.csv", "Colour,Number\nRed,1\nRed,1\nRed,2\nBlue,1\nBlue,1\nBlue,2\n")
    assert deck(path) == ([(None, 1)] * 6, {"guess"})


def test_two_columns_of_copies_get_a_warning(write):
    assert deck(write("a.csv", "name,Qty,Copies\nAxe,2,5\n")) == ([("Axe", 2)], {"guess"})


@pytest.mark.parametrize(
    "header",
    ["LensName", "name_zh", "#NAME", "Kartenname", "Nombre del arma", "カード名", "Weapon", "Zork", ""],
)
def test_names_are_found_under_any_header(write, header):
    rows = "".join(f"{n},{name},{n % 3},{name.lower()}.png\n" for n, name in enumerate(NAMES, 1))
    cards, _ = read(write("a.csv", f"No,{header},Power,Image name\n{rows}"))
    assert [card["name"] for card in cards] == NAMES


def test_a_guessed_column_still_answers_to_its_header(write):
    path = write("a.csv", "Nom,Effets\nHache,Coupe.\nArc,Tire.\n")
    (card,) = list_cards(path, Selection(where='effets == "Tire."')).to_json()["cards"]
    assert (card["text"], card["Effets"]) == ("Tire.", "Tire.")


def test_ids_that_are_words_are_names(write):
    assert deck(write("a.csv", "id,cost\nAxe,1\nBow,2\n")) == ([("Axe", 1), ("Bow", 1)], set())


def test_a_card_needs_no_name(write):
    listing = list_cards(write("a.csv", ",,\nINDICE,TEXTO,FLAVOR\n1,Un sapo,Salta\n2,Un sapo,Croa\n"))
    assert [(card.nameless, card.id, card.fields["text"]) for card in listing.cards] == [
        (True, "Un sapo", "Un sapo"),
        (True, "Un sapo 2", "Un sapo"),
    ]
    assert listing.warnings == ()
    assert any("--column name=" in note for note in listing.game.notes)


@pytest.mark.parametrize(
    ("content", "cards"),
    [
        ("Axe,2,Deal two damage to a foe.\nBow,1,Shoot at any one foe.\n", ["Axe", "Bow"]),
        ("Opposites,\nHot,Cold\nWet,Dry\nUp,Down\n", ["Hot", "Wet", "Up"]),
        ("Gold\nCat\nDog\nHen\n", ["Gold", "Cat", "Dog", "Hen"]),
        (
            "Who, of us all, is the best cook?\nWhat would you never eat again?\nWhere were you today?\n",
            [
                "Who, of us all, is the best cook?",
                "What would you never eat again?",
                "Where were you today?",
            ],
        ),
    ],
)
def test_a_list_needs_no_header(write, content, cards):
    assert deck(write("a.csv", content)) == ([(card, 1) for card in cards], {"guess"})


def test_the_header_can_be_named(write):
    path = write("a.csv", "Opposites,\nHot,Cold\nWet,Dry\nUp,Down\n")
    assert deck(path, header_row=2) == ([("Wet", 1), ("Up", 1)], set())


def test_a_header_in_an_unknown_language_is_told_by_its_columns(write):
    path = write(
        "a.csv",
        "Izena,Indarra,Azalpena\nAizkora,3,Eman bi kolpe etsai bati.\nArkua,2,Jaurti gezi bat urrunera.\n",
    )
    assert read(path) == (
        [
            {"name": "Aizkora", "Indarra": "3", "text": "Eman bi kolpe etsai bati."},
            {"name": "Arkua", "Indarra": "2", "text": "Jaurti gezi bat urrunera."},
        ],
        [],
    )


TOP, AXE, BOW = "name,qty,cost,text\n", "Axe,2,1,Chop.\n", "Bow,3,2,Shoot.\n"
BOTH = [("Axe", 2), ("Bow", 3)]


@pytest.mark.parametrize(
    "content",
    [
        TOP + "Near,,,\n" + AXE + ",,,\nFar,,,\n" + BOW,
        TOP + AXE + "-- RANGED --,,,\n" + BOW,
        TOP + "---,---,---,---\n" + AXE + BOW,
        TOP + AXE + "#RANGED\n" + BOW,
        TOP + AXE + BOW + ",,,\n,,1,\n",
        TOP + AXE + BOW + ",,,Ask Lex about the bow\n",
        TOP + AXE + BOW + "\nRemember to test these with four players.\n",
        TOP + AXE + BOW + "Итого,5,,\n",
        TOP + "string,int,int,string\n" + AXE + BOW,
        TOP + "名称,数量,费用,描述\n" + AXE + BOW,
    ],
)
def test_what_is_no_card_is_skipped_with_a_warning(write, content):
    assert deck(write("a.csv", content)) == (BOTH, {"skipped-row"})


def test_every_row_can_be_asked_for(write):
    path = write("a.csv", TOP + AXE + "-- RANGED --,,,\n" + BOW)
    assert deck(path, all_rows=True) == ([BOTH[0], ("-- RANGED --", 1), BOTH[1]], set())


def test_headings_become_types(write):
    cards, _ = read(write("a.csv", TOP + "Near:,,,\n" + AXE + "Far:,,,\n" + BOW))
    assert [card["type"] for card in cards] == ["Near", "Far"]


def test_cards_with_only_a_name_are_kept(write):
    assert deck(write("a.csv", "name,text\nPass,\nAxe,Chop.\nSkip,\nWait,\nBow,Shoot.\n")) == (
        [(name, 1) for name in ("Pass", "Axe", "Skip", "Wait", "Bow")],
        set(),
    )


def test_a_count_without_a_name_is_a_blank_card(write):
    assert deck(write("a.csv", TOP + AXE + ",6,,\n" + BOW)) == ([BOTH[0], (None, 6), BOTH[1]], {"no-name"})


@pytest.mark.parametrize(
    "content",
    [
        ",,Costs,,Gives,\nName,Qty,Wood,Ore,Wood,Ore\nAxe,2,1,2,3,4\nBow,3,1,1,1,1\n",
        "Name,Qty,Costs,,Gives,\n,,Wood,Ore,Wood,Ore\nAxe,2,1,2,3,4\nBow,3,1,1,1,1\n",
    ],
)
def test_a_header_of_two_rows(write, content):
    cards, _ = read(write("a.csv", content))
    stats = {"Costs Wood": "1", "Costs Ore": "2", "Gives Wood": "3", "Gives Ore": "4"}
    assert (len(cards), cards[0]) == (2, {"name": "Axe", "count": 2, **stats})


@pytest.mark.parametrize(
    "content",
    [
        "Name,Qty,Power\nAxe,2,5\n\nRanged\nCopies,Title,Range\n3,Bow,9\n",
        "Deck,Tool name,Qty\nA,Axe,2\nDeck,Weapon name,Qty\nB,Bow,3\n",
        "Name,Qty,,Name,Qty\nAxe,2,,Bow,3\n",
    ],
)
def test_several_tables_in_one_tab(write, content):
    assert deck(write("a.csv", content))[0] == BOTH


def test_columns_that_each_list_their_own_cards(write):
    truths, dares = [f"Truth {n}" for n in "abcdefg"], [f"Dare {n}" for n in "abcd"] + [""] * 3
    path = write("a.csv", "Truth,Dare\n" + "".join(f"{a},{b}\n" for a, b in zip(truths, dares, strict=True)))
    cards, (warning,) = read(path)
    assert [card["type"] for card in cards] == ["Truth"] * 7 + ["Dare"] * 4
    assert "--header-row 1" in warning.message
    assert len(read(path, header_row=1)[0]) == 7


def test_a_sideways_table(write):
    path = write("a.csv", "Name,Axe,Bow\nCost,1,2\nQty,2,3\nText,Chop,#REF!\n")
    assert deck(path)[0] == BOTH
    assert [(p.code, p.at.cell) for p in read(path, sideways=True)[1]] == [("cell-error", "C4")]
    assert len(read(path, header_row=1)[0]) == 3


def test_cards_named_like_headers_are_not_sideways(write):
    path = write("a.csv", "Name,Qty,Text\nPower,2,Hit hard\nSpeed,1,Go first\nTitle,3,Be a duke\n")
    assert deck(path) == ([("Power", 2), ("Speed", 1), ("Title", 3)], set())


def test_a_comma_in_a_sentence_is_put_back(write):
    cards, _ = read(write("a.csv", "name,text,cost\nAxe,Chop, then rest, if able,2\n"))
    assert cards == [{"name": "Axe", "text": "Chop, then rest, if able", "cost": "2"}]


def test_bookkeeping_is_not_printed(write):
    header = "LP,name,Power,Status,Artist,Colour,Icon,Source,Layout,text_color,slug,Key"
    rows = (
        f"{n},{name},{n},done,Lex,#ff0000,big-{name},https://example.org/{n},wide,red,c{n},{name.lower()}"
        for n, name in enumerate(NAMES, 1)
    )
    path = write("a.csv", "\n".join([header, *rows]))
    assert list_cards(path).game.decks["cards"].hidden == {*header.split(",")} - {"name", "Power"}
    shown = list_cards(Source(path, Reading(columns={"Artist": "Artist"})))
    assert "Artist" not in shown.game.decks["cards"].hidden


def test_a_column_is_art_if_its_files_exist(write, here):
    path = write("a.csv", "name,Portrait\nAxe,axe\nBow,bow\n")
    assert "art" not in read(path)[0][0]
    (here / "pictures").mkdir()
    for name in ("axe", "bow"):
        Image.new("RGB", (4, 4)).save(here / f"pictures/{name}.png")
    assert read(path)[0][0]["art"] == "axe"


@pytest.mark.parametrize(
    ("content", "card"),
    [
        (
            "Front,Back\nWhat do bees make all day?,Honey\n",
            {"text": "What do bees make all day?", "back": "Honey"},
        ),
        ("Nom,Verso\nOgre,Il dort\n", {"name": "Ogre", "back": "Il dort"}),
        ("name,Back Name,Back Text\nDay,Night,Rest.\n", {"name": "Day", "back": "**Night**\nRest."}),
        ("name,line1,line2\nAxe,Chop,twice\n", {"name": "Axe", "text": "Chop\ntwice"}),
    ],
)
def test_sides_and_lines(write, content, card):
    assert read(write("a.csv", content))[0][0].items() >= card.items()


@pytest.mark.parametrize(
    ("encoding", "content"),
    [
        ("cp1251", "Название;Текст\nМеч;Нанеси 2 урона врагу\nЩит;Блокируй удар\n"),
        ("cp932", "名前;効果\n剣;敵に2ダメージを与える\n盾;攻撃を防ぐ\n"),
        ("gbk", "名称;效果\n长剑;对敌人造成两点伤害\n盾牌;抵挡一次攻击\n"),
        ("cp1250", "Nazwa;Opis\nMiecz;Zadaj 2 obrażenia wrogowi, który się zbliża\nŻółw;Głód\n"),
        ("cp1252", "Nombre;Texto\n¿Qué?;¡Año añejo… «sí»!\n"),
    ],
)
def test_an_old_encoding_is_detected(write, encoding, content):
    cards, problems = read(write("a.csv", content.encode(encoding)))
    assert [list(card.values()) for card in cards] == [line.split(";") for line in content.splitlines()[1:]]
    assert [problem.code for problem in problems] == ["encoding"]


def test_all_tabs(here, run):
    workbook(
        Notes=[["Name", "Idea"], ["Sling", "Try it out"]],
        Near=[["Name", "Qty", "Text"], ["Axe", 2, "Chop."]],
        Rates=[["Resource", "Rate"], ["Wood", 1.5]],
        Far=[["Weapon", "Qty"], ["Bow", 3]],
    ).save("a.xlsx")
    assert deck("a.xlsx") == (BOTH[:1], {"other-tabs"})
    assert deck("a.xlsx", all_tabs=True) == (BOTH, set())
    assert list(list_cards(Source("a.xlsx", Reading(all_tabs=True))).game.decks) == ["near", "far"]
    assert "5 copies" in run("list", "a.xlsx", "--all-tabs").stdout


@pytest.mark.parametrize("schema", ["", "schema: {properties: {Duplication: {type: integer}}}"])
def test_a_game_is_read_strictly(write, schema):
    write("cards.csv", "name,Duplication\nAxe,2\n\nRanged:,\nBow,3\n")
    cards, codes = deck(write("game.yaml", f"format: 1\n{schema}"))
    assert cards == [("Axe", 1), ("Ranged:", 1), ("Bow", 1)]
    assert codes == (set() if schema else {"guess"})


def test_a_game_can_ask_for_guessing(write):
    write("cards.csv", "Duplication,Zork\n2,Axe\n3,Bow\n")
    assert deck(write("game.yaml", "format: 1")) == (BOTH, set())
    strict = "format: 1\nschema: {properties: {cost: {type: integer}}}\n"
    assert "guess: true" in read(write("game.yaml", strict))[1][0].message
    assert deck(write("game.yaml", strict + "decks: {cards: {guess: true}}")) == (BOTH, set())


def test_a_numbered_series_is_a_header(write):
    path = write("a.csv", "Zork,Taboo 1,Taboo 2,Taboo 3\nSun,Hot,Sky,Day\n")
    assert deck(path) == ([("Sun", 1)], set())


def test_list_shows_the_cards_of_a_list_with_errors(write, run):
    result = run("list", write("a.csv", "name,qty\nAxe,2\nBow,lots\n"))
    assert (result.exit_code, "2 cards, 3 copies" in result.stdout, "a.csv:3:2: error" in result.stderr) == (
        1,
        True,
        True,
    )
