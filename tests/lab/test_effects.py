import base64
import io
import re

import pytest
from PIL import Image

from cardwright.api.simulating import simulate, write_simulation


def cards_of(simulation):
    return {result.card.name: result for result in simulation.result.cards}


def test_the_report_flags_an_overpowered_card_and_not_an_idle_one(copy_game, here):
    planted = (
        "- {name: Ray <b>Gun, id: ray, type: action, effects: [{atk: 12}]}\n"
        "- {name: Damp Squib, type: action, effects: [{atk: 0}]}\n"
        "- {name: Home Turf, type: location, effects: [{atk: 12, who: chicken}]}\n"
    )
    found = simulate(copy_game("chicken-fight", ("cards.yaml", "# Actions\n", planted)), games=1500, jobs=1)
    cards = cards_of(found)
    assert (cards["Ray <b>Gun"].flag, cards["Meg"].flag) == ("strong", "weak")
    assert (cards["Home Turf"].flag, cards["Home Turf"].main.player) == ("strong", "Chicken")
    assert not any(cards[name].flag for name in ("Damp Squib", "Science Research Lab", "Fancy Restaurant"))

    write_simulation(found, "report.html")
    page = (here / "report.html").read_text("utf-8")
    assert page.index("Ray &lt;b&gt;Gun helps its taker") < page.index("<figure")
    assert 'Ray &lt;b&gt;Gun <span class="flag">strong' in page
    assert "<code>cardwright balance</code> to find out" in page
    assert "<td>Damp Squib</td>" in page
    addresses = set(re.findall(r'(?:src|href)="([^"]*)"', page))
    assert len(addresses) == len(cards)
    for address in addresses:
        assert (
            Image.open(io.BytesIO(base64.b64decode(address.removeprefix("data:image/webp;base64,")))).width
            == 200
        )


def test_players_who_lose_together_have_not_drawn(run):
    said = run("simulate", "night-watch", "--games", 20, "--jobs", 1).stdout
    assert "The players win" in said
    assert "a loss by" in said
    assert not re.search("(?i)draws|a draw|are drawn|seat", said)


def test_the_size_of_an_effect_is_right(own_game):
    game = own_game("""
    def turn(self):
        card = yield self.draw(Pile(self.cards()))
        self.win(int((yield self.roll(range(10))) >= (8 if card.name == "A" else 5)))
""")
    cards = cards_of(simulate(game, games=4000, jobs=1))
    assert not cards["A"].main.effect.excludes(0.3)
    assert [name for name, card in cards.items() if card.flag] == ["A"]


def test_a_card_is_not_credited_for_turning_up_in_long_games(own_game):
    # Only the winner goes on drawing, so nearly every card is seen mostly by winners.
    body = """
    def turn(self):
        winner = yield self.roll(range(2))
        for seat in [0, 1, *[winner] * 6]:
            yield self.draw(Pile(self.cards()), seat=seat)
        self.win(winner)
"""
    cards = cards_of(simulate(own_game(body, ", ".join("ABCDEFGHIJKL")), games=1500, jobs=1))
    assert all(card.main and not card.flag for card in cards.values())


@pytest.mark.parametrize(("saves", "flag"), [(False, None), (True, "strong")])
def test_a_card_is_not_blamed_for_being_chosen_by_the_loser(own_game, saves, flag):
    game = own_game(f"""
    def turn(self):
        self.behind = yield self.roll(range(2))
        card = yield self.choose("pick", self.cards())
        self.win(0 if {saves} and card.name == "A" else self.behind)

    def bot_desperate(self, request, random):
        return request.options[0 if self.behind else 1]
""")
    cards = cards_of(simulate(game, games=3000, bots=["desperate"], jobs=1))
    assert cards["A"].main is not None
    assert (cards["A"].flag, cards["B"].flag) == (flag, None)


def test_among_many_idle_cards_luck_flags_none(own_game):
    body = """
    def turn(self):
        yield self.roll(self.cards())
        self.win((yield self.roll(range(2))))
"""
    cards = simulate(
        own_game(body, ", ".join(f"Card {n}" for n in range(60))), games=2000, jobs=1
    ).result.cards
    assert any(card.main.effect.excludes(0) or abs(card.main.effect.value) > 0.1 for card in cards)
    assert not any(card.flag for card in cards)
