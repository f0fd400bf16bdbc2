"""Cards share what is worked out for them, and that must never show."""

from pathlib import Path

import pytest

from cardwright.core.problems import Problems
from cardwright.game.source import open_game
from cardwright.press.compose import compose

GALLERY = Path(__file__).parents[2] / "docs/gallery"


@pytest.mark.parametrize("named", [GALLERY, "market-town"])
def test_a_card_looks_the_same_whichever_cards_were_drawn_before_it(named):
    game = open_game(named, Problems())

    def looks(cards):
        return {
            (piece.card.at, piece.front.key, piece.back.key) for piece in compose(game, cards, Problems())
        }

    assert looks(game.cards) == looks(game.cards[::-1])
