import json


def messages(result):
    return [line for line in result.stderr.splitlines() if ": error: " in line]


def test_many_of_one_kind_are_one_message_with_a_count_and_places(run, write):
    write("cards.csv", "name,art\n" + "".join(f"Card {n},art-{n}.png\n" for n in range(40)))
    result = run("validate", "cards.csv")
    assert len(messages(result)) == 1
    assert "39 more places (40 in all)" in result.stderr
    assert 'cards.csv:3:2  "Card 1", "art-1.png"' in result.stderr
    assert len(result.stderr.splitlines()) < 12
    assert len(messages(run("validate", "cards.csv", "--all"))) == 40


def test_scripts_get_every_place_with_its_cause(run, write):
    write("cards.csv", "name,art,text\nA,a.png,\nB,a.png,\nC,,{1 +} x {a b +}\n")
    problems = json.loads(run("validate", "cards.csv", "--json").stdout)["problems"]
    assert [(problem["line"], problem["cause"]) for problem in problems] == [(2, 1), (3, 1), (4, 2)]


def test_a_few_different_mistakes_are_each_told(run, write):
    write("cards.csv", "name,art\nA,a.png\nB,b.png\nC,c.png\n")
    assert len(messages(run("validate", "cards.csv"))) == 3


def test_each_wrong_line_of_a_deck_is_told(run, write):
    write("cards.csv", "name\nAxe\n")
    write("deck.txt", "".join(f"1 Stranger {n}\n" for n in range(9)))
    assert len(messages(run("validate", "cards.csv", "--decklist", "deck.txt"))) == 9


def test_letters_that_no_font_has_are_one_message_with_a_count_and_places(run, write):
    write("cards.csv", "name,text\n" + "".join(f"Card {n},{chr(0x10FFF0 + n % 3)}\n" for n in range(9)))
    (message,) = messages(run("validate", "cards.csv"))
    assert "9 cards: cards.csv:2:2, cards.csv:3:2" in message
