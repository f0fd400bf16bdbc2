"""The built-in layouts, and the shipped games' faces."""

import pytest
from faces import Drawn, draw, png_file, text_of

from cardwright.core.files import SHIPPED_GAMES, shipped_games
from cardwright.core.units import CARD_SIZES, SAFE_MARGIN
from cardwright.expressions.markup import plain
from cardwright.game.scopes import Scopes
from cardwright.press.extents import text_boxes
from cardwright.press.marks import Picture, Run, walk

pytestmark = pytest.mark.usefixtures("here")

CARDS = [
    {"name": "Ant"},
    {"name": "Share what you know with the communities that you trust", "Phase": "Prepare"},
    {
        "name": "Gilded Tower Warden",
        "cost": 3,
        "type": "Ally",
        "art": "a.png",
        "text": "Draw two cards. " * 4,
    },
    {"name": "Bee", "cost": "2 wood", "text": "Sting.", "flavor": "Ouch.", "Attack": 1, "Health": 0},
    {"name": "Moth", "art": "a.png"},
]


def assert_safe(face):
    for left, top, width, height in text_boxes(face):
        assert (
            min(left, top, face.size.width - left - width, face.size.height - top - height)
            > SAFE_MARGIN - 0.3
        )


@pytest.mark.parametrize("size", [*CARD_SIZES, "poker landscape", "mini landscape", "150x100mm"])
def test_the_default_layout_shows_every_value_at_any_size(size):
    png_file("a.png", (1200, 1200))
    drawn = draw(None, CARDS, deck={"size": size})
    assert drawn.problems == []
    for card, piece in zip(CARDS, drawn.pieces, strict=True):
        shown = text_of(piece.front)
        assert all(str(value).strip() in shown for key, value in card.items() if key != "art")
        assert_safe(piece.front)
        assert_safe(piece.back)


@pytest.mark.parametrize(
    ("deck", "card", "shown"),
    [
        ({"front": "party"}, {"name": "Why ____?", "text": "Pick 2"}, ["Why ____?", "Pick 2"]),
        ({"front": "playing-card"}, {"name": "x", "Rank": "q", "Suit": "Clubs"}, ["Q"]),
        ({"shape": "round", "size": "25mm"}, {"name": "Gold", "value": 5, "icon": "coins"}, ["Gold", "5"]),
        ({"shape": "hexagon", "size": "40x35mm"}, {"name": "Forest"}, ["Forest"]),
    ],
)
def test_the_other_built_in_layouts(deck, card, shown):
    drawn = draw(None, [card], deck=deck)
    assert drawn.problems == []
    assert all(words in text_of(drawn.face) for words in shown)


def test_a_playing_card_has_as_many_pips_as_its_rank():
    for piece in Drawn("crazy-eights").pieces:
        if (rank := piece.card.fields["rank"]).isdigit():
            suits = [mark.part for mark, _ in walk(piece.front.marks) if isinstance(mark, Picture)]
            assert suits == [piece.card.fields["suit"]] * (int(rank) + 2)


def test_a_bare_lists_back_does_not_depend_on_its_file_name(write):
    first, second = (Drawn(write(name, "name\nAnt\n")).pieces[0].back for name in ("v1.csv", "v2.csv"))
    assert first.key == second.key


def test_undeclared_effects_are_printed_whole():
    assert "atk 2, hp 1" in text_of(draw(None, [{"name": "Ant", "effects": [{"atk": 2, "hp": 1}]}]).face)


def test_hidden_columns_are_not_printed():
    cards = [{"name": "Ant", "cost": 77, "text": "Secret", "Notes": "Nerf this", "Legs": 6}]
    assert text_of(draw(None, cards, deck={"hide": ["cost", "text"]}).face) == "Ant Legs 6"


@pytest.mark.parametrize("name", shipped_games())
def test_shipped_cards_are_legible_and_inside_the_safe_zone(name):
    drawn = Drawn(name)
    assert drawn.problems == []
    for piece in drawn.pieces:
        assert_safe(piece.front)
        assert_safe(piece.back)
        runs = [mark for mark, _ in walk(piece.front.marks) if isinstance(mark, Run)]
        assert all(run.size >= 8 for run in runs if not run.text.startswith("Designed by"))
        assert " ".join(plain(Scopes(drawn.game).rules_text(piece.card)).split()) in text_of(piece.front)


@pytest.mark.parametrize("name", ["chicken-fight", "chickens-and-wolves"])
def test_every_card_of_the_main_games_has_a_picture_of_its_own(name):
    drawn = Drawn(name)
    pictures = {
        (SHIPPED_GAMES / name / "art" / f"{card.id}.svg").read_text("utf-8") for card in drawn.game.cards
    }
    assert len(pictures) == len(drawn.game.cards)
    assert len({piece.back.key for piece in drawn.pieces}) == len(drawn.game.decks)


def test_a_colour_named_like_a_type_is_that_types_colour():
    drawn = draw(None, [{"name": "Zap", "type": "Spell"}], game={"colors": {"Spell": "#aa0000"}})
    assert drawn.at(1, 45) == (170, 0, 0)


def test_each_of_several_decks_draws_its_back_once(write):
    for name in "ab":
        write(f"{name}.csv", f"name\n{name}1\n{name}2\n")
    write("game.yaml", "format: 1\ndecks: {a: {cards: a.csv}, b: {cards: b.csv}}")
    a1, a2, b1, b2 = (piece.back for piece in Drawn(".").pieces)
    assert a1 is a2 and b1 is b2 and a1.key != b1.key


def test_a_tokens_border_is_not_repeated_in_its_bleed():
    drawn = draw(deck={"size": "25x25mm", "shape": "0 0, 100% 0, 100% 100%, 0 80%"})
    assert len({drawn.at(12, -step / 10, bleed=2) for step in range(1, 20)}) == 1
