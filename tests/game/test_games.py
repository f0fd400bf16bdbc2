"""game.yaml: its decks, schema, effects and tables."""

import pytest
from cardlists import FORMATS, read, save, spots, workbook

from cardwright.api.counting import list_cards
from cardwright.game.effects import as_written

EFFECTS = """effects:
  atk: {type: integer, title: Attack, details: {who: {type: card}}}
  hp: {type: integer}
  cant-attack: {}
  shout: {type: text}
"""


@pytest.fixture
def game(write):
    def game(spec, cards="- name: A\n"):
        write("g/cards.yaml", cards)
        return write("g/game.yaml", "format: 1\n" + spec).parent

    return game


def effects(folder):
    return [[as_written(effect) for effect in card.effects] for card in list_cards(folder).cards]


@pytest.mark.parametrize("kind", FORMATS)
def test_effects_in_a_cell_or_in_columns_are_the_same_edition(game, kind):
    folder = game(
        EFFECTS, "- name: A\n  effects: [{atk: 2, who: B}, hp: -1]\n- name: B\n  effects: [cant-attack]\n"
    )
    expected = effects(folder), list_cards(folder).game.edition
    game(EFFECTS + f"decks: {{cards: {{cards: list.{kind}}}}}")
    for rows in (
        [["name", "effects"], ["A", "atk 2, who B; hp -1"], ["B", "cant-attack"]],
        [["name", "ATK", "hp", "who", "Can't attack"], ["A", "2", "-1", "B", "no"], ["B", "", "", "", "x"]],
    ):
        save(folder / f"list.{kind}", rows)
        assert (effects(folder), list_cards(folder).game.edition) == expected


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        ("atk: +2\nHP=1", [{"atk": 2}, {"hp": 1}]),
        ("Attack 2, hp 1, can't attack", [{"atk": 2}, {"hp": 1}, "cant-attack"]),
        ("atk 2 (who: A); atk 1 who A", [{"atk": 2, "who": "A"}, {"atk": 1, "who": "A"}]),
        ('shout "Run; now, please"', [{"shout": "Run; now, please"}]),
    ],
)
def test_ways_to_write_a_cell_of_effects(game, cell, expected):
    folder = game(EFFECTS + "decks: {cards: {cards: a.csv}}")
    save(folder / "a.csv", [["name", "effects"], ["A", cell]])
    assert effects(folder) == [expected]


@pytest.mark.parametrize(
    ("cell", "words"),
    [
        ("atck 2", 'mean "atk"'),
        ("atk banana", "whole number"),
        ("atk", "needs a value"),
        ("atk 1, who Z", '"Z"'),
    ],
)
def test_a_wrong_effect_is_reported_at_its_cell(game, cell, words):
    folder = game(EFFECTS + "decks: {cards: {cards: a.csv}}")
    save(folder / "a.csv", [["name", "effects"], ["A", cell]])
    (problem,) = read(folder)[1]
    assert (problem.at.line, problem.at.column, words in problem.message) == (2, 2, True)


def test_a_bare_list_has_effects_unless_they_are_sentences(write):
    assert effects(write("a.csv", "name,effects\nA,atk 2; bust\n")) == [[{"atk": "2"}, "bust"]]
    cards, _ = read(write("b.csv", 'name,Effects\nA,"Draw a card; then, discard."\n'))
    assert cards == [{"name": "A", "text": "Draw a card; then, discard."}]


def test_each_deck_has_its_own_way_to_be_read(game, write):
    folder = game(
        """decks:
  a: {cards: b.xlsx, tab: Two, columns: {name: Thing}, hide: [Secret]}
  b: {cards: c.csv, header: false, encoding: cp850}
tables: {rates: "b.xlsx#Rates"}
"""
    )
    tabs = {"One": [["name"], ["No"]], "Two": [["Thing", "Secret"], ["Yes", 1]]}
    workbook(**tabs, Rates=[["Good", "Rate"], ["wood", 1.5]]).save(folder / "b.xlsx")
    write("g/c.csv", "voilà\n".encode("cp850"))
    loaded = list_cards(folder).game
    assert [(card.deck, card.name) for card in loaded.cards] == [("a", "Yes"), ("b", "voilà")]
    assert loaded.decks["a"].hidden == {"Secret"}
    assert loaded.tables["rates"]["wood"]["Rate"] == "1.5"


def test_one_bad_file_or_setting_does_not_hide_the_rest(game, write):
    folder = game(
        "titel: X\ncolors: {ink: blak}\ndecks: {a: {cards: gone.csv}, b: {cards: b.yaml}, c: }", "- {}"
    )
    write("g/b.yaml", "- name: [")
    codes = {problem.code for problem in read(folder)[1]}
    assert codes == {"unknown-field", "bad-value", "missing-file", "yaml"}


def test_a_game_file_under_another_name(game):
    folder = game("title: Other")
    loaded = list_cards((folder / "game.yaml").rename(folder / "short.yaml")).game
    assert (loaded.name, loaded.title, len(loaded.cards)) == ("short", "Other", 1)


def test_a_card_in_no_deck_or_in_two(game):
    folder = game("decks: {a: {where: x < 2}, b: {where: x == 1}}", "- {name: A, x: 1}\n- {name: B, x: 5}\n")
    assert spots(read(folder)[1]) == [("warning", "two-decks", 1, 3), ("warning", "no-deck", 2, 3)]


def test_twins_are_an_error_only_with_rules(game, write):
    folder = game("", "- name: A\n- name: A\n- {name: A, id: other}\n")
    assert spots(read(folder)[1]) == [("warning", "duplicate", 2, 3)]
    write("g/rules.py", "raise SystemExit")
    assert spots(read(folder)[1]) == [("error", "duplicate", 2, 3), ("warning", "ambiguous", 3, 10)]


def test_a_schema_types_its_fields(game, write):
    write("g/shared/defs.json", '{"$defs": {"small": {"type": "integer", "maximum": 5}}}')
    write(
        "g/schema.yaml",
        """properties:
  cost: {$ref: "shared/defs.json#/$defs/small"}
  tier: {enum: [1, 2, 3]}
  rank: {enum: [A, 2]}
  rate: {type: number}
  rare: {type: boolean}
  tags: {type: array}
if: {properties: {tier: {const: 3}}, required: [tier]}
then: {required: [rare]}
""",
    )
    folder = game("schema: schema.yaml\ndecks: {cards: {cards: a.csv}}")
    write("g/a.csv", 'name,Cost,tier,rank,rate,rare,tags,notes\nA,2,1,2,"1,5",x,a; b,hm\nB,6,3\nC,1,4\n')
    cards, problems = read(folder)
    typed = {"cost": 2, "tier": 1, "rank": "2", "rate": 1.5, "rare": True, "tags": ["a", "b"]}
    assert cards[0] == {"name": "A", **typed, "notes": "hm"}
    assert [spot[1:] for spot in spots(problems)] == [
        ("missing-field", 3, 1),
        ("bad-value", 3, 2),
        ("bad-value", 4, 3),
    ]


def test_an_unknown_column_is_one_error(game, write):
    folder = game("schema: {properties: {power: {}}}\ndecks: {cards: {cards: a.csv}}")
    write("g/a.csv", "name,powr\nA,1\nB,2\n")
    (problem,) = read(folder)[1]
    assert (problem.at.line, 'Did you mean "power"?' in problem.message) == (1, True)


@pytest.mark.parametrize(
    ("spec", "words"),
    [
        ("schema: {properties: {x: {type: integr}}}", 'mean "integer"'),
        ("schema: {properties: {x: {minimun: 1}}}", 'mean "minimum"'),
        ("schema: {properties: {x: {pattern: '('}}}", "regular expression"),
        ("schema: {properties: {x: {$ref: '#/$defs/gone'}}}", "points at no schema"),
        ("schema: {allOf: [{$ref: '#'}]}", "circle"),
        ("schema: {$ref: '../outside.json'}", "outside the game"),
        ("schema: {$ref: 'file:///outside.json'}", "is an address"),
        ("settings: {a: {type: integer, default: many}}", "whole number"),
        ("settings: {a: {choices: [x, y], default: z}}", "Use one of: x, y"),
        ("settings: {a: {variant: gone}}", "no variant"),
        ("effects: {a: {minimum: 1}}", "type: integer"),
        ("players: {min: 3, max: 2}", "Swap"),
        ("decks: {a: {size: pokr}}", 'mean "poker"'),
        ("decks: {a: {where: tpye == 1}}", 'mean "type"'),
        ("decks: {a: {cards: card.yaml}}", 'mean "cards.yaml"'),
    ],
)
def test_a_wrong_declaration_is_reported_at_its_line(game, write, spec, words):
    write("outside.json", "{}")
    (problem,) = read(game(spec))[1]
    assert (problem.at.file.name, problem.at.line, problem.severity) == ("game.yaml", 2, "error")
    assert words in problem.message
