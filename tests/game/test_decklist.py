import pytest
from cardlists import read

from cardwright.api.counting import list_cards
from cardwright.core.problems import Problems
from cardwright.game.decklists.deck_file import read_player_deck

CARDS = """name,id,count,type,makes,needs,code,upgrade
Wrench,wrench,4,item,1,,a,
Saw,saw,2,item,2,,b,Wrench
2 of Hearts,,1,spell,,9,c,
Agent #7,,1,spell,,,a,Wrnch
"""


@pytest.fixture
def game(write):
    def game(*rules):
        write("g/a.csv", CARDS)
        listed = "".join(f"  - {rule}\n" for rule in rules)
        return write(
            "g/game.yaml", f"format: 1\ndecks: {{cards: {{cards: a.csv}}}}\ndecklist:\n{listed}"
        ).parent

    return game


@pytest.fixture
def deck(game, write):
    def deck(text, *rules):
        problems = Problems()
        copies = read_player_deck(list_cards(game(*rules)).game, write("deck.txt", text), problems)
        return {card.name: count for card, count in copies.items()}, [
            (p.at.line, p.message) for p in problems
        ]

    return deck


@pytest.mark.parametrize(
    ("kept", "broken", "line", "words"),
    [
        ("total: 8", "total: 9", 4, "should hold 9 cards, but holds 8"),
        ("total: {min: 8}", "total: {max: 7}", 4, "at most 7"),
        ("{total: 2, where: needs or code == 'a' and count == 1}", "{total: 1, where: makes}", 4, "holds 6"),
        (
            "{by: type, counts: {item: 6}}",
            "{by: type, counts: {spell: 3}}",
            4,
            '3 cards of type "spell", but holds 2',
        ),
        ("copies: {max: 4}", "copies: {max: 3}", 2, "4 copies of Wrench"),
        ("{banned: [gone], for: box}", "{banned: [saw], for: box}", 3, "Saw is banned"),
        ("unique: name", "unique: code", 5, "so has Wrench"),
        ("{references: upgrade, where: makes}", "references: upgrade", 5, 'Did you mean "Wrench"?'),
        ("{references: code, in: code}", "{references: needs, in: makes}", 4, "any card's makes"),
        ("each: not needs or type == 'spell'", "each: count < 4", 2, "count is 4"),
        (
            "check: total(makes) < total(needs)",
            "check: total(makes) >= total(needs)",
            4,
            "is 8 and total(needs) is 9",
        ),
        ("{total: 1, for: player}", "{total: 1, message: See page 2.}", 4, "See page 2."),
        ("banned: [saw]", "banned: [sawe]", 4, 'Did you mean "saw"?'),
        ("unique: id", "unique: cod", 4, 'Did you mean "code"?'),
        ("{total: 8, deck: cards}", "by: type", 4, "needs one of"),
    ],
)
def test_rules_for_the_box(game, kept, broken, line, words):
    assert read(game(kept))[1] == []
    (problem,) = read(game(broken))[1]
    assert (problem.severity, problem.at.line) == ("error", line)
    assert words in problem.message


@pytest.mark.parametrize(
    "text",
    [
        *("4 Wrench", "4x Wrench", "4 x wrench", "Wrench x4", "Wrench ×4", "Wrench (4)", "- 4 Wrench # best"),
        "# Mine\nItems (4)\n3 Wrench\n\n[Sideboard]\nWrench\n0 Saw",
    ],
)
def test_ways_to_write_a_deck(deck, text):
    assert deck(text) == ({"Wrench": 4}, [])


def test_names_that_look_like_counts_or_comments(deck):
    text = "2 of Hearts\n3 2 of Hearts\n2 Agent #7\nAgent #7 # a spy\n"
    assert deck(text) == ({"2 of Hearts": 4, "Agent #7": 3}, [])


def test_an_unknown_card_is_never_taken_for_a_heading(deck):
    assert deck("Saw\nWrnch\n2 Wrnch")[1] == [
        (n, 'there is no card "Wrnch". Did you mean "Wrench"?') for n in (2, 3)
    ]


def test_rules_for_a_player(deck):
    rules = (
        *("total: 8", "{total: 4, section: main}", "{total: {max: 1}, section: sideboard}"),
        *(
            "{copies: {max: 4}, for: both}",
            "banned: type == 'spell'",
            "{check: total(makes) <= 6, for: player}",
        ),
    )
    assert deck("Item:\n4 Wrench\nSideboard\nSaw", *rules)[1] == []
    found = deck("3 Wrench\n2 of Hearts\nSide deck:\n2 Wrench\nSaw", *rules)[1]
    assert [line for line, _ in found] == [0, 0, 2, 4]
    assert all(words in str(found) for words in ("at most 1 card", "is 7", "banned", "5 copies"))
