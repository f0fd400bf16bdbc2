"""A number is written once: one edit to the YAML reaches the card, the rulebook and the verdict."""

import json

from measuring import texts

LOG = """\
game: chicken-fight
Peter: draw {card}
Chicken: draw Team Up, recruit {sidekick}, attack 2 vs 2
Peter: attack 3 vs 3
"""
WRENCH = "  id: wrench\n  type: action\n  designer: Lex\n  effects:\n    - atk: "


def everything(run, write, game, card="Wrench", sidekick="Stewie"):
    """The text of the cards and of the rulebook, and the Chicken's HP after one round."""
    result = run("build", game, "--paper", "a4", "--out", "out")
    assert result.exit_code == 0, result.stderr
    write("fight.log", LOG.format(card=card, sidekick=sidekick))
    verdict = json.loads(run("referee", "fight.log", "--game", game, "--json").stdout)
    assert verdict["verdict"] == "legal"
    cards, rulebook = (" ".join(texts(f"out/{name}-a4.pdf")) for name in ("cards", "rulebook"))
    return cards, rulebook, verdict["scores"]["Chicken"]


def test_a_changed_number(run, write, copy_game):
    cards, rulebook, hp = everything(run, write, "chicken-fight")
    assert ("Wrench ATK +2" in cards, "Wrench ATK +2" in rulebook, hp) == (True, True, 10)
    game = copy_game("chicken-fight", ("cards.yaml", f"{WRENCH}2", f"{WRENCH}7"))
    cards, rulebook, hp = everything(run, write, game)
    assert ("Wrench ATK +7" in cards, "Wrench ATK +7" in rulebook, hp) == (True, True, 5)
    assert "Wrench ATK +2" not in cards + rulebook


def test_a_new_action_with_no_id_or_art(run, write, copy_game):
    game = copy_game(
        "chicken-fight",
        (
            "cards.yaml",
            "- name: Wrench",
            "- {name: Frying Pan, type: action, effects: [atk: 4]}\n- name: Wrench",
        ),
        ("game.yaml", "total: 54", "total: 55"),
        ("game.yaml", "action: 29", "action: 30"),
    )
    cards, rulebook, hp = everything(run, write, game, card="Frying Pan")
    assert ("Frying Pan ATK +4" in cards, "Frying Pan ATK +4" in rulebook, hp) == (True, True, 8)
    assert "30 Actions" in rulebook


def test_a_renamed_card(run, write, copy_game):
    game = copy_game("chicken-fight", ("cards.yaml", "name: Stewie", "name: Bertram"))
    cards, rulebook, _ = everything(run, write, game, sidekick="Bertram")
    assert "Bertram Draw 1 more" in cards
    assert "Bertram works from the round after" in rulebook
    assert "Stewie" not in (cards + rulebook).replace("Tripped over Stewie", "")


def test_a_changed_default(run, write, copy_game):
    game = copy_game("chicken-fight", ("game.yaml", "default: every-visit", "default: first-visit"))
    assert "Its HP is gained only as it is placed." in everything(run, write, game)[1]


def test_a_card_that_is_left_out(run, write, copy_game):
    game = copy_game(
        "chicken-fight",
        ("cards.yaml", "  id: violin\n", "  id: violin\n  count: 0\n"),
        ("game.yaml", "total: 54", "total: 53"),
        ("game.yaml", "action: 29", "action: 28"),
    )
    cards, rulebook, _ = everything(run, write, game)
    assert "Giant Violin" not in cards + rulebook
