import pytest

from cardwright import api

NO_POINTS = [f"--set={face}.count=0" for face in ("Two", "Three", "Four", "Five", "Six")]


@pytest.mark.parametrize(
    ("words", "start"),
    [
        (["chicken-fight", "--set=Wrench.atk=3", "--set=Peter.count=0"], "--set Peter.count=0: Community"),
        (["chicken-fight", "--set=Street.count=0"], "--set Street.count=0: "),
        (["chicken-fight", "--set=Wrench.def=1", "--sweep=Wrench.atk=1,x"], "--sweep Wrench.atk=x: "),
        (["pig", "--set=target=-1"], "--set target=-1: "),
        (["pig", *NO_POINTS], "--set Two.count=0 with --set Three.count=0"),
    ],
)
def test_a_bad_edit_blames_its_option_and_no_file(refused, words, start):
    assert refused("simulate", *words, "--games", 2, "--jobs", 1).startswith(f"error: {start}")


def test_rules_that_fail_without_the_edit_are_blamed_themselves(refused, own_game):
    game = own_game("    def turn(self):\n        1 / (yield self.roll([0]))\n")
    message = refused("simulate", game, "--set", "A.count=2", "--games", 2)
    assert "rules.py:5:1: error:" in message and "--set" not in message


@pytest.fixture
def with_genie(own_game, write):
    def with_genie(count):
        game = own_game("    def turn(self):\n        yield self.roll([1])\n        self.win(0)\n")
        write("own/game.yaml", "format: 1\nplayers: 2\ndecks: {a: {where: x == 1}, b: {where: x == 2}}\n")
        rows = f"- {{name: A, x: 1}}\n- {{name: Genie, x: 2, count: {count}}}\n- {{name: B, x: 2}}\n"
        return write("own/cards.yaml", rows) and game

    return with_genie


def test_a_card_with_no_copies_is_added_as_if_its_list_were_edited(with_genie):
    edited = api.simulate(with_genie(0), games=1, settings={"genie.count": 10}).result.game
    assert [(c.deck, c.name, c.number, c.count) for c in edited.cards] == [
        ("a", "A", 1, 1),
        ("b", "Genie", 1, 10),
        ("b", "B", 2, 1),
    ]
    assert edited.edition == api.list_cards(with_genie(10)).game.edition


def test_an_edit_to_a_card_that_stays_out_of_the_game_is_refused(with_genie, refused):
    assert "Set its count too" in refused("simulate", with_genie(0), "--set", "Genie.x=2", "--set=Genie.x=5")
