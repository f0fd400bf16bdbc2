import pytest

from cardwright.core.problems import Problems
from cardwright.expressions.compiler import Scope, evaluate
from cardwright.expressions.functions import FUNCTIONS, ExpressionError
from cardwright.expressions.templates import fill
from cardwright.game.scopes import Scopes
from cardwright.game.source import open_game

CARD = {"cost": "2", "text": "Deal fire", "type": "wolf", "empty": None, "x": "X", "flag": "No"}
SCOPE = Scope({**CARD, "card": {"VP Rate": "1.5", **CARD}})


@pytest.mark.parametrize(
    ("source", "value"),
    [
        ('cost >= 2 and "fire" in text', True),
        ("cost + 1", 3),
        ("type\xa0== “wolf” and cost – 1", 1),
        ("cost == 2.0 == '2'", True),
        ("Cost * -2", -4),
        ("'10' > '9'", True),
        ("x > 1 or x < 1 or empty < 1", False),
        ("empty + 1", 1),
        ("empty == ''", True),
        ("flag == false and not flag", True),
        ("type + ' ' + cost", "wolf 2"),
        ("cost in [1, 2]", True),
        ("type not in ('a', 'b')", True),
        ("`VP Rate` * 2 == card['VP Rate'] + card.vp_rate", True),
        ("{'wolf': 'red'}[type]", "red"),
        ("get({'a': 1}, type, 7)", 7),
        ("text.lower().startswith('deal')", True),
        ("text[:4] + text[-1]", "Deale"),
        ("signed(-cost) + signed(0) if cost else 1", -2),
        ("join(['a', 'b', 'c'], ', ', ' and ')", "a, b and c"),
        ("plural(cost, 'wolf', 'wolves')", "wolves"),
        ("pad(7, 3)", "007"),
        ("'*' * cost", "**"),
    ],
)
def test_values(source, value):
    assert evaluate(source, SCOPE) == value


@pytest.mark.parametrize(
    "source",
    [
        *(
            "9**9**9",
            "'a' * 10**9",
            "__import__('os')",
            "open('x')",
            "text.__class__.__mro__",
            "card.__class__",
        ),
        *(
            "[c for c in text]",
            "lambda: 1",
            "(y := 1)",
            "1 / 0",
            "x - 1",
            "(" * 300 + "1" + ")" * 300,
            "cots",
        ),
        *(
            "replace('a' * 9999, 'a', 'a' * 9999)",
            "join(99999, 'a' * 999)",
            "abs(1, 2)",
            "f'{x}'",
            "1e999",
            "join(1e20)",
            "",
        ),
    ],
)
def test_what_loops_imports_or_explodes_is_refused(source):
    with pytest.raises(ExpressionError):
        evaluate(source, SCOPE)


def test_a_template_that_is_one_expression_keeps_its_type():
    assert [fill(text, SCOPE) for text in ("{cost + 1}", "{cost / 4}mm", "{{{cost}}}")] == [3, "0.5mm", "{2}"]


def test_totals_over_a_games_cards():
    root = Scopes(open_game("chicken-fight", Problems())).root
    assert evaluate("copies(type == 'action')", root) == 29
    assert evaluate("copies(def > 1 and card.def < 3 and item)", root) == 1
    assert evaluate("total(atk, item)", root) == 3
    assert evaluate("join(cards(atk == 3 and type == 'action'))", root) == "Help from Rupert, Big Burger"


def test_the_docs_have_every_function(pytestconfig):
    docs = (pytestconfig.rootpath / "docs/expressions.md").read_text(encoding="utf-8")
    assert [name for name in FUNCTIONS if f"`{name}(" not in docs] == []
