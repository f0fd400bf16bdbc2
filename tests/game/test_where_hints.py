import pytest

CARDS = "Card Name,Qty,Type,Cost\nKing’s Net,3,spell,2\nBig Bad Wolf,1,hazard,3\n"


@pytest.mark.parametrize(
    ("typed", "mended"),
    [
        ("type == hazard", 'type == "hazard"'),
        ("cost => 3", "cost >= 3"),
        ("Qty < 2", "count < 2"),
        ('cost > 1 && type <> "a => b" && cost ≥ 3', 'cost > 1 and type != "a => b" and cost >= 3'),
        ("Card Name = big bad wolf AND qty =< 2", 'name == "Big Bad Wolf" and count <= 2'),
    ],
)
def test_a_slip_gets_a_condition_that_works(write, refused, answer, typed, mended):
    write("a.csv", CARDS)
    assert refused("list", "a.csv", "--where", typed).strip().endswith(f"Try: {mended}")
    assert [card["name"] for card in answer("list", "a.csv", "--where", mended)["cards"]] == ["Big Bad Wolf"]


def test_letter_case_and_a_misspelt_field_are_told_apart(write, run):
    write("a.csv", CARDS)
    assert (
        'Letter case counts. Did you mean "spell"'
        in run("list", "a.csv", "--where", "Type == “Spell”").stderr
    )
    assert 'Did you mean "count"' in run("list", "a.csv", "--where", "cost == cuont").stderr
