"""`every` lists what a column holds in the whole card list, wherever the cards lie."""

from refereeing import faults, judge

RULES = """format: 1
zones:
  deck: {seen-by: nobody, starts-with: all}
turn:
  - must call: one of every(suit, cost < 3)
ends: turn == 3
"""


def test_a_choice_among_the_values_of_cards_that_nobody_has_seen(tmp_path):
    (tmp_path / "game.yaml").write_text("format: 1\nplayers: 2\n")
    (tmp_path / "cards.csv").write_text("name,suit,cost\nOak,wood,1\nAsh,wood,2\nTin,ore,2\nSilk,cloth,5\n")
    (tmp_path / "rules.yaml").write_text(RULES)
    verdict = judge(tmp_path, "players: Ann, Bo", "Ann: call wood", "Bo: call ore", "Ann: call cloth")
    assert [line for line, _ in faults(verdict)] == [4]
    assert "call wood or ore" in verdict.faults[0].message
